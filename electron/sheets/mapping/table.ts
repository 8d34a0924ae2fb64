import { findTerm, BUILT_IN_VOCABULARIES } from '../../domain/catalogue/vocabularies.ts'
import type { ColumnOutline, SheetOutline } from '../../domain/imports/outline.ts'
import { isBlankMarker } from '../../domain/parse/clean.ts'
import { formatDate } from '../../domain/parse/date.ts'
import { squash } from '../../domain/text.ts'
import { rowIndexFrom } from '../read/sheet-builder.ts'
import { cellText, type Cell, type Row, type Sheet } from '../read/workbook.ts'
import { findLaterHeaders } from './changed-header.ts'
import { resolveDittos } from './dittos.ts'
import { matchHeader } from './headers.ts'
import { findTotals } from './totals.ts'

/** How far down a header row is looked for. */
export const TOP_ROWS = 40
const SAMPLED_ROWS = 500
const SAMPLED_VALUES = 30

/** A sheet seen from its header row. */
export interface Table {
  /** By column, as wide as the widest row; '' where there is none. */
  headers: string[]
  /** How many columns the header row itself has. */
  headerWidth: number
  /**
   * The records below the header, with their ditto marks resolved: no repeat of the header or of the titles above it,
   * and no row of dashes, of totals or that is struck through.
   */
  rows: Row[]
  /** By column: whether any of those rows has something in it. */
  filled: boolean[]
  /** The rows that the header does not describe, with the row number of the one that does. */
  underOtherHeader: Map<Row, number>
  /** The numbers of the rows that were left out as no records. */
  leftOut: { totals: number[]; struck: number[] }
  /** How many ditto marks took the value above. */
  dittos: number
}

/** The cell as the person sees it in Excel. */
export function shownText(cell: Cell): string {
  if (typeof cell === 'number') return cellText(cell).replace('.', ',')
  if (typeof cell !== 'object' || cell.kind !== 'date') return cellText(cell)
  return cell.time ? `${formatDate(cell.iso)} ${cell.time}` : formatDate(cell.iso)
}

export function headerTexts(row: Row | undefined): string[] {
  return Array.from(row?.cells ?? [], (cell) => shownText(cell).replaceAll('\n', ' '))
}

/** The row that names the most fields; failing that, the first one of text that is about as wide as the table. */
export function findHeaderRow(sheet: Sheet): number {
  const top = sheet.rows.slice(0, TOP_ROWS)
  const [first] = top
  // As in the template: no row below can name more.
  const namesAll = (row: Row): boolean =>
    new Set(row.cells).size === Math.max(2, ...top.map(({ cells }) => cells.length)) &&
    row.cells.every((cell) => typeof cell === 'string' && matchHeader(cell).length > 0)
  if (first && namesAll(first)) return first.number

  const labels = top.map(({ cells }) => [
    ...new Set(cells.filter((cell): cell is string => typeof cell === 'string' && /\p{L}/u.test(cell))),
  ])
  const widest = Math.max(0, ...labels.map((texts) => texts.length))
  const known = labels.map((texts) => texts.filter((text) => matchHeader(text).length > 0).map(squash))
  const best = known.reduce((most, names) => (names.length > most.length ? names : most), [])
  const opening = (names: string[]): string => names.slice(0, 4).join()
  // A header that comes again with more columns must not turn the rows above it into titles.
  const isLike = (names: string[]): boolean =>
    opening(names) === opening(best) ||
    names.filter((name) => best.includes(name)).length >= best.length * 0.6
  const isHeader = (names: string[], index: number): boolean =>
    names === best || (isLike(names) && known[index + 1] !== best)
  const index =
    best.length >= 2 ? known.findIndex(isHeader) : labels.findIndex((texts) => texts.length >= widest * 0.7)
  return top[index]?.number ?? 1
}

/** The rows above the header that are too full for titles: records, perhaps, that the import would pass over. */
export function fullRowsAbove(sheet: Sheet, headerRow: number): Row[] {
  const index = rowIndexFrom(sheet.rows, headerRow)
  const width = (row: Row | undefined): number => row?.cells.filter((cell) => cell !== undefined).length ?? 0
  const least = Math.max(3, width(sheet.rows[index]) * 0.6)
  return sheet.rows.slice(0, index).filter((row) => width(row) >= least)
}

function sameCells(a: readonly Cell[], b: readonly Cell[]): boolean {
  return a.length === b.length && a.every((cell, column) => cell === b[column])
}

const isFiller = (cell: Cell): boolean =>
  cell === undefined || (typeof cell === 'string' && isBlankMarker(cell))

/** The first rows usually settle it, and the rest are then not read. */
function filledColumns(rows: readonly Row[], width: number): boolean[] {
  const filled = Array<boolean>(width).fill(false)
  let first = 0
  for (const { cells } of rows) {
    for (let column = first; column < cells.length; column++)
      if (cells[column] !== undefined) filled[column] = true
    while (filled[first]) first++
    if (first === width) break
  }
  return filled
}

const tables = new WeakMap<Sheet, { headerRow: number; table: Table }>()

export function tableOf(sheet: Sheet, headerRow: number): Table {
  const known = tables.get(sheet)
  if (known?.headerRow === headerRow) return known.table

  const start = rowIndexFrom(sheet.rows, headerRow + 1)
  const heading = sheet.rows.slice(Math.max(0, start - TOP_ROWS), start)
  const header = heading.find(({ number }) => number === headerRow)
  const below = sheet.rows.slice(start)
  const later = findLaterHeaders(header, below)
  const repeats = (row: Row): boolean =>
    later.repeats.has(row) || heading.some(({ cells }) => sameCells(cells, row.cells))
  const headers = headerTexts(header)
  const filledRows = below.filter((row) => !repeats(row) && !row.cells.every(isFiller))
  const totals = findTotals(sheet, filledRows)
  const records = filledRows.filter((row) => !totals.has(row))
  const uuidColumn = headers.findIndex((text) => squash(text) === 'uuid')
  const dittos = resolveDittos(records, uuidColumn, (row, copy) => {
    const other = later.underChanged.get(row)
    if (other !== undefined) later.underChanged.set(copy, other)
  })
  const rows = records.filter(({ number }) => !sheet.struckRows.has(number))
  const leftOut = {
    totals: Array.from(totals, ({ number }) => number),
    struck: [...sheet.struckRows].filter((number) => number > headerRow),
  }

  const headerWidth = headers.length
  const width = rows.reduce((widest, { cells }) => Math.max(widest, cells.length), headerWidth)
  while (headers.length < width) headers.push('')
  const filled = filledColumns(rows, width)

  const table = { headers, headerWidth, rows, filled, underOtherHeader: later.underChanged, leftOut, dittos }
  tables.set(sheet, { headerRow, table })
  return table
}

/** Distinct cells of a column, from the top and then spread over the sheet. */
export function sampleCells(table: Table, column: number): Cell[] {
  if (!table.filled[column]) return []
  const found = new Map<string, Cell>()
  const step = Math.ceil(table.rows.length / SAMPLED_ROWS)
  for (let index = 0; index < table.rows.length && found.size < SAMPLED_VALUES;) {
    const cell = table.rows[index]?.cells[column]
    if (!isFiller(cell)) found.set(cellText(cell), cell)
    index += index < SAMPLED_ROWS || found.size === 0 ? 1 : step
  }
  return [...found.values()]
}

export function looksLikeResults(cells: readonly Cell[]): boolean {
  const results = cells.map(cellText).filter((text) => findTerm(BUILT_IN_VOCABULARIES.result, text))
  // The cells are distinct values: "aguardando" and "sem material" weigh as much as a thousand negatives.
  const share = results.some((text) => /^(?:pos|neg)/i.test(text)) ? 0.3 : 0.6
  return results.length > 0 && results.length >= cells.length * share
}

/** A column of dashes alone is not empty: the lab may write one for a negative result. */
function firstCell({ rows, filled }: Table, column: number): Cell[] {
  const row = filled[column] && rows.find(({ cells }) => cells[column] !== undefined)
  return row ? [row.cells[column]] : []
}

/** What the mapping assistant shows of a sheet whose header is at `headerRow`. */
export function outlineSheet(sheet: Sheet, headerRow: number): SheetOutline {
  const table = tableOf(sheet, headerRow)
  const columns = table.headers.flatMap((header, column): ColumnOutline[] => {
    if (header === '' && !table.filled[column]) return []
    const cells = sampleCells(table, column)
    return [
      {
        column,
        header,
        samples: (cells.length > 0 ? cells.slice(0, 5) : firstCell(table, column)).map(shownText),
        looksLikeResults: looksLikeResults(cells),
      },
    ]
  })
  const top = sheet.rows.slice(0, TOP_ROWS).map((row) => ({ number: row.number, cells: headerTexts(row) }))
  return { name: sheet.name, hidden: sheet.hidden, top, rows: table.rows.length, columns }
}
