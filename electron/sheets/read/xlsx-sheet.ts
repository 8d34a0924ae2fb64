import { MAX_COLUMNS, SheetFileError } from './file-error.ts'
import { readPlainCells, type SheetContext } from './plain-xml.ts'
import type { SheetBuilder } from './sheet-builder.ts'
import { setRuns, type TextRun } from './struck-text.ts'
import { sumsOwnColumn } from './summing-formula.ts'
import { NO_RESULT, type Cell } from './workbook.ts'
import { decodeText, isTrue, UnrecognisedXml } from './xml.ts'
import { nameCode, type XmlCursor } from './xml-cursor.ts'

const ROW = nameCode('row')
const CELL = nameCode('c')
const VALUE = nameCode('v')
const FORMULA = nameCode('f')
const INLINE = nameCode('is')
const COLUMN = nameCode('col')
const MERGE = nameCode('mergeCell')
const SHEET_DATA = nameCode('sheetData')
const PLACE = nameCode('r')
const STYLE = nameCode('s')
const TYPE = nameCode('t')
const HIDDEN = nameCode('hidden')
const RANGE = nameCode('ref')
const MIN = nameCode('min')
const MAX = nameCode('max')

/** Cell types by their first letter; `str` is told from `s` by its length. */
const NUMBER = 0x6e
const SHARED = 0x73
const BOOLEAN = 0x62
const ERROR = 0x65
const ISO_DATE = 0x64
const INLINE_TEXT = 0x69
const FORMULA_TEXT = 1

function columnOf(bytes: Buffer, start: number, end: number): number {
  let column = 0
  for (let at = start; at < end && column <= MAX_COLUMNS; at++) {
    const letter = ((bytes[at] ?? 0) | 0x20) - 0x60
    if (letter < 1 || letter > 26) break
    column = column * 26 + letter
  }
  if (column === 0) throw new UnrecognisedXml('cell reference')
  return column - 1
}

export function isoDateCell(text: string): Cell {
  const [, iso, time] = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d:\d\d))?/.exec(text) ?? []
  return iso ? { kind: 'date', iso, time: time && time !== '00:00:00' ? time : null } : text
}

/** Reads a worksheet part, in as many runs of whole rows as it arrives in. */
export class SheetScanner {
  private readonly xml: XmlCursor
  private readonly context: SheetContext
  private readonly builder: SheetBuilder
  private rowNumber = 0
  /** Drawing anchors, which follow the data, have a `row` element too. */
  private stage: 'before' | 'data' | 'after' = 'before'

  constructor(xml: XmlCursor, context: SheetContext, builder: SheetBuilder) {
    this.xml = xml
    this.context = context
    this.builder = builder
  }

  scan(): void {
    const { xml } = this
    while (xml.nextTag()) {
      if (xml.name === SHEET_DATA) {
        xml.skipAttributes()
        this.stage = xml.closing || xml.selfClosing ? 'after' : 'data'
      } else if (xml.closing) continue
      else if (xml.name === ROW && this.stage === 'data') this.row()
      else if (xml.name === COLUMN) this.column()
      else if (xml.name === MERGE) this.merge()
    }
  }

  finish(): void {
    if (this.stage === 'data') throw new SheetFileError('FILE_DAMAGED')
    if (this.stage === 'before') throw new UnrecognisedXml('no sheetData')
  }

  private row(): void {
    const { xml } = this
    let number = this.rowNumber + 1
    let hidden = false
    for (let name = xml.nextAttribute(); name !== 0; name = xml.nextAttribute()) {
      if (name === PLACE) number = xml.number()
      else if (name === HIDDEN) hidden = isTrue(xml.value())
    }
    if (!(number > this.rowNumber)) throw new UnrecognisedXml('rows out of order')
    this.rowNumber = number
    if (xml.selfClosing) return

    const { context, builder } = this
    let column = readPlainCells(xml, -1, context, builder)
    while (xml.nextTag()) {
      if (xml.name === CELL && !xml.closing) {
        column = readPlainCells(xml, this.cell(column + 1), context, builder)
      } else if (xml.name === ROW && xml.closing) return this.builder.endRow(number, hidden)
    }
    throw new SheetFileError('FILE_DAMAGED')
  }

  /** Reads one cell, which is in `column` unless it says otherwise, and returns its column. */
  private cell(column: number): number {
    const { xml } = this
    let type = NUMBER
    let style = 0
    for (let name = xml.nextAttribute(); name !== 0; name = xml.nextAttribute()) {
      if (name === PLACE) column = columnOf(xml.bytes, xml.valueStart, xml.valueEnd)
      else if (name === STYLE) style = xml.number()
      else if (name === TYPE) {
        type = xml.bytes[xml.valueStart] ?? 0
        if (type === SHARED && xml.valueEnd - xml.valueStart > 1) type = FORMULA_TEXT
      }
    }
    if (xml.selfClosing) return column

    let cell: Cell | TextRun[]
    let formula = false
    let stored = false
    while (xml.nextTag()) {
      if (xml.closing) {
        if (xml.name !== CELL) continue
        xml.skipAttributes()
        this.set(column, formula && !stored ? NO_RESULT : cell, style)
        return column
      }
      if (xml.name === VALUE) {
        xml.markContent()
        stored = xml.valueEnd > xml.valueStart || type === FORMULA_TEXT
        if (stored) cell = this.value(type)
      } else if (xml.name === INLINE) {
        const text = xml.richText(INLINE)
        cell = typeof text === 'string' ? xml.shared(text) : text
        stored = true
      } else if (xml.name === FORMULA) {
        formula = true
        xml.markContent()
        if (sumsOwnColumn(xml.value(), column, this.rowNumber)) this.builder.markSumming(this.rowNumber)
      }
    }
    throw new SheetFileError('FILE_DAMAGED')
  }

  private set(column: number, cell: Cell | TextRun[], styleIndex: number): void {
    const style = this.context.styles[styleIndex]
    if (Array.isArray(cell)) setRuns(this.builder, column, cell, style?.struck ?? false)
    else if (style) this.builder.setStyled(column, cell, style)
    else this.builder.set(column, cell)
  }

  private value(type: number): Cell | TextRun[] {
    const { xml, context } = this
    if (type === SHARED) {
      const index = xml.number()
      if (!(index >= 0 && index < context.strings.length)) throw new SheetFileError('FILE_DAMAGED')
      return context.strings[index] ?? context.runs.get(index)
    }
    if (type === NUMBER) {
      const number = xml.number()
      return Number.isFinite(number) ? number : { kind: 'error', code: '#NUM!' }
    }
    if (type === FORMULA_TEXT || type === INLINE_TEXT) return xml.shared(decodeText(xml.value()))
    if (type === BOOLEAN) return isTrue(xml.value())
    if (type === ERROR) return { kind: 'error', code: xml.value() }
    if (type === ISO_DATE) return isoDateCell(xml.value())
    throw new UnrecognisedXml('cell type')
  }

  private column(): void {
    const { xml } = this
    let first = 0
    let last = 0
    let hidden = false
    for (let name = xml.nextAttribute(); name !== 0; name = xml.nextAttribute()) {
      if (name === MIN) first = xml.number()
      else if (name === MAX) last = xml.number()
      else if (name === HIDDEN) hidden = isTrue(xml.value())
    }
    if (hidden && first >= 1) this.builder.hideColumns(first - 1, last - 1)
  }

  private merge(): void {
    const { xml } = this
    for (let name = xml.nextAttribute(); name !== 0; name = xml.nextAttribute()) {
      const rows = name === RANGE ? /^[A-Z]+(\d+):[A-Z]+(\d+)$/.exec(xml.value()) : null
      if (!rows) continue
      this.builder.mergeDown(
        columnOf(xml.bytes, xml.valueStart, xml.valueEnd),
        Number(rows[1]),
        Number(rows[2]),
      )
    }
  }
}
