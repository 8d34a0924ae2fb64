import { ENTITY_NAMES } from '../../../domain/catalogue/entities.ts'
import type { LeftOut } from '../../../domain/imports/jobs.ts'
import { addToTally, type Tally } from '../../../domain/imports/outcomes.ts'
import { recordEvent } from '../../store/changes/history.ts'
import type { Writer } from '../../store/changes/writer.ts'
import { discardRows, STAGED } from './jobs.ts'
import type { Ending } from './run-input.ts'
import { dataStamp, previewImport } from './plan/preview.ts'
import type { PlanHeader } from './plan/steps.ts'
import { partOf, type Run, type Span } from './run.ts'
import { readStored } from './staging.ts'
import { applyPlan } from './apply-plan.ts'

async function recordImport(run: Run, writer: Writer, counts: Tally, leftOut: LeftOut): Promise<void> {
  const { jobId, fileName, importer } = run.input
  for (const entity of ENTITY_NAMES) {
    for (const outcome of ['refused', 'skipped'] as const)
      addToTally(counts, entity, outcome, leftOut[entity]?.[outcome] ?? 0)
  }
  const { id } = await writer.db
    .insertInto('imports')
    .values({
      job_id: jobId,
      user_id: importer.userId,
      file_name: fileName,
      workstation: writer.workstation,
      at: writer.now,
      counts: JSON.stringify(counts),
    })
    .returning('id')
    .executeTakeFirstOrThrow()
  const after = { file_name: fileName, ...counts.total }
  Object.assign(writer.changeSet, { kind: 'import', import_id: id })
  await recordEvent(writer, { entity: 'import', entity_id: id, action: 'import', after })
}

/**
 * Writes the previewed plan in one transaction. If anything was written since the preview, the plan is made again
 * under the writer's lock and goes ahead only if it has the same `digest`. Null takes whatever it is now.
 */
export async function commitImport(
  run: Run,
  { digest, leftOut }: { digest: string | null; leftOut: LeftOut },
  span: Span,
): Promise<Ending> {
  const { db, log } = run.env
  const { jobId, importer } = run.input
  const ending = await run.write(async (writer): Promise<Ending> => {
    let plan = await readStored<PlanHeader>(db.live.read, 'import_steps', jobId, 0)
    const moved = plan.stamp !== (await dataStamp(writer.db, importer))
    if (moved) plan = await previewImport(run, writer.db, partOf(span, [0, 0.3]))
    if (digest !== null && plan.digest !== digest) return 'data_changed'
    await recordImport(run, writer, plan.counts, leftOut)
    await applyPlan(run, writer, plan, partOf(span, [moved ? 0.3 : 0, 1]))
    return 'completed'
  })
  if (ending === 'completed') {
    await db.live
      .write((live) => discardRows(live.db, jobId, STAGED))
      .catch(() => log.warn('imports: staged rows were left to expire with their job'))
  }
  return ending
}
