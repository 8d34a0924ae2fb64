import type { EndpointValue } from '../domain/api/table.ts'
import { hasStatus } from '../domain/app-error.ts'
import { STARTER_PATHOGENS } from '../domain/pathogens/starter-pathogens.ts'
import { createTaxonMatcher } from '../domain/taxonomy/match-taxon.ts'
import { TAXON_SEARCH, type Taxon, type TaxonMatch } from '../domain/taxonomy/schemas.ts'
import { splitScientificName } from '../domain/taxonomy/scientific-name.ts'
import { STARTER_TAXA } from '../domain/taxonomy/starter-taxa.ts'
import type { Api } from './api.ts'

export async function searchTaxa(api: Api, q: string): Promise<Taxon[]> {
  const { limit } = TAXON_SEARCH
  return (await api.call('taxonomy.search', { q, limit })).slice(0, limit)
}

/** A base server can only search, so there the name is judged against what a search for it finds, and the starter list. */
export async function matchTaxon(api: Api, name: string): Promise<TaxonMatch> {
  try {
    return await api.call('taxonomy.match', { name })
  } catch (error) {
    if (!hasStatus(error, 404)) throw error
    const found = await searchTaxa(api, splitScientificName(name).words.slice(0, 2).join(' '))
    return createTaxonMatcher([...STARTER_TAXA, ...found])(name)
  }
}

/** Every listed taxon and pathogen, for checking a whole sheet. A base server has no such call: the starter lists stand in. */
export async function listNames(api: Api): Promise<EndpointValue<'taxonomy.names'>> {
  try {
    return await api.call('taxonomy.names')
  } catch (error) {
    if (!hasStatus(error, 404)) throw error
    return { taxa: [...STARTER_TAXA], pathogens: [...STARTER_PATHOGENS] }
  }
}
