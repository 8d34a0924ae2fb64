import { setTimeout } from 'node:timers/promises'
import type { UndoReply } from '../../../domain/changes/schemas.ts'
import { conflict } from '../../platform/http/errors.ts'
import type { CallTo } from '../../store/calls/routes.ts'
import { presentJob, requireImport } from '../imports/entries.ts'
import { importRoutes } from '../imports/routes.ts'
import { LISTED_KEPT } from './undo.ts'
import { type SetRow, undoOf } from './undoable.ts'

const POLL_MS = 150

function total(counts: Record<string, number>): number {
  return Object.values(counts).reduce((sum, count) => sum + count, 0)
}

/** Runs the import's own undo, which keeps its entry in the history of imports true, and waits for its end. */
export async function undoImportSet(call: CallTo<'changes.undo'>, set: SetRow): Promise<UndoReply> {
  const { ctx, actor } = call
  const importId = Number(set.import_id)
  const { job_id: id } = await ctx.db.read
    .selectFrom('imports')
    .select('job_id')
    .where('id', '=', importId)
    .executeTakeFirstOrThrow()
  let job = await importRoutes['imports.startUndo']({ ...call, params: { id } })
  while (job.state === 'undoing') {
    await setTimeout(POLL_MS)
    job = presentJob(actor, await requireImport(ctx.db, actor, id))
  }
  const undo = job.entry?.undo
  if (!undo)
    throw conflict(job.error?.message ?? 'A importação não foi desfeita.', job.error?.code ?? 'not_undone')
  const kept = await ctx.db.read
    .selectFrom('import_kept')
    .select(['entity', 'record', 'reason'])
    .where('import_id', '=', importId)
    .orderBy('id')
    .limit(LISTED_KEPT)
    .execute()
  return {
    id: (await undoOf(ctx.db.read, set))?.uuid ?? null,
    undone: total(undo.removed) + total(undo.restored),
    kept_count: total(undo.kept),
    kept,
  }
}
