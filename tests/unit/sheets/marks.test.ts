import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { fileRefusal } from '../../../electron/domain/imports/file-choice.ts'
import { openWorkbook } from '../../../electron/sheets/read/open.ts'
import { rawXlsb, words, xlsbRecord, xlsbRow } from '../../support/raw-binary.ts'
import { xlsxParts, zipOf } from '../../support/raw-xlsx.ts'
import { checkFile } from '../../support/sheets.ts'

const firstSheet = async (name, data) => (await openWorkbook({ name, data: Buffer.from(data) })).sheets[0]

// One fictitious workbook, saved by LibreOffice in each format. Row 3 is struck through, as are F4 and parts of F2 and
// J5. Row 5, column H and the second sheet are hidden, I2:I4 is merged, F6 is #DIV/0! and F7 sums its column.
describe.each(['xlsx', 'xls', 'ods'])('a marked-up workbook as %s', (format) => {
  const check = () => checkFile(join(import.meta.dirname, '../../fixtures/sheets', `marked.${format}`))

  test('gives what its author left standing', async () => {
    const { host, errors } = await check()
    expect(host).toMatchObject([
      {
        other_catalog_numbers: '15.300',
        measurement_value_weight: 35,
        event_date: '2024-03-05',
        sis_bio: '000435',
        project: 'P',
        notes: 'a  b\nc & d',
      },
      { other_catalog_numbers: '15.310', institution_code: 'FICTÍCIA', event_date: '2009-04', project: 'P' },
      { other_catalog_numbers: '15.400', measurement_value_weight: 1200, notes: `${'ç'.repeat(3900)}fim` },
    ])
    expect(host[1]).not.toHaveProperty('measurement_value_weight')
    expect(errors).toEqual([expect.stringMatching(/^Hospedeiros!F6: .*#DIV\/0!/)])
  })

  test('says what was left out and what was hidden', async () => {
    const { report, workbook } = await check()
    expect(Object.fromEntries(report.notes.map(({ code, message }) => [code, message]))).toMatchObject({
      totals: 'A linha 7 fica de fora: é de totais ou médias.',
      struck_rows: 'A linha 3 fica de fora: está riscada.',
      struck_text: 'O texto riscado foi desconsiderado em F2, F4, J5.',
      hidden: 'Também foi lido o que está oculto: 1 linha oculta, 1 coluna oculta.',
    })
    expect(workbook.sheets.map(({ hidden }) => hidden)).toEqual([false, true])
  })
})

test('in .xlsx, text with no font of its own follows the cell', async () => {
  const strings = ['<r><t>32</t></r><r><rPr><strike val="0"/></rPr><t>35</t></r>']
  const xml = '<sheetData><row><c t="s" s="1"><v>0</v></c><c t="s"><v>0</v></c></row></sheetData>'
  const parts = xlsxParts({ sheets: [{ name: 'A', xml }], strings })
  parts['xl/styles.xml'] =
    '<styleSheet><fonts><font/><font><strike/></font></fonts><cellXfs><xf fontId="0"/><xf fontId="1"/></cellXfs></styleSheet>'
  expect((await firstSheet('a.xlsx', await zipOf(parts))).rows[0].cells).toEqual(['35', '3235'])
})

test('struck text and rows are found in .xlsb', async () => {
  const font = (flags) => xlsbRecord(0x2b, words(220, flags, 400, 0), Buffer.alloc(13), words(1, 0, 65))
  const style = (fontIndex) => xlsbRecord(0x2f, words(0, 0, fontIndex, 0, 0, 0, 0, 0))
  const styles = [
    font(0),
    font(8),
    style(0),
    xlsbRecord(0x269, words(2, 0)),
    style(0),
    style(1),
    xlsbRecord(0x26a),
  ]
  const text = xlsbRecord(
    0x13,
    Buffer.from([1]),
    words(4, 0),
    Buffer.from('3235', 'utf16le'),
    words(2, 0, 0, 1, 2, 0),
  )
  const rows = [
    xlsbRow(0),
    xlsbRecord(7, words(0, 0, 0, 0, 0, 0)),
    xlsbRow(1),
    xlsbRecord(2, words(0, 0, 1, 0, 6, 0)),
  ]
  const parts = { 'xl/styles.bin': Buffer.concat(styles), 'xl/sharedStrings.bin': text }
  expect(await firstSheet('a.xlsb', await rawXlsb(Buffer.concat(rows), { parts }))).toMatchObject({
    rows: [{ cells: ['35'] }, { cells: [1] }],
    struckRows: new Set([2]),
    struckCells: [{ row: 1, column: 0 }],
  })
})

test('struck text and rows are found in an HTML table', async () => {
  const html =
    '<table><tr><td>a</td><td><s>32</s>35</td></tr><tr><td><del>b</del></td><td><strike>1</strike></td></tr></table>'
  expect(await firstSheet('a.xls', html)).toMatchObject({
    rows: [{ cells: ['a', '35'] }, {}],
    struckRows: new Set([2]),
  })
})

test.each(['ods', 'xlsm', 'xlsb'])('.%s is for the assistant alone', (extension) => {
  const file = { name: `a.${extension}`, size: 1 }
  expect([fileRefusal(file, false)?.code, fileRefusal(file, true)]).toEqual(['INVALID_FILE_TYPE', null])
})

test.each([
  ['FILE_PASSWORD', { 'content.xml': 'x', 'META-INF/manifest.xml': '<manifest:encryption-data/>' }],
  ['FILE_PASSWORD', { 'encrypted-package': 'x', 'META-INF/manifest.xml': '<manifest:encryption-data/>' }],
  ['NOT_A_WORKBOOK', { 'content.xml': '<office:body><office:text/></office:body>' }],
  ['FILE_DAMAGED', { 'content.xml': '<office:spreadsheet><table:table><table:table-row>' }],
])('an OpenDocument is refused as %s: case %#', async (code, parts) => {
  await expect(firstSheet('a.ods', await zipOf(parts))).rejects.toMatchObject({ code })
})
