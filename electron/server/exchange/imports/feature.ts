import { IMPORTS_CAPABILITY } from '../../../domain/imports/jobs.ts'
import type { Feature } from '../../platform/http/feature.ts'
import { baseRoutes } from './base-routes.ts'
import { deleteExpiredJobs } from './jobs.ts'
import { importRoutes } from './routes.ts'

const SWEEP_MS = 3_600_000

export const importsFeature: Feature = {
  routes: [...importRoutes, ...baseRoutes],
  capabilities: [IMPORTS_CAPABILITY],
  async start(ctx) {
    const sweep = (): void => ctx.background('imports', deleteExpiredJobs(ctx.db))
    const timer = setInterval(sweep, SWEEP_MS).unref()
    ctx.closing.addEventListener('abort', () => clearInterval(timer))
    sweep()
  },
}
