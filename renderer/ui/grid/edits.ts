// Each edit returns new rows, and keeps the very same object for every row that it leaves as it was.
import { formatCount } from '../../../electron/domain/counts.ts'
import { type Parsed, parsed, refused } from '../../../electron/domain/parse/result.ts'
import { stepSeries } from '../../../electron/domain/series.ts'
import { squash } from '../../../electron/domain/text.ts'
import { type GridColumn, type GridRow, isBlankRow, type Range } from './model.ts'

type Rows = readonly GridRow[]

/** How a grid that takes new rows gets them. */
export interface Growth {
  newRow: () => GridRow
  maxRows: number
}

/** Blank rows kept under the last one in use, to type in or fill down to. */
const SPARE_ROWS = 30

export function withSpareRows(rows: Rows, { newRow, maxRows }: Growth): Rows {
  const wanted = Math.min(rows.findLastIndex((row) => !isBlankRow(row)) + 1 + SPARE_ROWS, maxRows)
  return rows.length >= wanted ? rows : [...rows, ...Array.from({ length: wanted - rows.length }, newRow)]
}

/** Writes over a range, but for its read-only columns and the cells for which `textAt` has nothing. */
export function writeRange(
  rows: Rows,
  columns: readonly GridColumn[],
  { top, bottom, left, right }: Range,
  textAt: (row: number, column: number) => string | undefined,
): Rows {
  let next: GridRow[] | undefined
  rows.slice(top, bottom + 1).forEach((row, down) => {
    let cells: Record<string, string> | undefined
    columns.slice(left, right + 1).forEach(({ key, readOnly }, across) => {
      const text = readOnly ? undefined : textAt(top + down, left + across)
      if (text !== undefined && text !== (row.cells[key] ?? '')) (cells ??= { ...row.cells })[key] = text
    })
    if (cells) (next ??= [...rows])[top + down] = { ...row, cells }
  })
  return next ?? rows
}

function textIn(rows: Rows, columns: readonly GridColumn[], row: number, column: number): string {
  return rows[row]?.cells[columns[column]?.key ?? ''] ?? ''
}

/** A range of one row is filled from the row above it. */
function withSource(range: Range): Range {
  return range.top === range.bottom ? { ...range, top: Math.max(range.top - 1, 0) } : range
}

export function fillDown(rows: Rows, columns: readonly GridColumn[], selected: Range): Rows {
  const range = withSource(selected)
  return writeRange(rows, columns, range, (_, column) => textIn(rows, columns, range.top, column))
}

/** Only codes and whole numbers count on. A weight or a date beside them is copied. */
export function fillSeries(rows: Rows, columns: readonly GridColumn[], selected: Range): Rows {
  const range = withSource(selected)
  return writeRange(rows, columns, range, (row, column) => {
    const first = textIn(rows, columns, range.top, column)
    const type = columns[column]?.field?.type ?? 'id'
    return type === 'id' || type === 'integer' || type === 'text' ? stepSeries(first, row - range.top) : first
  })
}

function isHeading(line: readonly string[], columns: readonly GridColumn[]): boolean {
  return line.every((text, at) => {
    const { label, field } = columns[at] ?? {}
    return [label, field?.label, ...(field?.headers ?? [])].some(
      (name) => name !== undefined && squash(name) === squash(text),
    )
  })
}

/** One cell fills the whole selection; a block goes in at its corner, whole or not at all, without its headings. */
export function paste(
  rows: Rows,
  columns: readonly GridColumn[],
  selected: Range,
  copied: readonly (readonly string[])[],
  growth?: Growth,
): Parsed<{ rows: Rows; range: Range }> {
  const { top, left } = selected
  const [first = []] = copied
  if (copied.length <= 1 && first.length <= 1)
    return parsed({ rows: writeRange(rows, columns, selected, () => first[0]), range: selected })

  const block = copied.length > 1 && isHeading(first, columns.slice(left)) ? copied.slice(1) : copied
  const room = { across: columns.length - left, down: (growth?.maxRows ?? rows.length) - top }
  const used = {
    across: block.reduce((most, line) => Math.max(most, line.findLastIndex(Boolean) + 1), 0),
    down: block.findLastIndex((line) => line.some(Boolean)) + 1,
  }
  for (const [side, what] of [
    ['across', 'colunas'],
    ['down', 'linhas'],
  ] as const) {
    if (used[side] > room[side])
      return refused(
        'paste-too-large',
        `Nada foi colado: você copiou ${formatCount(used[side])} ${what}, e a partir desta célula só há lugar para ${formatCount(room[side])}.`,
      )
  }

  const missing = growth ? Math.max(top + used.down - rows.length, 0) : 0
  const grown = growth && missing ? [...rows, ...Array.from({ length: missing }, growth.newRow)] : rows
  const range = {
    top,
    left,
    bottom: Math.min(top + block.length, grown.length) - 1,
    right: Math.min(left + Math.max(first.length, used.across), columns.length) - 1,
  }
  return parsed({
    rows: writeRange(grown, columns, range, (row, column) => block[row - top]?.[column - left]),
    range,
  })
}
