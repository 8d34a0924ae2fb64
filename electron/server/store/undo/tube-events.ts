/* Events go and come back with their tube. Those that an import added to an older tube go when that import is undone. */
import type { Kysely } from 'kysely'
import type { LooseValues } from '../../../domain/catalogue/entities.ts'
import { standing } from '../../../domain/tubes/events.ts'
import type { Tables } from '../../platform/db/tables.ts'
import { sourcesAmong } from '../changes/tube-life.ts'
import { parsedRowsWhere, slices, valuesInUse } from '../rows/look-up.ts'
import { eventsOfTubes, type TubeEvent } from '../rows/tube-events.ts'
import type { Undoing } from './undoing.ts'

const USED_SINCE = 'Foi usado depois.'

function wasUsedSince({ set }: Undoing, events: readonly TubeEvent[] = []): boolean {
  return standing(events).some(({ kind, created_at }) => kind !== 'move' && created_at > set.at)
}

/** Why tubes that the change set made must stay. */
export async function livedSince(undoing: Undoing, tubes: readonly LooseValues[]) {
  const { db } = undoing.writer
  const events = await eventsOfTubes(
    db,
    tubes.map(({ id }) => Number(id)),
  )
  const sources = await sourcesAmong(
    db,
    tubes.map(({ sample_id, tube_id }) => ({ sample_id, tube_id })),
  )
  const reasons = new Map<LooseValues, string>()
  for (const tube of tubes) {
    if (wasUsedSince(undoing, events.get(Number(tube.id)))) reasons.set(tube, USED_SINCE)
    else if (sources.has(tube.tube_id)) reasons.set(tube, 'Tem tubos derivados que permanecem.')
  }
  return reasons
}

/** A tube that could not come back is listed itself, without each of its events. */
export async function ofPresentTubes(
  db: Kysely<Tables>,
  events: readonly LooseValues[],
): Promise<LooseValues[]> {
  const present = await valuesInUse(
    db,
    'aliquots',
    'id',
    events.map(({ aliquot_id }) => Number(aliquot_id)),
  )
  return events.filter(({ aliquot_id }) => present.has(Number(aliquot_id)))
}

/** A tube that the import made, or that the undo had to keep, keeps its events too. */
export async function removeImportedEvents(undoing: Undoing): Promise<void> {
  const { writer, set } = undoing
  const imported = await writer.db
    .selectFrom('tube_events')
    .select('aliquot_id')
    .distinct()
    .where('import_id', '=', set.import_id)
    .execute()
  const kept = new Set(undoing.kept.map(({ record }) => record))
  for (const ids of slices(imported.map(({ aliquot_id }) => aliquot_id))) {
    const byTube = await eventsOfTubes(writer.db, ids)
    const older = (await parsedRowsWhere(writer.db, 'aliquot', 'id', ids)).filter(
      (tube) => tube.import_id !== set.import_id && !kept.has(String(tube.tube_id)),
    )
    const removed = new Map<LooseValues, null>()
    for (const tube of await undoing.owned('aliquot', older)) {
      const events = byTube.get(Number(tube.id)) ?? []
      const own = events.filter(
        ({ id, import_id }) => import_id === set.import_id && undoing.covers('tube_event', id),
      )
      // Without the event, what took it back since would count a second time.
      const takenBack = events.some(
        (event) => !own.includes(event) && own.some(({ uuid }) => uuid === event.reverses),
      )
      const reason =
        takenBack || wasUsedSince(undoing, events)
          ? USED_SINCE
          : own.map(({ id }) => undoing.spared('tube_event', id)).find(Boolean)
      if (!reason) for (const event of own) removed.set(event, null)
      else if (own.length > 0) undoing.keep('aliquot', tube, reason)
    }
    await undoing.apply('tube_event', 'removed', removed)
  }
}
