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

/** The older tubes to which the import added events, each with those, and with whether something since rests on them. */
async function* importedEvents(undoing: Undoing) {
  const { writer, set } = undoing
  const imported = await writer.db
    .selectFrom('tube_events')
    .select('aliquot_id')
    .distinct()
    .where('import_id', '=', set.import_id)
    .execute()
  for (const ids of slices(imported.map(({ aliquot_id }) => aliquot_id))) {
    const older = (await parsedRowsWhere(writer.db, 'aliquot', 'id', ids)).filter(
      (tube) => tube.import_id !== set.import_id,
    )
    const byTube = await eventsOfTubes(
      writer.db,
      older.map(({ id }) => Number(id)),
    )
    yield older.map((tube) => {
      const events = byTube.get(Number(tube.id)) ?? []
      const own = events.filter(
        ({ id, import_id }) => import_id === set.import_id && undoing.covers('tube_event', id),
      )
      // Without the event, what took it back since would count a second time.
      const takenBack = events.some(
        (event) => !own.includes(event) && own.some(({ uuid }) => uuid === event.reverses),
      )
      const used = own.some(({ kind }) => kind !== 'move') && wasUsedSince(undoing, events)
      return { tube, own, reliedOn: takenBack || used }
    })
  }
}

/** A tube whose imported events must stay keeps the state and the place that they speak of. Call it before any row is touched. */
export async function holdUsedSince(undoing: Undoing): Promise<void> {
  for await (const tubes of importedEvents(undoing))
    for (const { tube, reliedOn } of tubes) if (reliedOn) undoing.heldTubes.set(Number(tube.id), USED_SINCE)
}

/** A tube that the import made, or that the undo had to keep, keeps its events too. */
export async function removeImportedEvents(undoing: Undoing): Promise<void> {
  const kept = new Set(undoing.kept.map(({ record }) => record))
  for await (const tubes of importedEvents(undoing)) {
    const unlisted = tubes.filter(({ tube }) => !kept.has(String(tube.tube_id)))
    const owned = new Set(
      await undoing.owned(
        'aliquot',
        unlisted.map(({ tube }) => tube),
      ),
    )
    const removed = new Map<LooseValues, null>()
    for (const { tube, own, reliedOn } of unlisted.filter((each) => owned.has(each.tube))) {
      const reason = reliedOn
        ? USED_SINCE
        : own.map(({ id }) => undoing.spared('tube_event', id)).find(Boolean)
      if (!reason) for (const event of own) removed.set(event, null)
      else if (own.length > 0) undoing.keep('aliquot', tube, reason)
    }
    await undoing.apply('tube_event', 'removed', removed)
  }
}
