/* Keeps on each tube what its events come to, however the events arrived. */
import { sql } from 'kysely'
import { remainingOf, rounded } from '../../../domain/tubes/amounts.ts'
import { listOf, parsedRowsWhere, slices } from '../rows/look-up.ts'
import { type Edit, valueOf } from './edit.ts'
import type { Writer } from './writer.ts'

export async function sumEvents({ db }: Writer, events: readonly Edit[]): Promise<void> {
  for (const ids of slices([...new Set(events.map((event) => Number(valueOf(event, 'aliquot_id'))))])) {
    const sums = await db
      .selectFrom('tube_events')
      .select('aliquot_id')
      .select([sql`sum(change_ul)`.as('ul'), sql`sum(change_mg)`.as('mg'), sql`sum(thaws)`.as('thaws')])
      .where('aliquot_id', 'in', listOf(db, ids))
      .groupBy('aliquot_id')
      .execute()
    const byTube = new Map<unknown, (typeof sums)[number]>(sums.map((sum) => [sum.aliquot_id, sum]))
    for (const tube of await parsedRowsWhere(db, 'aliquot', 'id', ids)) {
      const sum = byTube.get(tube.id)
      const totals = {
        change_ul: rounded(Number(sum?.ul ?? 0)) || null,
        change_mg: rounded(Number(sum?.mg ?? 0)) || null,
        thaw_count: Number(sum?.thaws ?? 0),
      }
      const columns = { ...totals, ...remainingOf({ ...tube, ...totals }) }
      if (Object.entries(columns).some(([name, value]) => tube[name] !== value))
        await db.updateTable('aliquots').set(columns).where('id', '=', Number(tube.id)).execute()
    }
  }
}
