import type { LooseValues } from '../../domain/catalogue/entities.ts'
import type { FieldValue } from '../../domain/catalogue/field.ts'
import type { Vocabularies } from '../../domain/catalogue/vocabularies.ts'
import { columnLetter } from '../../domain/imports/cell-place.ts'
import { elements } from '../read/xml.ts'
import { openZip, readEntry } from '../read/zip.ts'
import { type Column, columnsOf, type Table, textEncoder } from './table.ts'
import { addEntitySheet, DATE_FORMAT, newWorkbook, TEXT_FORMAT } from './worksheet.ts'
import { escapeXml } from '../../domain/markup.ts'
import { escapeOffice } from './xml.ts'
import { type ZipEntry, zipped } from './zip.ts'

const DAY_MS = 86_400_000
const UNIX_EPOCH_SERIAL = 25_569
/** Excel has no day before 1900, and it counts a 29 February 1900 that other programs do not. */
const FIRST_SAFE_DAY = '1900-03-01'
/** Small enough for zlib to compress in one go, while the next is being made. */
const ROWS_PER_PIECE = 100
const NEEDS_ESCAPING = /[^\x20-\x7e\xa0-\ud7ff]|[&<>]|_x/

interface Styles {
  text: string
  date: string
}

/** Encodes a value as the rest of its `<c>` element, from the quote that closes the cell's address. */
function cellEncoder({ field }: Column, styles: Styles, vocabularies: Vocabularies) {
  // Joined, not added: added strings stay a tree of pieces, which is walked again for every cell that holds them.
  const inline = ['" s="', styles.text, '" t="inlineStr"><is>'].join('')
  const plain = [inline, '<t>'].join('')
  const asText = textEncoder(field, vocabularies, (text) => {
    return NEEDS_ESCAPING.test(text)
      ? `${inline}<t xml:space="preserve">${escapeXml(escapeOffice(text))}</t></is></c>`
      : plain + text + '</t></is></c>'
  })
  return (value: FieldValue): string => {
    if (typeof value === 'number') return `"><v>${value}</v></c>`
    if (field.type === 'date' && typeof value === 'string' && value.length === 10 && value >= FIRST_SAFE_DAY)
      return `" s="${styles.date}"><v>${Date.parse(value) / DAY_MS + UNIX_EPOCH_SERIAL}</v></c>`
    return asText(value)
  }
}

/** Replaces the model row of a sheet that exceljs wrote with the table's rows. */
async function* filled(frame: string, table: Table, vocabularies: Vocabularies): AsyncGenerator<string> {
  const [start, end] = [frame.indexOf('<row r="2"'), frame.indexOf('</sheetData>')]
  const [text, date] = elements(frame.slice(start, end), 'c').map((cell) => cell.get('s'))
  if (!text || !date) throw new Error('exceljs wrote no model row')
  const columns = columnsOf(table)
  const cells = columns.flatMap((column, index) =>
    column.blank
      ? []
      : {
          valueIn: column.valueIn,
          open: `<c r="${columnLetter(index)}`,
          encode: cellEncoder(column, { text, date }, vocabularies),
        },
  )
  let line = 1
  function encodeRow(row: LooseValues): string {
    const number = String(++line)
    let xml = `<row r="${number}">`
    for (const { valueIn, open, encode } of cells) {
      const value = valueIn(row)
      if (value !== null && value !== undefined) xml += open + number + encode(value)
    }
    return `${xml}</row>`
  }

  const dimension = `<dimension ref="A1:${columnLetter(columns.length - 1)}${table.rowCount + 1}"/>`
  yield frame.slice(0, start).replace(/<dimension [^>]*>/, dimension)
  for await (const batch of table.batches) {
    for (let from = 0; from < batch.length; from += ROWS_PER_PIECE)
      yield batch
        .slice(from, from + ROWS_PER_PIECE)
        .map(encodeRow)
        .join('')
  }
  yield frame.slice(end)
}

/**
 * exceljs writes the workbook with its styles, headers and filters, and the rows are streamed into it here. Its own
 * streaming writer ignores a slow destination, so it holds all that is waiting in memory, and it is slower.
 */
export async function* writeXlsx(
  tables: readonly Table[],
  vocabularies: Vocabularies,
): AsyncGenerator<Buffer> {
  const workbook = await newWorkbook()
  const tableAt = new Map<string, Table>()
  for (const table of tables) {
    const sheet = addEntitySheet(workbook, table.entity, columnsOf(table), table.rowCount)
    sheet.addRow([0, 0]).eachCell((cell, column) => {
      cell.style = { numFmt: column === 1 ? TEXT_FORMAT : DATE_FORMAT }
    })
    tableAt.set(`xl/worksheets/sheet${sheet.id}.xml`, table)
  }

  const entries: ZipEntry[] = []
  for (const part of (await openZip(Buffer.from(await workbook.xlsx.writeBuffer()))).values()) {
    if (part.name.endsWith('/')) continue
    const frame = await readEntry(part)
    const table = tableAt.get(part.name)
    entries.push({
      name: part.name,
      content: table ? filled(frame.toString(), table, vocabularies) : [frame],
    })
  }
  yield* zipped(entries)
}
