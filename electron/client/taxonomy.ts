import { z } from 'zod'
import { hasStatus } from '../domain/app-error.ts'
import { listedPathogenSchema } from '../domain/pathogens/schemas.ts'
import { STARTER_PATHOGENS } from '../domain/pathogens/starter-pathogens.ts'
import { createTaxonMatcher } from '../domain/taxonomy/match-taxon.ts'
import {
  listedTaxonSchema,
  TAXON_SEARCH,
  taxonMatchSchema,
  taxonSchema,
  type Taxon,
  type TaxonMatch,
} from '../domain/taxonomy/schemas.ts'
import { splitScientificName } from '../domain/taxonomy/scientific-name.ts'
import { STARTER_TAXA } from '../domain/taxonomy/starter-taxa.ts'
import { transferTimeoutMs, type Api } from './api.ts'

const namesSchema = z.object({ taxa: z.array(listedTaxonSchema), pathogens: z.array(listedPathogenSchema) })
const USUAL_NAMES_BYTES = 3_000_000

export async function searchTaxa(api: Api, q: string): Promise<Taxon[]> {
  const { limit } = TAXON_SEARCH
  return (await api.list('/api/hospedeiros-taxonomia/search/', taxonSchema, { query: { q, limit } })).slice(
    0,
    limit,
  )
}

/** A base server can only search, so there the name is judged against what a search for it finds, and the starter list. */
export async function matchTaxon(api: Api, name: string): Promise<TaxonMatch> {
  try {
    return await api.get('/api/ext/taxonomy/match/', taxonMatchSchema, { query: { name } })
  } catch (error) {
    if (!hasStatus(error, 404)) throw error
    const found = await searchTaxa(api, splitScientificName(name).words.slice(0, 2).join(' '))
    return createTaxonMatcher([...STARTER_TAXA, ...found])(name)
  }
}

/** Every listed taxon and pathogen, for checking a whole sheet. A base server has no such call: the starter lists stand in. */
export async function listNames(api: Api): Promise<z.infer<typeof namesSchema>> {
  try {
    return await api.get('/api/ext/taxonomy/names/', namesSchema, {
      timeoutMs: transferTimeoutMs(USUAL_NAMES_BYTES),
    })
  } catch (error) {
    if (!hasStatus(error, 404)) throw error
    return { taxa: [...STARTER_TAXA], pathogens: [...STARTER_PATHOGENS] }
  }
}
