/* The plate once it is read: each well by colour and by symbol, for one target or for all. */
import { Group, SegmentedControl, Text } from '@mantine/core'
import { useState } from 'react'
import type { Target } from '../../../electron/domain/runs/assay.ts'
import { answersFor, formatCq, type Judgement, wellKey } from '../../../electron/domain/runs/calls.ts'
import {
  CONTROL_CODES,
  CONTROL_LABELS,
  holdsSubject,
  type Well,
} from '../../../electron/domain/runs/layout.ts'
import type { Run } from '../../../electron/domain/runs/schemas.ts'
import { CallBadge, CALLS, type Shown } from './parts.tsx'
import { PlateGrid, type WellLook } from './plate-grid.tsx'
import classes from './runs.module.css'

/** The first of these that a well has gives it its colour. */
const BY_WEIGHT: Shown[] = ['positivo', 'inconclusivo', 'failed', 'negativo', 'blocked', 'passed', 'omitted']

function lookIn(
  run: Run,
  { callOf, blocked, verdicts, unread }: Judgement,
  targets: readonly Target[],
): (well: Well) => WellLook {
  const subjects = new Map(run.subjects.map((each) => [each.uuid, each]))
  const results = new Map(verdicts.map((each) => [wellKey(each.subject, each.target.name), each]))
  const dense = run.format === '384'
  // On a plate of 384, more symbols than these take the line of a control's name.
  const namesControls = targets.length <= 3
  return (well) => {
    const name = holdsSubject(well) ? subjects.get(well.uuid)?.label : CONTROL_CODES[well.kind]
    const calls = targets.map((target) => {
      const read = answersFor(well, target) ? callOf(well.well, target.name) : undefined
      if (!read || !holdsSubject(well) || read.call === 'omitted')
        return { target, cq: read?.cq, call: read?.call }
      // A positive well whose replicate is negative must not look like a positive tube.
      const { result, overrule } = (!unread && results.get(wellKey(well.uuid, target.name))) || {}
      const call: Shown = blocked.has(target.name) && !unread ? 'blocked' : (result ?? read.call)
      return { target, cq: read.cq, call, overruled: Boolean(overrule) }
    })
    const main = BY_WEIGHT.find((each) => calls.some(({ call }) => call === each))
    const cq = calls.length === 1 ? calls[0]?.cq : null
    const told = calls.flatMap(({ target, call }) =>
      call ? `${target.name} ${CALLS[call].label.toLowerCase()}` : [],
    )
    return {
      text: [holdsSubject(well) ? name : CONTROL_LABELS[well.kind], ...told].join(', '),
      color: main ? CALLS[main].color : 'gray',
      strong: main === 'positivo' || main === 'inconclusivo' || main === 'failed',
      content: (
        <>
          {(!dense || well.kind === 'other' || (namesControls && !holdsSubject(well))) && (
            <small>{name}</small>
          )}
          {well.kind !== 'other' && (
            <span className={classes.symbols}>
              {calls.map(({ target, call, overruled }) => (
                <span key={target.name}>
                  {call ? CALLS[call].symbol : '·'}
                  {overruled && '*'}
                </span>
              ))}
            </span>
          )}
          {cq && (!dense || holdsSubject(well)) && <small>{dense ? Math.round(cq) : formatCq(cq)}</small>}
        </>
      ),
    }
  }
}

interface ReadPlateProps {
  run: Run
  judgement: Judgement
  selected: string[]
  onSelect(wells: string[]): void
}

export function ReadPlate({ run, judgement, selected, onSelect }: ReadPlateProps) {
  const [shown, setShown] = useState('')
  const { targets } = run.rules
  const chosen = targets.filter(({ name }) => !shown || name === shown)
  return (
    <>
      <Group gap="xs" mb={6}>
        {targets.length > 1 && (
          <SegmentedControl
            size="xs"
            aria-label="Alvo mostrado"
            value={shown}
            onChange={setShown}
            data={[{ value: '', label: 'Todos os alvos' }, ...targets.map(({ name }) => name)]}
          />
        )}
        {chosen.length > 1 && (
          <Text size="xs" c="dimmed">
            Em cada poço, um símbolo por alvo, nesta ordem.
          </Text>
        )}
      </Group>
      <PlateGrid
        format={run.format}
        wells={run.wells}
        lookOf={lookIn(run, judgement, chosen)}
        selected={selected}
        onSelect={onSelect}
      />
      <Group gap={4} mt={8} role="group" aria-label="Legenda">
        {(Object.keys(CALLS) as Shown[]).map((call) => (
          <CallBadge key={call} call={call} />
        ))}
        <Text size="xs" c="dimmed">
          * alterado por alguém
        </Text>
      </Group>
    </>
  )
}
