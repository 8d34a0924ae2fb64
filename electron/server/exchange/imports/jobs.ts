import { randomUUID } from 'node:crypto'
import type { JobState } from '../../../domain/imports/jobs.ts'
import type { Context } from '../../platform/context.ts'
import type { Database } from '../../platform/db/store.ts'
import { type ApiError, conflict } from '../../platform/http/errors.ts'
import {
  deleteJob,
  fromNow,
  insertJob,
  type JobChanges,
  type JobError,
  type JobRow,
  jobsOfKind,
  type Live,
  updateJob,
} from '../../platform/jobs/jobs.ts'
import { beginRun, type JobKind, launch, runsHere } from '../../platform/jobs/runner.ts'
import { runTask } from '../../platform/threads/run-task.ts'
import type { Actor } from '../../store/visibility/actor.ts'
import type { RunJob, Work } from './run-input.ts'

export const KEPT_MS = 24 * 3_600_000
const OPEN_JOBS_PER_USER = 10
/** In one server process. Each run takes a thread, and up to several hundred megabytes. */
const RUNS_PER_USER = 3

export const STAGED = ['import_batches', 'import_steps'] as const
export const PLANNED = ['import_steps', 'import_reports'] as const
const EVERYTHING = ['import_batches', 'import_steps', 'import_reports', 'import_file_errors'] as const

const STATE_BEFORE: Record<string, JobState> = { undoing: 'completed', redoing: 'undone' }

const DATA_CHANGED = {
  code: 'data_changed',
  message:
    'Os registros mudaram depois da revisão, e o resultado seria outro. Nada foi gravado: confira a nova revisão e importe de novo.',
}

export const CANCELLED: JobError = {
  status: 409,
  code: 'cancelled',
  message: 'A operação foi cancelada. Nada foi gravado.',
}

export function wrongState(detail: string, code = 'wrong_state'): ApiError {
  return conflict(detail, code)
}

export async function discardRows(
  live: Live,
  id: string,
  tables: readonly (typeof EVERYTHING)[number][] = EVERYTHING,
): Promise<void> {
  for (const table of tables) await live.deleteFrom(table).where('job_id', '=', id).execute()
}

export const IMPORT_JOBS: JobKind = {
  name: 'import',
  internalError: { status: 500, code: 'error', message: 'Erro interno do servidor. Nada foi gravado.' },
  keptMs: () => KEPT_MS,
  afterRun(job, { failure, ...changes }) {
    const wrote = changes.state === 'completed' || changes.state === 'undone'
    const error = job.cancel_requested && !wrote ? CANCELLED : failure
    if (!error) return changes
    // An undo or a redo that fails leaves its import as it was.
    const state = STATE_BEFORE[job.state] ?? (error === CANCELLED ? 'cancelled' : 'failed')
    return { state, error: JSON.stringify(error) }
  },
  async cleanUp(live, job) {
    if (job.cancel_requested) await discardRows(live, job.id)
  },
}

function jobsOf(live: Live, userUuid: string) {
  return jobsOfKind(live, IMPORT_JOBS.name).where('user_uuid', '=', userUuid)
}

export function insertImport(
  live: Live,
  job: Pick<JobRow, 'id' | 'user_uuid' | 'name' | 'state'>,
): Promise<JobRow> {
  return insertJob(live, { ...job, kind: IMPORT_JOBS.name, expires_at: fromNow(KEPT_MS) })
}

/** A client that dies leaves its job behind, so each new one pushes out its author's oldest. */
export function createJob(db: Database, userUuid: string, fileName: string): Promise<JobRow> {
  return db.live.write(async ({ db: live }) => {
    const open = await jobsOf(live, userUuid)
      .where('run_id', 'is', null)
      .orderBy('touched_at', 'desc')
      .execute()
    for (const { id } of open.slice(OPEN_JOBS_PER_USER - 1)) await deleteJob(live, id)
    return insertImport(live, { id: randomUUID(), user_uuid: userUuid, name: fileName, state: 'staging' })
  })
}

/** A preview still waiting for batches may have lost its client, so the oldest gives way to a new run. */
export async function beginImport(
  live: Live,
  job: JobRow,
  state: JobState,
  changes: JobChanges = {},
): Promise<JobRow> {
  const others = await jobsOf(live, job.user_uuid).where('id', '<>', job.id).orderBy('created_at').execute()
  const running = others.filter((other) => runsHere(other) && !other.cancel_requested)
  if (running.length >= RUNS_PER_USER) {
    const waiting = running.find((other) => other.awaits_input)
    if (!waiting)
      throw wrongState(
        `Você já tem ${RUNS_PER_USER} importações em andamento. Aguarde o fim de uma delas.`,
        'too_many_imports',
      )
    await updateJob(live, waiting.id, { cancel_requested: 1 }).execute()
  }
  return beginRun(live, IMPORT_JOBS, job, { ...changes, state })
}

export interface Caller {
  ctx: Context
  actor: Actor
  workstation: string | null
}

function orderOf({ actor, workstation }: Caller, job: JobRow): RunJob {
  const importer = { userId: actor.id, ownerIds: actor.ownerIds, isAdmin: actor.is_staff, workstation }
  return { jobId: job.id, runId: job.run_id, fileName: job.name, importer }
}

/** Does the work in a thread. Call it once the transaction of `beginImport` has committed. */
export function launchImport(caller: Caller, job: JobRow, work: Work | Promise<Work>): Promise<void> {
  const changes = Promise.resolve(work)
    .then((ready) => runTask(caller.ctx, 'imports', { ...ready, ...orderOf(caller, job) }))
    .then((ended) => {
      if (ended?.leavesLog) caller.ctx.background('import log', runTask(caller.ctx, 'settleLog', undefined))
      const state = ended?.state
      return state === 'data_changed'
        ? { state: 'previewed', error: JSON.stringify(DATA_CHANGED) }
        : { state }
    })
  return launch(caller.ctx, IMPORT_JOBS, job, changes)
}

/** Stages the base API's file in one thread, and then previews its rows, or also writes them, in another. */
export function launchUpload(caller: Caller, job: JobRow, data: Uint8Array, commit: boolean): Promise<void> {
  // A file is handed over rather than copied, unless it is so small that it shares Node's pool of buffers.
  const file = data.byteLength === data.buffer.byteLength && data.buffer
  const staged = runTask(
    caller.ctx,
    'upload',
    { ...orderOf(caller, job), data },
    { transfer: file instanceof ArrayBuffer ? [file] : [] },
  )
  return launchImport(
    caller,
    job,
    staged.then((leftOut) => ({ kind: 'uploaded', leftOut, commit })),
  )
}
