import { isDitto } from '../../domain/parse/ditto.ts'
import type { Cell, Row } from '../read/workbook.ts'

/**
 * Gives each ditto mark the value of the cell above it. With nothing there it becomes an error cell. `rows` is changed
 * in place, each such row for a copy, and `onCopy` is told. Returns how many marks took a value.
 *
 * A row with a UUID is from our own export, where "idem" is what someone stored.
 */
export function resolveDittos(
  rows: Row[],
  uuidColumn: number,
  onCopy: (row: Row, copy: Row) => void,
): number {
  let count = 0
  let above: readonly Cell[] = []
  let decimals: string | undefined
  rows.forEach((row, index) => {
    let { cells } = row
    if (uuidColumn < 0 || cells[uuidColumn] === undefined) {
      for (let column = 0; column < cells.length; column++) {
        const cell = cells[column]
        // What the row above has too was judged there.
        if (typeof cell !== 'string' || cell === above[column] || !isDitto(cell)) continue
        if (cells === row.cells) cells = [...cells]
        cells[column] = above[column] ?? { kind: 'error', code: cell }
        if (above[column] !== undefined) count++
      }
    }
    if (cells === row.cells) ({ decimals } = row)
    else {
      decimals = decimalsOf(row, cells, decimals)
      onCopy(row, (rows[index] = { number: row.number, cells, decimals }))
    }
    above = cells
  })
  return count
}

/** A repeated number shows as it does above. */
function decimalsOf(row: Row, cells: readonly Cell[], above: string | undefined): string | undefined {
  if (!above) return row.decimals
  return cells
    .map((cell, column) => (cell === row.cells[column] ? row.decimals : above)?.[column] ?? '\0')
    .join('')
}
