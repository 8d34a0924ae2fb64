import { PassThrough } from 'node:stream'
import { buffer } from 'node:stream/consumers'
import { describe, expect, test } from 'vitest'
import { writeRefusedRows } from '../../../electron/sheets/check/refused-workbook.ts'
import { checkFile, checkSheets, hostRows } from '../../support/sheets.ts'

const FIELDS = { 'Data de captura': 'event_date', Peso: 'measurement_value_weight' }

/** Checks a column of hosts. `typed` holds fixes, by row number. */
async function column(header, cells, typed = {}) {
  const fixes = Object.entries(typed).map(([row, value]) => ({
    sheet: 'Hospedeiros',
    column: 0,
    field: `host.${FIELDS[header]}`,
    where: { rows: [Number(row)] },
    value,
    keepInNotes: false,
  }))
  const rows = hostRows(...cells.map((cell) => ({ [header]: cell })))
  const result = await checkSheets('xlsx', { Hospedeiros: rows }, { fixes })
  return { ...result, values: result.host.map((host) => host[FIELDS[header]]) }
}

const dates = (cells, typed?) => column('Data de captura', cells, typed)

describe('a fix', () => {
  test('that either order could read is refused in a month-first column, with both readings', async () => {
    const { values, errors, checked } = await dates(['9/28/2018', '5 mar 2018?'], { 3: '05/03/2018' })
    expect(values).toEqual(['2018-09-28'])
    expect(errors).toEqual([expect.stringContaining('Hospedeiros!A3: Nesta coluna o mês vem antes')])
    const [{ id }] = checked.report.groups
    expect(checked.problems(id, 0, 1)[0].suggestions).toEqual(['05/mar/2018', '03/mai/2018'])
  })

  test.each(['25/03/2018', '03/25/2018', '25/mar/2018'])(
    '%s is read in a month-first column',
    async (typed) => {
      const { values } = await dates(['9/28/2018', '5/3/2018', '?'], { 4: typed })
      expect(values).toEqual(['2018-09-28', '2018-05-03', '2018-03-25'])
    },
  )

  test('never changes how the other cells are read', async () => {
    expect((await dates(['05/03/2018', '?'], { 3: '03/28/2018' })).values).toEqual(['2018-03-05'])
    const { values, report } = await column('Peso', ['1.200', '1.350'], { 2: '1,2' })
    expect([values, report.questions.map(({ kind }) => kind)]).toEqual([[1.2], ['decimal']])
  })

  test('with a comma is not taken for thousands in a column of decimal points', async () => {
    const { values, errors } = await column('Peso', ['30.5', 'leve'], { 3: '1,250' })
    expect([values, errors.length]).toEqual([[30.5], 1])
  })
})

describe.each(['02/30/2018', '07/13/2081'])('%s, which is wrong in either order,', (wrong) => {
  test('makes its column a question', async () => {
    const { values, report } = await dates(['05/03/2018', wrong])
    expect([values, report.questions.map(({ kind }) => kind)]).toEqual([[], ['dateOrder']])
  })

  test('is the only error where another cell proves the day first', async () => {
    const { values, report } = await dates(['05/03/2018', '25/03/2018', wrong])
    expect([values, report.questions]).toEqual([['2018-03-05', '2018-03-25'], []])
  })
})

test('an error in a month-first column does not ask for dd/mm/aaaa', async () => {
  const { errors } = await dates(['9/28/2018', 'março?'])
  expect(errors[0]).toMatch(/como 5\/mar\/2018\. Esta coluna é lida como mês\/dia\/ano\.$/)
})

test('a number in doubt stays refused in the workbook of refused rows', async () => {
  const rows = hostRows({ Peso: '12,5' }, { Peso: '1.200' }, { Peso: '30.5', Sexo: '40g' })
  const { checked } = await checkSheets('xlsx', { Hospedeiros: rows })
  const output = new PassThrough()
  const [data] = await Promise.all([buffer(output), writeRefusedRows(checked, output)])
  const again = await checkFile({ name: 'a.xlsx', data })
  expect([again.host, again.errors]).toEqual([
    [],
    expect.arrayContaining([expect.stringContaining('"1.200 ?"')]),
  ])
})

const flat = (...lines) => checkFile({ name: 'campo.csv', data: Buffer.from(lines.join('\r\n')) })
const HEAD = 'ID;Instituição;Espécie;UF;Município;Tipo de amostra'
const animal = (id) => `${id};INST;Desmodus rotundus;SP;Campinas;Sangue`

describe('quotes in delimited text', () => {
  test.each([
    [['ok;a', '";b', '";c'], 'ok a, ok b, ok c'],
    [['a;ok', 'b;"', 'c;"'], 'a ok, b ok, c ok'],
    [['a;ok', '";"', 'c;"x; y"'], 'a ok, a ok, c x; y'],
    [['a;ok', '";b', 'c;"x; y"'], 'a ok, a b, c x; y'],
    [['a;ok', 'b;"\r\nnota"'], 'a ok, b nota'],
  ])('a quote alone in its field is a ditto mark, and swallows no row: %j', async (ends, expected) => {
    const lines = ends.map((end, index) => `${animal(index)};${end}`)
    const { host, sample } = await flat(`${HEAD};Local;Observações`, ...lines)
    expect(host.map(({ place_name }, index) => `${place_name} ${sample[index].notes}`).join(', ')).toBe(
      expected,
    )
  })

  test('two stray quotes are refused, since they would swallow rows', async () => {
    const ends = ['a;ok', 'b;"aberto', 'c;x', 'd;tubo de 5"']
    const lines = ends.map((end, index) => `${animal(index)};${end}`)
    await expect(flat(`${HEAD};Local;Observações`, ...lines)).rejects.toThrow('Veja a linha 3')
  })

  test('a note of several lines is read whole', async () => {
    const { sample } = await flat(
      `${HEAD};Observações`,
      `${animal('A')};"asa; cauda\npata"`,
      `${animal('B')};`,
    )
    expect(sample.map(({ notes }) => notes)).toEqual(['asa; cauda\npata', undefined])
  })
})

describe('the guess of a flat sheet', () => {
  test.each([
    ['Patógeno;Resultado;Ct', 'Toxoplasma gondii;pos;32,5', undefined, [32.5]],
    ['CT;Raiva', '32,5;pos', undefined, [32.5]],
    ['Patógeno;CT;Resultado', 'Toxoplasma gondii;Undetermined;neg', undefined, [undefined]],
    ['CT;Raiva;CT;Toxo', '21;pos;33;pos', undefined, [21, 33]],
    ['Raiva;Toxo;Ct Toxo;CT_Raiva', 'pos;pos;33;21', undefined, [21, 33]],
    ['Raiva;Sexo;Peso;CT', 'neg;M;4;45', 45, [undefined]],
    ['Ct;Raiva', '32,5;pos', undefined, [32.5]],
    ['CT;Raiva;CT;Leptospira', '120;pos;32,5;neg', 120, [32.5, undefined]],
  ])('tells a length from a cycle threshold in %s', async (headers, cells, length, thresholds) => {
    const { host, diagnosis } = await flat(`${HEAD};${headers}`, `${animal('A')};${cells}`)
    expect([host[0].measurement_value_ct, diagnosis.map(({ ct }) => ct)]).toEqual([length, thresholds])
  })

  test('takes no sign of breeding for a test', async () => {
    const { diagnosis } = await flat(`${HEAD};Prenhe;Lactante;Raiva`, `${animal('A')};+;neg;neg`)
    expect(diagnosis).toHaveLength(1)
  })
})
