import { PassThrough } from 'node:stream'
import { buffer } from 'node:stream/consumers'
import { describe, expect, test } from 'vitest'
import { writeRefusedRows } from '../../../electron/sheets/check/refused-workbook.ts'
import { checkFile, checkSheets, FORMATS } from '../../support/sheets.ts'

const header = (...last) => ['ID Hospedeiro', 'Instituição', 'Espécie', 'UF', 'Município', ...last]
const animal = (id, ...last) => [id, 'INST', 'Desmodus rotundus', 'SP', 'Campinas', ...last]
const FIRST = header('Peso (g)', 'Comprimento total')
function sheetWith(second) {
  const under = animal('B', 2, 200, ...second.slice(FIRST.length).map(() => 'x'))
  return { Hospedeiros: [FIRST, animal('A', 1200, 90), second, under, FIRST, animal('C', 30, 80)] }
}
const ids = ({ host }) => host.map((each) => each.other_catalog_numbers)

describe.each(FORMATS)('a header typed again in a sheet of %s', (format) => {
  test.each([
    ['unit', header('Peso (kg)', 'Comprimento total')],
    ['order', header('Comprimento total', 'Peso (g)')],
    ['column', header('Peso (g)', 'Asa esquerda')],
    ['first column', ['Data', ...FIRST]],
    ['field at its end', [...FIRST, 'Sexo']],
    ['unit at its end', [...FIRST, 'Unidade']],
    ['unit, and its first name spelt otherwise', ['ID_Hospedeiro *', ...header('Peso (kg)').slice(1)]],
    ['unit, and an unknown first name', ['Bicho nº 1', ...header('Peso (kg)').slice(1)]],
    ['half of fields', header('Sexo', 'Asa esquerda', 'Latitude', 'Longitude', 'Projeto')],
    ['half of unknown names', header('Aa', 'Bb', 'Cc', 'Dd', 'Ee')],
  ])('with another %s refuses the rows under it, until the first header is back', async (_, second) => {
    const result = await checkSheets(format, sheetWith(second))
    expect(ids(result)).toEqual(['A', 'C'])
    expect(result.errors).toEqual([
      expect.stringMatching(/^Hospedeiros!A3: O cabeçalho muda na linha 3/),
      expect.stringMatching(/^Hospedeiros!A4: O cabeçalho muda na linha 3/),
    ])
  })

  test.each([
    ['in another case', FIRST.map((name) => name.toUpperCase())],
    ['with its unit spelt otherwise', header('Peso [gramas]', 'Comprimento total')],
    ["with a field's other name", ['other_catalog_numbers', ...FIRST.slice(1)]],
    ['without its last column', header('Peso (g)')],
  ])('%s changes nothing', async (_, second) => {
    const result = await checkSheets(format, sheetWith(second))
    expect([ids(result), result.errors]).toEqual([['A', 'B', 'C'], []])
  })
})

test('a new column that names nothing is listed as not imported, and refuses no row', async () => {
  const result = await checkSheets('xlsx', sheetWith([...FIRST, 'Conferido por']))
  expect([ids(result), result.errors]).toEqual([['A', 'B', 'C'], []])
  expect(result.report.unmapped).toMatchObject([{ column: FIRST.length }])
})

test('a change of unit is seen in the first column too', async () => {
  const rows = (unit, id) => [
    [`Peso (${unit})`, ...header()],
    [2, ...animal(id)],
  ]
  const result = await checkSheets('xlsx', { Hospedeiros: [...rows('g', 'A'), ...rows('kg', 'B')] })
  expect([ids(result), result.report.rows.refused]).toEqual([['A'], 2])
})

test('a row that names a record under a changed header is skipped, and a record above it is not disputed', async () => {
  const result = await checkSheets('xlsx', {
    Hospedeiros: [FIRST, animal('A', 1200), header('Peso (kg)'), animal('A', 1.2), animal('B', 2)],
    Amostras: [
      ['ID Hospedeiro', 'ID Amostra', 'Tipo de amostra'],
      ['A', 'A-1', 'Sangue'],
      ['B', 'B-1', 'Sangue'],
    ],
  })
  expect(result.report.sheets.map(({ rows }) => rows)).toMatchObject([
    { valid: 1, refused: 3 },
    { valid: 1, refused: 0, skipped: 1 },
  ])
})

test('the rows under a changed header are still refused in the workbook of refused rows, whatever the filter', async () => {
  const { checked } = await checkSheets('xlsx', sheetWith(header('Peso (kg)', 'Comprimento total')), {
    map: ({ sheets }) => void (sheets[0].only = { header: 'UF', column: 3, values: ['SP'] }),
  })
  const output = new PassThrough()
  const [data] = await Promise.all([buffer(output), writeRefusedRows(checked, output)])
  const { report } = await checkFile({ name: 'recusadas.xlsx', data })
  expect(report.rows).toMatchObject({ valid: 0, refused: 2 })
})

test('a row whose values repeat the names of their columns is no header', async () => {
  const materials = ['Sangue', 'Soro', 'Fezes', 'Urina', 'Pelo', 'Saliva', 'Fígado', 'Baço']
  const result = await checkSheets('xlsx', {
    Hospedeiros: [header(...materials), animal('A', ...materials), animal('B')],
    'Hospedeiros (2)': [
      ['ID Hospedeiro', ...materials, ...header().slice(1)],
      ['C', ...materials, ...animal().slice(1)],
    ],
  })
  expect(result.report.groups.map(({ code }) => code)).not.toContain('header_changed')
})

describe.each(FORMATS)('a unit or an order of dates given again in other words, in %s,', (format) => {
  const top = [header('Peso (g)', 'Data de captura'), animal('A', 30, '05/03/2018')]
  const inPlace = (...last) => [null, null, null, null, null, ...last]
  const check = (odd) => checkSheets(format, { Hospedeiros: [...top, odd, animal('B', 0.035, '03/10/2018')] })

  test.each([
    ['a header of other names', ['Inst.', 'ID', 'Sp.', 'Estado', 'Cidade', 'Peso (kg)', 'Data (mm/dd/aaaa)']],
    ['one name with its unit', inPlace('Peso (kg)')],
    ['an unknown name with a unit', inPlace('P. vivo [kg]')],
    ['a unit alone', inPlace('kg')],
    ['an order alone', inPlace(null, 'mm/dd/yyyy')],
  ])('as %s refuses the rows under it', async (_, odd) => {
    const result = await check(odd)
    expect(ids(result)).toEqual(['A'])
    expect(result.errors.at(-1)).toMatch(/^Hospedeiros!A4: O cabeçalho muda na linha 3/)
  })

  test.each([
    ['the same unit and order', inPlace('Peso (gramas)', 'dd/mm/aaaa')],
    ['a unit that slipped into a record', animal('X', 'kg')],
    ['a remark', animal('X', 'sem balança (fugiu)', 'não sei')],
  ])('unlike %s, which is refused alone', async (_, odd) => {
    expect(ids(await check(odd))).toEqual(['A', 'B'])
  })
})
