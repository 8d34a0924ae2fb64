import { divIcon, marker, type Marker } from 'leaflet'
import type { Cluster } from '../../../electron/domain/records/map.ts'
import { type Outcome, OUTCOME_LABELS, OUTCOMES } from '../../../electron/domain/records/status.ts'
import { COLOURS } from '../../ui/figures/figure.ts'
import { formatCount } from '../../ui/format.ts'
import classes from './map.module.css'

export const OUTCOME_COLORS: Record<Outcome, string> = {
  positivo: COLOURS.vermilion,
  inconclusivo: COLOURS.yellow,
  negativo: COLOURS.blue,
  sem_teste: COLOURS.grey,
}

/** One positive among thousands must still be seen. */
const SMALLEST_SHARE = 0.08

const compact = new Intl.NumberFormat('pt-BR', { notation: 'compact', maximumFractionDigits: 0 })

function ring({ results, count }: Cluster): string {
  const shares = OUTCOMES.filter((outcome) => results[outcome] > 0).map((outcome) => ({
    color: OUTCOME_COLORS[outcome],
    share: Math.max(results[outcome] / count, SMALLEST_SHARE),
  }))
  const whole = shares.reduce((sum, { share }) => sum + share, 0)
  let turned = 0
  const stops = shares.map(({ color, share }) => `${color} 0 ${(turned += share / whole)}turn`)
  return `conic-gradient(${stops.join(', ')})`
}

function describe({ count, results, approximate, unsampled }: Cluster): string {
  return [
    `${formatCount(count)} neste ponto`,
    ...OUTCOMES.filter((it) => results[it] > 0).map(
      (it) => `${OUTCOME_LABELS[it]}: ${formatCount(results[it])}`,
    ),
    unsampled > 0 && `Hospedeiros sem amostra: ${formatCount(unsampled)}`,
    approximate > 0 && `Com posição aproximada: ${formatCount(approximate)}`,
  ]
    .filter(Boolean)
    .join('\n')
}

export function clusterMarker(cluster: Cluster, onChoose: (cluster: Cluster) => void): Marker {
  const size = Math.round(Math.min(52, 24 + 7 * Math.log10(cluster.count)))
  const disc = document.createElement('div')
  disc.className = classes.cluster ?? ''
  disc.style.background = ring(cluster)
  disc.toggleAttribute('data-approximate', cluster.approximate > 0)
  const count = disc.appendChild(document.createElement('span'))
  count.className = classes.count ?? ''
  count.textContent = compact.format(cluster.count)

  const title = describe(cluster)
  const point = marker([cluster.latitude, cluster.longitude], {
    icon: divIcon({ html: disc, className: '', iconSize: [size, size] }),
    title,
    riseOnHover: true,
    autoPanOnFocus: false,
    zIndexOffset: cluster.results.positivo > 0 ? 1000 : 0,
  })
  return point
    .on('add', () => point.getElement()?.setAttribute('aria-label', title))
    .on('click', () => onChoose(cluster))
    .on('keypress', ({ originalEvent }) => ['Enter', ' '].includes(originalEvent.key) && onChoose(cluster))
}
