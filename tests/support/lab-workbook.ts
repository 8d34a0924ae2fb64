import { createHash, randomUUID } from 'node:crypto'
import { createWriteStream, existsSync, mkdirSync, readFileSync, renameSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { Readable } from 'node:stream'
import { pipeline } from 'node:stream/promises'
import { ZipFile } from 'yazl'
import { columnLetter } from '../../electron/domain/imports/cell-place.ts'
import { labSheets, ROWS_PER_HOST, type LabCell, type LabSheet } from './lab-rows.ts'
import { escapeXml, xlsxParts } from './raw-xlsx.ts'

/** The rows of a workbook of just under 50 MB. */
export const LARGEST_ROWS = 610_000

const ROWS = Object.values(ROWS_PER_HOST).reduce((sum, rows) => sum + rows)
const MARK = '<!>'

export interface LabWorkbook {
  path: string
  /** Data rows, over all sheets. */
  rows: number
  counts: Record<keyof typeof ROWS_PER_HOST, number>
}

function* sheetXml({ headers, rows }: LabSheet, strings: Map<string, number>): Generator<string> {
  const letters = headers.map((_, column) => columnLetter(column))
  let number = 0
  const rowXml = (cells: readonly LabCell[]): string => {
    let xml = `<row r="${++number}" spans="1:${letters.length}">`
    cells.forEach((cell, column) => {
      const start = `<c r="${letters[column]}${number}"`
      if (typeof cell === 'string') {
        if (!strings.has(cell)) strings.set(cell, strings.size)
        xml += `${start} t="s"><v>${strings.get(cell)}</v></c>`
      } else if (typeof cell === 'number') xml += `${start}><v>${cell}</v></c>`
      else if (cell) xml += `${start} s="1"><v>${cell.getTime() / 86_400_000 + 25_569}</v></c>`
    })
    return `${xml}</row>`
  }
  let text = `<sheetData>${rowXml(headers)}`
  for (const cells of rows) {
    text += rowXml(cells)
    if (number % 500 !== 0) continue
    yield text
    text = ''
  }
  yield `${text}</sheetData>`
}

function* stringsXml(strings: Map<string, number>): Generator<string> {
  yield Array.from(strings.keys(), (text) => `<si><t>${escapeXml(text)}</t></si>`).join('')
}

/** Shared strings, date cells and references, as Excel saves them. A library would take minutes at 50 MB. */
async function write(path: string, sheets: LabSheet[]): Promise<void> {
  const strings = new Map<string, number>()
  const parts = xlsxParts({
    sheets: sheets.map(({ name }) => ({ name, xml: MARK })),
    strings: [MARK],
    formats: [14],
  })
  const bodies = new Map(
    sheets.map((sheet, index) => [`xl/worksheets/sheet${index + 1}.xml`, sheetXml(sheet, strings)]),
  )
  bodies.set('xl/sharedStrings.xml', stringsXml(strings))

  const zip = new ZipFile()
  for (const [name, xml] of Object.entries(parts))
    if (!bodies.has(name)) zip.addBuffer(Buffer.from(xml), name)
  for (const [name, body] of bodies) {
    const [head = '', tail = ''] = (parts[name] ?? '').replace(`<si>${MARK}</si>`, MARK).split(MARK)
    const content = function* (): Generator<string> {
      yield head
      yield* body
      yield tail
    }
    // Excel compresses at its fastest setting.
    zip.addReadStreamLazy(name, { compressionLevel: 1 }, (give) =>
      give(null, Readable.from(content(), { objectMode: false })),
    )
  }
  zip.end()
  await pipeline(zip.outputStream, createWriteStream(path))
}

/** A seeded template workbook of so many hosts or rows. It is cached in the temporary folder: do not alter the file. */
export async function labWorkbook(
  size: { hosts: number; seed?: number } | { rows: number; seed?: number },
): Promise<LabWorkbook> {
  const hosts = 'hosts' in size ? size.hosts : Math.ceil(size.rows / ROWS)
  const seed = size.seed ?? 1
  const sheets = labSheets(hosts, seed)
  const version = createHash('sha256').update(JSON.stringify(sheets.map(({ headers }) => headers)))
  for (const file of ['lab-rows.ts', 'lab-workbook.ts', 'raw-xlsx.ts'])
    version.update(readFileSync(new URL(file, import.meta.url)))

  const folder = join(tmpdir(), `bionabio-workbooks-${process.getuid?.() ?? 0}`)
  const path = join(folder, `lab-${hosts}-${seed}-${version.digest('hex').slice(0, 10)}.xlsx`)
  if (!existsSync(path)) {
    mkdirSync(folder, { recursive: true })
    const partial = `${path}.${randomUUID()}`
    await write(partial, sheets)
    renameSync(partial, path)
  }
  const { sample, aliquot, diagnosis } = ROWS_PER_HOST
  return {
    path,
    rows: hosts * ROWS,
    counts: { host: hosts, sample: hosts * sample, aliquot: hosts * aliquot, diagnosis: hosts * diagnosis },
  }
}
