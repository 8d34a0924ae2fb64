import { MAX_CELLS, MAX_COLUMNS, MAX_ROWS, SheetFileError } from './file-error.ts'
import type { Cell, Row, Sheet } from './workbook.ts'

/** What a file has used of its limits, over all its sheets. */
export class Budget {
  rows = 0
  private cells = 0

  spend(rows: number, cells: number): void {
    if ((this.rows += rows) > MAX_ROWS) throw new SheetFileError('TOO_MANY_ROWS')
    if ((this.cells += cells) > MAX_CELLS) throw new SheetFileError('TOO_MANY_CELLS')
  }
}

/** The index of the first row whose number is at least `number`. */
export function rowIndexFrom(rows: readonly Row[], number: number): number {
  let low = 0
  let high = rows.length
  while (low < high) {
    const middle = (low + high) >>> 1
    if ((rows[middle]?.number ?? 0) < number) low = middle + 1
    else high = middle
  }
  return low
}

/** Collects cells into a sheet, whichever reader finds them. Rows must come in order. */
export class SheetBuilder {
  private readonly budget: Budget
  private readonly rows: Row[] = []
  /** Ends in a text, or V8 would take it for an array of numbers and compile the scanner again on each sheet. */
  private readonly pending = Array<Cell>(MAX_COLUMNS + 1)
    .fill('')
    .fill(undefined, 0, MAX_COLUMNS)
  private readonly hiddenColumns = new Set<number>()
  private hiddenRows = 0
  private width = 0
  private widest = 0

  constructor(budget: Budget) {
    this.budget = budget
  }

  set(column: number, cell: Cell): void {
    if (cell === undefined) return
    if (column >= MAX_COLUMNS) throw new SheetFileError('TOO_MANY_COLUMNS')
    this.pending[column] = cell
    if (column >= this.width) this.width = column + 1
  }

  endRow(number: number, hidden = false): void {
    const { width, pending } = this
    if (width === 0) return
    this.budget.spend(1, width)
    this.rows.push({ number, cells: pending.slice(0, width) })
    for (let column = 0; column < width; column++) pending[column] = undefined
    if (hidden) this.hiddenRows++
    if (width > this.widest) this.widest = width
    this.width = 0
  }

  hideColumns(first: number, last: number): void {
    for (let column = first; column <= Math.min(last, MAX_COLUMNS); column++) this.hiddenColumns.add(column)
  }

  /** Gives the value at the top of a merged range to the rows below it. Call it after the last row. */
  mergeDown(column: number, firstRow: number, lastRow: number): void {
    let index = rowIndexFrom(this.rows, firstRow)
    const top = this.rows[index]
    const value = top?.number === firstRow ? top.cells[column] : undefined
    if (value === undefined) return
    for (let row = this.rows[++index]; row && row.number <= lastRow; row = this.rows[++index]) {
      this.budget.spend(0, Math.max(1, column - row.cells.length))
      while (row.cells.length < column) row.cells.push(undefined)
      row.cells[column] = value
    }
  }

  finish(name: string, hidden = false): Sheet {
    const hiddenColumns = [...this.hiddenColumns].filter((column) => column < this.widest).length
    return { name, rows: this.rows, hidden, hiddenRows: this.hiddenRows, hiddenColumns }
  }
}
