import { MAX_CELLS, MAX_COLUMNS, MAX_ROWS, SheetFileError } from './file-error.ts'
import type { CellStyle } from './number-format.ts'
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
  private readonly struckRows = new Set<number>()
  private readonly struckCells: Sheet['struckCells'] = []
  private readonly summingRows = new Set<number>()
  /** Of the pending row: what is left of each cell that has struck text. */
  private readonly struck = new Map<number, Cell>()
  private readonly decimals = Buffer.alloc(MAX_COLUMNS)
  private decimalsWidth = 0
  private lastDecimals = ''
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

  /** A number or a cell's text as its style shows it. */
  setStyled(column: number, cell: Cell, { read, decimals, struck }: CellStyle): void {
    this.set(column, read && typeof cell === 'number' ? read(cell) : cell)
    if (struck) this.strike(column)
    if (decimals === 0 || typeof cell !== 'number') return
    this.decimals[column] = decimals
    if (column >= this.decimalsWidth) this.decimalsWidth = column + 1
  }

  /** The cell that was just set is struck through, but for `left`. */
  strike(column: number, left?: Cell): void {
    if (this.pending[column] !== undefined) this.struck.set(column, left)
  }

  markSumming(row: number): void {
    this.summingRows.add(row)
  }

  /** Gives the same cells to `count` rows. A count past the limit is refused before any is made. */
  endRows(number: number, count: number, hidden: boolean): void {
    const before = this.rows.length
    this.endRow(number, hidden)
    const first = this.rows[before]
    if (!first || count === 1) return
    this.budget.spend(count - 1, (count - 1) * first.cells.length)
    for (let next = number + 1; next < number + count; next++) {
      this.rows.push({ ...first, number: next, cells: [...first.cells] })
      if (this.struckRows.has(number)) this.struckRows.add(next)
    }
    if (hidden) this.hiddenRows += count - 1
  }

  endRow(number: number, hidden = false): void {
    if (this.struck.size > 0) this.settleStruck(number)
    const { width, pending } = this
    if (width === 0) return
    this.budget.spend(1, width)
    const cells = pending.slice(0, width)
    this.rows.push(
      this.decimalsWidth === 0 ? { number, cells } : { number, cells, decimals: this.takeDecimals() },
    )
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
    const { rows, hiddenRows, struckRows, struckCells, summingRows } = this
    return { name, rows, hidden, hiddenRows, hiddenColumns, struckRows, struckCells, summingRows }
  }

  /** Most cells decide, since people leave the reason for striking a row unstruck beside it. */
  private settleStruck(row: number): void {
    const { pending, struck } = this
    const filled = pending.slice(0, this.width).filter((cell) => cell !== undefined).length
    const gone = [...struck.values()].filter((left) => left === undefined).length
    if (gone * 2 > filled) this.struckRows.add(row)
    else {
      for (const [column, left] of struck) {
        pending[column] = left
        this.struckCells.push({ row, column })
      }
      while (pending[this.width - 1] === undefined) this.width--
    }
    struck.clear()
  }

  /** Rows that are formatted alike share one string. */
  private takeDecimals(): string {
    const decimals = this.decimals.toString('latin1', 0, this.decimalsWidth)
    this.decimals.fill(0, 0, this.decimalsWidth)
    this.decimalsWidth = 0
    if (decimals !== this.lastDecimals) this.lastDecimals = decimals
    return this.lastDecimals
  }
}
