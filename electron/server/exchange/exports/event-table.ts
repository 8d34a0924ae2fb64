import type { Kysely } from 'kysely'
import type { LooseValues } from '../../../domain/catalogue/entities.ts'
import type { Table } from '../../../sheets/write/table.ts'
import type { Tables } from '../../platform/db/tables.ts'
import { decodeRows, inBatches, under } from './read-rows.ts'
import type { SelectedHost } from './selection.ts'

/** The events of these hosts' tubes, each tube's in the order in which they were recorded. No table where there are none. */
export async function eventTables(db: Kysely<Tables>, hosts: readonly SelectedHost[]): Promise<Table[]> {
  const eventsUnder = (batch: SelectedHost[]) =>
    db.selectFrom('tube_events as e').where(under('tube_event', batch))
  const filled: SelectedHost[][] = []
  let rowCount = 0
  for (const batch of inBatches(hosts)) {
    const { rows } = await eventsUnder(batch)
      .select(({ fn }) => fn.countAll<number>().as('rows'))
      .executeTakeFirstOrThrow()
    if (rows > 0) filled.push(batch)
    rowCount += rows
  }
  async function* batches(): AsyncGenerator<LooseValues[]> {
    for (const batch of filled) {
      const events = eventsUnder(batch)
        .innerJoin('aliquots as a', 'a.id', 'e.aliquot_id')
        .selectAll('e')
        .select('a.tube_id')
        .orderBy('e.aliquot_id')
        .orderBy('e.id')
      yield decodeRows('tube_event', await events.execute())
    }
  }
  return rowCount > 0 ? [{ entity: 'tube_event', rowCount, extraNames: [], batches: batches() }] : []
}
