/*
 * Says why a file may not change a stored value without a person's word. A tube is exported at A1, a later import moves
 * it to B5, and the export is imported again: its stamp is older than the move, so its A1 is a conflict.
 */
import type { LooseValues } from '../../../../domain/catalogue/entities.ts'
import { sameValue } from '../../../../domain/catalogue/rules.ts'
import { STRUCTURE } from '../../../../domain/catalogue/structure.ts'
import type { Conflict, FieldChange } from '../../../../domain/imports/outcomes.ts'
import { netChange, type PastChange } from '../../../store/changes/history.ts'
import type { Cells } from '../../../store/rows/look-up.ts'
import type { Planning } from './planning.ts'
import type { StagedRow } from './staged-row.ts'

/** A stored record, what happened to it, and the file's values that differ from its own. */
interface Comparison {
  current: LooseValues
  past: readonly PastChange[]
  given: LooseValues
}

export function removal({ deleted_at }: Cells): FieldChange {
  const before = `Excluído em ${new Date(String(deleted_at)).toLocaleDateString('pt-BR')}`
  return { field: '', label: 'Situação', before, after: 'Volta a existir', conflict: 'removed' }
}

/** Whether the file would undo a correction by hand that still stands. Each extra value counts by itself. */
function undoesCorrection(name: string, { current, past, given }: Comparison): boolean {
  return past.some(({ importId, before, after }) => {
    if (importId !== null || !(name in after)) return false
    if (name !== 'extras') return sameValue(after[name], current[name])
    const [was, set, now, next] = [before, after, current, given].map(({ extras }): LooseValues => ({
      ...(extras as object),
    }))
    return Object.keys({ ...next }).some(
      (key) => next?.[key] !== now?.[key] && set?.[key] === now?.[key] && was?.[key] !== set?.[key],
    )
  })
}

/** A change set's UUID is of version 7, which starts with its time in milliseconds. */
function timeOf(stamp: unknown): number {
  return typeof stamp === 'string' && stamp[14] === '7'
    ? parseInt(stamp.slice(0, 13).replace('-', ''), 16)
    : Infinity
}

function isNewerThanExport(
  planning: Planning,
  { values }: StagedRow,
  name: string,
  { current, past, given }: Comparison,
): boolean {
  if (!values.export_stamp && !values.uuid) return false
  const stamp = planning.stamps.get(values.export_stamp)
  if (stamp && stamp.at >= String(current.created_at)) {
    const { before } = netChange(past.filter(({ changeSetId }) => (changeSetId ?? 0) > stamp.id))
    return name in before && !sameValue(before[name], current[name])
  }
  // The export is another installation's, or has no stamp. It may be the older one if it brings back a value that was
  // replaced, or if the record was written after it.
  return (
    past.some(({ before }) => name in before && sameValue(before[name], given[name])) ||
    (current[name] !== null && timeOf(values.export_stamp) < Date.parse(String(current.modified)))
  )
}

export function conflictOver(
  planning: Planning,
  row: StagedRow,
  name: string,
  comparison: Comparison,
): Conflict | null {
  const { protectedFields } = STRUCTURE[row.planned.layout.entity]
  if (undoesCorrection(name, comparison)) return 'corrected'
  if (comparison.current[name] !== null && protectedFields.includes(name)) return 'protected'
  return isNewerThanExport(planning, row, name, comparison) ? 'newer' : null
}
