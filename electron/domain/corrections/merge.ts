import { fieldEntries, type LooseValues } from '../catalogue/entities.ts'
import { sameValue } from '../catalogue/rules.ts'
import { withCompanions } from '../catalogue/structure.ts'

/**
 * What two records of one capture disagree on. Fields that go together, such as a UF and its municipality, are one
 * choice. Extra values are no choice: the merged record's are added to the kept one's.
 */
export function mergeChoices(kept: LooseValues, merged: LooseValues): string[][] {
  const choices: string[][] = []
  for (const [name, { generated, type }] of fieldEntries('host')) {
    if (generated || type === 'extras' || sameValue(kept[name], merged[name])) continue
    if (!choices.flat().includes(name)) choices.push([...withCompanions('host', [name])])
  }
  return choices
}

const PLACE = ['state_province', 'municipality']

/** A value that is true only beside these others: one town's coordinates must not fill another's blanks. */
const DEPENDS_ON: Record<string, string[]> = {
  place_name: PLACE,
  decimal_latitude: [...PLACE, 'place_name'],
  reproductive_state: ['sex'],
}

/** The fields that the kept record has nothing to lose in. */
export function blanksToFill(kept: LooseValues, merged: LooseValues): string[] {
  const disagree = (name: string) => kept[name] && merged[name] && !sameValue(kept[name], merged[name])
  return mergeChoices(kept, merged)
    .filter((names) => !names.some((name) => DEPENDS_ON[name]?.some(disagree)))
    .filter((names) => names.every((name) => (kept[name] ?? null) === null))
    .flat()
}

function listIn(value: LooseValues[string]): string[] {
  return Array.isArray(value) ? value : []
}

/** Every catalogue number and lab id that either record had, but those that the kept one goes on with. */
export function formerIds(kept: LooseValues, merged: LooseValues, labId: LooseValues[string]): string[] {
  const ids = [
    ...listIn(kept.former_ids),
    ...listIn(merged.former_ids),
    merged.catalog_number,
    merged.other_catalog_numbers,
    kept.other_catalog_numbers,
  ]
  return [...new Set(ids)].filter((id): id is string => typeof id === 'string' && id !== labId)
}
