import { sql } from 'kysely'
import { TABLE_OF } from '../../../store/rows/rows.ts'
import type { Writer } from '../../../store/changes/writer.ts'
import { liftTubes } from '../places.ts'
import type { PlanHeader, Step } from '../plan/steps.ts'
import { partOf, type Run, type Span } from '../run.ts'
import { applyChanges } from './changes.ts'
import { NewRecords } from './new-records.ts'
import { idOf, reserve } from './numbering.ts'
import { readySteps } from './ready-steps.ts'
import { refreshHosts } from './refresh-hosts.ts'

/** From this many rows on, PostgreSQL's statistics of before the import would lead it to scan where it should seek. */
const ANALYSE_FROM_ROWS = 2000

async function writeSteps(
  run: Run,
  w: Writer,
  plan: PlanHeader,
  steps: AsyncIterable<Step>,
  importId: number,
  writing: Span,
): Promise<void> {
  const total = plan.counts.total.created + plan.counts.total.updated
  await liftTubes(w.db, plan.movedTubes)

  let done = 0
  for await (const { entity, inserts, updates } of steps) {
    await run.report('writing', done, total, writing)
    await w.insertColumns(TABLE_OF[entity], inserts)
    await applyChanges(w, entity, updates, { action: 'update', importId })
    done += inserts.rows + updates.length
  }

  if (w.dialect === 'postgres' && total >= ANALYSE_FROM_ROWS)
    await sql`analyze hosts (id), samples (id, host_id), aliquots (id, sample_id), diagnoses (id, sample_id)`.execute(
      w.db,
    )
}

export async function applyPlan(
  run: Run,
  w: Writer,
  plan: PlanHeader,
  importId: number,
  span: Span,
): Promise<void> {
  const { jobId, importer } = run.order
  const reserved = await reserve(w, plan, { userId: importer.userId, importId })
  const source = { jobId, steps: plan.steps, reserved }
  const newRecords = await NewRecords.start(run, w.db, plan, source)
  if (newRecords) run.afterWrite(() => newRecords.dispose())
  const steps = readySteps(run.env.db.live.read, source)
  await writeSteps(run, w, plan, steps, importId, partOf(span, [0, 0.45]))
  const refs = newRecords ? plan.touchedHosts.filter((ref) => ref > 0) : plan.touchedHosts
  const hostIds = refs.map((ref) => idOf(reserved, 'host', ref))
  await refreshHosts(run, w, hostIds, partOf(span, [0.45, 0.97]), newRecords)
}
