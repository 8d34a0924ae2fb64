import { PassThrough } from 'node:stream'
import { buffer } from 'node:stream/consumers'
import { describe, expect, test } from 'vitest'
import { writeRefusedRows } from '../../../electron/sheets/check/refused-workbook.ts'
import { checkFile, checkSheets, FORMATS } from '../../support/sheets.ts'

const header = (...last) => ['ID Hospedeiro', 'Instituição', 'Espécie', 'UF', 'Município', ...last]
const animal = (id, ...last) => [id, 'INST', 'Desmodus rotundus', 'SP', 'Campinas', ...last]
const FIRST = header('Peso (g)', 'Comprimento total')
const sheetWith = (second) => ({
  Hospedeiros: [FIRST, animal('A', 1200, 90), second, animal('B', 2, 200), FIRST, animal('C', 30, 80)],
})
const ids = ({ host }) => host.map((each) => each.other_catalog_numbers)

describe.each(FORMATS)('a header typed again in a sheet of %s', (format) => {
  test.each([
    ['unit', header('Peso (kg)', 'Comprimento total')],
    ['order', header('Comprimento total', 'Peso (g)')],
    ['column', header('Peso (g)', 'Asa esquerda')],
    ['first column', ['Data', ...FIRST]],
  ])('with another %s refuses the rows under it, until the first header is back', async (_, second) => {
    const result = await checkSheets(format, sheetWith(second))
    expect(ids(result)).toEqual(['A', 'C'])
    expect(result.errors).toEqual([
      expect.stringMatching(/^Hospedeiros!A3: O cabeçalho muda na linha 3/),
      expect.stringMatching(/^Hospedeiros!A4: O cabeçalho muda na linha 3/),
    ])
  })

  test('in another case changes nothing', async () => {
    const result = await checkSheets(format, sheetWith(FIRST.map((name) => name.toUpperCase())))
    expect([ids(result), result.errors]).toEqual([['A', 'B', 'C'], []])
  })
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
  })
  expect(result.report.groups.map(({ code }) => code)).not.toContain('header_changed')
})
