import { sql } from 'kysely'
import { TABLE_OF } from '../../entities/rows.ts'
import type { Writer } from '../../entities/writer.ts'
import { liftTubes } from '../places.ts'
import { type PackedStep, type PlanHeader, type Step, unpackStep } from '../plan/steps.ts'
import { partOf, type Run, type Span } from '../run.ts'
import { readStored } from '../staging.ts'
import { applyChanges } from './changes.ts'
import { NewRecords } from './new-records.ts'
import { type Numbering, startNumbering } from './numbering.ts'
import { refreshHosts } from './refresh-hosts.ts'

/** From this many rows on, PostgreSQL's statistics of before the import would lead it to scan where it should seek. */
const ANALYSE_FROM_ROWS = 2000

/** The plan's steps, with their new rows as the tables will hold them. */
async function* readySteps(
  run: Run,
  w: Writer,
  plan: PlanHeader,
  numbering: Numbering,
  importId: number,
): AsyncGenerator<Step> {
  const { jobId, importer } = run.order
  for (let number = 1; number <= plan.steps; number++) {
    const step = unpackStep(await readStored<PackedStep>(run.env.db.live.read, 'import_steps', jobId, number))
    numbering.number(step)
    Object.assign(step.inserts.cells, {
      created_at: [w.now],
      modified: [w.now],
      created_by_id: [importer.userId],
      import_id: [importId],
      ...(step.entity === 'host' && { owner_id: [importer.userId] }),
    })
    yield step
  }
}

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
  const numbering = await startNumbering(w, plan)
  const newRecords = await NewRecords.start(run, w.db, plan)
  if (newRecords) run.afterWrite(() => newRecords.dispose())
  const steps = readySteps(run, w, plan, numbering, importId)
  await writeSteps(run, w, plan, newRecords?.after(steps) ?? steps, importId, partOf(span, [0, 0.45]))
  const refs = newRecords ? plan.touchedHosts.filter((ref) => ref > 0) : plan.touchedHosts
  const hostIds = refs.map((ref) => numbering.idOf('host', ref))
  await refreshHosts(run, w, hostIds, partOf(span, [0.45, 0.97]), newRecords)
}
