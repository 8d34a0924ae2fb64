import { z } from 'zod'
import { BUILT_IN_VOCABULARIES, findTerm } from '../../../domain/catalogue/vocabularies.ts'
import {
  isOfCategory,
  PATHOGEN_SEARCH,
  pathogenMatchSchema,
  pathogenSchema,
} from '../../../domain/pathogens/schemas.ts'
import type { Context } from '../../platform/context.ts'
import type { Feature } from '../../platform/http/feature.ts'
import { offsetOf, paged, pageQuery } from '../../platform/http/paging.ts'
import { defineRoute } from '../../platform/http/route.ts'
import { pathogenList } from '../taxonomy/lists.ts'
import { limitSchema, nameSchema, querySchema } from '../taxonomy/query-schemas.ts'

const PATH = '/api/diagnostics/patogenos/'

const resultsSchema = z.array(pathogenSchema)
const listSchema = z.object({ count: z.number(), results: resultsSchema })
const categorySchema = z
  .string()
  .refine(
    (text) => findTerm(BUILT_IN_VOCABULARIES.pathogen_category, text),
    'Categoria inválida. Use Vírus, Bactéria, Fungo, Parasita ou Príon.',
  )
  .optional()

async function find(ctx: Context, text: string, category: string | undefined) {
  return (await pathogenList(ctx.db)).search(text, (pathogen) => isOfCategory(pathogen, category))
}

const search = defineRoute({
  method: 'GET',
  path: `${PATH}search/`,
  summary: 'Search pathogens of a category by scientific, common or former name',
  access: 'member',
  query: z.object({
    search: querySchema,
    category: categorySchema,
    limit: limitSchema.default(PATHOGEN_SEARCH.limit),
  }),
  returns: listSchema,
  async handler({ ctx, query }) {
    const found = await find(ctx, query.search, query.category)
    return { count: found.length, results: resultsSchema.parse(found.slice(0, query.limit)) }
  },
})

const list = defineRoute({
  method: 'GET',
  path: PATH,
  summary: 'List pathogens, a page at a time',
  access: 'member',
  query: pageQuery.extend({ q: querySchema, category: categorySchema, limit: limitSchema.optional() }),
  returns: listSchema,
  async handler({ ctx, query, request }) {
    const found = await find(ctx, query.q, query.category)
    const page = { page: query.page, page_size: query.limit ?? query.page_size }
    const results = found.slice(offsetOf(page), offsetOf(page) + page.page_size)
    return paged(request, page, resultsSchema.parse(results), found.length)
  },
})

const verify = defineRoute({
  method: 'GET',
  path: `${PATH}verify/`,
  summary: 'Whether a pathogen name is listed, with suggestions when it is not',
  access: 'member',
  query: z.object({ scientific_name: nameSchema }),
  returns: z.object({ exists: z.boolean(), patogeno: pathogenSchema.nullable(), match: pathogenMatchSchema }),
  async handler({ ctx, query }) {
    const pathogens = await pathogenList(ctx.db)
    const match = pathogens.match(query.scientific_name)
    const listed = pathogens.entries.find(({ scientific_name }) => scientific_name === match.name)
    return { exists: listed !== undefined, patogeno: listed ? pathogenSchema.parse(listed) : null, match }
  },
})

export const pathogensFeature: Feature = { routes: [search, list, verify] }
