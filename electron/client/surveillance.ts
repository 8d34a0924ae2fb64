import { type MapData, type MapQuery, mapSchema } from '../domain/records/map.ts'
import {
  type Surveillance,
  type SurveillanceQuery,
  surveillanceSchema,
} from '../domain/statistics/surveillance.ts'
import type { Api } from './api.ts'
import { AGGREGATE_TIMEOUT_MS } from './records.ts'

export function fetchClusters(api: Api, query: MapQuery): Promise<MapData> {
  return api.get('/api/ext/records/map/', mapSchema, { query, timeoutMs: AGGREGATE_TIMEOUT_MS })
}

export function fetchSurveillance(api: Api, query: SurveillanceQuery): Promise<Surveillance> {
  return api.get('/api/statistics/detailed/', surveillanceSchema, { query, timeoutMs: AGGREGATE_TIMEOUT_MS })
}
