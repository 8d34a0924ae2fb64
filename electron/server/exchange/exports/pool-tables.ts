import type { Kysely } from 'kysely'
import { type Table, tableOfRows } from '../../../sheets/write/table.ts'
import type { Tables } from '../../platform/db/tables.ts'
import { rowsWhere } from '../../store/rows/look-up.ts'
import { decodeRows, inBatches, under } from './read-rows.ts'
import type { SelectedHost } from './selection.ts'

function byId(a: { id?: unknown }, b: { id?: unknown }): number {
  return Number(a.id) - Number(b.id)
}

/** The places in pools of these hosts' tubes. */
export async function pooledUnder(db: Kysely<Tables>, hosts: readonly SelectedHost[]) {
  if (!(await db.selectFrom('pool_members').select('id').limit(1).executeTakeFirst())) return []
  const batches = []
  for (const batch of inBatches(hosts))
    batches.push(
      await db
        .selectFrom('aliquots as e')
        .innerJoin('pool_members as member', 'member.aliquot_uuid', 'e.uuid')
        .innerJoin('pools', 'pools.uuid', 'member.pool_uuid')
        .selectAll('member')
        .select(['e.tube_id', 'pools.code as pool_code'])
        .where(under('aliquot', batch))
        .execute(),
    )
  return batches.flat().sort(byId)
}

/** The pools of these hosts' tubes, with their results, and only those tubes of them. No table that would be empty. */
export async function poolTables(db: Kysely<Tables>, hosts: readonly SelectedHost[]): Promise<Table[]> {
  const members = await pooledUnder(db, hosts)
  const codes = new Map(members.map(({ pool_uuid, pool_code }) => [pool_uuid, pool_code]))
  const results = await rowsWhere(db, 'pool_results', 'pool_uuid', codes.keys())
  const rows = {
    pool: (await rowsWhere(db, 'pools', 'uuid', codes.keys())).sort(byId),
    pool_member: members,
    pool_result: results.sort(byId).map((row) => ({ ...row, pool_code: codes.get(String(row.pool_uuid)) })),
  }
  return (['pool', 'pool_member', 'pool_result'] as const)
    .filter((entity) => rows[entity].length > 0)
    .map((entity) => tableOfRows(entity, decodeRows(entity, rows[entity])))
}
