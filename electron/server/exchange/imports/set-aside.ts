import { type RawBuilder, sql } from 'kysely'
import type { Writer } from '../../store/changes/writer.ts'

const REBUILD_FROM_ROWS = 1000

/** All but those that the refresh reads. */
export const LIST_INDEXES = sql<boolean>`tbl_name in ('records', 'record_tests') 
  and name not in ('records_host', 'records_animal', 'records_map')`

/** Those that only the list of tubes reads. */
export const TUBE_FILTER_INDEXES = sql<boolean>`name in
  ('aliquots_unboxed', 'aliquots_gone', 'aliquots_unplaced', 'aliquots_thawed', 'aliquots_ul', 'aliquots_mg')`

/**
 * When an import at least doubles a table, SQLite sorts its indexes afresh faster than it keeps them up row by row.
 * Drops them, and gives the statements that make them again. Readers see the old ones until the commit; on PostgreSQL
 * the drop would lock them out.
 */
export async function setIndexesAside(
  writer: Writer,
  which: RawBuilder<boolean>,
  rows: { added: number; stored: number },
): Promise<string[]> {
  if (writer.dialect !== 'sqlite' || rows.added < Math.max(REBUILD_FROM_ROWS, rows.stored)) return []
  const { rows: indexes } = await sql<{ name: string; sql: string }>`select name, sql from sqlite_master
    where type = 'index' and sql is not null and ${which}`.execute(writer.db)
  for (const { name } of indexes) await sql`drop index ${sql.id(name)}`.execute(writer.db)
  return indexes.map((index) => index.sql)
}
