import { sql } from 'kysely'
import { TABLE_OF } from '../../../store/rows/rows.ts'
import type { Writer } from '../../../store/changes/writer.ts'
import { liftTubes } from '../places.ts'
import { type PackedStep, type PlanHeader, type Step, unpackStep } from '../plan/steps.ts'
import { partOf, type Run, type Span } from '../run.ts'
import { readStored } from '../staging.ts'
import { applyChanges } from './changes.ts'
import { idOf, reserve, startNumbering } from './numbering.ts'
import { refreshHosts } from './refresh-hosts.ts'

/** From this many rows on, PostgreSQL's statistics of before the import would lead it to scan where it should seek. */
const ANALYSE_FROM_ROWS = 2000

async function writeSteps(
  run: Run,
  w: Writer,
  plan: PlanHeader,
  numberRows: (step: Step) => void,
  importId: number,
  writing: Span,
): Promise<void> {
  const total = plan.counts.total.created + plan.counts.total.updated
  await liftTubes(w.db, plan.movedTubes)

  let done = 0
  for (let number = 1; number <= plan.steps; number++) {
    const step = unpackStep(
      await readStored<PackedStep>(run.env.db.live.read, 'import_steps', run.order.jobId, number),
    )
    numberRows(step)
    const { entity, inserts, updates } = step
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
  const reserved = await reserve(w, plan, { userId: run.order.importer.userId, importId })
  await writeSteps(run, w, plan, startNumbering(reserved), importId, partOf(span, [0, 0.45]))
  const hostIds = plan.touchedHosts.map((ref) => idOf(reserved, 'host', ref))
  await refreshHosts(run, w, hostIds, partOf(span, [0.45, 0.97]))
}
