import { didYouMean } from '../nearest.ts'
import { fold } from '../text.ts'
import { indexNames, remembering, splitNames } from './name-index.ts'
import type { Classification, ListedTaxon, TaxonMatch } from './schemas.ts'
import { isAuthorship, isOpenName, mayBeCutShort, splitScientificName } from './scientific-name.ts'

/** A host takes the first of its species' common names. */
export function classificationOf({
  vernacular_name,
  classe,
  order,
  family,
  genus,
}: ListedTaxon): Classification {
  return { vernacular_name: splitNames(vernacular_name)[0] ?? null, classe, order, family, genus }
}

function indexHigherTaxa(taxa: readonly ListedTaxon[]): Map<string, Classification> {
  const groups = new Map<string, Classification>()
  const none = { vernacular_name: null, order: null, family: null, genus: null }
  for (const { classe, order, family, genus } of taxa) {
    if (!classe && !order && !family) continue
    if (classe) groups.set(classe.toLowerCase(), { ...none, classe })
    if (order) groups.set(order.toLowerCase(), { ...none, classe, order })
    if (family) groups.set(family.toLowerCase(), { ...none, classe, order, family })
    if (genus) groups.set(genus.toLowerCase(), { ...none, classe, order, family, genus })
  }
  return groups
}

/** Says what a typed species name is to the list. It never swaps one name for another: at most it suggests. */
export function createTaxonMatcher(taxa: readonly ListedTaxon[]): (text: string) => TaxonMatch {
  const names = indexNames(taxa)
  const groups = indexHigherTaxa(taxa)

  return remembering((text): TaxonMatch => {
    // Programs that draw trees write "Desmodus_rotundus".
    const typed = text
      .replace(/(?<=[\p{L}.])_(?=\p{L})/gu, ' ')
      .replace(/\s+/g, ' ')
      .trim()
    const { words, rest } = splitScientificName(typed)
    const plain = rest === '' || isAuthorship(rest)
    const name = plain ? words.join(' ') : typed
    const binomial = words.slice(0, 2).join(' ')
    const quiet = { warning: null, suggestions: [] }

    const open = isOpenName(typed)

    // A list's own "Synallaxis sp." is one undescribed bird, with its common name; a person's is any of the genus.
    const listed = open ? undefined : (names.current(typed) ?? names.current(name))
    if (listed)
      return {
        status: 'listed',
        name: listed.scientific_name,
        classification: classificationOf(listed),
        ...quiet,
      }

    const successor = names.former(name)
    if (successor) {
      return {
        status: 'former',
        name,
        classification: classificationOf(successor),
        warning: `"${name}" é um nome antigo de "${successor.scientific_name}". O nome foi mantido como está.`,
        suggestions: [successor.scientific_name],
      }
    }

    const species = names.current(binomial)
    // "lituratus planirostris" names two species of one genus: a doubt, not a subspecies.
    const isSubspecies =
      plain && words.length === 3 && (words[1] === words[2] || !names.current(`${words[0]} ${words[2]}`))
    if (species && isSubspecies && !open)
      return { status: 'listed', name, classification: classificationOf(species), ...quiet }

    const classification =
      groups.get(
        fold(typed)
          .replace(/^(?:cf|aff)\.? /, '')
          .split(/[ ?]/)[0] ?? '',
      ) ?? null
    if (classification && (open || (plain && words.length === 1)))
      return { status: 'open', name: typed, classification, ...quiet }

    const suggestions = species ? [species.scientific_name] : open ? [] : names.suggest(name)
    if (suggestions.length === 0 && !open && words.length === 2) suggestions.push(...names.startingWith(name))
    const warning = `"${typed}" não consta da lista de espécies.${didYouMean(suggestions) || ' Confira a grafia.'}`
    const meant = mayBeCutShort(typed) ? names.abbreviatedAs(typed) : []
    const unfinished = meant.length > 0 && { unfinished: `"${typed}" está incompleto.${didYouMean(meant)}` }
    return { status: 'unlisted', name: typed, classification, warning, suggestions, ...unfinished }
  })
}
