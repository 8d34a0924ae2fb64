import { searchKey, splitNames, type Named } from './name-index.ts'
import { isOpenName } from './scientific-name.ts'

/** Every name of an entry as `searchKey`s, the scientific one first, each between bars: "|name|other name|". */
function searchText(entry: Named): string {
  const names = [entry.scientific_name, ...splitNames(entry.vernacular_name), ...entry.former_names]
  return `|${names.map(searchKey).join('|')}|`
}

/** Lower is better; undefined when some word of the query is in none of the names. */
function rank(text: string, key: string, words: readonly string[]): number | undefined {
  if (!words.every((word) => text.includes(word))) return undefined
  if (text.startsWith(`|${key}|`)) return 0
  if (text.includes(`|${key}|`)) return 1
  if (text.startsWith(`|${key}`)) return 2
  if (text.includes(`|${key}`)) return 3
  return words.every((word) => text.includes(` ${word}`) || text.includes(`|${word}`)) ? 4 : 5
}

/**
 * A search over scientific, common and former names, without accents and in any word order. Whole names come first,
 * then names that start with the query; ties keep the order of `entries`.
 */
export function createNameSearch<T extends Named>(entries: readonly T[]) {
  let texts: { entry: T; text: string }[] | undefined
  return (query: string, accept: (entry: T) => boolean = () => true): T[] => {
    texts ??= entries.map((entry) => ({ entry, text: searchText(entry) }))
    const key = searchKey(query)
    if (key === '' && query.trim() !== '') return []
    const words = key.split(' ')
    const found: { entry: T; place: number }[] = []
    for (const { entry, text } of texts) {
      const place = rank(text, key, words)
      if (place !== undefined && accept(entry)) found.push({ entry, place })
    }
    return found.sort((a, b) => a.place - b.place).map(({ entry }) => entry)
  }
}

/** The former or less usual common name that explains why `query` found the entry; null when its main names do. */
export function matchedName(
  { scientific_name, vernacular_name, former_names }: Named,
  query: string,
): string | null {
  const words = searchKey(query).split(' ')
  const meets = (name: string) => words.every((word) => searchKey(name).includes(word))
  const [usual = '', ...others] = splitNames(vernacular_name)
  return meets(`${scientific_name} ${usual}`) ? null : ([...others, ...former_names].find(meets) ?? null)
}

/**
 * The search results that a typed text may stand for. None where it is a name as it is: "Didelphis" is a genus and
 * "SARS-CoV" is not SARS-CoV-2, while "didelphis alb" and "gambá" name nothing by themselves.
 */
export function completionsOf<T extends { scientific_name: string }>(
  text: string,
  results: readonly T[],
): T[] {
  if (isOpenName(text)) return []
  const key = searchKey(text)
  const exact = results.find(({ scientific_name }) => searchKey(scientific_name) === key)
  if (exact) return [exact]
  const isWhole = results.some(({ scientific_name }) => searchKey(scientific_name).startsWith(`${key} `))
  return isWhole ? [] : [...results]
}
