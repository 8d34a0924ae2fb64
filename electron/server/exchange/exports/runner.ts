import { randomUUID } from 'node:crypto'
import { setTimeout as sleep } from 'node:timers/promises'
import type { Updateable } from 'kysely'
import { type Context, describeError } from '../../platform/context.ts'
import type { LiveTables } from '../../platform/db/tables.ts'
import { asApiError } from '../../platform/http/errors.ts'
import { runTask } from '../../platform/threads/run-task.ts'
import { announceFinished } from './announce.ts'
import { expiryOf, type Failure, fromNow, type JobRow, requestOf, UNFINISHED } from './jobs.ts'

const LEASE_MS = 30_000
const SWEEP_MS = 10_000
/** Across all the server's processes. The others wait their turn. */
const MAX_RUNNING = 2
const MAX_ATTEMPTS = 3

const OUR_FAULT: Failure = {
  status: 500,
  detail: 'O servidor não conseguiu gerar o arquivo. Tente novamente ou avise o administrador.',
  code: 'export_failed',
}

/** Takes the oldest job that is queued, or whose process died. */
async function claim({ db }: Context): Promise<JobRow | undefined> {
  const unfinished = (live: typeof db.live.read) =>
    live
      .selectFrom('export_jobs')
      .selectAll()
      .where('status', 'in', UNFINISHED)
      .orderBy('created_at')
      .execute()
  if ((await unfinished(db.live.read)).length === 0) return undefined
  return db.live.write(async (tx) => {
    const jobs = await unfinished(tx.db)
    const now = fromNow(0)
    const free = jobs.filter((job) => job.status === 'queued' || job.lease_ends_at <= now)
    const [next] = free
    if (!next || jobs.length - free.length >= MAX_RUNNING) return undefined
    await tx.db.deleteFrom('export_chunks').where('job_id', '=', next.id).execute()
    return tx.db
      .updateTable('export_jobs')
      .set({
        status: 'processing',
        progress: 0,
        runner: randomUUID(),
        attempts: next.attempts + 1,
        lease_ends_at: fromNow(LEASE_MS),
      })
      .where('id', '=', next.id)
      .returningAll()
      .executeTakeFirst()
  })
}

async function update(
  { db }: Context,
  job: JobRow,
  values: Updateable<LiveTables['export_jobs']>,
): Promise<void> {
  await db.live.write(async (tx) => {
    const held = await tx.db
      .updateTable('export_jobs')
      .set(values)
      .where('id', '=', job.id)
      .where('runner', '=', job.runner)
      .returning('id')
      .executeTakeFirst()
    if (held && values.status === 'failed')
      await tx.db.deleteFrom('export_chunks').where('job_id', '=', job.id).execute()
  })
}

async function attempt(ctx: Context, job: JobRow): Promise<Updateable<LiveTables['export_jobs']>> {
  const failed = (failure: Failure) => ({ status: 'failed' as const, error: JSON.stringify(failure) })
  if (job.attempts > MAX_ATTEMPTS) return failed(OUR_FAULT)
  try {
    const result = await runTask(ctx, 'exports', { job })
    if (result && 'files' in result)
      return {
        status: 'completed',
        progress: 1,
        files: JSON.stringify(result.files),
        notes: JSON.stringify(result.notes),
      }
    // Stopped: if the job is still ours, the server is closing, and its next start takes the job up.
    return { status: 'queued', progress: 0, attempts: job.attempts - 1 }
  } catch (error) {
    const known = asApiError(error)
    if (known) return failed({ status: known.status, detail: known.message, code: String(known.body.code) })
    ctx.log.error(`export ${job.id}: ${describeError(error)}`)
    return failed(OUR_FAULT)
  }
}

async function run(ctx: Context, job: JobRow): Promise<void> {
  const renew = () => ctx.background('export lease', update(ctx, job, { lease_ends_at: fromNow(LEASE_MS) }))
  const heartbeat = setInterval(renew, LEASE_MS / 6)
  const outcome = await attempt(ctx, job).finally(() => clearInterval(heartbeat))
  await update(
    ctx,
    job,
    outcome.status === 'queued' ? outcome : { ...outcome, expires_at: expiryOf(requestOf(job)) },
  )
  startJobs(ctx)
  await announceFinished(ctx)
}

async function claimAll(ctx: Context): Promise<void> {
  while (!ctx.closing.aborted) {
    const job = await claim(ctx)
    if (!job) return
    ctx.background('export', run(ctx, job))
  }
}

export function startJobs(ctx: Context): void {
  ctx.background('export queue', claimAll(ctx))
}

async function sweep(ctx: Context): Promise<void> {
  const { live } = ctx.db
  const now = fromNow(0)
  if (
    await live.read.selectFrom('export_jobs').select('id').where('expires_at', '<=', now).executeTakeFirst()
  )
    await live.write((tx) => tx.db.deleteFrom('export_jobs').where('expires_at', '<=', now).execute())
  await claimAll(ctx)
  await announceFinished(ctx)
}

/** Resumes what a stopped process left, sends announcements that had to wait, and deletes expired files. */
export async function keepSweeping(ctx: Context): Promise<void> {
  while (!ctx.closing.aborted) {
    await sweep(ctx).catch((error: unknown) => ctx.log.warn(`export sweep: ${describeError(error)}`))
    await sleep(SWEEP_MS, undefined, { signal: ctx.closing }).catch(() => undefined)
  }
}
