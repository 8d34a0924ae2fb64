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

/** `#N/A` and its kin, or `NO_RESULT`. */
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
}

export interface Sheet {
  name: string
  /** Only the rows that hold something, in order. A value merged down is in each of its rows. */
  rows: Row[]
  hidden: boolean
  hiddenRows: number
  hiddenColumns: number
}

export type WorkbookFormat = 'xlsx' | 'xls' | 'html' | 'xml' | 'delimited' | 'csv-zip'

export interface Workbook {
  format: WorkbookFormat
  /** Which of our readers took the file. */
  reader: 'scanner' | 'sheetjs' | 'text'
  date1904: boolean
  sheets: Sheet[]
}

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
