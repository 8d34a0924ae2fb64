import { sql } from 'kysely'
import { ENTITIES, type Entity, ENTITY_NAMES, isExportOnly } from '../../../domain/catalogue/entities.ts'
import type { FileValidation, ImportTask } from '../../../domain/imports/base-api.ts'
import { type ImportJob, isRunning } from '../../../domain/imports/jobs.ts'
import { emptyTally } from '../../../domain/imports/outcomes.ts'
import { type Live, readJson } from '../../platform/jobs/jobs.ts'
import { type FileErrors, fileErrorsSchema, MAX_LISTED_ERRORS } from './file-errors.ts'
import { CANCELLED } from './jobs.ts'
import { toReport } from './reports.ts'

type Listed = FileErrors['entities'][Entity]

/** The errors of one sheet: the file's own, then those that took the stored records to find. */
async function errorsOf(
  live: Live,
  jobId: string,
  entity: Entity,
  inFile: Listed | undefined,
): Promise<Listed> {
  const reports = live
    .selectFrom('import_reports')
    .where('job_id', '=', jobId)
    .where('entity', '=', entity)
    .where('outcome', 'in', ['refused', 'skipped', 'conflict'])
  const { rows } = await reports.select(sql<number>`count(*)`.as('rows')).executeTakeFirstOrThrow()
  const first = await reports.select('content').orderBy('number').limit(MAX_LISTED_ERRORS).execute()
  const listed = first
    .map(toReport)
    .flatMap(({ errors }) => errors.map(({ place, message }) => `${place}: ${message}`))
  return {
    listed: [...(inFile?.listed ?? []), ...listed].slice(0, MAX_LISTED_ERRORS),
    count: (inFile?.count ?? 0) + listed.length + rows - first.length,
  }
}

async function readErrors(live: Live, job: ImportJob) {
  const stored = await live
    .selectFrom('import_file_errors')
    .select('content')
    .where('job_id', '=', job.id)
    .executeTakeFirst()
  const inFile = readJson(fileErrorsSchema, stored?.content)
  const failure = job.state === 'cancelled' ? CANCELLED : job.state === 'failed' ? job.error : null
  const entities = new Map<Entity, Listed>()
  for (const entity of ENTITY_NAMES)
    entities.set(entity, await errorsOf(live, job.id, entity, inFile?.entities[entity]))
  return {
    entities,
    warnings: inFile?.warnings.length ? inFile.warnings : undefined,
    sheets: [...(failure ? [{ sheet: 'Arquivo', message: failure.message }] : []), ...(inFile?.sheets ?? [])],
  }
}

export async function presentValidation(live: Live, job: ImportJob): Promise<FileValidation> {
  const { entities, sheets, warnings } = await readErrors(live, job)
  const errors = [
    ...sheets.map(({ message }) => message),
    ...[...entities.values()].flatMap(({ listed }) => listed),
  ]
  return { valid: errors.length === 0, errors, warnings }
}

/** A job as the base API's import task. */
export async function presentTask(
  live: Live,
  job: ImportJob,
): Promise<ImportTask & Pick<ImportJob, 'progress'>> {
  const { id, entry, state, progress } = job
  if (!entry && (isRunning(state) || state === 'staging' || state === 'previewed'))
    return { id, status: 'processing', progress, import_summary: null, summary: null, results: null }

  const counts = entry?.counts ?? emptyTally()
  const { entities, sheets, warnings } = await readErrors(live, job)
  const shown = [...entities].filter(
    ([entity, { count }]) =>
      !isExportOnly(entity) || count > 0 || Object.values(counts.entities[entity]).some(Boolean),
  )
  const details = shown.map(([entity, { listed, count }]) => {
    const { created, updated, refused, skipped, conflict } = counts.entities[entity]
    // The messages expire with the job; the counts are kept for good.
    return [
      ENTITIES[entity].key,
      { created, updated, errors: listed, error_count: count || refused + skipped + conflict },
    ] as const
  })
  const { created, updated } = counts.total
  const errors = details.reduce((sum, [, { error_count }]) => sum + error_count, sheets.length)
  const total_processed = Object.values(counts.total).reduce((sum, rows) => sum + rows)
  const results = Object.fromEntries(details)
  return {
    id,
    status: entry ? 'completed' : 'failed',
    progress: null,
    import_summary: {
      stats: { total_processed, total_created: created, total_updated: updated, total_errors: errors },
      details: results,
      sheet_errors: sheets,
    },
    summary: { totals: { created, updated, errors } },
    results,
    warnings,
  }
}
