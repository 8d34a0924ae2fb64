/*
 * A Ct of "Undetermined" arrives as a blank and a line in the notes. Unlike other blanks it says something, so it takes
 * the place of a stored Ct, and a later number takes the line's.
 */
import type { LooseValues } from '../../../../domain/catalogue/entities.ts'
import { meansNoCt, NO_CT_LABEL } from '../../../../domain/parse/cycle-threshold.ts'
import type { Cells } from '../../../store/rows/look-up.ts'
import type { StagedRow } from './staged-row.ts'

const PREFIX = `${NO_CT_LABEL}: `

const linesOf = (notes: unknown): string[] => (typeof notes === 'string' ? notes.split('\n') : [])
const saysNoCt = (line: string): boolean => line.startsWith(PREFIX) && meansNoCt(line.slice(PREFIX.length))

export function followCt({ values }: StagedRow, stored: Cells, after: LooseValues): LooseValues {
  const lines = linesOf(stored.notes)
  const saidNone = lines.some(saysNoCt)
  if (typeof values.ct !== 'number')
    return !saidNone && linesOf(after.notes).some(saysNoCt) ? { ct: null } : {}
  if (!saidNone || !('ct' in after) || values.notes) return {}
  return { notes: lines.filter((line) => !saysNoCt(line)).join('\n') || null }
}
