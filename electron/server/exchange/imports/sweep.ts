import type { Context } from '../../platform/context.ts'
import { deleteExpiredJobs } from './jobs.ts'

const SWEEP_MS = 3_600_000

export function keepSweepingImports(ctx: Context): void {
  const sweep = (): void => ctx.background('imports', deleteExpiredJobs(ctx.db))
  const timer = setInterval(sweep, SWEEP_MS).unref()
  ctx.closing.addEventListener('abort', () => clearInterval(timer))
  sweep()
}
