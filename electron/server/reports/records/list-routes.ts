import { z } from 'zod'
import { mapQuerySchema, mapSchema } from '../../../domain/map/schemas.ts'
import { DEFAULT_ORDERING, orderingSchema, recordFilterSchema } from '../../../domain/records/filter.ts'
import { filterOptionsSchema, recordSchema, summarySchema } from '../../../domain/records/schemas.ts'
import { offsetOf, paged, pageQuery } from '../../platform/http/paging.ts'
import { defineRoute } from '../../platform/http/route.ts'
import { isIndexed, type PageRequest, readPage } from './page.ts'
import { presentRecords, withResultsFor } from './present.ts'
import { slowRead, viewerOf } from './reader.ts'

const list = defineRoute({
  method: 'GET',
  path: '/api/registros/',
  summary: 'List records',
  access: 'member',
  query: recordFilterSchema.extend({
    ...pageQuery.shape,
    ordering: orderingSchema.default(DEFAULT_ORDERING),
    sem_amostra: z.stringbool().default(false).describe('List the hosts that have no sample instead'),
    count: z.stringbool().default(true).describe('With false the reply is `results` and `has_next` alone'),
  }),
  returns: z.object({
    results: z.array(recordSchema),
    count: z.number().optional(),
    page: z.number(),
    page_size: z.number(),
    total_pages: z.number().optional(),
    next: z.string().nullish(),
    previous: z.string().nullish(),
    has_next: z.boolean().optional(),
  }),
  async handler(call) {
    const { ctx, actor, request } = call
    const { page, page_size, ordering, sem_amostra, count, ...filter } = call.query
    const scope = { filter, viewer: viewerOf(ctx, actor), kind: sem_amostra ? 'hosts' : 'samples' } as const
    async function rowsAt(offset: number, limit: number) {
      const wanted: PageRequest = { ...scope, ordering, offset, limit }
      const rows = await (isIndexed(wanted) ? readPage(ctx.db.read, wanted) : slowRead(call, 'page', wanted))
      const { pathogen } = filter
      return presentRecords(
        ctx.db.read,
        actor,
        pathogen ? await withResultsFor(ctx.db.read, pathogen, rows) : rows,
      )
    }

    if (!count) {
      const rows = await rowsAt(offsetOf({ page, page_size }), page_size + 1)
      return { results: rows.slice(0, page_size), page, page_size, has_next: rows.length > page_size }
    }
    const total = await slowRead(call, 'count', scope)
    const clamped = { page: Math.max(1, Math.min(page, Math.ceil(total / page_size))), page_size }
    return paged(request, clamped, await rowsAt(offsetOf(clamped), page_size), total)
  },
})

const filterOptions = defineRoute({
  method: 'GET',
  path: '/api/registros/filter-options/',
  summary: 'The values that the list can be filtered by',
  access: 'member',
  returns: filterOptionsSchema,
  handler: (call) => slowRead(call, 'options', viewerOf(call.ctx, call.actor)),
})

const summary = defineRoute({
  method: 'GET',
  path: '/api/ext/records/summary/',
  summary: 'Counts over the whole filtered result',
  access: 'member',
  query: recordFilterSchema,
  returns: summarySchema,
  handler: (call) =>
    slowRead(call, 'summary', { filter: call.query, viewer: viewerOf(call.ctx, call.actor) }),
})

const map = defineRoute({
  method: 'GET',
  path: '/api/ext/records/map/',
  summary: 'The whole filtered result as clusters of points',
  access: 'member',
  query: mapQuerySchema,
  returns: mapSchema,
  handler: (call) =>
    slowRead(call, 'clusters', { query: call.query, viewer: viewerOf(call.ctx, call.actor) }),
})

export const listRoutes = [list, filterOptions, summary, map]
