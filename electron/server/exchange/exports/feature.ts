import type { Feature } from '../../platform/http/feature.ts'
import { baseRoutes } from './base-routes.ts'
import { jobRoutes } from './job-routes.ts'
import { publicationRoutes } from './publication-settings.ts'
import { keepSweeping } from './runner.ts'

export const exportsFeature: Feature = {
  capabilities: ['exports'],
  routes: [...baseRoutes, ...jobRoutes, ...publicationRoutes],
  async start(ctx) {
    ctx.background('export sweep', keepSweeping(ctx))
  },
}
