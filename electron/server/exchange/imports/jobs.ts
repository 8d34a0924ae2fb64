import { randomUUID } from 'node:crypto'
import type { Kysely, Updateable } from 'kysely'
import { type ImportJob, isRunning, RUNNING_STATES } from '../../../domain/imports/jobs.ts'
import { inSeconds } from '../../people/session/sessions.ts'
import { BusyError, type Database } from '../../platform/db/store.ts'
import type { LiveTables } from '../../platform/db/tables.ts'
import { type ApiError, asApiError, conflict } from '../../platform/http/errors.ts'
import type { JobRow } from './tables.ts'

export const HEARTBEAT_MS = 1000
/** For a run's own writes to its job, which no client is timing. */
export const PATIENT = { waitMs: 60_000 }
const ORPHANED_AFTER_SECONDS = 10
const KEPT_SECONDS = 24 * 3600
const OPEN_JOBS_PER_USER = 10

export const STAGED = ['import_batches', 'import_steps'] as const
export const PLANNED = ['import_steps', 'import_reports'] as const
const EVERYTHING = ['import_batches', 'import_steps', 'import_reports', 'import_file_errors'] as const

export type Live = Kysely<LiveTables>
export type JobChanges = Updateable<LiveTables['import_jobs']>
export type JobError = NonNullable<ImportJob['error']>

export const INTERRUPTED: JobError = {
  code: 'interrupted',
  message: 'O servidor foi interrompido antes de terminar. Nada foi gravado. Tente novamente.',
}

export function wrongState(detail: string, code = 'wrong_state'): ApiError {
  return conflict(detail, code)
}

export function selectJob(live: Live, id: string): Promise<JobRow | undefined> {
  return live.selectFrom('import_jobs').selectAll().where('id', '=', id).executeTakeFirst()
}

export function updateJob(live: Live, id: string, changes: JobChanges) {
  return live
    .updateTable('import_jobs')
    .set({ ...changes, touched_at: inSeconds(0) })
    .where('id', '=', id)
}

export async function discardRows(
  live: Live,
  id: string,
  tables: readonly (typeof EVERYTHING)[number][] = EVERYTHING,
): Promise<void> {
  for (const table of tables) await live.deleteFrom(table).where('job_id', '=', id).execute()
}

export async function deleteJob(live: Live, id: string): Promise<void> {
  await discardRows(live, id)
  await live.deleteFrom('import_jobs').where('id', '=', id).execute()
}

export function insertJob(live: Live, job: Pick<JobRow, 'id' | 'user_uuid' | 'file_name' | 'state'>) {
  return live
    .insertInto('import_jobs')
    .values({ ...job, touched_at: inSeconds(0) })
    .returningAll()
    .executeTakeFirstOrThrow()
}

/** A client that dies leaves its job behind, so each new one pushes out its author's oldest. */
export function createJob(db: Database, userUuid: string, fileName: string): Promise<JobRow> {
  return db.live.write(async ({ db: live }) => {
    const open = await live
      .selectFrom('import_jobs')
      .select('id')
      .where('user_uuid', '=', userUuid)
      .where('state', 'not in', RUNNING_STATES)
      .orderBy('touched_at', 'desc')
      .execute()
    for (const { id } of open.slice(OPEN_JOBS_PER_USER - 1)) await deleteJob(live, id)
    return insertJob(live, { id: randomUUID(), user_uuid: userUuid, file_name: fileName, state: 'staging' })
  })
}

export async function deleteExpiredJobs(db: Database): Promise<void> {
  const expired = await db.live.read
    .selectFrom('import_jobs')
    .select('id')
    .where('touched_at', '<', inSeconds(-KEPT_SECONDS))
    .execute()
  for (const { id } of expired) await db.live.write((tx) => deleteJob(tx.db, id))
}

/** How a job stands after a run that wrote nothing. An undo that fails leaves its import as it was. */
export function afterFailure(job: JobRow, error: JobError): JobChanges {
  const state = job.state === 'undoing' ? 'completed' : error.code === 'cancelled' ? 'cancelled' : 'failed'
  return { state, run_id: null, progress: null, cancel_requested: 0, error: JSON.stringify(error) }
}

/**
 * This process's own runs: null while one lives, however late its heartbeat (the computer may have slept); then its
 * failure, if a full disk kept that from being stored. Other processes go by the heartbeat.
 */
export const ownRuns = new Map<string | null, JobError | null>()

export function orphanedBefore(): string {
  return inSeconds(-ORPHANED_AFTER_SECONDS)
}

/** The job, after failing it if its run has died. That is answered even while it cannot be stored. */
export async function findJob(db: Database, id: string): Promise<JobRow | undefined> {
  const job = await selectJob(db.live.read, id)
  if (!job || !isRunning(job.state)) return job
  const orphaned = job.touched_at < orphanedBefore() ? INTERRUPTED : null
  const failure = ownRuns.has(job.run_id) ? ownRuns.get(job.run_id) : orphaned
  if (!failure) return job
  const changes = afterFailure(job, failure)
  try {
    await db.live.write((live) =>
      updateJob(live.db, id, changes).where('touched_at', '=', job.touched_at).execute(),
    )
  } catch (error) {
    if (error instanceof BusyError || !asApiError(error)) throw error
    return { ...job, ...changes }
  }
  ownRuns.delete(job.run_id)
  return selectJob(db.live.read, id)
}
