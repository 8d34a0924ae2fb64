import type { CellPlace, GridColumn, GridRow } from './model.ts'

const PAGE_ROWS = 15
const STEPS: Record<string, [rows: number, columns: number]> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  PageUp: [-PAGE_ROWS, 0],
  PageDown: [PAGE_ROWS, 0],
  Home: [0, -Infinity],
  End: [0, Infinity],
}

interface Extent {
  rows: readonly GridRow[]
  columns: readonly GridColumn[]
}

function within(value: number, length: number): number {
  return Math.max(0, Math.min(value, length - 1))
}

/** Where an arrow or page key leads; null for any other key. With Ctrl, an arrow goes as far as there is data. */
export function moveByKey(
  from: CellPlace,
  key: string,
  far: boolean,
  { rows, columns }: Extent,
): CellPlace | null {
  const step = STEPS[key]
  if (!step) return null
  let [down, across] = step
  if (far) {
    const lastUsed = rows.findLastIndex(({ cells }) => Object.values(cells).some(Boolean))
    if (down < 0 || key === 'Home') down = -Infinity
    else if (down > 0 || key === 'End') down = Math.max(lastUsed - from.row, 0)
    if (across !== 0) across *= Infinity
  }
  return { row: within(from.row + down, rows.length), column: within(from.column + across, columns.length) }
}

/** The next cell that takes text, going on to the next row; null at either end of the grid. */
export function moveByTab(from: CellPlace, back: boolean, { rows, columns }: Extent): CellPlace | null {
  const open = columns.flatMap(({ readOnly }, at) => (readOnly ? [] : [at]))
  const beside = back ? open.findLast((at) => at < from.column) : open.find((at) => at > from.column)
  if (beside !== undefined) return { row: from.row, column: beside }
  const row = from.row + (back ? -1 : 1)
  const column = open.at(back ? -1 : 0)
  return rows[row] && column !== undefined ? { row, column } : null
}
