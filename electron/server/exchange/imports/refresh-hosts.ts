import { sql } from 'kysely'
import type { Writer } from '../../store/changes/writer.ts'
import { lastSeq, refreshRecords } from '../../store/list/refresh.ts'
import { partOf, type Run, type Span } from './run.ts'
import { LIST_INDEXES, setIndexesAside } from './set-aside.ts'

/** Makes the records list and the search true again, a part at a time so that it can be followed and cancelled. */
export async function refreshHosts(run: Run, writer: Writer, span: Span): Promise<void> {
  const hostIds = [...writer.touchedHosts]
  writer.touchedHosts.clear()
  const total = hostIds.length
  const indexes = await setIndexesAside(writer, LIST_INDEXES, {
    added: total,
    stored: await lastSeq(writer.db),
  })
  const rowsShare = indexes.length > 0 ? 0.8 : 1
  await refreshRecords(writer, hostIds, (done) =>
    run.report('indexing', done, total, partOf(span, [0, rowsShare])),
  )
  for (const [made, statement] of indexes.entries()) {
    const reached = rowsShare + ((1 - rowsShare) * made) / indexes.length
    await run.report('indexing', total, total, partOf(span, [reached, reached]))
    await sql.raw(statement).execute(writer.db)
  }
}
