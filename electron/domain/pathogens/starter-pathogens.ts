import starter from '../../../resources/starter-pathogens.json' with { type: 'json' }
import type { ListedPathogen } from './schemas.ts'

const categories: Record<string, Record<string, string | null>> = starter.categories
const formerNames: Record<string, string[]> = starter.former_names
const groups: Record<string, string[]> = starter.groups

/** The group that lists it, or else its genus. */
function parentOf(name: string, listed: Record<string, unknown>): string | null {
  const genus = name.replace(/ .*/, '')
  return (
    Object.keys(groups).find((group) => groups[group]?.includes(name)) ??
    [genus, `${genus} spp.`].find((group) => group !== name && group in listed) ??
    null
  )
}

/** The model-compiled pathogens that every new database starts with, and the search's last resort on a base server. */
export const STARTER_PATHOGENS: readonly ListedPathogen[] = Object.entries(categories).flatMap(
  ([type, pathogens]) =>
    Object.entries(pathogens).map(([scientific_name, vernacular_name]) => ({
      scientific_name,
      type,
      vernacular_name,
      former_names: formerNames[scientific_name] ?? [],
      parent_name: parentOf(scientific_name, pathogens),
    })),
)
