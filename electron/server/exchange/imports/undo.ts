import { tallySchema } from '../../../domain/imports/outcomes.ts'
import { recordEvent } from '../../store/changes/history.ts'
import { undoChangeSet } from '../../store/undo/undo.ts'
import type { Ending } from './order.ts'
import { refreshHosts } from './refresh-hosts.ts'
import type { Run } from './run.ts'

/** Takes an import back in one transaction. The codes that it used stay used. */
export function undoImport(run: Run, importId: number): Promise<Ending> {
  return run.write(async (w): Promise<Ending> => {
    const entry = await w.db
      .selectFrom('imports')
      .innerJoin('change_sets', 'change_sets.import_id', 'imports.id')
      .select(['change_sets.id', 'file_name', 'counts', 'undone_at'])
      .where('imports.id', '=', importId)
      .where('kind', '=', 'import')
      .executeTakeFirstOrThrow()
    if (entry.undone_at) return 'undone'
    const { created, updated } = tallySchema.parse(JSON.parse(entry.counts)).total
    const total = created + updated
    let done = 0
    const { counts, kept } = await undoChangeSet(w, entry.id, {
      ownerIds: run.order.importer.ownerIds,
      advance: (rows) => run.report('undoing', Math.min((done += rows), total), total, [0, 0.75]),
    })
    await refreshHosts(run, w, [0.75, 0.97])

    const rows = kept.map(({ entity, record, reason }) => [importId, entity, record, reason])
    await w.insertMany('import_kept', ['import_id', 'entity', 'record', 'reason'], rows)
    await w.db
      .updateTable('imports')
      .set({ undone_at: w.now, undone_by_id: w.userId, undo_counts: JSON.stringify(counts) })
      .where('id', '=', importId)
      .execute()
    await recordEvent(w, {
      entity: 'import',
      entity_id: importId,
      action: 'undo',
      after: { file_name: entry.file_name },
    })
    return 'undone'
  })
}
