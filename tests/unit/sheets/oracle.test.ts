import { readdirSync, readFileSync } from 'node:fs'
import * as XLSX from '@e965/xlsx'
import ExcelJS from 'exceljs'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { cleanText } from '../../../electron/domain/parse/clean.ts'
import { openWorkbook } from '../../../electron/sheets/read/open.ts'
import { labWorkbook } from '../../support/lab-workbook.ts'
import { escapeXml, rawXlsx } from '../../support/raw-xlsx.ts'
import { fileOf, formatted } from '../../support/sheets.ts'
import { SKIP_TEST_DATA, testData } from '../../support/test-data.ts'

const two = (value) => String(value).padStart(2, '0')

/** What SheetJS makes of a cell, with its own date arithmetic and number formats, and none of ours. */
function theirs(cell, date1904) {
  if (!cell || cell.t === 'z') return undefined
  if (cell.t === 'e') return cell.w
  if (cell.t === 's') return cleanText(cell.v) || undefined
  if (cell.t !== 'n') return cell.v
  if (/^00+$/.test(cell.z) && Number.isSafeInteger(cell.v) && cell.v >= 0)
    return cell.w === String(cell.v) ? cell.v : cell.w
  if (!XLSX.SSF.is_date(cell.z ?? '')) return cell.v
  const { y, m, d } = XLSX.SSF.parse_date_code(cell.v, { date1904 })
  return d === 1 && !/d/i.test(cell.z) ? `${y}-${two(m)}` : `${y}-${two(m)}-${two(d)}`
}

function ours(cell) {
  if (typeof cell !== 'object') return cell
  return cell.iso ?? cell.code ?? (/^\d+$/.test(cell.text) ? cell.text : cell.value)
}

/** Returns how many cells were compared. */
async function expectAgreement(data) {
  const workbook = await openWorkbook({ name: 'a.xlsx', data })
  const oracle = XLSX.read(data, { dense: true, cellNF: true, cellHTML: false })
  expect([workbook.reader, workbook.sheets.map(({ name }) => name)]).toEqual(['scanner', oracle.SheetNames])
  let compared = 0
  for (const { name, rows, struckCells } of workbook.sheets) {
    const expected = new Map()
    const { '!data': grid = [], '!merges': merges = [] } = oracle.Sheets[name]
    grid.forEach((cells, row) =>
      cells.forEach((cell, column) => {
        const value = theirs(cell, oracle.Workbook.WBProps.date1904)
        if (value !== undefined) expected.set(`${row + 1}:${column}`, value)
      }),
    )
    for (const { s, e } of merges) {
      const value = expected.get(`${s.r + 1}:${s.c}`)
      for (const { number } of rows)
        if (value !== undefined && number > s.r && number <= e.r + 1) expected.set(`${number}:${s.c}`, value)
    }
    const found = new Map(
      rows.flatMap(({ number, cells }) =>
        cells.flatMap((cell, column) => (cell === undefined ? [] : [[`${number}:${column}`, ours(cell)]])),
      ),
    )
    const places = new Set([...found.keys(), ...expected.keys()])
    // SheetJS reads text that is struck through like any other.
    for (const { row, column } of struckCells) places.delete(`${row}:${column}`)
    const differences = [...places].filter((place) => found.get(place) !== expected.get(place))
    expect(
      differences.slice(0, 5).map((place) => [name, place, found.get(place), expected.get(place)]),
    ).toEqual([])
    compared += places.size
  }
  return compared
}

describe('the scanner agrees with SheetJS, cell for cell', () => {
  test.skipIf(SKIP_TEST_DATA)('on every real workbook (needs BIONABIO_TEST_DATA)', async () => {
    const files = readdirSync(testData(), { recursive: true }).filter((file) => file.endsWith('.xlsx'))
    expect(files.length).toBeGreaterThan(0)
    for (const file of files) expect(await expectAgreement(readFileSync(testData(file)))).toBeGreaterThan(0)
  })

  test('on a generated lab workbook', async () => {
    expect(await expectAgreement(readFileSync((await labWorkbook({ hosts: 300 })).path))).toBeGreaterThan(
      25_000,
    )
  })

  const PIECES = [
    'a',
    'Zé',
    ' ',
    '\n',
    '<',
    '>',
    '&',
    '"',
    "'",
    '<row>',
    '</si>',
    'ção',
    '🦇',
    '0',
    '-1,5',
    '\u00a0',
    '=',
  ]
  const text = fc.array(fc.constantFrom(...PIECES), { maxLength: 6 }).map((pieces) => pieces.join(''))
  const number = fc.oneof(
    fc.integer(),
    fc.double({ noNaN: true, noDefaultInfinity: true }),
    fc.tuple(fc.integer(), fc.nat(9)).map(([digits, places]) => digits / 10 ** places),
  )
  const date = fc.tuple(
    fc.integer({ min: 61, max: 80_000 }),
    fc.nat(1439),
    fc.constantFrom('dd/mm/yyyy', 'm/d/yy h:mm', 'mmm-yy', '[$-416]d\\-mmm;@'),
  )
  const cell = fc.oneof(
    fc.constant(null),
    text,
    number,
    fc.boolean(),
    date.map(([day, minutes, format]) => formatted(day + minutes / 1440, format)),
    fc.nat().map((value) => formatted(value, '000000')),
    number.map((value) => formatted(value, '#,##0.00 "dias"')),
  )
  const grid = fc
    .array(fc.array(cell, { maxLength: 30, size: 'max' }), { maxLength: 12 })
    .map((rows) => [...rows, ['fim']])

  const WRITERS = {
    async SheetJS(rows, flag) {
      return (
        await fileOf('xlsx', { 'A & "b"': rows }, (book) => (book.Workbook = { WBProps: { date1904: flag } }))
      ).data
    },
    async exceljs(rows, flag) {
      const book = new ExcelJS.Workbook()
      const sheet = book.addWorksheet('Ação')
      rows.forEach((cells, row) =>
        cells.forEach((value, column) =>
          Object.assign(
            sheet.getCell(row + 1, column + 1),
            value?.z ? { value: value.v, numFmt: value.z } : { value },
          ),
        ),
      )
      return Buffer.from(await book.xlsx.writeBuffer({ useSharedStrings: flag }))
    },
    'a writer of inline text'(rows, withReferences) {
      const formats = [...new Set(rows.flat().flatMap((value) => value?.z ?? []))]
      const cellXml = (value, place) => {
        const start = withReferences ? `<c r="${place}"` : '<c'
        if (value === null) return `${start}/>`
        if (typeof value === 'string')
          return `${start} t="inlineStr"><is><t xml:space="preserve">${escapeXml(value)}</t></is></c>`
        if (typeof value === 'boolean') return `${start} t="b"><v>${Number(value)}</v></c>`
        return `${start} s="${formats.indexOf(value.z) + 1}" t="n"><v>${value.v ?? value}</v></c>`
      }
      const xml = rows.map(
        (cells, r) =>
          `<row r="${r + 1}">${cells.map((value, c) => cellXml(value, XLSX.utils.encode_cell({ r, c }))).join('')}</row>`,
      )
      return rawXlsx({ formats, sheets: [{ name: 'A', xml: `<sheetData>${xml.join('')}</sheetData>` }] })
    },
  }

  test.each(Object.keys(WRITERS))('on seeded workbooks from %s', (writer) =>
    fc.assert(
      fc.asyncProperty(
        grid,
        fc.boolean(),
        async (rows, flag) => (await expectAgreement(await WRITERS[writer](rows, flag))) > 0,
      ),
      { seed: 6, numRuns: 60 },
    ),
  )
})
