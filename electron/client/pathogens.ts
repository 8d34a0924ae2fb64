import { z } from 'zod'
import { hasCode, hasStatus } from '../domain/app-error.ts'
import { createPathogenMatcher } from '../domain/pathogens/match-pathogen.ts'
import {
  isOfCategory,
  PATHOGEN_SEARCH,
  pathogenMatchSchema,
  type ListedPathogen,
  type PathogenMatch,
} from '../domain/pathogens/schemas.ts'
import { STARTER_PATHOGENS } from '../domain/pathogens/starter-pathogens.ts'
import { createNameSearch } from '../domain/taxonomy/search-names.ts'
import type { Api } from './api.ts'

function unlessOver(error: unknown): null {
  if (hasCode(error, 'CANCELLED', 'AUTH_ERROR')) throw error
  return null
}

/** Asks the search call; failing that the plain list; failing that too, searches the built-in list. */
export async function searchPathogens(
  api: Api,
  search: string,
  category?: string | null,
): Promise<ListedPathogen[]> {
  const { limit } = PATHOGEN_SEARCH
  const accept = (pathogen: ListedPathogen) => isOfCategory(pathogen, category)
  const found =
    (await api
      .call('pathogens.search', { category: category ?? undefined, search, limit })
      .catch(unlessOver)) ??
    (await api.call('pathogens.list', { limit, q: search }).catch(unlessOver))?.filter(accept) ??
    createNameSearch(STARTER_PATHOGENS)(search, accept)
  return found.slice(0, limit)
}

const verdictSchema = z.object({
  match: pathogenMatchSchema.optional().catch(undefined),
  exists: z.boolean().optional(),
  valid: z.boolean().optional(),
  found: z.boolean().optional(),
})

/** A base server gives a bare yes or no (or a 404 for no), so there the suggestions come from the built-in list. */
export async function verifyPathogen(api: Api, name: string): Promise<PathogenMatch> {
  const verdict = await api
    .read(verdictSchema, 'pathogens.verify', { scientific_name: name })
    .catch((error: unknown): z.infer<typeof verdictSchema> => {
      if (hasStatus(error, 404)) return { exists: false }
      throw error
    })
  if (verdict.match) return verdict.match
  const exists = verdict.exists ?? verdict.valid ?? verdict.found ?? true
  if (exists) return { status: 'listed', name, type: null, warning: null, suggestions: [] }
  return createPathogenMatcher(STARTER_PATHOGENS)(name)
}
