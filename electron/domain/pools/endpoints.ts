import { z } from 'zod'
import type { Endpoints } from '../endpoint.ts'
import { pageOf } from '../page.ts'
import {
  newPoolsSchema,
  plannedPoolsSchema,
  poolDetailSchema,
  poolPlanSchema,
  poolQuerySchema,
  poolSchema,
} from './schemas.ts'

const params = z.object({ code: z.string().trim().max(100, 'Este não é o código de um pool.') })
const member = { access: 'member', window: true } as const

export const poolsEndpoints = {
  'pools.list': {
    ...member,
    route: 'GET /api/ext/pools/',
    summary: "The pools of the caller's tubes, newest first",
    capability: 'pools',
    long: true,
    query: poolQuerySchema,
    returns: pageOf(poolSchema),
  },
  'pools.plan': {
    ...member,
    route: 'POST /api/ext/pools/plan/',
    summary: 'How aliquots would fall into pools of a size, by species, place or material. Stores nothing',
    body: poolPlanSchema,
    returns: plannedPoolsSchema,
  },
  'pools.create': {
    ...member,
    route: 'POST /api/ext/pools/',
    summary: 'Make pools of aliquots, as one change set',
    body: newPoolsSchema,
    lists: poolSchema,
    status: 201,
    timeoutMs: 120_000,
  },
  'pools.read': {
    ...member,
    route: 'GET /api/ext/pools/:code/',
    summary: 'One pool, by its code or UUID, with its tubes and results',
    params,
    returns: poolDetailSchema,
  },
  'pools.remove': {
    ...member,
    route: 'DELETE /api/ext/pools/:code/',
    summary: 'Delete a pool that has no result and is on no plate',
    params,
  },
} as const satisfies Endpoints
