/*
 * Runs jobs of every kind. `beginRun` marks the row, in the transaction that checked its state; `launch` does the work
 * and beats a heartbeat. If the process is killed the heartbeat stops, and whoever next looks at the job ends its run.
 */
import { randomUUID } from 'node:crypto'
import { setTimeout as sleep } from 'node:timers/promises'
import { type Context, describeError } from '../context.ts'
import { BusyError, type Database } from '../db/store.ts'
import { asApiError } from '../http/errors.ts'
import {
  deleteJob,
  fromNow,
  INTERRUPTED,
  type JobChanges,
  type JobError,
  type JobRow,
  jobsOfKind,
  type Live,
  PATIENT,
  selectJob,
  updateJob,
} from './jobs.ts'

const HEARTBEAT_MS = 1000
const DEAD_AFTER_MS = 10_000
const SWEEP_MS = 10_000

/** How the job should stand after its run, or why the run failed. */
export type RunResult = JobChanges & { failure?: JobError }

export interface JobKind {
  name: string
  /** What a person reads when the fault is ours. */
  internalError: JobError
  /** How long the job is kept after a run. */
  keptMs(job: JobRow): number
  /** How the job stands after a run. The failure is `INTERRUPTED` when the run's process died. */
  afterRun(job: JobRow, result: RunResult): JobChanges
  /** Deletes what a run that ended in `state` leaves of no use. */
  cleanUp(live: Live, job: JobRow, state: string | undefined): Promise<void>
}

/**
 * This process's runs. One is alive however late its heartbeat, since the computer may have slept. It stays here with
 * its `failure` if a full disk kept that from being stored.
 */
const ownRuns = new Map<string | null, { ended: Promise<void>; failure?: JobError }>()

export function runsHere({ run_id }: JobRow): boolean {
  return ownRuns.has(run_id) && !ownRuns.get(run_id)?.failure
}

export function beginRun(live: Live, kind: JobKind, job: JobRow, changes: JobChanges): Promise<JobRow> {
  const fresh = {
    run_id: randomUUID(),
    attempts: job.attempts + 1,
    cancel_requested: 0,
    progress: null,
    error: null,
  }
  return updateJob(live, job.id, { ...fresh, expires_at: fromNow(kind.keptMs(job)), ...changes })
    .returningAll()
    .executeTakeFirstOrThrow()
}

function changesAfter(kind: JobKind, job: JobRow, result: RunResult): JobChanges {
  const idle = { run_id: null, progress: null, cancel_requested: 0, awaits_input: 0 }
  return { ...idle, expires_at: fromNow(kind.keptMs(job)), ...kind.afterRun(job, result) }
}

async function endRun(live: Live, kind: JobKind, job: JobRow, result: RunResult): Promise<void> {
  const changes = changesAfter(kind, job, result)
  await kind.cleanUp(live, job, changes.state)
  await updateJob(live, job.id, changes).execute()
}

/** Does the work of a run that has begun, past the end of the request. Resolves once the job says how it ended. */
export function launch(
  ctx: Context,
  kind: JobKind,
  { id, run_id }: JobRow,
  work: Promise<JobChanges>,
): Promise<void> {
  const { live } = ctx.db
  function describe(error: unknown): JobError {
    const known = asApiError(error)
    if (known)
      return { status: known.status, code: String(known.body.code ?? 'invalid'), message: known.message }
    ctx.log.error(`${kind.name} ${id}: ${describeError(error)}`)
    return kind.internalError
  }
  const heartbeat = setInterval(() => {
    const beat = live.write((tx) => updateJob(tx.db, id, {}).where('run_id', '=', run_id).execute())
    ctx.background(
      kind.name,
      beat.catch(() => ctx.log.warn(`${kind.name}: a heartbeat could not be written`)),
    )
  }, HEARTBEAT_MS)

  async function finish(): Promise<void> {
    const result: RunResult = await work.catch((error: unknown) => ({ failure: describe(error) }))
    try {
      await live.write(async (tx) => {
        const job = await selectJob(tx.db, id)
        if (job?.run_id === run_id) await endRun(tx.db, kind, job, result)
      }, PATIENT)
      ownRuns.delete(run_id)
    } catch (error) {
      ownRuns.set(run_id, { ended, failure: result.failure ?? describe(error) })
    } finally {
      clearInterval(heartbeat)
    }
  }
  const ended = finish()
  ownRuns.set(run_id, { ended })
  ctx.background(kind.name, ended)
  return ended
}

/** The job, after ending its run if that has died. It is shown as ended even while a full disk cannot store that. */
export async function findJob(db: Database, kind: JobKind, id: string): Promise<JobRow | undefined> {
  const job = await jobsOfKind(db.live.read, kind.name).where('id', '=', id).executeTakeFirst()
  if (!job?.run_id) return job
  const silent = job.touched_at < fromNow(-DEAD_AFTER_MS) ? INTERRUPTED : undefined
  const failure = ownRuns.has(job.run_id) ? ownRuns.get(job.run_id)?.failure : silent
  if (!failure) return job
  try {
    await db.live.write(async (tx) => {
      if ((await selectJob(tx.db, id))?.touched_at === job.touched_at)
        await endRun(tx.db, kind, job, { failure })
    })
  } catch (error) {
    if (error instanceof BusyError || !asApiError(error)) throw error
    return { ...job, ...changesAfter(kind, job, { failure }) }
  }
  ownRuns.delete(job.run_id)
  return selectJob(db.live.read, id)
}

/** Resolves when the job's run ends, if it is this process's, and in any case after `milliseconds`. */
export function endOrPause(job: JobRow, milliseconds: number): Promise<void> {
  const pause = sleep(milliseconds)
  return Promise.race([ownRuns.get(job.run_id)?.ended ?? pause, pause])
}

/** Deletes the expired jobs, and ends the runs that died. */
export async function sweep(db: Database, kind: JobKind): Promise<void> {
  for (const job of await jobsOfKind(db.live.read, kind.name)
    .clearSelect()
    .select(['id', 'run_id', 'expires_at'])
    .execute()) {
    if (job.expires_at <= fromNow(0)) await db.live.write((tx) => deleteJob(tx.db, job.id))
    else if (job.run_id) await findJob(db, kind, job.id)
  }
}

/** Sweeps now and then until the server closes, each time followed by `then`. */
export async function keepSweeping(ctx: Context, kind: JobKind, then?: () => Promise<void>): Promise<void> {
  while (!ctx.closing.aborted) {
    await sweep(ctx.db, kind)
      .then(then)
      .catch((error: unknown) => ctx.log.warn(`${kind.name} sweep: ${describeError(error)}`))
    await sleep(SWEEP_MS, undefined, { signal: ctx.closing }).catch(() => undefined)
  }
}
