import starter from '../../../resources/starter-taxa.json' with { type: 'json' }
import type { ListedTaxon } from './schemas.ts'

type Nested<T> = Record<string, T>

const classes: Nested<Nested<Nested<Nested<string>>>> = starter.classes
const formerNames: Nested<string[]> = starter.former_names

/** The model-compiled vertebrates that every new database starts with. */
export const STARTER_TAXA: readonly ListedTaxon[] = Object.entries(classes).flatMap(([classe, orders]) =>
  Object.entries(orders).flatMap(([order, families]) =>
    Object.entries(families).flatMap(([family, species]) =>
      Object.entries(species).map(([scientific_name, vernacular_name]) => ({
        scientific_name,
        vernacular_name,
        classe,
        order,
        family,
        genus: scientific_name.split(' ')[0] ?? null,
        former_names: formerNames[scientific_name] ?? [],
      })),
    ),
  ),
)
