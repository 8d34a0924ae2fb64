import type { Vocabularies } from '../../../electron/domain/catalogue/vocabularies.ts'
import { createTaxonMatcher } from '../../../electron/domain/taxonomy/match-taxon.ts'
import { remembering } from '../../../electron/domain/taxonomy/name-index.ts'
import type { ListedTaxon, TaxonMatch } from '../../../electron/domain/taxonomy/schemas.ts'
import { createNameSearch } from '../../../electron/domain/taxonomy/search-names.ts'
import { fold } from '../../../electron/domain/text.ts'

/** Held whole in the window, so that what a cell becomes never depends on how fast one types. */
export interface Lists {
  vocabularies: Vocabularies
  matchTaxon: (text: string) => TaxonMatch
  searchTaxa: (text: string) => ListedTaxon[]
  /** The listed species that an unfinished name, such as "car p", may stand for. */
  unfinished: (text: string) => string[]
}

/** "art lit" starts "Artibeus lituratus", word by word. */
export function starts(name: string, typed: readonly string[]): boolean {
  const words = fold(name).split(' ')
  return typed.every((word, at) => words[at]?.startsWith(word))
}

/** "Mus" and "Mus sp" are names, though "Mustela" starts so. One in small letters, or cut to a letter or two, is not. */
const CUT_SHORT = /^\p{Ll}| (?!sp$)\p{L}{1,3}$/u

export function listsOf(vocabularies: Vocabularies, taxa: readonly ListedTaxon[]): Lists {
  const searchTaxa = createNameSearch(taxa)
  const unfinished = remembering((text) =>
    (CUT_SHORT.test(text) ? searchTaxa(text) : [])
      .map(({ scientific_name }) => scientific_name)
      .filter((name) => starts(name, fold(text).split(' '))),
  )
  return { vocabularies, matchTaxon: createTaxonMatcher(taxa), searchTaxa, unfinished }
}
