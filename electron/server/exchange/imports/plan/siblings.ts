/* Finds a row that has no id among its parent's stored children: "sangue, 05/03/2018" among the samples of M1. */
import type { LooseValues } from '../../../../domain/catalogue/entities.ts'
import { fold } from '../../../../domain/text.ts'
import type { Cells } from '../../../store/rows/look-up.ts'
import { differences } from './reconcile.ts'
import { type StagedRow } from './staged-row.ts'
import type { SeenKeys } from './row-result.ts'

export function keyOf(values: LooseValues | Cells, fields: readonly string[]): string {
  let key = ''
  for (const name of fields) {
    const value = values[name] ?? ''
    key += `${typeof value === 'string' && value !== '' ? fold(value) : String(value)}\t`
  }
  return key
}

/**
 * The siblings that a row with no id may be: those with its values in `fields`.
 * Where there are several, those that the row would leave unchanged and no other row has taken come first, so that the
 * same file twice still changes nothing.
 */
export function matchSiblings(
  row: StagedRow,
  siblings: readonly Cells[],
  fields: readonly string[],

  seen: SeenKeys,
): readonly Cells[] {
  if (siblings.length === 0) return siblings
  const key = keyOf(row.values, fields)
  const found = siblings.filter((sibling) => keyOf(sibling, fields) === key)
  if (found.length < 2) return found
  const free = found.filter(({ id, deleted_at }) => !deleted_at && !seen.rowWith('id', Number(id)))
  if (free.length < 2) return free.length === 1 ? free : found.slice(0, 1)
  const same = free.findLast((sibling) => Object.keys(differences(row, sibling)).length === 0)
  return same ? [same] : free
}
