import { z } from 'zod'
import { BUILT_IN_VOCABULARIES, findTerm } from '../catalogue/vocabularies.ts'
import type { Endpoints } from '../endpoint.ts'
import { pageQuery } from '../page.ts'
import { limitSchema, nameSchema, querySchema } from '../taxonomy/query-schemas.ts'
import { PATHOGEN_SEARCH, pathogenMatchSchema, pathogenSchema } from './schemas.ts'

const resultsSchema = z.array(pathogenSchema)

const listSchema = z.object({ count: z.number(), results: resultsSchema })

const categorySchema = z
  .string()
  .refine(
    (text) => findTerm(BUILT_IN_VOCABULARIES.pathogen_category, text),
    'Categoria inválida. Use Vírus, Bactéria, Fungo, Parasita ou Príon.',
  )
  .optional()

export const pathogensEndpoints = {
  'pathogens.search': {
    route: 'GET /api/diagnostics/patogenos/search/',
    summary: 'Search pathogens of a category by scientific, common or former name',
    access: 'member',
    query: z.object({
      search: querySchema,
      category: categorySchema,
      limit: limitSchema.default(PATHOGEN_SEARCH.limit),
    }),
    returns: listSchema,
    lists: pathogenSchema,
  },
  'pathogens.list': {
    route: 'GET /api/diagnostics/patogenos/',
    summary: 'List pathogens, a page at a time',
    access: 'member',
    query: pageQuery.extend({ q: querySchema, category: categorySchema, limit: limitSchema.optional() }),
    returns: listSchema,
    lists: pathogenSchema,
  },
  'pathogens.verify': {
    route: 'GET /api/diagnostics/patogenos/verify/',
    summary: 'Whether a pathogen name is listed, with suggestions when it is not',
    access: 'member',
    query: z.object({ scientific_name: nameSchema }),
    returns: z.object({
      exists: z.boolean(),
      patogeno: pathogenSchema.nullable(),
      match: pathogenMatchSchema,
    }),
  },
} as const satisfies Endpoints
