import type { Kysely } from 'kysely'
import type { Tables } from '../../platform/db/tables.ts'
import { parsedRowsWhere } from './look-up.ts'
import type { Stored } from './rows.ts'

export type TubeEvent = Stored<'tube_event'>

/** By tube, oldest first. */
export async function eventsOfTubes(db: Kysely<Tables>, ids: Iterable<number>) {
  const events = (await parsedRowsWhere(db, 'tube_event', 'aliquot_id', ids)) as unknown as TubeEvent[]
  return Map.groupBy(
    events.sort((a, b) => a.id - b.id),
    (event) => event.aliquot_id,
  )
}
