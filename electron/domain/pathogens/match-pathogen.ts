import { didYouMean } from '../nearest.ts'
import { indexNames, remembering } from '../taxonomy/name-index.ts'
import type { ListedPathogen, PathogenMatch } from './schemas.ts'

/** Says what a typed pathogen name is to the list. It never swaps one name for another: at most it suggests. */
export function createPathogenMatcher(pathogens: readonly ListedPathogen[]): (text: string) => PathogenMatch {
  const names = indexNames(pathogens)
  return remembering((text): PathogenMatch => {
    const name = text.replace(/\s+/g, ' ').trim()
    const listed = names.current(name)
    if (listed)
      return {
        status: 'listed',
        name: listed.scientific_name,
        type: listed.type,
        warning: null,
        suggestions: [],
      }
    const successor = names.former(name)
    if (successor) {
      const warning = `"${name}" consta da lista como "${successor.scientific_name}". O nome foi mantido como está.`
      return {
        status: 'former',
        name,
        type: successor.type,
        warning,
        suggestions: [successor.scientific_name],
      }
    }
    const suggestions = names.suggest(name)
    const warning = `"${name}" não consta da lista de patógenos.${didYouMean(suggestions) || ' Confira a grafia.'}`
    return { status: 'unlisted', name, type: null, warning, suggestions }
  })
}
