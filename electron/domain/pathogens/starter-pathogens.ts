import starter from '../../../resources/starter-pathogens.json' with { type: 'json' }
import type { ListedPathogen } from './schemas.ts'

const categories: Record<string, Record<string, string>> = starter.categories
const formerNames: Record<string, string[]> = starter.former_names

/** The model-compiled pathogens that every new database starts with, and the search's last resort on a base server. */
export const STARTER_PATHOGENS: readonly ListedPathogen[] = Object.entries(categories).flatMap(
  ([type, pathogens]) =>
    Object.entries(pathogens).map(([scientific_name, vernacular_name]) => ({
      scientific_name,
      type,
      vernacular_name,
      former_names: formerNames[scientific_name] ?? [],
    })),
)
