import { execFile } from 'node:child_process'
import { writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { expect, test } from 'vitest'
import { rawXls, rawXlsb, words, xlsbRecord, xlsbRow, xlsRows } from '../../support/raw-binary.ts'
import { rawXlsx, xlsxParts, zipOf } from '../../support/raw-xlsx.ts'
import { scratchFolder } from '../../support/scratch.ts'

const SCRIPT = join(import.meta.dirname, '../../support/read-under-cap.ts')
const HEAP_MB = 320
const TOO_MANY = 2_000_001
const ROWS = '2 milhões de linhas'
const COLUMNS = '2.000 colunas'
const CELLS = '2 milhões de células'
const ROW = '<row><c><v>1</v></c></row>'

const xlsx = (xml) => rawXlsx({ sheets: [{ name: 'A', xml }] })

function withDoctype(rows) {
  const parts = xlsxParts({ sheets: [{ name: 'A', xml: `<sheetData>${rows}</sheetData>` }] })
  const path = 'xl/worksheets/sheet1.xml'
  return zipOf({ ...parts, [path]: parts[path].replace('<worksheet', '<!DOCTYPE worksheet>$&') })
}

function ods(rows, columns) {
  const cell = `<table:table-cell table:number-columns-repeated="${columns}" office:value-type="float" office:value="1"/>`
  const row = `<table:table-row table:number-rows-repeated="${rows}">${cell}</table:table-row>`
  return zipOf({
    'content.xml': `<office:spreadsheet><table:table>${row}</table:table></office:spreadsheet>`,
  })
}

const xlsbCell = (column) => xlsbRecord(2, words(column, 0, 0, 0, 6, 0))

function xlsbOfRows(count, sheets) {
  const one = Buffer.concat([xlsbRow(0), xlsbCell(0)])
  const records = Buffer.alloc(one.length * count, one)
  for (let index = 0; index < count; index++) records.writeUInt32LE(index, index * one.length + 2)
  return rawXlsb(records, { sheets })
}

test.each([
  ['xlsx with a comment', ROWS, () => xlsx(`<!-- x --><sheetData>${ROW.repeat(TOO_MANY)}</sheetData>`)],
  ['xlsx that only SheetJS reads', ROWS, () => withDoctype(ROW.repeat(TOO_MANY))],
  ['xlsx that only SheetJS reads', '64 MB', () => withDoctype(' '.repeat(65 * 2 ** 20))],
  ['ods', ROWS, () => ods(TOO_MANY, 1)],
  ['ods', COLUMNS, () => ods(1, 1e9)],
  ['ods', '60 milhões de células', () => ods(1e6, 1000)],
  ['xlsb', ROWS, () => xlsbOfRows(1_000_001, 2)],
  ['xlsb', COLUMNS, () => rawXlsb(Buffer.concat([xlsbRow(0), xlsbCell(2000)]))],
  ['xls', CELLS, () => rawXls(xlsRows(10_001, 200))],
  ['html', ROWS, () => `<table>${'<tr><td>1</td></tr>'.repeat(TOO_MANY)}</table>`],
  ['xml', CELLS, () => `<Workbook>${`<Row>${'<Cell />'.repeat(1000)}</Row>`.repeat(2001)}</Workbook>`],
  ['csv', ROWS, () => 'a;b\n'.repeat(TOO_MANY)],
])(
  '%s past the limit of %s is refused by that name, in little memory',
  { timeout: 120_000 },
  async (_, limit, make) => {
    const path = join(scratchFolder(), 'a.xls')
    await writeFile(path, await make())
    const { stdout } = await promisify(execFile)(process.execPath, [
      `--max-old-space-size=${HEAP_MB}`,
      SCRIPT,
      path,
    ])
    const { message, megabytes } = JSON.parse(stdout)
    expect(message).toContain(limit)
    expect(megabytes).toBeLessThan(HEAP_MB + 200)
  },
)
