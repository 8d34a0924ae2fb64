import type { Vocabularies } from '../../../electron/domain/catalogue/vocabularies.ts'
import { createTaxonMatcher } from '../../../electron/domain/taxonomy/match-taxon.ts'
import { startsWords } from '../../../electron/domain/taxonomy/name-index.ts'
import type { ListedTaxon, TaxonMatch } from '../../../electron/domain/taxonomy/schemas.ts'
import { createNameSearch } from '../../../electron/domain/taxonomy/search-names.ts'
import { fold } from '../../../electron/domain/text.ts'

/** Held whole in the window, so that what a cell becomes never depends on how fast one types. */
export interface Lists {
  vocabularies: Vocabularies
  matchTaxon: (text: string) => TaxonMatch
  searchTaxa: (text: string) => ListedTaxon[]
}

export function starts(name: string, typed: readonly string[]): boolean {
  return startsWords(fold(name), typed)
}

export function listsOf(vocabularies: Vocabularies, taxa: readonly ListedTaxon[]): Lists {
  return { vocabularies, matchTaxon: createTaxonMatcher(taxa), searchTaxa: createNameSearch(taxa) }
}
