import { z } from 'zod'
import { BUILT_IN_VOCABULARIES, findTerm } from '../catalogue/vocabularies.ts'
import type { Endpoints } from '../endpoint.ts'
import { pageQuery } from '../page.ts'
import { cleanText } from '../parse/clean.ts'
import { limitSchema, nameSchema, querySchema } from '../taxonomy/query-schemas.ts'
import { groupedPathogenSchema, PATHOGEN_SEARCH, pathogenMatchSchema, pathogenSchema } from './schemas.ts'

const resultsSchema = z.array(pathogenSchema)

const listSchema = z.object({ count: z.number(), results: resultsSchema })

const categorySchema = z
  .string()
  .refine(
    (text) => findTerm(BUILT_IN_VOCABULARIES.pathogen_category, text),
    'Categoria inválida. Use Vírus, Bactéria, Fungo, Parasita ou Príon.',
  )
  .optional()

const listedName = z.string().max(200, 'Use no máximo 200 caracteres.').overwrite(cleanText)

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
  'pathogens.groups': {
    route: 'GET /api/ext/pathogens/',
    summary: 'List pathogens with the groups that include each',
    access: 'admin',
    query: pageQuery.extend({
      q: querySchema,
      tested: z
        .union([z.boolean(), z.stringbool()])
        .optional()
        .describe('Only those with tests, and their groups'),
    }),
    returns: z.object({ count: z.number(), results: z.array(groupedPathogenSchema) }),
    window: true,
    capability: 'pathogen-groups',
  },
  'pathogens.setParent': {
    route: 'PUT /api/ext/pathogens/parent/',
    summary: 'Put a pathogen under another, which is listed if it is new. Null leaves the group to its name',
    access: 'admin',
    body: z.object({ scientific_name: listedName, parent_name: listedName.nullable() }),
    window: true,
    timeoutMs: 10 * 60_000,
  },
} as const satisfies Endpoints
