import { type Kysely, sql } from 'kysely'
import type { Tables } from '../../platform/db/tables.ts'
import type { Cells } from '../../store/rows/look-up.ts'
import { inBatches, under } from './read-rows.ts'
import type { SelectedHost } from './selection.ts'

const LINKS = { pool: 'pool_members', shipment: 'shipment_items' } as const

export function byId(a: { id?: unknown }, b: { id?: unknown }): number {
  return Number(a.id) - Number(b.id)
}

/** The rows that put these hosts' tubes in a pool or a shipment, with the codes of both, as a sheet names them. */
export async function linksUnder(
  db: Kysely<Tables>,
  parent: keyof typeof LINKS,
  hosts: readonly SelectedHost[],
): Promise<Cells[]> {
  if (!(await db.selectFrom(LINKS[parent]).select('id').limit(1).executeTakeFirst())) return []
  const batches: Cells[][] = []
  for (const batch of inBatches(hosts)) {
    const { rows } = await sql<Cells>`select link.*, e.tube_id, parent.code as ${sql.id(`${parent}_code`)}
      from aliquots e join ${sql.table(LINKS[parent])} link on link.aliquot_uuid = e.uuid
      join ${sql.table(`${parent}s`)} parent on parent.uuid = ${sql.ref(`link.${parent}_uuid`)}
      where ${under('aliquot', batch)}`.execute(db)
    batches.push(rows)
  }
  return batches.flat().sort(byId)
}
