import type { Kysely } from 'kysely'
import { type Table, tableOfRows } from '../../../sheets/write/table.ts'
import type { Tables } from '../../platform/db/tables.ts'
import { rowsWhere } from '../../store/rows/look-up.ts'
import { decodeRows } from './read-rows.ts'
import type { SelectedHost } from './selection.ts'
import { byId, linksUnder } from './tube-links.ts'

/** The pools of these hosts' tubes, with their results, and only those tubes of them. No table that would be empty. */
export async function poolTables(db: Kysely<Tables>, hosts: readonly SelectedHost[]): Promise<Table[]> {
  const members = await linksUnder(db, 'pool', hosts)
  const codes = new Map(members.map(({ pool_uuid, pool_code }) => [String(pool_uuid), pool_code]))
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
