import { runsFrom, type TextRun } from './struck-text.ts'
import { placeKey, Survey, type Strikes } from './survey.ts'

const BEGIN = 0x0809
const SHEET = 0x0085
const FONT = 0x0031
const STYLE = 0x00e0
const STRINGS = 0x00fc
const CONTINUE = 0x003c
const STRING_CELL = 0x00fd
const NUMBERS = 0x00bd
/** Number, packed number, formula, boolean or error, and text. Each starts with its row, column and style. */
const CELLS = new Set([0x0203, 0x027e, 0x0006, 0x0205, 0x0204, STRING_CELL])
const STRIKE_BIT = 0x08

/** The table of strings, which runs over several records. */
class StringTable {
  private readonly records: Buffer[]
  private index = 0
  private at = 8

  constructor(records: Buffer[]) {
    this.records = records
  }

  /** By index, the strings that change font along the way. */
  richStrings(struckFonts: readonly boolean[]): Map<number, TextRun[]> {
    const rich = new Map<number, TextRun[]>()
    for (let index = 0; this.record(); index++) {
      const length = this.number(2)
      const flags = this.number(1)
      const runs = flags & 0x08 ? this.number(2) : 0
      let phonetic = flags & 0x04 ? this.number(4) : 0
      const text = this.text(length, flags)
      const starts = Array.from({ length: runs }, () => ({
        at: this.number(2),
        struck: struckFonts[this.number(2)] ?? false,
      }))
      while (phonetic-- > 0 && this.record()) this.at++
      if (runs > 0) rich.set(index, runsFrom(text, starts))
    }
    return rich
  }

  private record(): Buffer | undefined {
    while (this.at >= (this.records[this.index]?.length ?? Infinity)) {
      this.index++
      this.at = 0
    }
    return this.records[this.index]
  }

  private number(bytes: number): number {
    let value = 0
    for (let byte = 0; byte < bytes; byte++) value += (this.record()?.[this.at++] ?? 0) * 256 ** byte
    return value
  }

  /** Where a text goes on in the next record, that one says again how wide its characters are. */
  private text(length: number, firstFlags: number): string {
    let text = ''
    let flags = firstFlags
    for (
      let record = this.records[this.index];
      record && text.length < length;
      record = this.records[this.index]
    ) {
      const width = flags & 1 ? 2 : 1
      const end = Math.min(record.length, this.at + (length - text.length) * width)
      text += record.toString(width === 2 ? 'utf16le' : 'latin1', this.at, end)
      this.at = end
      if (text.length < length) flags = this.number(1)
    }
    return text
  }
}

/** Checks the limits of an `.xls` workbook whose records are sound, and finds each sheet's struck cells. */
export function surveyXls(stream: Buffer): Strikes[] {
  const survey = new Survey()
  const sheets = new Map<number, Strikes>()
  const fonts: boolean[] = []
  const styles: boolean[] = []
  const table: Buffer[] = []
  let rich: Map<number, TextRun[]> | undefined
  let strikes: Strikes | undefined
  let inTable = false

  function cell(row: number, column: number, style: number, runs?: TextRun[]): void {
    survey.cell(row, column)
    const struck = styles[style] ?? false
    if (struck || runs?.some((run) => run.struck)) strikes?.set(placeKey(row, column), { struck, runs })
  }

  for (let at = 0, end; at + 4 <= stream.length; at = end) {
    const type = stream.readUInt16LE(at)
    const start = at + 4
    end = start + stream.readUInt16LE(at + 2)
    if (end > stream.length) break
    const word = (offset: number): number => stream.readUInt16LE(start + offset)
    inTable = type === STRINGS || (inTable && type === CONTINUE)
    if (inTable) table.push(stream.subarray(start, end))
    else if (type === BEGIN) strikes = sheets.get(at) ?? strikes
    else if (end - start < 6) continue
    else if (type === SHEET) sheets.set(stream.readUInt32LE(start), new Map())
    else if (type === STYLE) styles.push(fonts[word(0)] ?? false)
    else if (type === FONT) {
      // The format has no font number 4.
      if (fonts.push((word(2) & STRIKE_BIT) !== 0) === 4) fonts.push(false)
    } else if (type === NUMBERS) {
      for (let index = 0; start + 10 + index * 6 <= end; index++)
        cell(word(0), word(2) + index, word(4 + index * 6))
    } else if (CELLS.has(type)) {
      rich ??= fonts.includes(true) ? new StringTable(table).richStrings(fonts) : new Map()
      const runs = type === STRING_CELL ? rich.get(stream.readUInt32LE(start + 6)) : undefined
      cell(word(0), word(2), word(4), runs)
    }
  }
  survey.finish()
  return [...sheets.values()]
}
