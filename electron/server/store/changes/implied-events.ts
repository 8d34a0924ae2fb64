/*
 * The events that a change to a tube's fields stands for. A form that gives a tube another box moved it, and a sheet
 * that marks it as used up disposed of the rest. A change set that brings the event itself gets no second one.
 */
import type { Kysely } from 'kysely'
import type { LooseValues } from '../../../domain/catalogue/entities.ts'
import { today } from '../../../domain/parse/date.ts'
import { balanceOf, isEmpty, MEASURES, remainingOf } from '../../../domain/tubes/amounts.ts'
import { placeOf, reversalOf, standing } from '../../../domain/tubes/events.ts'
import type { Tables } from '../../platform/db/tables.ts'
import { eventsOfTubes } from '../rows/tube-events.ts'
import type { Change, Edit } from './edit.ts'
import type { Writer } from './writer.ts'

const isUsedUp = ({ tube_status }: LooseValues): boolean => tube_status === 'esgotado'

/** By tube, the event that takes back its disposal, where that is the last thing that happened to it. */
export async function disposalReversals(db: Kysely<Tables>, ids: readonly number[]) {
  const reversals = new Map<unknown, LooseValues>()
  for (const [aliquot_id, events] of await eventsOfTubes(db, ids)) {
    const last = standing(events).findLast(({ kind }) => kind !== 'failure')
    if (last?.kind !== 'disposal') continue
    const tube = { sample_id: last.sample_id, aliquot_id }
    reversals.set(aliquot_id, { ...reversalOf(last), ...tube, to_place: null, event_date: today() })
  }
  return reversals
}

export function disposalOf(tube: LooseValues): LooseValues {
  const changes = MEASURES.map((measure) => [`change_${measure}`, -(balanceOf(tube, measure) ?? 0) || null])
  return { kind: 'disposal', ...(Object.fromEntries(changes) as LooseValues) }
}

/** Call it once the edits are stored. An undo adds the opposite events itself. */
export async function impliedEvents(
  { db, changeSet }: Writer,
  tubes: readonly Edit[],
): Promise<LooseValues[]> {
  if (changeSet.kind === 'undo') return []
  const edited = tubes.flatMap(({ stored, values }) =>
    stored ? { stored, now: { ...stored, ...values } } : [],
  )
  const reversals = await disposalReversals(
    db,
    edited.filter(({ stored, now }) => isUsedUp(stored) && !isUsedUp(now)).map(({ now }) => Number(now.id)),
  )
  return edited.flatMap(({ stored, now }) => {
    const [from_place, to_place] = [placeOf(stored), placeOf(now)]
    const event = { sample_id: now.sample_id, aliquot_id: now.id, event_date: today(), from_place }
    const ranOut = isEmpty(remainingOf({ ...now, tube_status: null }))
    if (isUsedUp(now)) return isUsedUp(stored) || ranOut ? [] : { ...event, ...disposalOf(now) }
    // A tube that is sent leaves its place by that event.
    const moved = from_place !== to_place && now.tube_status !== 'enviado'
    return [reversals.get(now.id) ?? [], moved ? { ...event, kind: 'move', to_place } : []].flat()
  })
}

export function noteEvents({ tubeEvents }: Writer, events: readonly Edit[]): void {
  for (const { values } of events) {
    const places = tubeEvents.added.get(values.aliquot_id) ?? []
    tubeEvents.added.set(values.aliquot_id, [...places, values.kind === 'move' ? values.to_place : undefined])
  }
}

/** Takes the implied events that wait, less those that the change set has brought by now. */
export function takeImplied({ tubeEvents: { implied, added } }: Writer): Change[] {
  return implied
    .splice(0)
    .filter(({ aliquot_id, kind, to_place }) => {
      const places = added.get(aliquot_id)
      return kind === 'move' ? places?.at(-1) !== to_place : !places
    })
    .map((values) => ({ entity: 'tube_event', values }))
}
