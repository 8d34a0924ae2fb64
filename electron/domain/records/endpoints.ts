import { z } from 'zod'
import { replyShape } from '../catalogue/schemas.ts'
import type { Endpoints } from '../endpoint.ts'
import { mapQuerySchema, mapSchema } from './map.ts'
import { pageQuery } from '../page.ts'
import { activeFilters, DEFAULT_ORDERING, orderingSchema, recordFilterSchema } from './filter.ts'
import {
  filterOptionsSchema,
  recordSchema,
  summarySchema,
  collectionPart,
  detailSchema,
  historyEventSchema,
  binPageSchema,
  infoRequestSchema,
} from './schemas.ts'

const detailReply = detailSchema.extend({
  colecao: z.object(collectionPart<z.ZodType>(replyShape('sample'))).nullable(),
})

const listQuery = recordFilterSchema.extend({
  ...pageQuery.shape,
  ordering: orderingSchema.default(DEFAULT_ORDERING),
  sem_amostra: z.stringbool().default(false).describe('List the hosts that have no sample instead'),
  count: z.stringbool().default(true).describe('With false the reply is `results` and `has_next` alone'),
})

/** What the records page opens with: the newest rows, read straight off an index. */
function isFirstPages({ count, ordering, page, page_size, ...filter }: z.output<typeof listQuery>): boolean {
  const narrowed = activeFilters(filter).some((name) => name !== 'filtro_responsavel' || filter.sem_amostra)
  return !count && !narrowed && ordering === DEFAULT_ORDERING && page * page_size <= 500
}

/** Counting or mapping a million records takes longer than an ordinary call may. */
const AGGREGATE_MS = 120_000

export const recordsEndpoints = {
  'records.list': {
    route: 'GET /api/registros/',
    summary: 'List records',
    access: 'member',
    long: (query: z.output<typeof listQuery>) => !isFirstPages(query),
    query: listQuery,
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
  },
  'records.filterOptions': {
    route: 'GET /api/registros/filter-options/',
    summary: 'The values that the list can be filtered by',
    access: 'member',
    long: true,
    returns: filterOptionsSchema,
    timeoutMs: AGGREGATE_MS,
  },
  'records.summary': {
    route: 'GET /api/ext/records/summary/',
    summary: 'Counts over the whole filtered result',
    access: 'member',
    capability: 'records',
    long: true,
    query: recordFilterSchema,
    returns: summarySchema,
    timeoutMs: AGGREGATE_MS,
  },
  'records.map': {
    route: 'GET /api/ext/records/map/',
    summary: 'The whole filtered result as clusters of points',
    access: 'member',
    capability: 'map',
    long: true,
    query: mapQuerySchema,
    returns: mapSchema,
    window: true,
    timeoutMs: AGGREGATE_MS,
  },
  'records.detail': {
    route: 'GET /api/registros/:id/detalhes/',
    summary: 'A record with its host, aliquots, diagnoses and collection deposit',
    access: 'member',
    returns: detailReply,
  },
  'records.specimenDetail': {
    route: 'GET /api/specimens/registros/:id/detalhes/',
    summary: 'A record with its host, aliquots, diagnoses and collection deposit',
    access: 'member',
    returns: detailReply,
  },
  'records.hostDetail': {
    route: 'GET /api/ext/records/hosts/:id/',
    summary: 'A host that has no sample',
    access: 'member',
    returns: detailReply,
  },
  'records.history': {
    route: 'GET /api/ext/records/:id/history/',
    summary: 'Who changed a record, when, and how',
    access: 'member',
    lists: historyEventSchema,
  },
  'records.hostHistory': {
    route: 'GET /api/ext/records/hosts/:id/history/',
    summary: 'Who changed a host, when, and how',
    access: 'member',
    lists: historyEventSchema,
  },
  'records.delete': {
    route: 'DELETE /api/registros/:id/',
    summary: 'Move a record to the bin',
    access: 'member',
  },
  'records.bin': {
    route: 'GET /api/ext/records/bin/',
    summary: "The caller's records and hosts in the bin",
    access: 'member',
    long: true,
    query: pageQuery,
    returns: binPageSchema,
    window: true,
  },
  'records.restore': {
    route: 'POST /api/ext/records/:id/restore/',
    summary: 'Restore a record from the bin',
    access: 'member',
  },
  'records.restoreHost': {
    route: 'POST /api/ext/records/hosts/:id/restore/',
    summary: 'Restore a host from the bin',
    access: 'member',
  },
  'records.requestInfo': {
    route: 'POST /api/accounts/request-info/',
    summary: "Send a message to a record's owner, who stays unnamed",
    access: 'member',
    body: infoRequestSchema,
    returns: z.object({ detail: z.string() }),
  },
} as const satisfies Endpoints
