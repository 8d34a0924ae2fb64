import { type PlatformTotals, platformTotalsSchema } from '../domain/statistics/general.ts'
import type { Api } from './api.ts'

export function fetchPlatformTotals(api: Api): Promise<PlatformTotals> {
  return api.get('/api/statistics/general/', platformTotalsSchema, { auth: 'none' })
}
