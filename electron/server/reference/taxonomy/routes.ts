import { classificationOf } from '../../../domain/taxonomy/match-taxon.ts'
import { TAXON_SEARCH, taxonSchema } from '../../../domain/taxonomy/schemas.ts'
import { matchedName } from '../../../domain/taxonomy/search-names.ts'
import { pathogenList, taxonList } from './lists.ts'
import type { StoredName } from '../../store/rows/stored-names.ts'
import type { Routes } from '../../store/calls/routes.ts'

function listed<T extends StoredName>({ id: _id, name_key: _key, source: _source, ...entry }: T) {
  return entry
}

export const taxonomyRoutes = {
  async 'taxonomy.search'({ ctx, query: { q, limit } }) {
    const found = q.length < TAXON_SEARCH.minLength ? [] : (await taxonList(ctx.db)).search(q)
    const results = found
      .slice(0, limit)
      .map((taxon) =>
        taxonSchema.parse({ ...taxon, ...classificationOf(taxon), matched_name: matchedName(taxon, q) }),
      )
    return { count: found.length, results }
  },

  'taxonomy.match': async ({ ctx, query }) => (await taxonList(ctx.db)).match(query.name),

  'taxonomy.names': async ({ ctx }) => ({
    taxa: (await taxonList(ctx.db)).entries.map(listed),
    pathogens: (await pathogenList(ctx.db)).entries.map(listed),
  }),
} satisfies Routes
