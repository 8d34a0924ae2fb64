import type { Cell } from './store.ts'

/** A column's cell in each row, or one cell that every row has. */
export type Column = readonly Cell[]

/** Many rows, held by column: there is no array for each row, and what never varies is there once. */
export interface Columns {
  rows: number
  cells: Record<string, Column>
}

export function cellAt(column: Column, row: number): Cell {
  return column[column.length === 1 ? 0 : row] ?? null
}

/** The column as one cell, if that is all it has. */
export function shortened(column: Column): Column {
  const [first = null] = column
  return column.every((cell) => cell === first) ? [first] : column
}

/** The column with a cell for each row. */
export function inFull(column: Column | undefined, rows: number): Column {
  return column?.length === rows ? column : Array<Cell>(rows).fill(column?.[0] ?? null)
}

export function columnsOfRows(names: readonly string[], rows: readonly (readonly Cell[])[]): Columns {
  const cells = names.map((name, at) => [name, shortened(rows.map((row) => row[at] ?? null))] as const)
  return { rows: rows.length, cells: Object.fromEntries(cells) }
}

/** The objects all have the same keys. */
export function columnsOfObjects<T extends Record<keyof T, Cell>>(objects: readonly T[]): Columns {
  return columnsOfRows(
    Object.keys(objects[0] ?? {}),
    objects.map((object) => Object.values<Cell>(object)),
  )
}

export function* rowsOfColumns({ rows, cells }: Columns): Generator<Cell[]> {
  const columns = Object.values(cells)
  for (let row = 0; row < rows; row++) yield columns.map((column) => cellAt(column, row))
}
