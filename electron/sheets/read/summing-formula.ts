import { columnLetter } from '../../domain/imports/cell-place.ts'

const SUMMARY =
  /^(?:ROUND\()?(?:_xlfn\.)?(?:SUM|AVERAGE|MEDIAN|STDEV|COUNT|MIN|MAX|SUBTOTAL)[A-Z.]*\((?:\d+[,;])?([^,;()]+)[^()]*\)(?:[,;]\d\))?$/i
const RANGE = /^\$?([A-Z]+)\$?(\d+):\$?\1\$?(\d+)$/i
/** The totals row of an Excel table names its column, as in `SUBTOTAL(109,Dados[Peso])`. */
const TABLE_COLUMN = /^[^[]*\[[^@#[\]]+\]$/

/** Whether the formula is a total or a mean of other rows of its own column, like `SUM(B2:B4)` in B5. */
export function sumsOwnColumn(formula: string, column: number, row: number): boolean {
  const range = SUMMARY.exec(formula)?.[1]
  if (!range) return false
  const [, letter, first, last] = RANGE.exec(range) ?? []
  if (!letter) return TABLE_COLUMN.test(range)
  return letter.toUpperCase() === columnLetter(column) && (Number(last) < row || Number(first) > row)
}
