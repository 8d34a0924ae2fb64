import { MAX_COLUMNS, MAX_ROWS, MAX_SHEETJS_CELLS, SheetFileError } from './file-error.ts'
import type { TextRun } from './struck-text.ts'

/** How a cell is struck through, which SheetJS does not report. */
export interface Strike {
  /** By the cell's own font. */
  struck: boolean
  runs?: TextRun[]
}

/** One sheet's struck cells, by `placeKey`. */
export type Strikes = Map<number, Strike>

/** Row and column count from 0. */
export const placeKey = (row: number, column: number): number => row * MAX_COLUMNS + column

/** Counts a file's filled cells before SheetJS is given it, so that one past a limit costs no memory. */
export class Survey {
  private rows = 0
  private cells = 0
  private lastRow = -1

  cell(row: number, column: number): void {
    if (column >= MAX_COLUMNS) throw new SheetFileError('TOO_MANY_COLUMNS')
    this.add(row === this.lastRow ? 0 : 1, 1)
    this.lastRow = row
  }

  add(rows: number, cells: number): void {
    if ((this.rows += rows) > MAX_ROWS) throw new SheetFileError('TOO_MANY_ROWS')
    this.cells += cells
  }

  /** The limit of this reader is judged last: saving as .xlsx would not help a file with too many rows. */
  finish(): void {
    if (this.cells > MAX_SHEETJS_CELLS) throw new SheetFileError('TOO_MANY_CELLS_FOR_FORMAT')
  }
}

function count(text: string, pattern: RegExp): number {
  let found = 0
  while (pattern.test(text)) found++
  return found
}

/** Adds the rows and cells in a stretch of HTML or of any workbook's XML. A row with no cell does not count. */
export function surveyMarkup(survey: Survey, text: string): void {
  const cells = count(text, /<(?:\w+:)?(?:c|cell|t[dh])[\s>]/gi)
  survey.add(count(text, /<(?:\w+:)?(?:row|tr)(?:\s[^<>]*)?>\s*<(?:\w+:)?(?:c|cell|t[dh])[\s>]/gi), cells)
}
