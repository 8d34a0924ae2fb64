import type { Writable } from 'node:stream'
import type { CellValue, Style } from 'exceljs'
import { columnLetter } from '../../domain/imports/cell-place.ts'
import { formatDate, withMonthsNamed } from '../../domain/parse/date.ts'
import { isOwnHeader, ORIGIN_HEADER, REASON_HEADER } from '../mapping/headers.ts'
import { type Cell, type Row } from '../read/workbook.ts'
import { Issue } from './cell-value.ts'
import { fixedCells, type CheckedImport } from './checked-import.ts'
import type { SheetPlan } from './plan.ts'
import { withShownDecimals } from './row-context.ts'

/** A row that the server refused or held back. */
export interface Refusal {
  sheet: string
  row: number
  /** The column's letter. */
  column: string | null
  message: string
}

const fill = (argb: string): Style['fill'] => ({ type: 'pattern', pattern: 'solid', fgColor: { argb } })
const HEADER: Partial<Style> = { font: { bold: true }, fill: fill('FFE9ECEF') }
const TEXT: Partial<Style> = { numFmt: '@' }
const MARKED: Partial<Style> = { ...TEXT, fill: fill('FFFFC7CE'), font: { color: { argb: 'FF9C0006' } } }
const MARKED_DATE: Partial<Style> = { ...MARKED, numFmt: 'dd/mm/yyyy' }
const DATE: Partial<Style> = { numFmt: 'dd/mm/yyyy' }
const ERRORS = ['#REF!', '#NAME?', '#DIV/0!', '#NULL!', '#VALUE!', '#NUM!'] as const
const MAX_CELL_LENGTH = 32_767
const IN_DOUBT = new Set(['date_fix_ambiguous', 'number_ambiguous', 'date_month_or_range', 'date_range'])
const NAME_THE_MONTH =
  'Nesta planilha, escreva o nome do mês (5/mar/2020), para que dia e mês não se troquem.'

function refusalsByRow(
  checked: CheckedImport,
  others: readonly Refusal[],
): Map<string, Map<number, Refusal[]>> {
  const all = [...others]
  for (const { group, row, message } of checked.messages()) {
    if (group.severity === 'warning') break
    all.push({
      sheet: group.sheet,
      row,
      column: group.column === null ? null : columnLetter(group.column),
      message,
    })
  }
  const bySheet = Map.groupBy(all, ({ sheet }) => sheet)
  return new Map(Array.from(bySheet, ([sheet, refusals]) => [sheet, Map.groupBy(refusals, ({ row }) => row)]))
}

/** A cell that reads the same when the file is imported again, even if it is then as wrong as it is now. */
function toValue(cell: Cell): CellValue {
  if (typeof cell === 'string') return cell.replace(/_(?=x[\da-f]{4}_)/gi, '_x005F_')
  if (typeof cell !== 'object') return cell ?? null
  if (cell.kind === 'error') return { error: ERRORS.find((code) => code === cell.code) ?? '#N/A' }
  if (cell.kind === 'formatted') return cell.text
  return cell.iso.length === 10 && cell.iso > '1900-03'
    ? new Date(`${cell.iso}T${cell.time ?? '00:00:00'}Z`)
    : formatDate(cell.iso)
}

/**
 * Writes out what only the whole column could tell: the few rows that are saved may not prove again the order of
 * its days and months, or which mark its decimals take.
 */
function settleCells(plan: SheetPlan, row: Row, cells: Cell[]): void {
  for (const { column, target } of plan.parts.flatMap((part) => part.bindings)) {
    const cell = column ? cells[column.source.column] : undefined
    if (column?.habits.showsDecimals)
      cells[column.source.column] = withShownDecimals(cell, row, column.source.column)
    const isNumber = target.field.type === 'number'
    // A number that its format shows as `1.234 kg` is saved as text, where a fourth decimal rules out thousands.
    if (column && isNumber && typeof cell === 'object' && cell.kind === 'formatted')
      cells[column.source.column] = cell.text.replace(/\.\d{3}(?=[^\dE]|$)/, '$&0')
    if (!column || typeof cell !== 'string' || cell !== column.source.cell(row)) continue
    const { order, orderNeedsColumn, decimal, mixedMarks } = column.habits
    if (!order && !decimal && !mixedMarks) continue
    const outcome = column.read(row, [])
    // Among fewer rows, a value that was asked about could be settled by chance.
    if (outcome instanceof Issue && IN_DOUBT.has(outcome.code)) cells[column.source.column] = `${cell} ?`
    else if (order && (orderNeedsColumn || column.habits.hasUtcTimes))
      cells[column.source.column] = typeof outcome === 'string' ? outcome : withMonthsNamed(cell, order)
    else if (isNumber && decimal && /^[1-9]\d{0,2}[.,]\d{3}$/.test(cell)) {
      cells[column.source.column] = Number(
        cell.includes(decimal) ? cell.replace(',', '.') : cell.replace(/[.,]/, ''),
      )
    }
  }
  // Text that a fix moved to the notes would be lost with the fix, so the cell gets it back.
  for (const { column } of plan.parts.flatMap((part) => part.bindings)) {
    if (column?.source.keepsText && column.source.keptText(row))
      cells[column.source.column] = row.cells[column.source.column]
  }
}

function sheetName(name: string, taken: Set<string>): string {
  const base =
    name
      .replace(/[*?:\\/[\]]|^'|'$/g, ' ')
      .slice(0, 31)
      .replace(/^history$/i, 'History ') || 'Planilha'
  let unique = base
  for (let count = 2; taken.has(unique.toLowerCase()); count++) unique = `${base.slice(0, 25)} (${count})`
  taken.add(unique.toLowerCase())
  return unique
}

/**
 * Writes the refused and skipped rows in the layout of the person's file, with their fixes so far, the faulty cells
 * marked and the reasons in a last column, so that the same mapping imports it. Ends `output`; returns the row count.
 */
export async function writeRefusedRows(
  checked: CheckedImport,
  output: Writable,
  others: readonly Refusal[] = [],
): Promise<number> {
  const { default: ExcelJS } = await import('exceljs')
  const book = new ExcelJS.stream.xlsx.WorkbookWriter({
    stream: output,
    useStyles: true,
    useSharedStrings: true,
  })
  const failed = new Promise<never>((_, reject) => output.once('error', reject))
  const refusals = refusalsByRow(checked, others)
  const names = new Set<string>()
  let count = 0

  for (const plan of checked.plans) {
    const byRow = refusals.get(plan.name)
    if (!byRow) continue
    const kept = [...plan.table.headers.keys()].filter(
      (column) => !isOwnHeader(plan.table.headers[column] ?? ''),
    )
    const sheet = book.addWorksheet(sheetName(plan.name, names), { views: [{ state: 'frozen', ySplit: 1 }] })
    sheet.columns = [...kept.map(() => ({ width: 18 })), { width: 14 }, { width: 110 }]
    const header = sheet.addRow([
      ...kept.map((column) => plan.table.headers[column]),
      ORIGIN_HEADER,
      REASON_HEADER,
    ])
    header.eachCell((cell) => (cell.style = HEADER))
    header.commit()

    const withFixes = fixedCells(plan)
    const needNamedMonths = new Set<string | null>(
      plan.parts
        .flatMap((part) => part.bindings)
        .flatMap(({ column }) =>
          column?.habits.orderNeedsColumn ? [columnLetter(column.source.column)] : [],
        ),
    )
    for (const row of plan.rows) {
      const reasons = [...(byRow.get(plan.mapping.headerRow) ?? []), ...(byRow.get(row.number) ?? [])]
      if (reasons.length === 0) continue
      const cells = withFixes(row)
      settleCells(plan, row, cells)
      const text = reasons
        .map(({ column, message }) => (column ? `${column}: ${message}` : message))
        .concat(reasons.some(({ column }) => needNamedMonths.has(column)) ? [NAME_THE_MONTH] : [])
        .join(' | ')
      const written = sheet.addRow([
        ...kept.map((column) => toValue(cells[column])),
        row.number,
        text.slice(0, MAX_CELL_LENGTH),
      ])
      kept.forEach((column, position) => {
        const cell = written.getCell(position + 1)
        const marked = reasons.some((reason) => reason.column === columnLetter(column))
        if (cell.value instanceof Date) cell.style = marked ? MARKED_DATE : DATE
        else if (marked || typeof cell.value === 'string') cell.style = marked ? MARKED : TEXT
      })
      written.commit()
      count++
    }
    sheet.commit()
  }
  if (names.size === 0) book.addWorksheet('Linhas recusadas').commit()
  await Promise.race([book.commit(), failed])
  return count
}
