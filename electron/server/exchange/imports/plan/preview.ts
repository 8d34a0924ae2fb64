/*
 * Makes an import's plan: what each staged row would do to the stored records. Start reading the planner here.
 *
 * Say that the database holds host M1, weighing 20 g, and the file has:
 *
 *   Hospedeiros!2  M1, 22 g          is the stored M1        updated: weight 20 → 22
 *   Hospedeiros!3  M2                matches nothing         created, as host -1
 *   Amostras!2     blood of M2       its host is -1          created, as sample -1
 *   Amostras!3     blood of M9       has no host             refused
 *   Alíquotas!2    tube 1 of line 3  its sample was refused  skipped
 *
 * Each entity has a planner (hosts.ts, samples.ts…), which gives every row a `RowResult`. `Planning` turns the results
 * into steps and reports, stored with the job. A new row has a negative number until the commit gives it an id.
 */
import { createHash } from 'node:crypto'
import { type Kysely, sql } from 'kysely'
import type { Entity } from '../../../../domain/catalogue/entities.ts'
import { type ImportPreview, previewRequestSchema } from '../../../../domain/imports/jobs.ts'
import type { Tables } from '../../../platform/db/tables.ts'
import { wireContext } from '../../../store/changes/input.ts'
import { selectJob, updateJob } from '../../../platform/jobs/jobs.ts'
import { discardRows, PLANNED } from '../jobs.ts'
import type { Importer } from '../run-input.ts'
import type { Run, Span } from '../run.ts'
import { planAliquots } from './aliquots.ts'
import { BatchFeed } from './batch-feed.ts'
import { planDiagnoses } from './diagnoses.ts'
import { SharedList } from './shared-list.ts'
import { planHosts } from './hosts.ts'
import { Parents } from './parents.ts'
import { type Planner, Planning } from './planning.ts'
import { planPools } from './pools.ts'
import { planSamples } from './samples.ts'
import { planShipments } from './shipments.ts'
import { planTubeEvents } from './tube-events.ts'
import { readBatch } from './staged-row.ts'
import { packStep, type PlanHeader, STEP_FORMAT } from './steps.ts'
import { SeenKeys } from './row-result.ts'
import { perEntity } from '../../../../domain/imports/outcomes.ts'
import { asRanges } from '../listed-rows.ts'

const REPORT_COLUMNS = ['job_id', 'number', 'entity', 'outcome', 'conflicted', 'warned', 'content']

/** Differs whenever something that a plan rests on may have changed. */
export async function dataStamp(db: Kysely<Tables>, { ownerIds, isAdmin }: Importer): Promise<string> {
  const { rows } = await sql`select
    (select uuid from change_sets order by id desc limit 1) as change_set,
    (select count(*) from vocabulary_terms) as terms`.execute(db)
  return JSON.stringify([rows, ownerIds.toSorted(), isAdmin, STEP_FORMAT])
}

/** Parents before their children. Each planner is made when its turn comes, and its keys are let go after it. */
async function* plannersInOrder(planning: Planning): AsyncGenerator<[Entity, Planner]> {
  const institutions = await SharedList.open(planning, 'institution')
  const pathogens = await SharedList.open(planning, 'pathogen')
  const hosts = new Parents(planning, 'host')
  const samples = new Parents(planning, 'sample')
  const tubes = new SeenKeys()
  yield ['institution', institutions]
  yield ['pathogen', pathogens]
  yield ['laboratory', await SharedList.open(planning, 'laboratory')]
  yield ['host', await planHosts(planning, institutions, hosts)]
  yield ['sample', planSamples(planning, hosts, samples)]
  yield ['aliquot', planAliquots(planning, samples, tubes)]
  yield ['diagnosis', planDiagnoses(planning, { samples, tubes, pathogens })]
  yield ['tube_event', planTubeEvents(planning, tubes)]
  const shipments = planShipments(planning, tubes)
  yield ['shipment', shipments.shipment]
  yield ['shipment_item', shipments.shipment_item]
  const pools = planPools(planning, tubes, pathogens)
  for (const entity of ['pool', 'pool_member', 'pool_result'] as const) yield [entity, pools[entity]]
}

/**
 * Compares the staged rows with `db`, which must not change meanwhile. Stores with the job the steps that a commit
 * would take, a report on each row that needs one, and the counts. Writes no record.
 */
export async function previewImport(run: Run, db: Kysely<Tables>, span: Span): Promise<PlanHeader> {
  const { jobId, importer } = run.input
  const live = run.env.db.live.read
  const job = await selectJob(live, jobId)
  const decisions = previewRequestSchema.omit({ batches: true }).parse(JSON.parse(job?.request ?? '{}'))
  const stamp = await dataStamp(db, importer)
  const planning = new Planning(
    { db, site: run.env.site, importer, context: await wireContext(db) },
    decisions,
  )
  const feed = new BatchFeed(run)
  const hash = createHash('sha256')
  const stored = { rows: 0, steps: 0, reports: 0 }

  function store(): Promise<void> {
    const { steps, reports } = planning.takeSteps()
    const stepRows = steps.map((step) => [jobId, ++stored.steps, JSON.stringify(packStep(step))] as const)
    for (const [, , content] of stepRows) hash.update(content)
    const reportRows = reports.map((report) => {
      const { entity, outcome, decision, warnings } = report
      const conflicted = Number(outcome === 'conflict' || decision !== null)
      return [
        jobId,
        ++stored.reports,
        entity,
        outcome,
        conflicted,
        Number(warnings.length > 0),
        JSON.stringify(report),
      ]
    })
    run.advance('comparing', stored.rows, feed.rows, span)
    return run.checkpoint(async (tx) => {
      await tx.insertMany('import_steps', ['job_id', 'number', 'content'], stepRows)
      await tx.insertMany('import_reports', REPORT_COLUMNS, reportRows)
    })
  }

  run.advance('comparing', 0, 0, span)
  await run.checkpoint((tx) => discardRows(tx.db, jobId, PLANNED))
  for await (const [entity, planner] of plannersInOrder(planning)) {
    for await (const batch of feed.of(entity)) {
      for (const rows of readBatch(batch, planning.context)) {
        await planning.loadStamps(rows)
        await planner.plan(rows)
      }
      stored.rows += batch.rows.length
      await store()
    }
    if (!planner.finish) continue
    await planner.finish()
    await store()
  }

  await store()

  const digest = hash.update(JSON.stringify(planning.counts)).digest('base64url')
  const preview: ImportPreview = { ...planning.counts, digest, warnings: planning.warnings }
  const header: PlanHeader = {
    stamp,
    digest,
    counts: planning.counts,
    steps: stored.steps,
    listed: perEntity((entity) => asRanges(planning.listed[entity])),
    movedTubes: [...planning.movedTubes],
    boxes: [...planning.boxes.values()],
    ownCodes: planning.ownCodes,
  }
  await run.checkpoint(async (tx) => {
    await tx.db
      .insertInto('import_steps')
      .values({ job_id: jobId, number: 0, content: JSON.stringify(header) })
      .execute()
    await updateJob(tx.db, jobId, { result: JSON.stringify(preview) }).execute()
  })
  return header
}
