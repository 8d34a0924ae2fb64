import { z } from 'zod'
import { listedPathogenSchema } from '../../../domain/pathogens/schemas.ts'
import { classificationOf } from '../../../domain/taxonomy/match-taxon.ts'
import {
  listedTaxonSchema,
  TAXON_SEARCH,
  taxonMatchSchema,
  taxonSchema,
} from '../../../domain/taxonomy/schemas.ts'
import { matchedName } from '../../../domain/taxonomy/search-names.ts'
import { checklistRoutes } from '../checklists/routes.ts'
import { seedStarterLists } from '../checklists/starter-lists.ts'
import type { Feature } from '../../platform/http/feature.ts'
import { defineRoute } from '../../platform/http/route.ts'
import { pathogenList, taxonList } from './lists.ts'
import { limitSchema, nameSchema, querySchema } from './query-schemas.ts'
import type { StoredName } from './stored-names.ts'

const search = defineRoute({
  method: 'GET',
  path: '/api/hospedeiros-taxonomia/search/',
  summary: 'Search host species by scientific, common or former name',
  access: 'member',
  query: z.object({ q: querySchema, limit: limitSchema.default(TAXON_SEARCH.limit) }),
  returns: z.object({ count: z.number(), results: z.array(taxonSchema) }),
  async handler({ ctx, query: { q, limit } }) {
    const found = q.length < TAXON_SEARCH.minLength ? [] : (await taxonList(ctx.db)).search(q)
    const results = found
      .slice(0, limit)
      .map((taxon) =>
        taxonSchema.parse({ ...taxon, ...classificationOf(taxon), matched_name: matchedName(taxon, q) }),
      )
    return { count: found.length, results }
  },
})

const match = defineRoute({
  method: 'GET',
  path: '/api/ext/taxonomy/match/',
  summary: 'What the species list says of one typed name',
  access: 'member',
  query: z.object({ name: nameSchema }),
  returns: taxonMatchSchema,
  handler: async ({ ctx, query }) => (await taxonList(ctx.db)).match(query.name),
})

const namesSchema = z.object({ taxa: z.array(listedTaxonSchema), pathogens: z.array(listedPathogenSchema) })

function listed<T extends StoredName>({ id: _id, name_key: _key, source: _source, ...entry }: T) {
  return entry
}

const names = defineRoute({
  method: 'GET',
  path: '/api/ext/taxonomy/names/',
  summary: 'Every listed species and pathogen, for checking a whole sheet',
  access: 'member',
  returns: namesSchema,
  handler: async ({ ctx }) => ({
    taxa: (await taxonList(ctx.db)).entries.map(listed),
    pathogens: (await pathogenList(ctx.db)).entries.map(listed),
  }),
})

export const taxonomyFeature: Feature = {
  routes: [search, match, names, ...checklistRoutes],
  capabilities: ['taxonomy', 'checklists'],
  start: seedStarterLists,
}
