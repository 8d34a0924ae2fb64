import { z } from 'zod'
import type { Endpoints } from '../endpoint.ts'
import { listedPathogenSchema } from '../pathogens/schemas.ts'
import { limitSchema, nameSchema, querySchema } from './query-schemas.ts'
import { listedTaxonSchema, TAXON_SEARCH, taxonMatchSchema, taxonSchema } from './schemas.ts'

const namesSchema = z.object({ taxa: z.array(listedTaxonSchema), pathogens: z.array(listedPathogenSchema) })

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
    query: z.object({ name: nameSchema }),
    returns: taxonMatchSchema,
  },
  'taxonomy.names': {
    route: 'GET /api/ext/taxonomy/names/',
    summary: 'Every listed species and pathogen, for checking a whole sheet',
    access: 'member',
    returns: namesSchema,
    timeoutMs: 120_000,
  },
} as const satisfies Endpoints
