import { SheetFileError } from './file-error.ts'
import { runsFrom, type TextRun } from './struck-text.ts'
import { placeKey, type Strikes, type Survey } from './survey.ts'
import { part, relationsOf } from './xlsx.ts'
import type { Zip, ZipEntry } from './zip.ts'

export const XLSB_BOOK = 'xl/workbook.bin'

const ROW = 0x00
const BLANK = 0x01
const STRING_CELL = 0x07
/** Cells from here to `SHORT_STRING_CELL` leave out their column, which is the next one. */
const SHORT_BLANK = 0x0c
const SHORT_STRING_CELL = 0x12
const STRING = 0x13
const FONT = 0x2b
const STYLE = 0x2f
const SHEET = 0x9c
const CELL_STYLES = 0x269
const STRIKE_BIT = 0x08
const MAX_RECORD_BYTES = 1024 * 1024

/** Each record is its type and its size, seven bits to a byte, and then its data from `start`. */
async function eachRecord(
  entry: ZipEntry,
  visit: (type: number, bytes: Buffer, start: number) => void,
): Promise<void> {
  let bytes: Buffer = Buffer.alloc(0)
  let at = 0
  const number = (): number => {
    let value = 0
    for (let shift = 0, byte = 0x80; byte & 0x80 && shift < 28; shift += 7)
      value |= ((byte = bytes[at++] ?? 0) & 0x7f) << shift
    return value
  }
  for await (const chunk of entry.chunks()) {
    bytes = Buffer.concat([bytes.subarray(at), chunk])
    for (at = 0; at < bytes.length;) {
      const from = at
      const type = number()
      const size = number()
      if (size > MAX_RECORD_BYTES) throw new SheetFileError('FILE_DAMAGED')
      if (at + size > bytes.length) {
        at = from
        break
      }
      visit(type, bytes, at)
      at += size
    }
  }
}

function wideText(bytes: Buffer, start: number): [text: string, end: number] {
  const end = start + 4 + 2 * bytes.readUInt32LE(start)
  return [bytes.toString('utf16le', start + 4, end), end]
}

async function readStyles(entry: ZipEntry | undefined): Promise<{ fonts: boolean[]; styles: boolean[] }> {
  const fonts: boolean[] = []
  const styles: boolean[] = []
  if (entry)
    await eachRecord(entry, (type, bytes, start) => {
      if (type === FONT) fonts.push((bytes.readUInt16LE(start + 2) & STRIKE_BIT) !== 0)
      else if (type === STYLE) styles.push(fonts[bytes.readUInt16LE(start + 4)] ?? false)
      // Named styles come first, in records of the same type.
      else if (type === CELL_STYLES) styles.length = 0
    })
  return { fonts, styles }
}

async function richStrings(entry: ZipEntry | undefined, fonts: boolean[]): Promise<Map<number, TextRun[]>> {
  const rich = new Map<number, TextRun[]>()
  let index = -1
  if (entry && fonts.includes(true))
    await eachRecord(entry, (type, bytes, start) => {
      if (type !== STRING) return
      index++
      if ((bytes.readUInt8(start) & 1) === 0) return
      const [text, end] = wideText(bytes, start + 1)
      const starts = Array.from({ length: bytes.readUInt16LE(end) }, (_, run) => ({
        at: bytes.readUInt16LE(end + 4 + run * 4),
        struck: fonts[bytes.readUInt16LE(end + 6 + run * 4)] ?? false,
      }))
      rich.set(index, runsFrom(text, starts))
    })
  return rich
}

/** Counts the cells of an `.xlsb` workbook, and finds each sheet's struck ones. */
export async function surveyXlsb(zip: Zip, survey: Survey): Promise<Strikes[]> {
  const relations = await relationsOf(zip, XLSB_BOOK)
  const paths: string[] = []
  await eachRecord(part(zip, XLSB_BOOK), (type, bytes, start) => {
    if (type === SHEET)
      paths.push(relations.find(({ id }) => id === wideText(bytes, start + 8)[0])?.path ?? '')
  })
  // Sheets that share a part would have it read over and over.
  if (new Set(paths).size < paths.length) throw new SheetFileError('FILE_DAMAGED')
  const { fonts, styles } = await readStyles(zip.get('xl/styles.bin'))
  const rich = await richStrings(zip.get('xl/sharedstrings.bin'), fonts)

  const sheets: Strikes[] = []
  for (const path of paths) {
    const strikes: Strikes = new Map()
    let row = 0
    let column = -1
    await eachRecord(part(zip, path), (type, bytes, start) => {
      if (type === ROW) row = bytes.readUInt32LE(start)
      if (type === ROW || type > SHORT_STRING_CELL) return
      const isShort = type >= SHORT_BLANK
      column = isShort ? column + 1 : bytes.readUInt32LE(start)
      // SheetJS makes an object of a blank cell too.
      if (type === BLANK || type === SHORT_BLANK) return survey.add(0, 1)
      survey.cell(row, column)
      const at = isShort ? start : start + 4
      const struck = styles[bytes.readUIntLE(at, 3)] ?? false
      const isString = type === STRING_CELL || type === SHORT_STRING_CELL
      const runs = isString ? rich.get(bytes.readUInt32LE(at + 4)) : undefined
      if (struck || runs?.some((run) => run.struck)) strikes.set(placeKey(row, column), { struck, runs })
    })
    sheets.push(strikes)
  }
  return sheets
}
