/*
 * A sheet with no ids numbers its animals by file name and row, as "campo-7". Such an id proves little: rows are sorted
 * or inserted, and the file is saved under another name.
 */
import { STRUCTURE } from '../../../../domain/catalogue/structure.ts'
import type { Conflict } from '../../../../domain/imports/outcomes.ts'
import { type Cells, textOf } from '../../../store/rows/look-up.ts'
import { compareTo, type LookAlike } from './look-alikes.ts'
import { overwritten } from './reconcile.ts'
import type { StagedRow } from './staged-row.ts'
import type { StoredRows } from './stored-rows.ts'

const LAB_ID = 'other_catalog_numbers'

const isOfLine = (id: unknown, { planned }: StagedRow): boolean =>
  textOf(id)?.endsWith(`-${planned.line}`) ?? false

export function isNumbered(row: StagedRow): boolean {
  return !row.planned.layout.letters.get(LAB_ID) && isOfLine(row.values[LAB_ID], row)
}

/** A row that changes the stored animal of its number may be another one, which has moved there. */
export function doubtOfNumber(row: StagedRow, stored: Cells): Conflict | undefined {
  return isNumbered(row) && overwritten(row, stored).length > 0 ? 'shifted' : undefined
}

/** The hosts that this very row brought from a file of another name. `storedRows` holds those of the row's date. */
export function underOtherName(row: StagedRow, storedRows: StoredRows): LookAlike[] {
  if (!isNumbered(row)) return []
  return storedRows
    .all('event_date', row.values.event_date)
    .filter(
      (host) => host.import_id && isOfLine(host[LAB_ID], row) && overwritten(row, host).join() === LAB_ID,
    )
    .map((host) => compareTo(row, host, storedRows, STRUCTURE.host.key))
}
