import { randomUUID } from 'node:crypto'
import { setTimeout as sleep } from 'node:timers/promises'
import { type JobState, RUNNING_STATES } from '../../../domain/imports/jobs.ts'
import type { Actor } from '../../store/visibility/actor.ts'
import { type Context, describeError } from '../../platform/context.ts'
import { asApiError } from '../../platform/http/errors.ts'
import {
  afterFailure,
  discardRows,
  HEARTBEAT_MS,
  INTERRUPTED,
  type JobChanges,
  type JobError,
  type Live,
  orphanedBefore,
  ownRuns,
  PATIENT,
  selectJob,
  updateJob,
  wrongState,
} from './jobs.ts'
import type { Ending, Work } from './order.ts'
import type { JobRow } from './tables.ts'
import { runOrder } from './threads.ts'

/** Each run takes a thread, and up to several hundred megabytes. */
const RUNS_PER_USER = 3

const LONGEST_WAIT_MS = 200

/** The runs of this process, by job. */
const endings = new Map<string, Promise<void>>()

const DATA_CHANGED: JobError = {
  code: 'data_changed',
  message:
    'Os registros mudaram depois da revisão, e o resultado seria outro. Nada foi gravado: confira a nova revisão e importe de novo.',
}

export const CANCELLED: JobError = {
  code: 'cancelled',
  message: 'A operação foi cancelada. Nada foi gravado.',
}

export interface Caller {
  ctx: Context
  actor: Actor
  workstation: string | null
}

/** Marks the job as running, in the transaction that checked its state. `launch` follows once that has committed. */
export async function beginRun(
  live: Live,
  id: string,
  state: JobState,
  changes: JobChanges = {},
): Promise<JobRow> {
  const running = await live
    .selectFrom('import_jobs')
    .select('id')
    .where('user_uuid', 'in', live.selectFrom('import_jobs').select('user_uuid').where('id', '=', id))
    .where('state', 'in', RUNNING_STATES)
    .where('touched_at', '>=', orphanedBefore())
    .execute()
  if (running.length >= RUNS_PER_USER)
    throw wrongState(
      `Você já tem ${RUNS_PER_USER} importações em andamento. Aguarde o fim de uma delas.`,
      'too_many_imports',
    )
  return updateJob(live, id, {
    awaits_batches: 0,
    ...changes,
    state,
    run_id: randomUUID(),
    cancel_requested: 0,
    progress: null,
    error: null,
  })
    .returningAll()
    .executeTakeFirstOrThrow()
}

function describeFailure(ctx: Context, error: unknown): JobError {
  const known = asApiError(error)
  if (known) return { code: String(known.body.code ?? 'invalid'), message: known.message }
  ctx.log.error(`imports: ${describeError(error)}`)
  return { code: 'error', message: 'Erro interno do servidor. Nada foi gravado.' }
}

function endRun(ctx: Context, { id, run_id }: JobRow, result: Ending | JobError): Promise<void> {
  return ctx.db.live.write(async ({ db: live }) => {
    const job = await selectJob(live, id)
    if (!job || job.run_id !== run_id) return
    const wrote = result === 'completed' || result === 'undone'
    const outcome = job.cancel_requested && !wrote ? CANCELLED : result
    const changes: JobChanges =
      typeof outcome === 'object'
        ? afterFailure(job, outcome)
        : outcome === 'data_changed'
          ? { state: 'previewed', error: JSON.stringify(DATA_CHANGED) }
          : { state: outcome }
    if (job.cancel_requested) await discardRows(live, id)
    await updateJob(live, id, { ...changes, run_id: null, progress: null, cancel_requested: 0 }).execute()
  }, PATIENT)
}

/** Runs the work in a thread, past the end of the request. The heartbeat tells other processes that this one lives. */
export function launch({ ctx, actor, workstation }: Caller, job: JobRow, work: Work): Promise<void> {
  const runId = job.run_id ?? ''
  const importer = { userId: actor.id, ownerIds: actor.ownerIds, isAdmin: actor.is_staff, workstation }
  ownRuns.set(runId, null)
  const heartbeat = setInterval(() => {
    const beat = ctx.db.live.write((tx) => updateJob(tx.db, job.id, {}).where('run_id', '=', runId).execute())
    ctx.background(
      'imports',
      beat.catch(() => ctx.log.warn('imports: a heartbeat could not be written')),
    )
  }, HEARTBEAT_MS)
  const ended: Promise<void> = runOrder(ctx, {
    ...work,
    jobId: job.id,
    runId,
    fileName: job.file_name,
    importer,
  })
    .then(
      (ending) => ending ?? INTERRUPTED,
      (error: unknown) => describeFailure(ctx, error),
    )
    .then((result) =>
      endRun(ctx, job, result).then(
        () => void ownRuns.delete(runId),
        (error: unknown) =>
          void ownRuns.set(runId, typeof result === 'object' ? result : describeFailure(ctx, error)),
      ),
    )
    .finally(() => {
      clearInterval(heartbeat)
      if (endings.get(job.id) === ended) endings.delete(job.id)
    })
  endings.set(job.id, ended)
  ctx.background('imports', ended)
  return ended
}

/** Resolves when the job's run ends, if it is this process's, and in any case soon enough to show its progress. */
export function endOrPause(jobId: string): Promise<void> {
  const pause = sleep(LONGEST_WAIT_MS)
  return Promise.race([endings.get(jobId) ?? pause, pause])
}
