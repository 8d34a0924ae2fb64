import 'leaflet/dist/leaflet.css'
import { Button, Group, Loader, Paper, Stack, Text } from '@mantine/core'
import { keepPreviousData } from '@tanstack/react-query'
import { control, geoJSON, type LatLng, layerGroup, type Map as LeafletMap, map as createMap } from 'leaflet'
import { useEffect, useEffectEvent, useRef, useState } from 'react'
import { type Cluster, type MapData, MAX_ZOOM, viewAround } from '../../../electron/domain/records/map.ts'
import { UF_OUTLINES } from '../../../electron/domain/places/outlines.ts'
import type { RecordFilter } from '../../../electron/domain/records/filter.ts'
import { OUTCOME_LABELS, OUTCOMES } from '../../../electron/domain/records/status.ts'
import { SaveFigure } from '../../ui/figures/save-figure.tsx'
import { formatCount } from '../../ui/format.ts'
import { useCall } from '../../ui/use-call.ts'
import { useVocabularies } from '../../ui/use-vocabularies.ts'
import { clusterFigure } from './cluster-figure.tsx'
import { clusterMarker, OUTCOME_COLORS } from './cluster-marker.ts'
import classes from './map.module.css'

/** Up to this zoom the whole result is fetched at once, so panning asks for nothing. */
const WHOLE_RESULT_ZOOM = 5

/** Where the map was left, for the way back from a cluster's records. Signing out reloads the page and forgets it. */
const left: { at?: { center: LatLng; zoom: number } } = {}

interface Viewport {
  zoom: number
  view?: string
}

function viewportOf(map: LeafletMap): Viewport {
  const zoom = Math.round(map.getZoom())
  if (zoom <= WHOLE_RESULT_ZOOM) return { zoom }
  const bounds = map.getBounds().pad(0.25)
  const [south, west, north, east] = [
    bounds.getSouth(),
    bounds.getWest(),
    bounds.getNorth(),
    bounds.getEast(),
  ]
  return { zoom, view: viewAround(zoom, { south, west, north, east }) }
}

function showBrazil(map: LeafletMap): void {
  map.fitBounds(geoJSON(UF_OUTLINES).getBounds(), { animate: false })
}

function drawBrazil(element: HTMLElement): LeafletMap {
  const map = createMap(element, {
    minZoom: 2,
    maxZoom: MAX_ZOOM,
    zoomSnap: 0.25,
    zoomControl: false,
    // A zoom animation that outlives the map throws.
    zoomAnimation: false,
    maxBounds: [
      [-85, -180],
      [85, 180],
    ],
  })
  control.zoom({ zoomInTitle: 'Aproximar', zoomOutTitle: 'Afastar' }).addTo(map)
  control.scale({ imperial: false, position: 'bottomright' }).addTo(map)
  map.attributionControl
    .setPrefix(false)
    .addAttribution('Contornos: Natural Earth · Municípios: GeoNames (CC BY 4.0)')
  if (left.at) map.setView(left.at.center, left.at.zoom)
  else showBrazil(map)
  geoJSON(UF_OUTLINES, { style: { className: classes.state }, interactive: false }).addTo(map)
  return map
}

function Legend({ pathogen }: { pathogen: string | undefined }) {
  return (
    <Paper component="section" aria-label="Legenda" className={classes.legend} withBorder p="xs">
      <Stack gap={4}>
        <Text size="xs" fw={600}>
          {pathogen ? `Resultado para ${pathogen}` : 'Resultado dos testes'}
        </Text>
        {OUTCOMES.map((outcome) => (
          <Group key={outcome} gap={6} fz="xs">
            <span className={classes.swatch} style={{ background: OUTCOME_COLORS[outcome] }} />
            {OUTCOME_LABELS[outcome]}
          </Group>
        ))}
        <Group gap={6} fz="xs" wrap="nowrap">
          <span className={classes.swatch} data-approximate />
          Inclui posição aproximada: sem coordenadas, na sede do município
        </Group>
        <Text size="xs" c="dimmed">
          O número soma registros e hospedeiros sem amostra. Clique em um ponto para listá-los.
        </Text>
      </Stack>
    </Paper>
  )
}

function noticeOf({ clusters, unplaced, truncated }: MapData): string {
  return [
    clusters.length === 0 && 'Nenhum registro encontrado nesta área.',
    unplaced > 0 &&
      `Fora do mapa, por falta de coordenadas e de município conhecido: ${formatCount(unplaced)}.`,
    truncated && 'Há mais pontos do que cabem no mapa. Aproxime para ver todos.',
  ]
    .filter(Boolean)
    .join(' ')
}

export default function RecordMap({
  filter,
  onChoose,
}: {
  filter: RecordFilter
  onChoose: (cluster: Cluster) => void
}) {
  const element = useRef<HTMLDivElement>(null)
  const [shown, setShown] = useState<{ map: LeafletMap; viewport: Viewport } | null>(null)
  const query = useCall(
    'records.map',
    { ...filter, ...shown?.viewport },
    { enabled: shown !== null, placeholderData: keepPreviousData },
  )
  const clusters = query.isError ? undefined : query.data?.clusters
  const map = shown?.map
  const vocabularies = useVocabularies()
  const choose = useEffectEvent(onChoose)

  useEffect(() => {
    if (!element.current) return
    const drawn = drawBrazil(element.current)
    function follow(): void {
      left.at = { center: drawn.getCenter(), zoom: drawn.getZoom() }
      setShown({ map: drawn, viewport: viewportOf(drawn) })
    }
    drawn.on('moveend', follow)
    const resized = new ResizeObserver(() => {
      drawn.invalidateSize()
      follow()
    })
    resized.observe(element.current)
    return () => {
      resized.disconnect()
      drawn.off('moveend', follow).remove()
    }
  }, [])

  useEffect(() => {
    if (!map || !clusters) return
    const layer = layerGroup(
      clusters.map((cluster) => clusterMarker(cluster, (chosen) => choose(chosen))),
    ).addTo(map)
    return () => void layer.remove()
  }, [map, clusters])

  const notice = query.isError
    ? `Erro ao carregar o mapa: ${query.error.message}`
    : query.data && noticeOf(query.data)
  return (
    <Paper className={classes.frame} withBorder>
      <div ref={element} className={classes.map} role="region" aria-label="Mapa dos registros" />
      <Group className={classes.whole} gap={6}>
        <Button size="compact-sm" variant="default" onClick={() => map && showBrazil(map)}>
          Ver todo o Brasil
        </Button>
        {map && query.isSuccess && !query.isPlaceholderData && (
          <SaveFigure
            title="Mapa dos registros"
            figure={clusterFigure(query.data, () => map.getBounds(), filter, vocabularies)}
          />
        )}
      </Group>
      <Legend pathogen={filter.pathogen} />
      {(query.isFetching || notice) && (
        <Paper className={classes.notice} role="status" withBorder px="sm" py={6}>
          <Group gap="xs" wrap="nowrap">
            {query.isFetching && <Loader size={14} />}
            <Text size="xs">{query.isFetching ? 'Carregando...' : notice}</Text>
            {query.isError && (
              <Button size="compact-xs" variant="default" flex="none" onClick={() => void query.refetch()}>
                Tentar novamente
              </Button>
            )}
          </Group>
        </Paper>
      )}
    </Paper>
  )
}
