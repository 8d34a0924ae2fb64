import { PassThrough, Writable } from 'node:stream'
import { buffer } from 'node:stream/consumers'
import ExcelJS from 'exceljs'
import { describe, expect, test } from 'vitest'
import { writeRefusedRows } from '../../../electron/sheets/check/refused-workbook.ts'
import { applyMapping } from '../../../electron/sheets/mapping/saved.ts'
import { checkFile, checkSheets, formatted, hostRows, table } from '../../support/sheets.ts'

const SHEETS = {
  Hospedeiros: hostRows(
    { Sexo: 'fem', Peso: 1 },
    { Sexo: '40g', Observações: 'asa' },
    { Sexo: 'fem' },
    { Sexo: 'M', Peso: 'leve' },
  ),
}
const fix = (where, value, more = {}) => ({
  sheet: 'Hospedeiros',
  column: 0,
  field: 'host.sex',
  where,
  value,
  keepInNotes: false,
  ...more,
})
const places = (messages) => messages.map((text) => text.split(':')[0])

describe('the review', () => {
  test('groups problems by cause, the largest first, and shows each with its whole row', async () => {
    const { report, checked } = await checkSheets('xlsx', SHEETS)
    expect(report.groups).toMatchObject([
      { title: 'Sexo: valor fora da lista', count: 3, column: 0, field: 'host.sex', optional: true },
      { title: 'Peso: não é um número', count: 1 },
    ])
    expect(checked.problems(report.groups[0].id, 1, 1)).toMatchObject([
      {
        row: 3,
        place: 'Hospedeiros!A3',
        found: '40g',
        cells: ['40g', '', 'H2', 'INST', 'Desmodus rotundus', 'SP', 'Campinas', 'asa'],
      },
    ])
    expect(checked.rowsOf(report.groups[0].id)).toEqual([2, 3, 4])
  })

  test('fixes one cell, or all like it, and leaves the file as it was', async () => {
    const one = await checkSheets('xlsx', SHEETS, { fixes: [fix({ rows: [2] }, 'F')] })
    expect(places(one.errors)).toEqual(['Hospedeiros!A3', 'Hospedeiros!A4', 'Hospedeiros!B5'])
    const all = await checkSheets('xlsx', SHEETS, {
      fixes: [fix({ found: 'fem' }, 'fme'), fix({ found: 'fme' }, 'F')],
    })
    expect(all.host.map(({ sex }) => sex)).toEqual(['F', 'F'])
    expect([all.checked.sourceRow('Hospedeiros', 2)[0], all.workbook.sheets[0].rows[1].cells[0]]).toEqual([
      'F',
      'fem',
    ])
  })

  test('leaves a cell blank and keeps its text in the notes', async () => {
    const { host } = await checkSheets('xlsx', SHEETS, {
      fixes: [fix({ rows: [2, 3] }, '', { keepInNotes: true })],
    })
    expect(host.map(({ sex, notes }) => [sex, notes])).toEqual([
      [undefined, 'Sexo: fem'],
      [undefined, 'asa\nSexo: 40g'],
    ])
  })

  test.each(['latitude', 'longitude'])('takes a whole point to the notes with its %s', async (half) => {
    const sheets = { Hospedeiros: hostRows({ Latitude: -3.1, Longitude: -60.02 }) }
    const column = sheets.Hospedeiros[0].findIndex((name) => name.toLowerCase() === half)
    const { host, errors } = await checkSheets('xlsx', sheets, {
      fixes: [fix({ rows: [2] }, '', { column, field: `host.decimal_${half}`, keepInNotes: true })],
    })
    expect(errors).toEqual([])
    expect(
      host.map(({ decimal_latitude, decimal_longitude, notes }) => [
        decimal_latitude,
        decimal_longitude,
        notes,
      ]),
    ).toEqual([[undefined, undefined, 'Latitude: -3,1\nLongitude: -60,02']])
  })

  test('moves a slipped value into a column that was empty, and brings back the skipped children', async () => {
    const sheets = {
      Hospedeiros: hostRows({ Sexo: '40g', Peso: null }),
      Amostras: table({ Hospedeiro: 'H1', Material: 'Soro' }),
    }
    const fixes = [fix({ rows: [2] }, ''), fix({ rows: [2] }, '40g', { column: 1, field: null })]
    const { host, sample } = await checkSheets('xlsx', sheets, { fixes })
    expect([host, sample]).toMatchObject([[{ measurement_value_weight: 40 }], [{ material_sample: 'soro' }]])
  })
})

describe('the workbook of refused rows', () => {
  async function refusedFile(checked, others?) {
    const output = new PassThrough()
    const [data, count] = await Promise.all([buffer(output), writeRefusedRows(checked, output, others)])
    return { name: 'recusadas.xlsx', data, count }
  }

  test('marks the cells, gives the reasons, and imports again once mended', async () => {
    const { checked } = await checkSheets('xlsx', {
      Hospedeiros: hostRows(
        {
          Sexo: '40g',
          'Data de captura': '3/5/2002',
          Peso: '1.234',
          'ID Hospedeiro': formatted(435, '000000'),
        },
        { Sexo: 'M', 'Data de captura': '9/28/2002', Peso: '1,5' },
        { Sexo: 'M', 'Data de captura': formatted(43164, 'd/m/yy') },
      ),
      Amostras: table({ Hospedeiro: '000435', Material: 'Soro' }, { Hospedeiro: 'H2', Material: 'Soro' }),
    })
    const file = await refusedFile(checked, [
      { sheet: 'Hospedeiros', row: 4, column: 'B', message: 'É de outra pessoa.' },
    ])
    expect(file.count).toBe(3)

    const book = await new ExcelJS.Workbook().xlsx.load(file.data)
    const sheet = book.getWorksheet('Hospedeiros')
    expect(['A2', 'B2', 'B3'].map((place) => sheet.getCell(place).fill?.fgColor?.argb)).toEqual([
      'FFFFC7CE',
      undefined,
      'FFFFC7CE',
    ])
    expect(sheet.getRow(2).values.slice(-2)).toEqual([2, expect.stringMatching(/^A: "40g" não é uma opção/)])

    sheet.getCell('A2').value = 'F'
    const again = await checkFile({ name: file.name, data: Buffer.from(await book.xlsx.writeBuffer()) })
    expect([again.template, again.errors, again.report.unmapped]).toEqual([true, [], []])
    expect(again.host).toMatchObject([
      { other_catalog_numbers: '000435', event_date: '2002-03-05', measurement_value_weight: 1234 },
      { event_date: '2018-03-05' },
    ])
    expect(again.sample).toMatchObject([{ parent: again.host[0].key }])
  })

  test('keeps the meaning of a month-first date refused for its year, and of a unit in a format', async () => {
    const { checked } = await checkSheets('xlsx', {
      Hospedeiros: hostRows(
        { 'Data de captura': '3/5/2202', Peso: formatted(1.234, '0.0" kg"') },
        { 'Data de captura': '9/28/2002' },
      ),
    })
    const book = await new ExcelJS.Workbook().xlsx.load((await refusedFile(checked)).data)
    const date = book.getWorksheet('Hospedeiros').getCell('A2')
    date.value = date.text.replace('2202', '2002')
    const again = await checkFile({ name: 'a.xlsx', data: Buffer.from(await book.xlsx.writeBuffer()) })
    expect(again.host).toMatchObject([{ event_date: '2002-03-05', measurement_value_weight: 1234 }])
  })

  test.each([
    ['3/5/202', '202', '2002', '2002-03-05'],
    ['3/5/1002', '1002', '2002', '2002-03-05'],
    ['2/30/2002', '30', '3', '2002-02-03'],
    ['3.5.2002?', '?', '', '2002-03-05'],
    ['3/5/2002 ou 3/7/2002', /^.* ou /, '', '2002-03-07'],
  ])(
    'keeps the day and month of %s, from a month-first column, once mended',
    async (typed, from, to, date) => {
      const { checked } = await checkSheets('xlsx', {
        Hospedeiros: hostRows({ 'Data de captura': typed }, { 'Data de captura': '9/28/2002' }),
      })
      const book = await new ExcelJS.Workbook().xlsx.load((await refusedFile(checked)).data)
      const row = book.getWorksheet('Hospedeiros').getRow(2)
      expect(row.values.at(-1)).toContain('escreva o nome do mês')
      row.getCell(1).value = row.getCell(1).text.replace(from, to)
      const again = await checkFile({ name: 'a.xlsx', data: Buffer.from(await book.xlsx.writeBuffer()) })
      expect(again.host).toMatchObject([{ event_date: date }])
    },
  )

  test('keeps the day-first order that was chosen against a month-first cell', async () => {
    const dayFirst = (mapping) => {
      mapping.sheets[0].columns[0].dateOrder = 'dmy'
      return mapping
    }
    const rows = hostRows(
      { 'Data de captura': '3/5/2002', Sexo: '40g' },
      { 'Data de captura': '9/28/2002' },
      { 'Data de captura': '28/9/2002' },
    )
    const { checked } = await checkSheets('xlsx', { Hospedeiros: rows }, { map: dayFirst })
    const again = await checkFile(await refusedFile(checked), {
      fixes: [fix({ found: '40g' }, 'F', { column: 1 })],
    })
    expect(again.host[0]).toMatchObject({ event_date: '2002-05-03' })
  })

  test("fits the mapping of a lab's own layout", async () => {
    const first = await checkSheets('csv', {
      'campo [março]': [['Título'], ['ID', 'Espécie', 'Sexo'], [1, 'Desmodus rotundus', 'x']],
    })
    const again = await checkFile(await refusedFile(first.checked), {
      map: (_, workbook) => applyMapping(first.mapping, workbook).value,
    })
    expect(again.report.groups.map(({ title }) => title)).toEqual(
      first.report.groups.map(({ title }) => title),
    )
  })

  test('fails when its destination does', async () => {
    const { checked } = await checkSheets('xlsx', SHEETS)
    const full = new Writable({ write: (_chunk, _encoding, done) => done(new Error('ENOSPC')) })
    await expect(writeRefusedRows(checked, full)).rejects.toThrow('ENOSPC')
  })
})
