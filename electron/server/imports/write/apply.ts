import { sql } from 'kysely'
import { TABLE_OF } from '../../entities/rows.ts'
import type { Writer } from '../../entities/writer.ts'
import { liftTubes } from '../places.ts'
import { type PackedStep, type PlanHeader, unpackStep } from '../plan/steps.ts'
import { partOf, type Run, type Span } from '../run.ts'
import { readStored } from '../staging.ts'
import { applyChanges } from './changes.ts'
import { NewRecords } from './new-records.ts'
import { createNumbering, reserveNumbers } from './numbering.ts'
import { refreshHosts } from './refresh-hosts.ts'

/** From this many rows on, PostgreSQL's statistics of before the import would lead it to scan where it should seek. */
const ANALYSE_FROM_ROWS = 2000

async function writeSteps(
  run: Run,
  w: Writer,
  plan: PlanHeader,
  numbering: ReturnType<typeof createNumbering>,
  importId: number,
  writing: Span,
): Promise<void> {
  const { jobId, importer } = run.order
  const total = plan.counts.total.created + plan.counts.total.updated
  await liftTubes(w.db, plan.movedTubes)

  let done = 0
  for (let number = 1; number <= plan.steps; number++) {
    await run.report('writing', done, total, writing)
    const step = unpackStep(await readStored<PackedStep>(run.env.db.live.read, 'import_steps', jobId, number))
    const { entity, inserts, updates } = step
    numbering.number(step)
    const cells = {
      ...inserts.cells,
      created_at: [w.now],
      modified: [w.now],
      created_by_id: [importer.userId],
      import_id: [importId],
      ...(entity === 'host' && { owner_id: [importer.userId] }),
    }
    await w.insertColumns(TABLE_OF[entity], { rows: inserts.rows, cells })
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
  const reservation = await reserveNumbers(w, plan)
  const numbering = createNumbering(plan, reservation)
  const newRecords = await NewRecords.start(run, w.db, plan, reservation)
  if (newRecords) run.afterWrite(() => newRecords.dispose())
  await writeSteps(run, w, plan, numbering, importId, partOf(span, [0, 0.45]))
  const refs = newRecords ? plan.touchedHosts.filter((ref) => ref > 0) : plan.touchedHosts
  const hostIds = refs.map((ref) => numbering.idOf('host', ref))
  await refreshHosts(run, w, hostIds, partOf(span, [0.45, 0.97]), newRecords)
}
