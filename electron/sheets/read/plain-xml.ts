import type { CellStyle } from './number-format.ts'
import type { SheetBuilder } from './sheet-builder.ts'
import { decodeText, textCell } from './xml.ts'
import type { TextRun } from './struck-text.ts'
import type { XmlCursor } from './xml-cursor.ts'

/*
 * Nearly every cell and string of a workbook is spelled in one way, byte for byte. These loops take that spelling,
 * four bytes at a time, and stop before anything else, which is left to the cursor.
 */

export interface SheetContext {
  strings: readonly (string | undefined)[]
  /** By index, the strings with runs that a style may strike in part. Their place in `strings` is empty. */
  runs: ReadonlyMap<number, TextRun[]>
  /** By style index. */
  styles: readonly (CellStyle | null)[]
}

const word = (text: string): number => Buffer.from(text).readInt32BE()
const CELL = word('<c r')
const STYLE = word('" s=')
const TYPE = word('" t=')
const SHARED = word('"s">')
const TYPED_NUMBER = word('"n">')
const VALUE = word('><v>')
const VALUE_END = word('</v>')
const CELL_END = word('</c>')
const ITEM = word('<si>')
const TEXT = word('><t>')
const TEXT_END = word('</t>')
const ITEM_END = word('</si')
const QUOTE = 0x22
const LESS = 0x3c
const GREATER = 0x3e
/** No cell of the plain spelling is longer, so no read goes past the end. */
const LONGEST_CELL = 96

/** Reads `<c r="B7" s="1" t="s"><v>12</v></c>` and its shorter forms. Returns the column of the last one read. */
export function readPlainCells(
  xml: XmlCursor,
  last: number,
  { strings, styles }: SheetContext,
  builder: SheetBuilder,
): number {
  const { view } = xml
  const limit = xml.end - LONGEST_CELL
  let done = xml.at
  while (done < limit && view.getInt32(done) === CELL && view.getUint8(done + 5) === QUOTE) {
    let at = done + 6
    let byte = view.getUint8(at)
    let column = 0
    for (; byte > 0x40 && byte <= 0x5a && at < done + 9; byte = view.getUint8(++at))
      column = column * 26 + byte - 0x40
    while (byte !== QUOTE && at < done + 17) byte = view.getUint8(++at)

    let style = 0
    if (view.getInt32(at) === STYLE) {
      for (
        byte = view.getUint8((at += 5));
        byte >= 0x30 && byte <= 0x39 && at < done + 28;
        byte = view.getUint8(++at)
      ) {
        style = style * 10 + byte - 0x30
      }
    }
    if (column === 0 || byte !== QUOTE) break
    if (view.getUint8(at + 1) === 0x2f && view.getUint8(at + 2) === GREATER) {
      last = column - 1
      done = at + 3
      continue
    }
    let type = TYPED_NUMBER
    if (view.getInt32(at) === TYPE) {
      type = view.getInt32(at + 4)
      at += 6
    }
    if (view.getInt32(at + 1) !== VALUE) break

    const start = (at += 5)
    let value = 0
    let whole = true
    for (byte = view.getUint8(at); byte !== LESS && at < start + 28; byte = view.getUint8(++at)) {
      if (byte >= 0x30 && byte <= 0x39 && at < start + 9) value = value * 10 + byte - 0x30
      else whole = false
    }
    if (at === start || view.getInt32(at) !== VALUE_END || view.getInt32(at + 4) !== CELL_END) break

    const own = styles[style]
    if (own?.struck) break
    if (type === SHARED && whole) {
      const text = strings[value]
      if (text === undefined) break
      builder.set(column - 1, text)
    } else if (type === TYPED_NUMBER) {
      xml.valueStart = start
      xml.valueEnd = at
      const number = whole ? value : xml.number()
      if (!Number.isFinite(number)) break
      if (own) builder.setStyled(column - 1, number, own)
      else builder.set(column - 1, number)
    } else break
    last = column - 1
    done = at + 8
  }
  xml.at = done
  return last
}

/** Reads `<si><t>text</t></si>` into `strings`, for as long as they follow one another. */
export function readPlainStrings(xml: XmlCursor, strings: (string | undefined)[]): void {
  const { view, bytes } = xml
  const limit = xml.end - 9
  let done = xml.at
  while (done < limit && view.getInt32(done) === ITEM && view.getInt32(done + 3) === TEXT) {
    const at = Uint8Array.prototype.indexOf.call(bytes, LESS, done + 7)
    if (at < 0 || at >= limit || view.getInt32(at) !== TEXT_END || view.getInt32(at + 4) !== ITEM_END) break
    strings.push(textCell(decodeText(bytes.toString(undefined, done + 7, at))))
    xml.at = done = at + 9
  }
}
