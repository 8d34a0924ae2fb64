import { MAX_COLUMNS, SheetFileError } from './file-error.ts'
import type { OdsStyles } from './ods-styles.ts'
import { SheetBuilder, type Budget } from './sheet-builder.ts'
import { setRuns, type TextRun } from './struck-text.ts'
import { sumsOwnColumn } from './summing-formula.ts'
import { errorInText, NO_RESULT, type Cell, type Sheet } from './workbook.ts'
import { isoDateCell } from './xlsx-sheet.ts'
import { decodeEntities, isTrue } from './xml.ts'
import { nameCode, type XmlCursor } from './xml-cursor.ts'

const TABLE = nameCode('table')
const COLUMN = nameCode('table-column')
const ROW = nameCode('table-row')
const CELL = nameCode('table-cell')
const COVERED_CELL = nameCode('covered-table-cell')
const PARAGRAPH = nameCode('p')
const SPAN = nameCode('span')
const SPACES = nameCode('s')
const TAB = nameCode('tab')
const LINE_BREAK = nameCode('line-break')

const ATTRIBUTES = {
  'table:name': 'name',
  'table:style-name': 'style',
  'text:style-name': 'style',
  'table:default-cell-style-name': 'cellStyle',
  'table:visibility': 'visibility',
  'table:number-columns-repeated': 'repeat',
  'table:number-rows-repeated': 'repeat',
  'text:c': 'repeat',
  'table:number-rows-spanned': 'span',
  'table:formula': 'formula',
  'office:value-type': 'type',
  // LibreOffice's own type, which follows the standard one, tells an error from a text.
  'calcext:value-type': 'type',
  'office:value': 'value',
  'office:date-value': 'value',
  'office:time-value': 'value',
  'office:boolean-value': 'value',
} as const
type Attributes = Partial<Record<(typeof ATTRIBUTES)[keyof typeof ATTRIBUTES], string>>
const BY_CODE = new Map(Object.entries(ATTRIBUTES).map(([name, key]) => [nameCode(name), key]))

const DAY_MS = 86_400_000
const EPOCH = Date.UTC(1899, 11, 30)
/** Before this, LibreOffice and Excel count days differently. */
const FIRST_COMMON_DAY = '1900-03-01'
const DEFAULT_FORMATS: Record<string, string> = { date: 'dd/mm/yyyy', time: 'h:mm:ss', percentage: '0%' }

const countOf = (text: string | undefined): number => Math.max(1, Math.trunc(Number(text)) || 1)

/** Dates and times as Excel's numbers, for the cell's format to read. */
function typedValue(type: string, value: string): Cell {
  if (type === 'boolean') return isTrue(value)
  let number = Number(value)
  if (type === 'date') {
    if (value < FIRST_COMMON_DAY) return isoDateCell(value)
    number = (Date.parse(value.length > 10 ? `${value.slice(0, 19)}Z` : value) - EPOCH) / DAY_MS
  } else if (type === 'time') {
    const [, hours, minutes, seconds] = /^PT(\d+)H(\d+)M([\d.]+)S$/.exec(value) ?? []
    number = Number(hours) / 24 + Number(minutes) / 1440 + Number(seconds) / 86_400
  }
  return Number.isFinite(number) ? number : { kind: 'error', code: '#NUM!' }
}

interface OpenSheet {
  name: string
  hidden: boolean
  builder: SheetBuilder
  lastRow: number
  columnStyles: string[]
  merges: [column: number, firstRow: number, lastRow: number][]
}

/** Reads the sheets in an OpenDocument's `content.xml`, in as many runs of whole rows as it arrives in. */
export class OdsScanner {
  private readonly sheets: Sheet[] = []
  private readonly xml: XmlCursor
  private readonly styles: OdsStyles
  private readonly budget: Budget
  private sheet: OpenSheet | null = null

  constructor(xml: XmlCursor, styles: OdsStyles, budget: Budget) {
    this.xml = xml
    this.styles = styles
    this.budget = budget
  }

  scan(): void {
    const { xml } = this
    while (xml.nextTag()) {
      if (xml.name === TABLE) this.table()
      else if (xml.closing || !this.sheet) continue
      else if (xml.name === ROW) this.row(this.sheet)
      else if (xml.name === COLUMN) this.column(this.sheet)
    }
  }

  finish(): Sheet[] {
    if (this.sheet) throw new SheetFileError('FILE_DAMAGED')
    return this.sheets
  }

  private attributes(): Attributes {
    const { xml } = this
    const found: Attributes = {}
    for (let name = xml.nextAttribute(); name !== 0; name = xml.nextAttribute()) {
      const key = BY_CODE.get(name)
      if (key) found[key] = xml.value()
    }
    return found
  }

  private table(): void {
    const { sheet } = this
    const { name = '', style = '' } = this.attributes()
    if (sheet) {
      for (const merge of sheet.merges) sheet.builder.mergeDown(...merge)
      this.sheets.push(sheet.builder.finish(sheet.name, sheet.hidden))
    }
    this.sheet =
      this.xml.closing || this.xml.selfClosing
        ? null
        : {
            name: decodeEntities(name),
            hidden: this.styles.hidesSheet(style),
            builder: new SheetBuilder(this.budget),
            lastRow: 0,
            columnStyles: [],
            merges: [],
          }
  }

  private column({ columnStyles, builder }: OpenSheet): void {
    const { repeat, cellStyle = '', visibility = 'visible' } = this.attributes()
    const first = columnStyles.length
    const end = Math.min(first + countOf(repeat), MAX_COLUMNS)
    while (columnStyles.length < end) columnStyles.push(cellStyle)
    if (visibility !== 'visible') builder.hideColumns(first, end - 1)
  }

  private row(sheet: OpenSheet): void {
    const { xml } = this
    const { repeat, cellStyle, visibility = 'visible' } = this.attributes()
    const number = sheet.lastRow + 1
    sheet.lastRow += countOf(repeat)
    if (xml.selfClosing) return
    let column = 0
    while (xml.nextTag()) {
      if (xml.name === ROW) return sheet.builder.endRows(number, countOf(repeat), visibility !== 'visible')
      if (xml.name === CELL) column += this.cell(sheet, number, column, cellStyle)
      else if (xml.name === COVERED_CELL) column += countOf(this.skipElement().repeat)
    }
    throw new SheetFileError('FILE_DAMAGED')
  }

  /** Reads one cell, and returns how many columns it stands for. */
  private cell(sheet: OpenSheet, row: number, first: number, rowStyle: string | undefined): number {
    const { builder } = sheet
    const { type, value, formula, repeat, span, style: ownStyle } = this.attributes()
    const count = countOf(repeat)
    const runs = this.xml.selfClosing ? [] : this.text()
    if (runs.length === 0 && value === undefined && formula === undefined) return count

    if (span) sheet.merges.push([first, row, row + countOf(span) - 1])
    if (formula && sumsOwnColumn(formula.replace(/^\w*:?=|\[\.|(?<=:)\.|\]/g, ''), first, row))
      builder.markSumming(row)
    const text = runs.map((run) => run.text).join('')
    let cell: Cell
    if (type === 'error' || (formula && errorInText(text)))
      cell = { kind: 'error', code: errorInText(text)?.code ?? '#VALUE!' }
    else if (type && type !== 'string' && value !== undefined) cell = typedValue(type, value)
    else if (formula && !type && runs.length === 0) cell = NO_RESULT
    else if ((cell = this.xml.shared(text)) === undefined) return count

    const inRuns = typeof cell === 'string' && runs.some(({ struck }) => struck !== undefined)
    for (let column = first; column < first + count; column++) {
      const name = ownStyle ?? rowStyle ?? sheet.columnStyles[column] ?? ''
      const style = this.styles.cell(name, DEFAULT_FORMATS[type ?? ''])
      if (inRuns) setRuns(builder, column, runs, style?.struck ?? false)
      else if (style) builder.setStyled(column, cell, style)
      else builder.set(column, cell)
    }
    return count
  }

  /** The paragraphs of a cell, without those of its comments and drawings. */
  private text(): TextRun[] {
    const { xml } = this
    const runs: TextRun[] = []
    while (xml.nextTag()) {
      if (xml.closing) return runs
      if (xml.name !== PARAGRAPH) this.skipElement()
      else {
        if (runs.length > 0) runs.push({ text: '\n' })
        this.paragraph(runs)
      }
    }
    throw new SheetFileError('FILE_DAMAGED')
  }

  private paragraph(runs: TextRun[]): void {
    const { xml } = this
    xml.skipAttributes()
    if (xml.selfClosing) return
    /** For each element that is open, whether it strikes its text. */
    const open: (boolean | undefined)[] = [undefined]
    while (open.length > 0) {
      const struck = open.at(-1)
      xml.markText()
      runs.push({ text: decodeEntities(xml.value()), struck })
      if (!xml.nextTag()) throw new SheetFileError('FILE_DAMAGED')
      const { style = '', repeat } = this.attributes()
      if (xml.closing) open.pop()
      else if (!xml.selfClosing) open.push((xml.name === SPAN ? this.styles.isStruck(style) : null) ?? struck)
      else if (xml.name === LINE_BREAK) runs.push({ text: '\n', struck })
      else if (xml.name === SPACES || xml.name === TAB)
        runs.push({ text: ' '.repeat(Math.min(countOf(repeat), 100)), struck })
    }
  }

  private skipElement(): Attributes {
    const { xml } = this
    const attributes = this.attributes()
    for (let depth = xml.selfClosing ? 0 : 1; depth > 0 && xml.nextTag();) {
      xml.skipAttributes()
      if (!xml.selfClosing) depth += xml.closing ? -1 : 1
    }
    return attributes
  }
}
