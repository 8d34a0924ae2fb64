import { Anchor, Group, Table, Text, Timeline } from '@mantine/core'
import { useMemo } from 'react'
import { dateOf, joined, measureRows } from '../../../electron/domain/animals/describe.ts'
import { captureMap, MAP_SIZE, MARK_RADIUS } from '../../../electron/domain/animals/map.ts'
import type { Capture } from '../../../electron/domain/animals/schemas.ts'
import { placeName } from '../../../electron/domain/records/display.ts'
import { OUTCOMES } from '../../../electron/domain/records/status.ts'
import { counted } from '../../ui/format.ts'
import { Panel } from '../../ui/page.tsx'
import { useVocabularies } from '../../ui/use-vocabularies.ts'
import { WaitingBadge } from '../../ui/waiting-badge.tsx'
import { ResultBadge } from '../records/workflow.tsx'
import classes from './animals.module.css'

interface Props {
  captures: Capture[]
}

/** Each pathogen once, under the most telling result that any of the capture's samples gave. */
function Results({ samples }: Capture) {
  const tests = samples.flatMap(({ record }) => record.tests)
  const ranked = OUTCOMES.flatMap((outcome) => tests.filter(({ result }) => result === outcome))
  const distinct = ranked.filter((test) => test === ranked.find(({ pathogen }) => pathogen === test.pathogen))
  const waiting = new Set(
    samples.flatMap(({ record }) => record.waiting ?? []).map(({ pathogen }) => pathogen),
  )
  const lines = [
    ...Map.groupBy(
      distinct.filter(({ pathogen, result }) => result === 'positivo' || !waiting.has(pathogen)),
      ({ result }) => result,
    ),
    ...(waiting.size > 0 ? [[null, Array.from(waiting, (pathogen) => ({ pathogen }))] as const] : []),
  ]
  return lines.map(([result, found]) => (
    <Group key={result} gap={6} mt={3} wrap="nowrap" align="flex-start">
      {result ? <ResultBadge result={result} /> : <WaitingBadge />}
      <Text size="xs" fs="italic" pt={2}>
        {found.map(({ pathogen }) => pathogen).join(', ')}
      </Text>
    </Group>
  ))
}

function CaptureTimeline({ captures }: Props) {
  return (
    <Timeline active={captures.length} bulletSize={22} lineWidth={2} className={classes.timeline}>
      {captures.map((capture, index) => (
        <Timeline.Item key={capture.host.id} bullet={<b>{index + 1}</b>}>
          <Anchor
            component="button"
            size="sm"
            fw={600}
            ta="left"
            onClick={() => document.getElementById(`captura-${capture.host.id}`)?.focus()}
          >
            {joined(dateOf(capture.host), placeName(capture.host))}
          </Anchor>
          <Text size="xs" c="dimmed">
            {joined(
              capture.host.other_catalog_numbers,
              capture.host.institution_code,
              counted(capture.samples.length, 'amostra'),
            )}
          </Text>
          <Results {...capture} />
        </Timeline.Item>
      ))}
    </Timeline>
  )
}

export function Nothing({ children }: { children: string }) {
  return (
    <Text size="xs" c="dimmed">
      {children}
    </Text>
  )
}

function Measures({ captures }: Props) {
  const body = measureRows(captures, useVocabularies())
  if (body.length === 0) return <Nothing>Nenhuma medida anotada.</Nothing>
  return (
    <div className={classes.scrolls} role="group" aria-label="Medidas por captura" tabIndex={0}>
      <Table
        fz="xs"
        verticalSpacing={4}
        horizontalSpacing={6}
        data={{ head: ['Medida', ...captures.map(({ host }) => dateOf(host))], body }}
      />
    </div>
  )
}

function SmallMap({ captures }: Props) {
  const map = useMemo(() => captureMap(captures), [captures])
  if (!map) return <Nothing>Sem coordenadas e sem município conhecido.</Nothing>
  return (
    <figure className={classes.map}>
      <svg role="img" aria-label="Mapa das capturas" viewBox={`0 0 ${MAP_SIZE.width} ${MAP_SIZE.height}`}>
        {map.states.map(({ uf, path, visited }) => (
          <path key={uf} d={path} data-visited={visited || undefined} />
        ))}
        {map.marks.map(({ x, y, label, approximate }) => (
          <g key={label} transform={`translate(${x} ${y})`}>
            <circle r={MARK_RADIUS} strokeDasharray={approximate ? 3 : undefined} />
            <text y={4}>{label}</text>
          </g>
        ))}
      </svg>
      <figcaption>{map.caption}</figcaption>
    </figure>
  )
}

export function Overview({ captures }: Props) {
  return (
    <div className={classes.overview}>
      <Panel title="Linha do tempo">
        <CaptureTimeline captures={captures} />
      </Panel>
      <Panel title="Medidas">
        <Measures captures={captures} />
      </Panel>
      <Panel title="Mapa">
        <SmallMap captures={captures} />
      </Panel>
    </div>
  )
}
