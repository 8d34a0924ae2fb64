import { runInNewContext } from 'node:vm'
import type { CellObject, ParsingOptions, WorkBook, WorkSheet } from '@e965/xlsx'
import { checkRecords, COMPOUND_SIGNATURE } from './compound-file.ts'
import { MAX_COLUMNS, SheetFileError } from './file-error.ts'
import { markedRuns } from './html.ts'
import { builtInFormat, cellStyles } from './number-format.ts'
import { Budget, SheetBuilder } from './sheet-builder.ts'
import { setRuns } from './struck-text.ts'
import { sumsOwnColumn } from './summing-formula.ts'
import { placeKey, type Strikes } from './survey.ts'
import { errorInText, NO_RESULT, type Cell, type Contents, type WorkbookFormat } from './workbook.ts'
import { surveyXls } from './xls-survey.ts'
import { textCell } from './xml.ts'

const EXCEL_COLUMNS = 16_384
const ERROR_CODES = new Map([
  [0x00, '#NULL!'],
  [0x07, '#DIV/0!'],
  [0x0f, '#VALUE!'],
  [0x17, '#REF!'],
  [0x1d, '#NAME?'],
  [0x24, '#NUM!'],
])

/** The part of SheetJS's container reader that is used here; its own types say `any`. */
interface Container {
  read(data: Buffer, options: { type: 'buffer' }): unknown
  find(file: unknown, path: string): { content?: Uint8Array | number[] } | null
}

function workbookStream(container: Container, data: Buffer): Buffer | null {
  if (data.toString('hex', 0, 4) !== COMPOUND_SIGNATURE) return null
  const file = container.read(data, { type: 'buffer' })
  const content = (container.find(file, '/Workbook') ?? container.find(file, '/Book'))?.content
  return content ? Buffer.from(content) : null
}

/** The filled places of a sparse array. A damaged row number can make it a billion long. */
function filled<T>(sparse: readonly T[] | undefined): [number, T][] {
  return Object.entries(sparse ?? []).flatMap(([key, item]) =>
    item && /^\d+$/.test(key) ? [[Number(key), item] as [number, T]] : [],
  )
}

async function parse(
  data: Buffer | string,
  format: WorkbookFormat,
  bytes: number,
): Promise<{ book: WorkBook; strikes?: Strikes[] }> {
  const { read, CFB } = await import('@e965/xlsx')
  const options: ParsingOptions = {
    type: typeof data === 'string' ? 'string' : 'buffer',
    dense: true,
    cellNF: true,
    cellText: false,
    cellHTML: false,
    // Hidden rows and columns come only with the styles, and formulas with no result only as stubs.
    cellStyles: true,
    sheetStubs: true,
    // Text in HTML stays text: SheetJS would read "-22,75" as -2275.
    raw: true,
    // Without this, a sheet that fails to parse is dropped in silence.
    WTF: format !== 'xls',
  }
  let book: WorkBook | undefined
  let strikes: Strikes[] | undefined
  try {
    // A damaged file can send the parser round in circles, and only `vm` can stop synchronous code.
    const timeout = 5000 + Math.ceil(bytes / 100)
    const run = (): void => {
      const stream = typeof data === 'string' ? null : workbookStream(CFB as Container, data)
      if (stream) checkRecords(stream)
      if (format === 'xls' && typeof data !== 'string') strikes = surveyXls(stream ?? data)
      book = read(data, options)
    }
    runInNewContext('run()', { run }, { timeout })
  } catch (cause) {
    if (cause instanceof SheetFileError) throw cause
    const message = cause instanceof Error ? cause.message : ''
    if (/password|encrypt/i.test(message)) throw new SheetFileError('FILE_PASSWORD', { cause })
    const foreign = /cannot find workbook|unsupported|could not find <table/i.test(message)
    throw new SheetFileError(foreign ? 'NOT_A_WORKBOOK' : 'FILE_DAMAGED', { cause })
  }
  if (!book) throw new SheetFileError('FILE_DAMAGED')
  return { book, strikes }
}

function toCell({ t: type, v: value, f: formula }: CellObject): Cell {
  if (type === 'e') return { kind: 'error', code: ERROR_CODES.get(Number(value)) ?? '#N/A' }
  if (type === 'z' || value === undefined) return formula ? NO_RESULT : undefined
  if (typeof value === 'string') return textCell(value)
  if (value instanceof Date) return { kind: 'date', iso: value.toISOString().slice(0, 10), time: null }
  if (typeof value !== 'number' || Number.isFinite(value)) return value
  return formula ? NO_RESULT : { kind: 'error', code: '#NUM!' }
}

type SetCell = (source: CellObject, row: number, column: number) => void

function fill(builder: SheetBuilder, source: WorkSheet, set: SetCell): void {
  for (const [row, cells] of filled(source['!data'])) {
    if (cells.length > EXCEL_COLUMNS) throw new SheetFileError('FILE_DAMAGED')
    cells.forEach((cell: CellObject | undefined, column) => {
      if (!cell) return
      set(cell, row, column)
      if (cell.f && sumsOwnColumn(cell.f, column, row + 1)) builder.markSumming(row + 1)
    })
    builder.endRow(row + 1, source['!rows']?.[row]?.hidden)
  }
  source['!cols']?.slice(0, MAX_COLUMNS).forEach((column, index) => {
    if (column.hidden) builder.hideColumns(index, index)
  })
  for (const { s, e } of source['!merges'] ?? []) builder.mergeDown(s.c, s.r + 1, e.r + 1)
}

/** Reads `.xls`, `.xlsb`, HTML tables, and any XML workbook that the scanner does not recognise. */
export async function readWithSheetJs(
  data: Buffer | string,
  format: WorkbookFormat,
  surveyed: { strikes: Strikes[]; inflated: number } = { strikes: [], inflated: data.length },
): Promise<Contents> {
  const { book, strikes = surveyed.strikes } = await parse(data, format, surveyed.inflated)
  const date1904 = Boolean(book.Workbook?.WBProps?.date1904)
  const styleOf = cellStyles(date1904)

  const budget = new Budget()
  const sheets = book.SheetNames.map((name, index) => {
    const sheet = book.Sheets[name]
    if (!sheet) throw new SheetFileError('FILE_DAMAGED')
    const builder = new SheetBuilder(budget)
    fill(builder, sheet, (source, row, column) => {
      const html = format === 'html' ? String(source.v) : ''
      const { struck = false, runs = markedRuns(html) } = strikes[index]?.get(placeKey(row, column)) ?? {}
      if (runs) return setRuns(builder, column, runs, struck)
      const cell = errorInText(html) ?? toCell(source)
      const style = styleOf(
        typeof source.z === 'number' ? builtInFormat(source.z) : (source.z ?? 'General'),
        struck,
      )
      if (style) builder.setStyled(column, cell, style)
      else builder.set(column, cell)
    })
    return builder.finish(name, Boolean(book.Workbook?.Sheets?.[index]?.Hidden))
  })
  return { format, reader: 'sheetjs', date1904, sheets }
}
