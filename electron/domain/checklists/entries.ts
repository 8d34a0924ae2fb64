import { mergeNames, splitNames } from '../taxonomy/name-index.ts'
import type { ListedTaxon } from '../taxonomy/schemas.ts'
import { fold } from '../text.ts'

/** A host or a pathogen as a checklist gives it. A pathogen has a `type` and a parent, and a host the other ranks. */
export type ChecklistEntry = ListedTaxon & { type: string | null; parent_name: string | null }

/** What a pathogen or a host lacks to be an entry. */
export const BLANK_ENTRY = {
  classe: null,
  order: null,
  family: null,
  genus: null,
  type: null,
  parent_name: null,
}

/** `first` with its blanks filled from `second`, and with the common and former names of both. */
export function mergeEntries(first: ChecklistEntry, second: ChecklistEntry): ChecklistEntry {
  const common = mergeNames([...splitNames(first.vernacular_name), ...splitNames(second.vernacular_name)])
  const own = fold(first.scientific_name)
  return {
    scientific_name: first.scientific_name,
    vernacular_name: common.join(', ') || null,
    classe: first.classe ?? second.classe,
    order: first.order ?? second.order,
    family: first.family ?? second.family,
    genus: first.genus ?? second.genus,
    type: first.type ?? second.type,
    parent_name: first.parent_name ?? second.parent_name,
    former_names: mergeNames([...first.former_names, ...second.former_names]).filter(
      (name) => fold(name) !== own,
    ),
  }
}
