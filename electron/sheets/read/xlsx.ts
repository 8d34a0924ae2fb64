import { posix } from 'node:path'
import { MAX_CELLS, SheetFileError } from './file-error.ts'
import { builtInFormat, cellStyles, type CellStyle } from './number-format.ts'
import { readPlainStrings } from './plain-xml.ts'
import { Budget, SheetBuilder } from './sheet-builder.ts'
import type { TextRun } from './struck-text.ts'
import type { Contents, Sheet } from './workbook.ts'
import { SheetScanner } from './xlsx-sheet.ts'
import { decodeText, elements, inside, isTrue, textCell, UnrecognisedXml } from './xml.ts'
import { nameCode, XmlCursor } from './xml-cursor.ts'
import { readSmallPart, scanPart } from './xml-part.ts'
import type { Zip, ZipEntry } from './zip.ts'

const STRING_ITEM = nameCode('si')

/** Called with the share of the file that has been read, and the filled rows so far. It may throw to stop. */
export type ReadProgress = (fraction: number, rows: number) => void

interface Relation {
  id: string
  type: string
  path: string
}

export function part(zip: Zip, path: string): ZipEntry {
  const entry = zip.get(path.toLowerCase())
  if (!entry) throw new SheetFileError('FILE_DAMAGED')
  return entry
}

export async function relationsOf(zip: Zip, path: string): Promise<Relation[]> {
  const folder = posix.dirname(path)
  const xml = await readSmallPart(part(zip, posix.join(folder, '_rels', `${posix.basename(path)}.rels`)))
  return elements(xml, 'Relationship').map((relation) => ({
    id: relation.get('Id') ?? '',
    type: posix.basename(relation.get('Type') ?? ''),
    path: posix.resolve('/', folder, relation.get('Target') ?? '').slice(1),
  }))
}

function readStyles(xml: string, date1904: boolean): (CellStyle | null)[] {
  const formats = elements(inside(xml, 'numFmts'), 'numFmt')
  const codes = new Map(formats.map((format) => [format.get('numFmtId'), format.get('formatCode')]))
  const struckFonts = inside(xml, 'fonts')
    .split(/<(?:\w+:)?font(?=[\s/>])/)
    .slice(1)
    .map((font) => elements(font, 'strike').some((strike) => isTrue(strike.get('val') ?? '1')))
  const styleOf = cellStyles(date1904)
  return elements(inside(xml, 'cellXfs'), 'xf').map((style) => {
    const id = style.get('numFmtId') ?? '0'
    return styleOf(
      codes.get(id) ?? builtInFormat(Number(id)),
      struckFonts[Number(style.get('fontId'))] ?? false,
    )
  })
}

/** Our own reader: one pass over the inflated XML, with no tree and no string for a number. */
export async function scanXlsx(zip: Zip, onProgress: ReadProgress): Promise<Contents> {
  const root = zip.has('_rels/.rels') ? await relationsOf(zip, '') : []
  const bookPath = root.find(({ type }) => type === 'officeDocument')?.path ?? 'xl/workbook.xml'
  if (!bookPath.endsWith('.xml')) throw new UnrecognisedXml('binary workbook')
  const book = await readSmallPart(part(zip, bookPath))
  const relations = await relationsOf(zip, bookPath)
  const date1904 = isTrue(elements(book, 'workbookPr')[0]?.get('date1904'))
  const stylesPath = relations.find(({ type }) => type === 'styles')?.path
  const styles = stylesPath ? readStyles(await readSmallPart(part(zip, stylesPath)), date1904) : []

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
  const runs = new Map<number, TextRun[]>()
  const anyStruck = styles.some((style) => style?.struck)
  const stringsPath = relations.find(({ type }) => type === 'sharedStrings')?.path ?? 'xl/sharedStrings.xml'
  const stringsPart = zip.get(stringsPath.toLowerCase())
  const scanStrings = (): void => {
    while (xml.nextTag()) {
      if (xml.name !== STRING_ITEM || xml.closing) continue
      const item = xml.richText(STRING_ITEM)
      if (typeof item === 'string') strings.push(textCell(item))
      else if (anyStruck || item.some(({ struck }) => struck)) runs.set(strings.push(undefined) - 1, item)
      else strings.push(textCell(item.map(({ text }) => text).join('')))
      readPlainStrings(xml, strings)
    }
    if (strings.length > MAX_CELLS / 4) throw new SheetFileError('TOO_MANY_TEXTS')
  }
  if (stringsPart) await scanPart(stringsPart, 'si', xml, scanStrings, advance)

  const context = { strings, runs, styles }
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
