import { z } from 'zod'
import type { Field } from '../../../electron/domain/catalogue/field.ts'

/** A row holds text as it was typed. It is never changed in place, so what was worked out from it can be kept. */
export interface GridRow {
  key: string
  cells: Readonly<Record<string, string>>
}

/** What an open editor holds, which is in no row until the cell is left. */
export const typedCellSchema = z.object({
  row: z.int().min(0),
  rowKey: z.string(),
  column: z.string(),
  text: z.string(),
})

export type TypedCell = z.infer<typeof typedCellSchema>

export interface Completion {
  options: { text: string; detail?: string }[]
  /** The text can only mean the first option, so leaving the cell takes it. */
  certain: boolean
}

export interface GridColumn {
  key: string
  label: string
  field?: Field
  width?: number
  readOnly?: boolean
  /** Stays in view when the grid scrolls sideways: at the left, or at its `end`. */
  frozen?: boolean | 'end'
  /** A box that is ticked unless the cell says no. Space or a click turns it. */
  tick?: boolean
  complete?: (text: string, row: GridRow) => Completion
}

export interface Problem {
  level: 'error' | 'warning'
  message: string
}

export interface RowCheck {
  /** By column. One under any other key is the whole row's. */
  problems: Readonly<Record<string, Problem>>
  /** What a cell was understood as, such as "Macho" for "m". It is shown in place of the text. */
  shown?: Readonly<Record<string, string>>
  /** Cells to set apart, such as those that differ from what is stored. */
  marked?: ReadonlySet<string>
  /** The tick columns that apply to this row, where that is not all of them. */
  ticks?: ReadonlySet<string>
}

export type CheckRow = (row: GridRow, index: number) => RowCheck

export interface CellPlace {
  row: number
  column: number
}

/** Both ends are inside it. */
export interface Range {
  top: number
  bottom: number
  left: number
  right: number
}

export function rangeBetween(a: CellPlace, b: CellPlace): Range {
  return {
    top: Math.min(a.row, b.row),
    bottom: Math.max(a.row, b.row),
    left: Math.min(a.column, b.column),
    right: Math.max(a.column, b.column),
  }
}

export function isBlankRow({ cells }: GridRow): boolean {
  for (const key in cells) if (cells[key]) return false
  return true
}

/** Runs `work` once for each state of a row: after an edit, only the edited rows cost anything. */
export function perRow<T extends object>(work: (row: GridRow) => T): (row: GridRow) => T {
  const known = new WeakMap<GridRow, T>()
  return (row) => {
    let result = known.get(row)
    if (!result) known.set(row, (result = work(row)))
    return result
  }
}

export interface Tally {
  errors: number
  warnings: number
}

export function tallyProblems(rows: readonly GridRow[], check: CheckRow): Tally {
  const tally = { errors: 0, warnings: 0 }
  rows.forEach((row, index) => {
    const { problems } = check(row, index)
    for (const key in problems) tally[problems[key]?.level === 'error' ? 'errors' : 'warnings']++
  })
  return tally
}

/** The first cell after `from` with a problem of that level, going round to the top. */
export function nextProblem(
  rows: readonly GridRow[],
  columns: readonly GridColumn[],
  check: CheckRow,
  level: Problem['level'],
  from?: CellPlace | null,
): CellPlace | null {
  const places = rows.flatMap((row, index) =>
    Object.entries(check(row, index).problems)
      .filter(([, problem]) => problem.level === level)
      .map(([key]) => columns.findIndex((column) => column.key === key))
      .sort((a, b) => a - b)
      .map((column) => ({ row: index, column: Math.max(column, 0) })),
  )
  const after =
    from && places.find(({ row, column }) => row > from.row || (row === from.row && column > from.column))
  return after ?? places[0] ?? null
}
