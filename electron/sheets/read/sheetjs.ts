import { runInNewContext } from 'node:vm'
import type { CellObject, ParsingOptions, WorkBook, WorkSheet } from '@e965/xlsx'
import { checkRecords, COMPOUND_SIGNATURE } from './compound-file.ts'
import { MAX_COLUMNS, SheetFileError } from './file-error.ts'
import { builtInFormat, numberReader, type NumberReader } from './number-format.ts'
import { Budget, SheetBuilder } from './sheet-builder.ts'
import { errorInText, NO_RESULT, type Cell, type Workbook, type WorkbookFormat } from './workbook.ts'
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

async function parse(data: Buffer | string, format: WorkbookFormat): Promise<WorkBook> {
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
  try {
    // A damaged file can send the parser round in circles, and only `vm` can stop synchronous code.
    const timeout = 5000 + Math.ceil(data.length / 100)
    const run = (): void => {
      const stream = typeof data === 'string' ? null : workbookStream(CFB as Container, data)
      if (stream) checkRecords(stream)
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
  return book
}

function toCell(source: CellObject, readerOf: (code: string) => NumberReader | null): Cell {
  const { t: type, v: value, z: format } = source
  if (type === 'e') return { kind: 'error', code: ERROR_CODES.get(Number(value)) ?? '#N/A' }
  if (type === 'z' || value === undefined) return source.f ? NO_RESULT : undefined
  if (typeof value === 'string') return textCell(value)
  if (value instanceof Date) return { kind: 'date', iso: value.toISOString().slice(0, 10), time: null }
  if (typeof value !== 'number') return value
  if (!Number.isFinite(value)) return source.f ? NO_RESULT : { kind: 'error', code: '#NUM!' }
  const reader = readerOf(typeof format === 'number' ? builtInFormat(format) : (format ?? 'General'))
  return reader ? reader(value) : value
}

function fill(builder: SheetBuilder, source: WorkSheet, convert: (cell: CellObject) => Cell): void {
  for (const [index, cells] of filled(source['!data'])) {
    if (cells.length > EXCEL_COLUMNS) throw new SheetFileError('FILE_DAMAGED')
    cells.forEach((cell: CellObject | undefined, column) => builder.set(column, cell && convert(cell)))
    builder.endRow(index + 1, source['!rows']?.[index]?.hidden)
  }
  source['!cols']?.slice(0, MAX_COLUMNS).forEach((column, index) => {
    if (column.hidden) builder.hideColumns(index, index)
  })
  for (const { s, e } of source['!merges'] ?? []) builder.mergeDown(s.c, s.r + 1, e.r + 1)
}

/** Reads `.xls`, HTML tables, and any XML workbook that the scanner does not recognise. */
export async function readWithSheetJs(data: Buffer | string, format: WorkbookFormat): Promise<Workbook> {
  const book = await parse(data, format)
  const date1904 = Boolean(book.Workbook?.WBProps?.date1904)
  const readers = new Map<string, NumberReader | null>()
  const readerOf = (code: string): NumberReader | null => {
    if (!readers.has(code)) readers.set(code, numberReader(code, date1904))
    return readers.get(code) ?? null
  }

  const budget = new Budget()
  const sheets = book.SheetNames.map((name, index) => {
    const source = book.Sheets[name]
    if (!source) throw new SheetFileError('FILE_DAMAGED')
    const builder = new SheetBuilder(budget)
    fill(
      builder,
      source,
      (cell) => (format === 'html' && errorInText(String(cell.v))) || toCell(cell, readerOf),
    )
    return builder.finish(name, Boolean(book.Workbook?.Sheets?.[index]?.Hidden))
  })
  return { format, reader: 'sheetjs', date1904, sheets }
}
