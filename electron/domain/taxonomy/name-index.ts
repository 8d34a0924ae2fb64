import { nearestAmong } from '../nearest.ts'
import { fold } from '../text.ts'

/** What a listed taxon and a listed pathogen have in common. */
export interface Named {
  scientific_name: string
  vernacular_name: string | null
  former_names: string[]
}

/** The names in a cell such as "cuíca-lanosa, cuíca; gambazinho". */
export function splitNames(text: string | null): string[] {
  return (text ?? '')
    .split(/[,;|\n]/)
    .map((name) => name.trim())
    .filter(Boolean)
}

/** The form in which names are searched: `fold`, with hyphens and other punctuation read as spaces. */
export function searchKey(text: string): string {
  return fold(text)
    .replace(/[^\p{L}\p{N}]+/gu, ' ')
    .trim()
}

/** "art lit" starts "artibeus lituratus", word by word. */
export function startsWords(folded: string, typed: readonly string[]): boolean {
  const words = folded.split(' ')
  return typed.every((word, at) => words[at]?.startsWith(word))
}

/** Looks entries up by their current or former name, whatever the case and accents, and suggests near ones. */
export function indexNames<T extends Named>(entries: readonly T[]) {
  const current = new Map(entries.map((entry) => [fold(entry.scientific_name), entry]))
  const former = new Map(
    entries.flatMap((entry) => entry.former_names.map((name) => [fold(name), entry] as const)),
  )
  let near: ReturnType<typeof nearestAmong> | undefined
  let commonNames: Map<string, { key: string; name: string }[]> | undefined
  return {
    current: (name: string) => current.get(fold(name)),
    former: (name: string) => former.get(fold(name)),
    /** The first few names that `text` is the start of. */
    startingWith(text: string): string[] {
      const start = fold(text)
      const found = [...current].filter(([key]) => key.startsWith(start))
      return found.slice(0, 3).map(([, entry]) => entry.scientific_name)
    },
    /** The first few names whose words start with those of `text`. */
    abbreviatedAs(text: string): string[] {
      const typed = fold(text).split(' ')
      const found: string[] = []
      for (const [key, entry] of current)
        if (
          key.startsWith(typed[0] ?? '') &&
          startsWords(key, typed) &&
          found.push(entry.scientific_name) === 3
        )
          break
      return found
    },
    /** The entries that have `text` as a common name; failing that, the scientific names a slip or two away. */
    suggest(text: string): string[] {
      commonNames ??= Map.groupBy(
        entries.flatMap(({ vernacular_name, scientific_name: name }) =>
          splitNames(vernacular_name).map((common) => ({ key: searchKey(common), name })),
        ),
        ({ key }) => key,
      )
      const known = commonNames.get(searchKey(text))
      if (known) return known.slice(0, 3).map(({ name }) => name)
      near ??= nearestAmong(entries.map(({ scientific_name }) => scientific_name))
      return near(text, { maxDistance: text.length < 8 ? 1 : text.length < 18 ? 2 : 3 })
    },
  }
}

/** Remembers the answer for each text: a sheet repeats a few names over many rows. */
export function remembering<T>(answer: (text: string) => T): (text: string) => T {
  const answers = new Map<string, T>()
  return (text) => {
    const known = answers.get(text) ?? answer(text)
    if (answers.size < 20_000) answers.set(text, known)
    return known
  }
}

/** Each name once, in its first spelling: "gavião-gato" and "Gaviao gato" are one. */
export function mergeNames(names: readonly string[]): string[] {
  const unique = new Map<string, string>()
  for (const name of names) if (!unique.has(searchKey(name))) unique.set(searchKey(name), name)
  return [...unique.values()]
}
