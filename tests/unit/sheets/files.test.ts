import { truncate, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import * as XLSX from '@e965/xlsx'
import { describe, expect, test } from 'vitest'
import { openWorkbook } from '../../../electron/sheets/read/open.ts'
import { labWorkbook } from '../../support/lab-workbook.ts'
import { rawXlsx, xlsxParts, zipOf } from '../../support/raw-xlsx.ts'
import { scratchFolder } from '../../support/scratch.ts'
import { checkFile, checkSheets, EXCEL_FORMATS, fileOf, FORMATS, hostRows } from '../../support/sheets.ts'

const cellsOf = async (name, data) =>
  (await openWorkbook({ name, data: Buffer.from(data) })).sheets[0].rows.map(({ cells }) => cells)
const refusal = (name, data) =>
  openWorkbook({ name, data: Buffer.from(data) }).then(
    () => 'read',
    ({ code }) => code,
  )
const oneSheet = (xml, more = {}) => ({ sheets: [{ name: 'A', xml }], ...more })

describe.each(FORMATS)('a sheet of %s', (format) => {
  test("titles, blank rows and a repeated header are skipped, and row numbers stay Excel's own", async () => {
    const [header, first, second] = hostRows({ Sexo: 'M' }, { Sexo: '40g' })
    const title = ['Laboratório Fictício', 'Planilha de campo']
    const { host, errors, report } = await checkSheets(format, {
      Hospedeiros: [title, [], header, first, [], [' ', '-'], title, header, second],
    })
    expect(host).toMatchObject([{ line: 4, sex: 'M' }])
    expect(errors).toEqual([expect.stringMatching(/^Hospedeiros!A9: /)])
    expect(report.rows).toEqual({ total: 2, valid: 1, refused: 1, skipped: 0, filtered: 0 })
  })

  test('a column or sheet that maps to nothing is listed', async () => {
    const { report, template } = await checkSheets(format, {
      Hospedeiros: hostRows({ Cor: 'parda' }),
      Rascunho: [
        ['a', 'b'],
        [1, 2],
      ],
      Instruções: [['Leia']],
    })
    expect(template).toBe(true)
    expect(report.unmapped).toEqual([
      { sheet: 'Hospedeiros', column: 0, header: 'Cor' },
      { sheet: 'Rascunho', column: null, header: '' },
    ])
  })

  test('two headers for one field are an error that names both', async () => {
    const { errors, host, report } = await checkSheets(format, {
      Hospedeiros: hostRows({ Peso: 1, 'weight (kg)': 2 }),
    })
    expect(errors).toEqual([
      expect.stringMatching(/^Hospedeiros!B1: As colunas A \("Peso"\) e B \("weight \(kg\)"\)/),
    ])
    expect([host, report.rows.refused]).toEqual([[], 1])
  })
})

describe.each(EXCEL_FORMATS)('a sheet of %s', (format) => {
  test('a value merged down applies to each row', async () => {
    const file = await fileOf(format, { Hospedeiros: hostRows({ Projeto: 'P' }, {}, {}, {}) }, (book) => {
      book.Sheets.Hospedeiros['!merges'] = [XLSX.utils.decode_range('A2:A4')]
    })
    expect((await checkFile(file)).host.map(({ project }) => project)).toEqual(['P', 'P', 'P', undefined])
  })

  test('what is hidden is read, with a note that counts it', async () => {
    const file = await fileOf(
      format,
      { Instruções: [['Leia']], Hospedeiros: hostRows({ Projeto: 'P' }, {}, {}) },
      (book) => {
        Object.assign(book.Sheets.Hospedeiros, {
          '!cols': [{ hidden: true, wch: 9 }],
          '!rows': [{}, { hidden: true }, { hidden: true }],
        })
        book.Workbook = { Sheets: [{ Hidden: 0 }, { Hidden: 1 }] }
      },
    )
    const { host, report } = await checkFile(file)
    expect(host.map(({ project }) => project)).toEqual(['P', undefined, undefined])
    // SheetJS does not write hidden rows to .xls.
    const rows = format === 'xlsx' ? ' 2 linhas ocultas,' : ''
    expect(report.notes.find(({ code }) => code === 'hidden').message).toContain(
      `1 aba oculta,${rows} 1 coluna oculta`,
    )
  })

  test('a cut file is called incomplete', async () => {
    const { data } = await fileOf(format, { Hospedeiros: hostRows(...Array(300).fill({})) })
    for (const share of [0.1, 0.5, 0.9])
      expect(await refusal('a.xlsx', data.subarray(0, data.length * share))).toBe('FILE_TRUNCATED')
  })
})

describe('the reader of .xlsx', () => {
  test('passes over a million blank rows', async () => {
    const blank = Array.from({ length: 1_000_000 }, (_, index) => `<row r="${index + 2}"/>`).join('')
    const xml = `<sheetData><row r="1"><c><v>1</v></c></row>${blank}<row r="1048576"><c r="B1048576"><v>2</v></c></row></sheetData>`
    const { sheets } = await openWorkbook({ name: 'a.xlsx', data: await rawXlsx(oneSheet(xml)) })
    expect(sheets[0].rows).toEqual([
      { number: 1, cells: [1] },
      { number: 1_048_576, cells: [undefined, 2] },
    ])
  })

  test('keeps accents whole across the pieces in which a large part inflates', async () => {
    const strings = Array.from(
      { length: 40_000 },
      (_, index) => `${'ação🦇'.repeat(1 + (index % 5))}${index}`,
    )
    const xml = `<sheetData>${strings.map((_, index) => `<row><c t="s"><v>${index}</v></c></row>`).join('')}</sheetData>`
    const cells = await cellsOf(
      'a.xlsx',
      await rawXlsx(oneSheet(xml, { strings: strings.map((text) => `<t>${text}</t>`) })),
    )
    expect(cells.flat().join()).toBe(strings.join())
  })

  const ROW = '<sheetData><row r="1"><c r="A1" t="s"><v>0</v></c><c r="B1"><v>2.5</v></c></row></sheetData>'
  test.each([
    [
      'prefixed names',
      'scanner',
      (xml) => xml.replace(/<(\/?)(?!\?)/g, '<$1x:').replace('xmlns=', 'xmlns:x='),
    ],
    [
      'indented lines and single quotes',
      'scanner',
      (xml) => xml.replaceAll('"', "'").replace(/></g, '>\n  <'),
    ],
    [
      'a drawing anchor after the data',
      'scanner',
      (xml) => xml.replace('</sheetData>', '$&<controls><from><xdr:row>4</xdr:row></from></controls>'),
    ],
    ['a comment', 'scanner', (xml) => xml.replace('<sheetData>', '<!-- <row r="9"> --><sheetData>')],
    [
      'a comment of many pieces',
      'scanner',
      (xml) => xml.replace('<c r="B1"', `<!--${'<row>-'.repeat(200_000)} -->$&`),
    ],
    ['a DOCTYPE', 'sheetjs', (xml) => xml.replace('<worksheet', '<!DOCTYPE worksheet>$&')],
    ['CDATA', 'scanner', (xml) => xml.replace('<t>pé</t>', '<t><![CDATA[pé]]></t>')],
  ])('reads XML with %s, by the %s', async (_, reader, respell) => {
    const parts = xlsxParts(oneSheet(ROW, { strings: ['<t>pé</t>'] }))
    for (const path of ['xl/worksheets/sheet1.xml', 'xl/sharedStrings.xml'])
      parts[path] = respell(parts[path])
    const workbook = await openWorkbook({ name: 'a.xlsx', data: await zipOf(parts) })
    expect([workbook.reader, workbook.sheets[0].rows]).toEqual([reader, [{ number: 1, cells: ['pé', 2.5] }]])
  })

  test('reports progress and stops when cancelled', async () => {
    const { path } = await labWorkbook({ hosts: 300 })
    const seen = []
    await openWorkbook(path, { onProgress: (fraction) => seen.push(fraction) })
    expect(seen.at(-1)).toBeGreaterThan(0.9)
    expect(seen).toEqual(seen.toSorted((a, b) => a - b))
    const stop = new AbortController()
    await expect(
      openWorkbook(path, { signal: stop.signal, onProgress: () => stop.abort() }),
    ).rejects.toMatchObject({ name: 'AbortError' })
  })
})

describe('a file is read by its content', () => {
  const ROWS = [
    ['Município', 'Latitude'],
    ['Mairiporã – “sede”', '-22,75'],
  ]
  const text = (delimiter, end = '\r\n') =>
    ROWS.map((row) =>
      row.map((cell) => (cell.includes(delimiter) ? `"${cell}"` : cell)).join(delimiter),
    ).join(end)
  const windows1252 = (content) =>
    Buffer.from(content.replace('–', '\x96').replace('“', '\x93').replace('”', '\x94'), 'latin1')

  test.each(['xlsx', 'xlml', 'ods', 'xlsb'])('an .xls that is really %s', async (format) => {
    expect(await cellsOf('a.xls', (await fileOf(format, { A: ROWS })).data)).toEqual(ROWS)
  })

  test('an .xls that is really an HTML table', async () => {
    const html =
      '<html><body><table><tr><th>Munic&iacute;pio</th><th>Latitude</th></tr>\n<tr><td>Mairipor&#227; &ndash; “sede”</td><td>-22,75</td></tr></table></body></html>'
    expect(await cellsOf('a.xls', html)).toEqual(ROWS)
    expect(await cellsOf('a.xls', windows1252(html))).toEqual(ROWS)
  })

  describe.each([',', ';', '\t'])('text split by %j', (delimiter) => {
    test.each([
      ['UTF-8', Buffer.from(text(delimiter))],
      ['UTF-8 with a BOM and bare returns', Buffer.from(`\ufeff${text(delimiter, '\r')}`)],
      ['UTF-16LE', Buffer.from(`\ufeff${text(delimiter)}`, 'utf16le')],
      ['UTF-16BE', Buffer.from(`\ufeff${text(delimiter)}`, 'utf16le').swap16()],
      ['Windows-1252', windows1252(text(delimiter, '\n'))],
      ['a sep= line', Buffer.from(`sep=${delimiter}\r\n${text(delimiter)}`)],
    ])('in %s', async (_, data) => {
      expect(await cellsOf('a.csv', data)).toEqual(ROWS)
      expect(await cellsOf('a.xls', data)).toEqual(ROWS)
    })
  })

  test('decimal commas do not pass for the delimiter', async () => {
    expect(await cellsOf('a.csv', 'a;b\n1,5;2,5\n3,5;4,5\n5,5;6,5')).toEqual([
      ['a', 'b'],
      ['1,5', '2,5'],
      ['3,5', '4,5'],
      ['5,5', '6,5'],
    ])
  })

  test('quotes hold delimiters, quotes and line breaks, and formula guards come off', async () => {
    const cells = await cellsOf('a.csv', `a,b,c\n"x, ""y""\nz",23°33'00"S,\n'=1+1,''-2,"=""000435"""\n'tis,,`)
    expect(cells.slice(1)).toEqual([['x, "y"\nz', `23°33'00"S`], ['=1+1', "'-2", '000435'], ["'tis"]])
  })

  test('a row of text with more values than the header is an error', async () => {
    const data = Buffer.from(
      'ID Hospedeiro,Instituição,Espécie,UF,Município,Peso\nH1,I,Desmodus rotundus,SP,Campinas,32,5',
    )
    expect((await checkFile({ name: 'Hospedeiros.csv', data })).errors).toEqual([
      expect.stringMatching(/A2: .*mais valores/),
    ])
  })
})

describe('a file that cannot be read is refused by its cause', () => {
  function compound(name) {
    const file = XLSX.CFB.utils.cfb_new()
    XLSX.CFB.utils.cfb_add(file, name, Buffer.alloc(5000, 1))
    return XLSX.CFB.write(file, { type: 'buffer' })
  }

  test.each([
    ['FILE_EMPTY', 'a.xlsx', async () => ''],
    ['FILE_EMPTY', 'a.xlsx', () => rawXlsx(oneSheet('<sheetData/>'))],
    ['FILE_LOCK', '~$dados.xlsx', async () => `\x05Maria${' '.repeat(48)}\x05\0M\0a\0r\0i\0a\0`],
    ['FILE_PASSWORD', 'a.xlsx', async () => compound('EncryptedPackage')],
    ['NOT_A_WORKBOOK', 'a.xls', async () => compound('WordDocument')],
    ['NOT_A_WORKBOOK', 'a.xlsx', async () => '%PDF-1.7\n1 0 obj, 2\n3, 4'],
    ['NOT_A_WORKBOOK', 'a.xlsx', async () => 'isto não é uma planilha'],
    ['NOT_A_WORKBOOK', 'a.xlsx', async () => Array.from({ length: 999 }, (_, index) => (index * 7) % 256)],
    ['NOT_A_WORKBOOK', 'a.xlsx', () => zipOf({ '[Content_Types].xml': '', 'word/document.xml': '' })],
    ['NOT_A_WORKBOOK', 'a.xlsx', () => zipOf({ 'foto.jpg': '' })],
    [
      'FILE_DAMAGED',
      'a.xlsx',
      () => rawXlsx(oneSheet('<sheetData><row><c t="s"><v>9</v></c></row></sheetData>')),
    ],
    ['FILE_DAMAGED', 'a.xlsx', () => rawXlsx(oneSheet('<sheetData><row><c><v>9</v></c></row>'))],
    ['UNCLOSED_QUOTE', 'a.csv', async () => 'a,b\n1,"dois\n3,4'],
    [
      'TOO_MANY_COLUMNS',
      'a.xlsx',
      () => rawXlsx(oneSheet('<sheetData><row><c r="BXY1"><v>1</v></c></row></sheetData>')),
    ],
    ['TOO_MANY_COLUMNS', 'a.csv', async () => `${'a,'.repeat(2000)}a`],
    ['TOO_MANY_ROWS', 'a.csv', async () => 'a\n'.repeat(2_000_001)],
  ])('%s: case %#', async (code, name, make) => expect(await refusal(name, await make())).toBe(code))

  test('exactly 2,000 columns are read', async () =>
    expect((await cellsOf('a.csv', `${'a,'.repeat(1999)}a`))[0]).toHaveLength(2000))

  test('an .xls with a password', async () => {
    const { data } = await fileOf('xls', { A: [['a']] })
    const file = XLSX.CFB.read(data, { type: 'buffer' })
    const stream = Buffer.from(XLSX.CFB.find(file, 'Workbook').content)
    const filePass = Buffer.concat([Buffer.from('2f003600010001000100', 'hex'), Buffer.alloc(48)])
    XLSX.CFB.utils.cfb_add(
      file,
      'Workbook',
      Buffer.concat([stream.subarray(0, 20), filePass, stream.subarray(20)]),
    )
    expect(await refusal('a.xls', XLSX.CFB.write(file, { type: 'buffer' }))).toBe('FILE_PASSWORD')
  })

  test('an archive that would inflate past 1.5 GB, or past what it declares', async () => {
    const data = await rawXlsx(oneSheet('<sheetData><row><c><v>1</v></c></row></sheetData>'))
    const lastSize = data.lastIndexOf('PK\x01\x02') + 24
    data.writeUInt32LE(1.6 * 2 ** 30, lastSize)
    expect(await refusal('a.xlsx', data)).toBe('TOO_INFLATED')
    data.writeUInt32LE(10, lastSize)
    expect(await refusal('a.xlsx', data)).toBe('FILE_DAMAGED')
  })

  test('a path that is missing, a folder, or over 50 MB', async () => {
    const folder = scratchFolder()
    const path = join(folder, 'a.xlsx')
    await expect(openWorkbook(path)).rejects.toMatchObject({ code: 'FILE_NOT_FOUND' })
    await expect(openWorkbook(folder)).rejects.toMatchObject({ code: 'FILE_IS_FOLDER' })
    await writeFile(path, '')
    await truncate(path, 50 * 2 ** 20 + 1)
    await expect(openWorkbook(path)).rejects.toThrow(
      'Arquivo muito grande. O tamanho máximo permitido é 50MB.',
    )
  })
})
