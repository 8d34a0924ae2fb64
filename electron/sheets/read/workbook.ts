/** A cell that Excel shows as a date. `iso` is that day, or its month or year where the format shows no more. */
export interface DateCell {
  kind: 'date'
  iso: string
  /** `hh:mm:ss`, unless it is midnight. */
  time: string | null
}

/** A number whose format changes how it reads: 435 as `000435`, 0.5 as `50%`, `12:00` or `0.5 kg`. */
export interface FormattedCell {
  kind: 'formatted'
  value: number
  text: string
}

/** `#N/A` and its kin, `NO_RESULT`, or a ditto mark with nothing above it. */
export interface ErrorCell {
  kind: 'error'
  code: string
}

/** Text is already cleaned and never empty. A formula is its stored result. Blank is undefined. */
export type Cell = string | number | boolean | DateCell | FormattedCell | ErrorCell | undefined

export interface Row {
  /** The number that Excel shows beside the row. */
  number: number
  /** By column, from A; it ends at the last filled cell. */
  cells: Cell[]
  /** By column, as character codes: how many decimals each number's format always shows. 15.3 may show as `15.300`. */
  decimals?: string
}

export interface Sheet {
  name: string
  /** Only the rows that hold something, in order. A value merged down is in each of its rows. */
  rows: Row[]
  hidden: boolean
  hiddenRows: number
  hiddenColumns: number
  /** The numbers of the rows that are struck through. They keep their cells, which a ditto mark below may repeat. */
  struckRows: Set<number>
  /** The cells of other rows that lost text which was struck through. */
  struckCells: { row: number; column: number }[]
  /** The numbers of the rows with a formula that sums up its own column. */
  summingRows: Set<number>
}

export type WorkbookFormat = 'xlsx' | 'xlsb' | 'xls' | 'ods' | 'html' | 'xml' | 'delimited' | 'csv-zip'

export interface Workbook {
  /** The file's name, without its extension. */
  name: string
  format: WorkbookFormat
  /** Which of our readers took the file. */
  reader: 'scanner' | 'sheetjs' | 'text'
  date1904: boolean
  sheets: Sheet[]
}

/** What a reader finds in a file's bytes. */
export type Contents = Omit<Workbook, 'name'>

export const NO_RESULT: ErrorCell = { kind: 'error', code: '#SEM_RESULTADO' }

const ERROR_TEXT = /^#(?:N\/[AD]|(?:REF|DIV\/0|VALUE|VALOR|NUM|NÚM|NULL|NULO)!|(?:NAME|NOME)\?)$/

/** What a failed formula leaves, in English or Portuguese, in a file that holds only text. */
export function errorInText(text: string): ErrorCell | null {
  return text.startsWith('#') && ERROR_TEXT.test(text) ? { kind: 'error', code: text } : null
}

/** The cell as plain text: a date as `aaaa-mm-dd`, a number as Excel's General format has it, with a point. */
export function cellText(cell: Cell): string {
  if (typeof cell === 'string') return cell
  if (cell === undefined) return ''
  if (typeof cell === 'number') return String(Number.isInteger(cell) ? cell : Number(cell.toPrecision(15)))
  if (typeof cell === 'boolean') return cell ? 'VERDADEIRO' : 'FALSO'
  if (cell.kind === 'date') return cell.time ? `${cell.iso} ${cell.time}` : cell.iso
  return cell.kind === 'formatted' ? cell.text : cell.code
}
