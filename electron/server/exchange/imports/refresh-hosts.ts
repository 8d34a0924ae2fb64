import { sql } from 'kysely'
import type { Writer } from '../../store/changes/writer.ts'
import { lastSeq, refreshRecords } from '../../store/list/refresh.ts'
import { slices } from '../../store/rows/look-up.ts'
import { partOf, type Run, type Span } from './run.ts'

const HOSTS_AT_ONCE = 1000
const REBUILD_FROM_HOSTS = 1000

/**
 * When an import at least doubles the list, SQLite sorts its many indexes afresh faster than it keeps them up row by
 * row. Drops all but the one that the refresh reads, and gives the statements that make them again. Readers see the old
 * ones until the commit; on PostgreSQL the drop would lock them out.
 */
async function setIndexesAside(writer: Writer, hosts: number): Promise<string[]> {
  if (writer.dialect !== 'sqlite' || hosts < Math.max(REBUILD_FROM_HOSTS, await lastSeq(writer.db))) return []
  const { rows: indexes } = await sql<{ name: string; sql: string }>`select name, sql from sqlite_master
    where type = 'index' and tbl_name in ('records', 'record_tests') and name <> 'records_host' and sql is not null`.execute(
    writer.db,
  )
  for (const { name } of indexes) await sql`drop index ${sql.id(name)}`.execute(writer.db)
  return indexes.map((index) => index.sql)
}

/** Makes the records list and the search true again, a part at a time so that it can be followed and cancelled. */
export async function refreshHosts(run: Run, writer: Writer, span: Span): Promise<void> {
  const hostIds = [...writer.touchedHosts]
  writer.touchedHosts.clear()
  const total = hostIds.length
  const indexes = await setIndexesAside(writer, total)
  const rowsShare = indexes.length > 0 ? 0.8 : 1
  let done = 0
  for (const slice of slices(
    hostIds.toSorted((a, b) => a - b),
    HOSTS_AT_ONCE,
  )) {
    await run.report('indexing', done, total, partOf(span, [0, rowsShare]))
    await refreshRecords(writer, slice)
    done += slice.length
  }
  for (const [made, statement] of indexes.entries()) {
    const reached = rowsShare + ((1 - rowsShare) * made) / indexes.length
    await run.report('indexing', total, total, partOf(span, [reached, reached]))
    await sql.raw(statement).execute(writer.db)
  }
}
