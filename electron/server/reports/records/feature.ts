import type { Feature } from '../../platform/http/feature.ts'
import { binRoutes } from './bin.ts'
import { detailRoutes } from './detail.ts'
import { historyRoutes } from './history.ts'
import { listRoutes } from './list-routes.ts'
import { requestInfo } from './request-info.ts'

export const recordsFeature: Feature = {
  capabilities: ['records', 'map'],
  routes: [...listRoutes, ...detailRoutes, ...historyRoutes, ...binRoutes, requestInfo],
}
