import { createPathogenMatcher } from '../../../domain/pathogens/match-pathogen.ts'
import { PathogenTree } from '../../../domain/pathogens/tree.ts'
import { createTaxonMatcher } from '../../../domain/taxonomy/match-taxon.ts'
import { createNameSearch } from '../../../domain/taxonomy/search-names.ts'
import { cachedList } from './list-cache.ts'
import { readPathogens, readTaxa } from '../../store/rows/stored-names.ts'

export const taxonList = cachedList('taxa', async (db) => {
  const entries = await readTaxa(db)
  return { entries, search: createNameSearch(entries), match: createTaxonMatcher(entries) }
})

export const pathogenTree = cachedList('pathogens', async (db) => {
  const tree = new PathogenTree(await readPathogens(db))
  return { tree, search: createNameSearch(tree.pathogens) }
})

export const pathogenList = cachedList('pathogens', async (db) => {
  const entries = await readPathogens(db)
  // Among thousands of viruses, the few with a common name are the ones that a lab tests for.
  const usualFirst = entries.toSorted((a, b) => Number(!a.vernacular_name) - Number(!b.vernacular_name))
  return { entries, search: createNameSearch(usualFirst), match: createPathogenMatcher(entries) }
})
