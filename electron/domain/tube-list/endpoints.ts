import { z } from 'zod'
import type { Endpoints } from '../endpoint.ts'
import { PAGE_SIZE } from '../records/filter.ts'
import { listedTubeSchema, MAX_PAGE_SIZE, tubeFilterSchema } from './filter.ts'

const whole = z.coerce.number<number>().int()

export const tubeListEndpoints = {
  'tubes.page': {
    route: 'GET /api/ext/storage/tube-list/',
    summary: 'A page of the aliquots that a filter finds',
    access: 'member',
    long: true,
    query: tubeFilterSchema.extend({
      page: whole.min(1).max(10_000_000).default(1),
      page_size: whole.min(1).max(MAX_PAGE_SIZE).default(PAGE_SIZE),
    }),
    returns: z.object({ results: z.array(listedTubeSchema), has_next: z.boolean() }),
    window: true,
  },
  'tubes.count': {
    route: 'GET /api/ext/storage/tube-list/count/',
    summary: 'How many aliquots a filter finds and, if they are at most `ids_up_to`, their ids in order',
    access: 'member',
    long: true,
    timeoutMs: 60_000,
    query: tubeFilterSchema.extend({ ids_up_to: whole.min(0).max(2_000_000).default(0) }),
    returns: z.object({ count: z.number(), ids: z.array(z.number()) }),
    window: true,
  },
} as const satisfies Endpoints
