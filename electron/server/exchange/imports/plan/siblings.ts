import type { LooseValues } from '../../../../domain/catalogue/entities.ts'
import { fold } from '../../../../domain/text.ts'
import type { Cells } from '../../../store/rows/look-up.ts'
import { differences } from './reconcile.ts'
import { type StagedRow, warn } from './staged-row.ts'
import type { StoredRows } from './stored-rows.ts'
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
 * The siblings that a row with no id may be: those with its values in `fields`, now or before a correction by hand.
 * Where there are several, those that the row would leave unchanged and no other row has taken come first, so that the
 * same file twice still changes nothing.
 */
export function matchSiblings(
  row: StagedRow,
  siblings: readonly Cells[],
  fields: readonly string[],
  storedRows: StoredRows,
  seen: SeenKeys,
): readonly Cells[] {
  if (siblings.length === 0) return siblings
  const key = keyOf(row.values, fields)
  let found = siblings.filter((sibling) => keyOf(sibling, fields) === key)
  if (found.length === 0)
    found = siblings.filter((sibling) =>
      storedRows
        .versions(sibling)
        .slice(1)
        .some((version) => keyOf(version, fields) === key),
    )
  if (found.length < 2) return found
  const free = found.filter(({ id, deleted_at }) => !deleted_at && !seen.rowWith('id', Number(id)))
  if (free.length < 2) return free.length === 1 ? free : found.slice(0, 1)
  const same = free.findLast((sibling) => Object.keys(differences(row, sibling)).length === 0)
  return same ? [same] : free
}

/** A blank that was filled since the last import changes a row's key, and would make a second record unnoticed. */
export function warnOfTwin(row: StagedRow, field: string, twin: unknown): void {
  const message = `Esta linha cria um registro novo, quase igual a ${String(twin)}: só difere no que um deles tem em branco. Se são o mesmo, informe esse ID na linha.`
  warn(row, { code: 'near-duplicate', field, message })
}

/** A sibling that has the row's values in `fields`, wherever both have one. */
export function findTwin(
  { values }: StagedRow,
  siblings: readonly Cells[],
  fields: readonly string[],
): Cells | undefined {
  return siblings.find((sibling) => {
    const filled = fields.filter((name) => values[name] && sibling[name])
    return !sibling.deleted_at && !sibling.is_draft && keyOf(values, filled) === keyOf(sibling, filled)
  })
}
