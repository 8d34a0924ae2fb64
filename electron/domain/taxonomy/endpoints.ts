import { z } from 'zod'
import type { Endpoints } from '../endpoint.ts'
import { limitSchema, nameSchema, querySchema } from './query-schemas.ts'
import { TAXON_SEARCH, taxonMatchSchema, taxonSchema } from './schemas.ts'

export const taxonomyEndpoints = {
  'taxonomy.search': {
    route: 'GET /api/hospedeiros-taxonomia/search/',
    summary: 'Search host species by scientific, common or former name',
    access: 'member',
    query: z.object({ q: querySchema, limit: limitSchema.default(TAXON_SEARCH.limit) }),
    returns: z.object({ count: z.number(), results: z.array(taxonSchema) }),
    lists: taxonSchema,
  },
  'taxonomy.match': {
    route: 'GET /api/ext/taxonomy/match/',
    summary: 'What the species list says of one typed name',
    access: 'member',
    capability: 'taxonomy',
    query: z.object({ name: nameSchema }),
    returns: taxonMatchSchema,
  },
} as const satisfies Endpoints
