import { IMPORTS_CAPABILITY } from '../../../domain/imports/jobs.ts'
import type { Database } from '../../platform/db/store.ts'
import type { Feature } from '../../platform/http/feature.ts'
import { removeAbandonedScratch } from '../../store/list/prepared.ts'
import { baseRoutes } from './base-routes.ts'
import { deleteExpiredJobs } from './jobs.ts'
import { importRoutes } from './routes.ts'

const SWEEP_MS = 3_600_000

async function sweepLeftovers(db: Database): Promise<void> {
  await deleteExpiredJobs(db)
  if ('dataDir' in db.location) removeAbandonedScratch(db.location.dataDir)
}

export const importsFeature: Feature = {
  routes: [...importRoutes, ...baseRoutes],
  capabilities: [IMPORTS_CAPABILITY],
  async start(ctx) {
    const sweep = (): void => ctx.background('imports', sweepLeftovers(ctx.db))
    const timer = setInterval(sweep, SWEEP_MS).unref()
    ctx.closing.addEventListener('abort', () => clearInterval(timer))
    sweep()
  },
}
