import type { Context } from '../../platform/context.ts'
import { type JobChanges, type JobRow, jobsOfKind, type Live } from '../../platform/jobs/jobs.ts'
import { beginRun, launch } from '../../platform/jobs/runner.ts'
import { runTask } from '../../platform/threads/run-task.ts'
import { announceFinished } from './announce.ts'
import { EXPORT_JOBS, UNFINISHED } from './jobs.ts'

/** Across all the server's processes. The others wait their turn. */
const MAX_RUNNING = 2

/** The oldest queued job, if its turn has come. */
async function nextInLine(live: Live): Promise<JobRow | undefined> {
  const jobs = await jobsOfKind(live, EXPORT_JOBS.name)
    .where('state', 'in', UNFINISHED)
    .orderBy('created_at')
    .execute()
  return jobs.filter((job) => job.run_id).length < MAX_RUNNING ? jobs.find((job) => !job.run_id) : undefined
}

async function writeFiles(ctx: Context, job: JobRow): Promise<JobChanges> {
  const result = await runTask(ctx, 'exports', { job })
  // Stopped: if the job is still ours, the server is closing, and its next start takes the job up.
  if (!result) return { state: 'queued', attempts: job.attempts - 1 }
  return { state: 'completed', progress: '1', result: JSON.stringify(result) }
}

/** Starts the exports whose turn has come, and announces those that have finished. */
export async function advanceQueue(ctx: Context): Promise<void> {
  const { live } = ctx.db
  while (!ctx.closing.aborted && (await nextInLine(live.read))) {
    const job = await live.write(async (tx) => {
      const next = await nextInLine(tx.db)
      return next && beginRun(tx.db, EXPORT_JOBS, next, { state: 'processing' })
    })
    if (job)
      ctx.background(
        'export queue',
        launch(ctx, EXPORT_JOBS, job, writeFiles(ctx, job)).then(() => advanceQueue(ctx)),
      )
  }
  await announceFinished(ctx)
}
