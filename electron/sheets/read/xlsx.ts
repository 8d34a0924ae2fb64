import { posix } from 'node:path'
import { MAX_CELLS, SheetFileError } from './file-error.ts'
import { builtInFormat, numberReader, type NumberReader } from './number-format.ts'
import { readPlainStrings } from './plain-xml.ts'
import { Budget, SheetBuilder } from './sheet-builder.ts'
import type { Sheet, Workbook } from './workbook.ts'
import { SheetScanner } from './xlsx-sheet.ts'
import { decodeText, elements, inside, isTrue, textCell, UnrecognisedXml } from './xml.ts'
import { nameCode, XmlCursor } from './xml-cursor.ts'
import { readEntry, type Zip, type ZipEntry } from './zip.ts'

/** The most that is held at once: a small part read whole, or the stretch between two rows. */
const MAX_HELD_BYTES = 64 * 1024 * 1024
const STRING_ITEM = nameCode('si')

/** Called with the share of the file that has been read, and the filled rows so far. It may throw to stop. */
export type ReadProgress = (fraction: number, rows: number) => void

interface Relation {
  id: string
  type: string
  path: string
}

function part(zip: Zip, path: string): ZipEntry {
  const entry = zip.get(path.toLowerCase())
  if (!entry) throw new SheetFileError('FILE_DAMAGED')
  return entry
}

function assertUtf8(start: Buffer): void {
  const head = start.toString('latin1', 0, 100)
  if (head.includes('\0') || /encoding=["'](?!utf-?8)/i.test(head)) throw new UnrecognisedXml('not UTF-8')
}

async function readSmallPart(zip: Zip, path: string): Promise<string> {
  const entry = part(zip, path)
  if (entry.size > MAX_HELD_BYTES) throw new SheetFileError('TOO_COMPLEX')
  const bytes = await readEntry(entry)
  assertUtf8(bytes)
  if (bytes.includes('<!')) throw new UnrecognisedXml('comment, CDATA or DOCTYPE')
  return bytes.toString()
}

async function relationsOf(zip: Zip, path: string): Promise<Relation[]> {
  const folder = posix.dirname(path)
  const xml = await readSmallPart(zip, posix.join(folder, '_rels', `${posix.basename(path)}.rels`))
  return elements(xml, 'Relationship').map((relation) => ({
    id: relation.get('Id') ?? '',
    type: posix.basename(relation.get('Type') ?? ''),
    path: posix.resolve('/', folder, relation.get('Target') ?? '').slice(1),
  }))
}

function styleReaders(xml: string, date1904: boolean): (NumberReader | null)[] {
  const formats = elements(inside(xml, 'numFmts'), 'numFmt')
  const codes = new Map(formats.map((format) => [format.get('numFmtId'), format.get('formatCode')]))
  const readers = new Map<string, NumberReader | null>()
  return elements(inside(xml, 'cellXfs'), 'xf').map((style) => {
    const id = style.get('numFmtId') ?? '0'
    if (!readers.has(id)) readers.set(id, numberReader(codes.get(id) ?? builtInFormat(Number(id)), date1904))
    return readers.get(id) ?? null
  })
}

/** Where the last element called `name` opens, with or without a prefix; 0 if none does after `from`. */
function lastStart(bytes: Buffer, name: string, from: number): number {
  const fresh = bytes.subarray(from)
  const opening = new RegExp(`<(?:\\w+:)?${name}[\\s/>]$`)
  for (let at = fresh.lastIndexOf(name); at > 0; at = fresh.lastIndexOf(name, at - 1)) {
    const start = Math.max(0, from + at - 16)
    const end = from + at + name.length + 1
    const match = end <= bytes.length ? opening.exec(bytes.toString('latin1', start, end)) : null
    if (match) return start + match.index
  }
  return 0
}

/** Feeds a part to `scan` in runs that stop before an `element`, so that only one run is in memory. */
async function scanPart(
  entry: ZipEntry,
  element: string,
  xml: XmlCursor,
  scan: () => void,
  advance: (bytes: number) => void,
): Promise<void> {
  // The buffer of the part before, which has been read to its end.
  let held = xml.bytes
  let length = 0
  let first = true
  for await (const chunk of entry.chunks()) {
    if (first) assertUtf8(chunk)
    first = false
    if (length + chunk.length > held.length) {
      if (length > MAX_HELD_BYTES) throw new SheetFileError('TOO_COMPLEX')
      held = Buffer.concat([held.subarray(0, length)], 2 * (length + chunk.length))
    }
    const from = length
    length += chunk.copy(held, length)
    const end = lastStart(held.subarray(0, length), element, from)
    xml.load(held, end)
    scan()
    held.copyWithin(0, end, length)
    length -= end
    advance(chunk.length)
  }
  xml.load(held, length)
  scan()
}

/** Our own reader: one pass over the inflated XML, with no tree and no string for a number. */
export async function scanXlsx(zip: Zip, onProgress: ReadProgress): Promise<Workbook> {
  const root = zip.has('_rels/.rels') ? await relationsOf(zip, '') : []
  const bookPath = root.find(({ type }) => type === 'officeDocument')?.path ?? 'xl/workbook.xml'
  if (!bookPath.endsWith('.xml')) throw new UnrecognisedXml('binary workbook')
  const book = await readSmallPart(zip, bookPath)
  const relations = await relationsOf(zip, bookPath)
  const date1904 = isTrue(elements(book, 'workbookPr')[0]?.get('date1904'))
  const stylesPath = relations.find(({ type }) => type === 'styles')?.path
  const readers = stylesPath ? styleReaders(await readSmallPart(zip, stylesPath), date1904) : []

  const budget = new Budget()
  const total = [...zip.values()].reduce((sum, entry) => sum + entry.size, 0)
  let done = 0
  const advance = (bytes: number): void => {
    // Only sheets that share one part can read more than the archive holds.
    if ((done += bytes) > total) throw new SheetFileError('FILE_DAMAGED')
    onProgress(done / total, budget.rows)
  }

  const xml = new XmlCursor()
  const strings: (string | undefined)[] = []
  const stringsPath = relations.find(({ type }) => type === 'sharedStrings')?.path ?? 'xl/sharedStrings.xml'
  const stringsPart = zip.get(stringsPath.toLowerCase())
  const scanStrings = (): void => {
    while (xml.nextTag()) {
      if (xml.name !== STRING_ITEM || xml.closing) continue
      strings.push(textCell(xml.richText(STRING_ITEM)))
      readPlainStrings(xml, strings)
    }
    if (strings.length > MAX_CELLS / 4) throw new SheetFileError('TOO_MANY_CELLS')
  }
  if (stringsPart) await scanPart(stringsPart, 'si', xml, scanStrings, advance)

  const context = { strings, readers }
  const sheets: Sheet[] = []
  for (const sheet of elements(inside(book, 'sheets'), 'sheet')) {
    const relation = relations.find(({ id }) => id === sheet.get('id'))
    if (!relation) throw new UnrecognisedXml('sheet without a part')
    if (relation.type !== 'worksheet') continue
    const builder = new SheetBuilder(budget)
    const scanner = new SheetScanner(xml, context, builder)
    await scanPart(part(zip, relation.path), 'row', xml, () => scanner.scan(), advance)
    scanner.finish()
    const hidden = (sheet.get('state') ?? 'visible') !== 'visible'
    sheets.push(builder.finish(decodeText(sheet.get('name') ?? ''), hidden))
  }
  if (sheets.length === 0) throw new UnrecognisedXml('no sheets')
  return { format: 'xlsx', reader: 'scanner', date1904, sheets }
}
