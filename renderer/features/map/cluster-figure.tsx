import type { LatLngBounds } from 'leaflet'
import type { Vocabularies } from '../../../electron/domain/catalogue/vocabularies.ts'
import { today } from '../../../electron/domain/parse/date.ts'
import { frameOf, type LonLat } from '../../../electron/domain/places/projection.ts'
import type { RecordFilter } from '../../../electron/domain/records/filter.ts'
import type { Cluster, MapData } from '../../../electron/domain/records/map.ts'
import { OUTCOME_LABELS, OUTCOMES } from '../../../electron/domain/records/status.ts'
import { describeScope, ENGLISH_OUTCOMES } from '../../../electron/domain/statistics/captions.ts'
import { formatNumber, type Language } from '../../../electron/domain/statistics/language.ts'
import type { Figure } from '../../ui/figures/figure.ts'
import { BRAZIL, LEGEND_WIDTH, MAP_CREDIT, MapFigure, Swatch } from '../../ui/figures/map-figure.tsx'
import { OUTCOME_COLORS } from './cluster-marker.ts'

const LARGEST = 18
const SMALLEST = 2.5

function Pie({ cluster: { results, count }, radius }: { cluster: Cluster; radius: number }) {
  const turnOf = (at: number) => OUTCOMES.slice(0, at).reduce((sum, it) => sum + results[it], 0) / count
  const edge = (turn: number) =>
    `${(radius * Math.sin(2 * Math.PI * turn)).toFixed(2)} ${(-radius * Math.cos(2 * Math.PI * turn)).toFixed(2)}`
  const only = OUTCOMES.find((outcome) => results[outcome] === count)
  return (
    <>
      {OUTCOMES.map((outcome, at) => {
        const [from, to] = [turnOf(at), turnOf(at + 1)]
        const slice = `M0 0L${edge(from)}A${radius} ${radius} 0 ${Number(to - from > 0.5)} 1 ${edge(to)}Z`
        return !only && to > from && <path key={outcome} d={slice} fill={OUTCOME_COLORS[outcome]} />
      })}
      <circle
        r={radius}
        fill={only ? OUTCOME_COLORS[only] : 'none'}
        stroke="currentColor"
        strokeWidth={0.6}
      />
    </>
  )
}

/** What is on screen, without the empty sea and neighbours around it. */
function extentOf(view: LatLngBounds, clusters: Cluster[]): LonLat[] {
  const points = [...BRAZIL, ...clusters.map(({ longitude, latitude }) => [longitude, latitude])]
  const seen = points.filter(([lng = 0, lat = 0]) => view.contains({ lat, lng }))
  if (seen.length > 0.9 * points.length) return seen
  const corners = [view.getNorthWest(), view.getNorthEast(), view.getSouthWest(), view.getSouthEast()]
  return corners.map(({ lng, lat }) => [lng, lat])
}

/** The records' map as a figure: a pie for each cluster, with an area in proportion to its records. */
export function clusterFigure(
  { clusters, unplaced }: MapData,
  view: () => LatLngBounds,
  filter: RecordFilter,
  vocabularies: Vocabularies,
): Figure {
  function draw(language: Language, width: number) {
    const frame = frameOf(extentOf(view(), clusters), width - LEGEND_WIDTH, LARGEST)
    const shown = clusters
      .map((cluster) => ({ cluster, at: frame.place([cluster.longitude, cluster.latitude]) }))
      .filter(({ at: [x, y] }) => x >= 0 && x <= frame.width && y >= 0 && y <= frame.height)
    const most = Math.max(1, ...shown.map(({ cluster }) => cluster.count))
    const radiusOf = (count: number) => Math.max(SMALLEST, LARGEST * Math.sqrt(count / Math.max(most, 10)))
    const sizes = [
      ...new Set([most, most / 4, most / 20].map((size) => Math.ceil(Number(size.toPrecision(1))))),
    ]
    const legend = [
      ...OUTCOMES.map((outcome) => ({
        label: (language === 'pt' ? OUTCOME_LABELS : ENGLISH_OUTCOMES)[outcome],
        symbol: <Swatch fill={OUTCOME_COLORS[outcome]} />,
      })),
      ...sizes.map((size) => ({
        label: `${formatNumber(size, language)} ${language === 'pt' ? 'registro' : 'record'}${size > 1 ? 's' : ''}`,
        symbol: <circle r={radiusOf(size)} fill="none" stroke="currentColor" strokeWidth={0.6} />,
        height: 20 + 1.5 * radiusOf(size),
      })),
    ]
    return (
      <MapFigure
        {...{ frame, width, language, legend }}
        heading={[language === 'pt' ? 'Resultado' : 'Result']}
        state={() => ({ fill: '#f7f7f7' })}
      >
        {shown.map(({ cluster, at }) => (
          <g key={cluster.bbox} transform={`translate(${at.join(' ')})`}>
            <Pie cluster={cluster} radius={radiusOf(cluster.count)} />
          </g>
        ))}
      </MapFigure>
    )
  }

  function caption(language: Language): string {
    const subject = {
      pt: 'Registros (amostras, e hospedeiros sem amostra) por local de captura e resultado. Cada círculo reúne pontos próximos, com área proporcional ao número de registros; os sem coordenadas ficam na sede do município (GeoNames, CC BY 4.0).',
      en: 'Records (samples, and hosts with no sample) by place of capture and result. Each circle gathers nearby points, with an area in proportion to its records; those with no coordinates stand at the seat of their municipality (GeoNames, CC BY 4.0).',
    }
    const left = { pt: 'Sem posição conhecida', en: 'With no known position' }
    return [
      subject[language],
      unplaced > 0 && `${left[language]}: ${formatNumber(unplaced, language)}.`,
      MAP_CREDIT[language],
      describeScope(filter, vocabularies, language, today()),
    ]
      .filter(Boolean)
      .join(' ')
  }
  return { fileName: 'mapa-dos-registros', draw, caption }
}
