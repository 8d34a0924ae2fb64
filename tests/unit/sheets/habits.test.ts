import { describe, expect, test } from 'vitest'
import { boxKey } from '../../../electron/domain/catalogue/identifiers.ts'
import { answerQuestion } from '../../../electron/domain/imports/review.ts'
import { parseNumber } from '../../../electron/domain/parse/number.ts'
import { findMunicipality } from '../../../electron/domain/places/municipalities.ts'
import { VAST_MUNICIPALITIES } from '../../../electron/domain/places/reach.ts'
import {
  checkFile,
  checkSheets,
  EXCEL_FORMATS,
  fileOf,
  FORMATS,
  formatted,
  hostRows,
} from '../../support/sheets.ts'

const csv = (lines, options?, name = 'campo.csv') =>
  checkFile({ name, data: Buffer.from(lines.join('\n')) }, options)
const hosts = (changes, options?) => checkSheets('csv', { Hospedeiros: hostRows(...changes) }, options)
const column = (header, values) => values.map((value) => ({ [header]: value }))
const noteOf = ({ report }, wanted) => report.notes.find(({ code }) => code === wanted)?.message
const answering = ({ mapping, report }, answer) => ({
  map: () => answerQuestion(mapping, report.questions[0], answer),
})
const FIXED = {
  'host.institution_code': 'INST',
  'host.scientific_name': 'Desmodus rotundus',
  'host.state_province': 'SP',
  'host.municipality': 'Campinas',
}
const fixing = (fixed) => ({ map: ({ sheets }) => void (sheets[0].fixed = { ...FIXED, ...fixed }) })
const BLOOD = fixing({ 'sample.material_sample': 'Sangue' })

describe('a row of totals', () => {
  const RECORDS = [
    ['Animal', 'Peso', 'Raiva'],
    ['M-1', 30, 'pos'],
    ['M-2', 32, 'neg'],
  ]

  test.each([
    'TOTAL',
    'Total geral:',
    'Subtotal',
    'Soma',
    'Média',
    'Média (g)',
    'Desvio padrão',
    'Máximo',
    'Positivos',
  ])('labelled %s is left out, with a note that names it', async (label) => {
    const result = await checkSheets('csv', { Campo: [...RECORDS, [label, 62, 1]] }, BLOOD)
    expect([result.host.length, result.diagnosis.length, result.errors]).toEqual([2, 2, []])
    expect(noteOf(result, 'totals')).toBe('A linha 4 fica de fora: é de totais ou médias.')
  })

  test.each(['SUM(B2:B3)', 'ROUND(AVERAGE($B$2:$B$3),1)', 'SUBTOTAL(109,Dados[Peso])'])(
    'is known by %s',
    async (f) => {
      const result = await checkSheets(
        'xlsx',
        { Campo: [...RECORDS, ['Geral', { t: 'n', v: 62, f }, 1]] },
        BLOOD,
      )
      expect([result.host.length, noteOf(result, 'totals')]).toEqual([2, expect.stringContaining('linha 4')])
    },
  )

  test('is not a record with such a word or formula', async () => {
    const rows = [
      ...RECORDS,
      ['M-3', { t: 'n', v: 31, f: 'AVERAGE(B2:B3)' }, 'neg'],
      [4, { t: 'n', v: 33, f: 'SUM(D5:E5)' }, 'neg'],
      ['TOTAL-5', 30, 'neg'],
    ]
    expect((await checkSheets('xlsx', { Campo: rows }, BLOOD)).host).toHaveLength(5)
    const ids = [1, 2, 3].map((number) => [`SOMA ${number}`, 30, 'neg'])
    expect((await checkSheets('csv', { Campo: [RECORDS[0], ...ids] }, BLOOD)).host).toHaveLength(3)
    expect((await hosts(column('Escore corporal', ['Média', 'Total']))).host).toHaveLength(2)
  })
})

describe.each(FORMATS)('ditto marks in %s', (format) => {
  test('take the value above, and a note counts them', async () => {
    const marks = ['idem', 'Idem.', '"', '”', "''", '〃', '-"-', 'o mesmo', 'idem anterior']
    const result = await checkSheets(format, {
      Hospedeiros: hostRows(...column('Instituição', ['UFX', ...marks])),
    })
    expect(result.host.map(({ institution_code }) => institution_code)).toEqual(Array(10).fill('UFX'))
    expect(noteOf(result, 'ditto')).toContain('9 células')
  })

  test('with nothing above are an error', async () => {
    const rows = hostRows(...column('Projeto', ['idem', 'idem', 'P', null, '"']))
    const { errors } = await checkSheets(format, { Hospedeiros: rows })
    expect(errors.map((text) => /^Hospedeiros!(A\d).* repete a célula de cima/.exec(text)[1])).toEqual([
      'A2',
      'A3',
      'A6',
    ])
  })
})

test('"idem" as an id adds a sample to the animal above, and in our own export is the stored text', async () => {
  const { host, sample } = await csv(['Animal;Espécie;Material', 'M-1;;sangue', 'idem;;fezes'], fixing({}))
  expect([host.length, sample.map(({ parent }) => parent)]).toEqual([1, [host[0].key, host[0].key]])
  const exported = await hosts([{ Observações: 'a' }, { Observações: 'idem', UUID: crypto.randomUUID() }])
  expect(exported.host[1].notes).toBe('idem')
})

describe('two columns of results for one pathogen', () => {
  const same = (mapping) => {
    BLOOD.map(mapping)
    for (const use of mapping.sheets[0].columns) if (use.as === 'test') use.pathogen = 'Lyssavirus rabies'
  }

  test.each([
    ['Animal;Prova;Contraprova', 'M-1;pos;pos', ['Prova', 'Contraprova']],
    ['ID Animal;Espécie;Raiva;Raiva', 'M-1;;pos;neg', ['Raiva', 'Raiva 2']],
    ['Animal;Placa;Prova;Contraprova', 'M-1;P7;neg;neg', ['P7 (Prova)', 'P7 (Contraprova)']],
  ])('are two tests, told apart by their runs: %s', async (header, row, runs) => {
    const { diagnosis, errors } = await csv([header, row], { map: same })
    expect([diagnosis.map(({ run }) => run), errors]).toEqual([runs, []])
  })

  test.each(['PCR 1;PCR 2', 'Resultado 1;Resultado 2', '1º exame;2º exame'])(
    'take no pathogen from their numbers: %s',
    async (headers) => {
      const { diagnosis } = await csv([`Animal;Patógeno;${headers}`, 'M-1;Leptospira;neg;pos'], BLOOD)
      expect(diagnosis.map((it) => [it.patogeno_scientific_name, it.sample_attribute])).toEqual([
        ['Leptospira', 'negativo'],
        ['Leptospira', 'positivo'],
      ])
    },
  )

  test('take the pathogen that their row names', async () => {
    const { diagnosis } = await csv(['Animal;Patógeno;IHQ;RT-qPCR', 'M-1;Leptospira;neg;pos'], BLOOD)
    expect(
      diagnosis.map((it) => [it.patogeno_scientific_name, it.diagnostic_technique, it.sample_attribute]),
    ).toEqual([
      ['Leptospira', 'Histopatológico', 'negativo'],
      ['Leptospira', 'Molecular (PCR)', 'positivo'],
    ])
  })
})

describe('dates', () => {
  const DATE = 'Data de captura'
  const days = ({ host }) => host.map(({ event_date }) => event_date)

  test("a time in UTC gives the day at the row's place, and another offset its own day", async () => {
    const result = await hosts([
      { [DATE]: '2024-03-06T01:30:00.000Z' },
      { [DATE]: '2024-03-06T03:30:00Z' },
      { [DATE]: '2024-03-06T03:30:00+00:00', UF: 'AM', Município: 'Manaus' },
      { [DATE]: '2024-03-06 04:30 UTC', UF: 'Acre', Município: 'Rio Branco' },
      { [DATE]: '2018-01-06T02:30:00Z' },
      { [DATE]: '2024-03-06T00:00:00Z' },
      { [DATE]: '2024-03-05T23:30:00-05:00' },
      { [DATE]: '2024-02-30T12:00:00Z' },
    ])
    expect(days(result)).toEqual([
      '2024-03-05',
      '2024-03-06',
      '2024-03-05',
      '2024-03-05',
      '2018-01-06',
      '2024-03-05',
      '2024-03-05',
    ])
    expect([result.errors, noteOf(result, 'utc')]).toEqual([
      [expect.stringContaining('não existe')],
      expect.stringContaining('UTC'),
    ])
  })

  test('a column of midnights in UTC holds plain days', async () => {
    expect(days(await hosts(column(DATE, ['2024-03-06T00:00:00.000Z'])))).toEqual(['2024-03-06'])
  })

  test('2008/09 beside 2019/2020 is a question', async () => {
    const changes = column(DATE, ['2019/2020', '2008/09', '2009/04'])
    const asked = await hosts(changes)
    expect([days(asked), asked.report.questions]).toMatchObject([['2009-04'], [{ kind: 'shortRange' }]])
    expect(days(await hosts(changes, answering(asked, 'month')))).toEqual(['2008-09', '2009-04'])
    expect((await hosts(changes, answering(asked, 'range'))).errors).toEqual(
      Array(2).fill(expect.stringContaining('é um intervalo')),
    )
    expect(days(await hosts(changes.slice(1)))).toEqual(['2008-09', '2009-04'])
  })
})

describe.each(FORMATS)('a Ct in %s', (format) => {
  const tests = (...pairs) =>
    checkSheets(
      format,
      { Campo: [['Animal', 'Raiva', 'Ct'], ...pairs.map((pair, index) => [`M-${index}`, ...pair])] },
      BLOOD,
    )

  test('that says there is none leaves the field blank and keeps its text', async () => {
    const texts = ['Undetermined', 'ND', '>40', '> 38,5', 0]
    const { diagnosis, errors, warnings } = await tests(...texts.map((text) => ['neg', text]), ['neg', '-'])
    expect(diagnosis.map(({ ct, notes }) => [ct, notes])).toEqual([
      ...texts.map((text) => [undefined, `Ct: ${text}`]),
      [undefined, undefined],
    ])
    expect([...errors, ...warnings]).toEqual([])
  })

  test('over 60, or none beside a positive, is a warning', async () => {
    const { warnings } = await tests(['inconclusivo', 284], ['pos', 'Undetermined'], ['pos', 28.4])
    expect(warnings).toEqual([
      expect.stringMatching(/C2: Ct 284 passa de 60/),
      expect.stringMatching(/C3: O resultado é positivo/),
    ])
  })
})

test('a weight or a length of 0 is a warning, and a height above the ground is not', async () => {
  const { warnings } = await hosts([{ Peso: 0, Antebraço: '0 mm', 'Altura do solo': 0 }])
  expect(warnings).toEqual([expect.stringMatching(/A2: Peso é 0/), expect.stringMatching(/B2: .* é 0/)])
})

describe('boxes', () => {
  const TUBES = [
    'Animal;Material;Alíquota;Freezer;Caixa;Posição;Espécie',
    'M-1;soro;1;F1;01;37',
    'M-2;soro;1;F1;2;37',
    'M-3;soro;1;F1;2;82',
    'M-4;soro;1;F1;2;b3',
  ]
  const positions = ({ aliquot }) => aliquot.map(({ box_position }) => box_position)

  test("a numbered position counts row by row, in the box's own grid or else the one that is asked", async () => {
    const grids = new Map([[boxKey({ freezer: 'f1', box: '1' }), { rows: 10, columns: 10 }]])
    const asked = await csv(TUBES, { ...fixing({}), grids })
    expect([positions(asked), asked.report.questions]).toMatchObject([
      ['D7', 'B3'],
      [{ kind: 'grid', column: 5 }],
    ])
    const answered = await csv(TUBES, { ...answering(asked, '9x9'), grids })
    expect([positions(answered), answered.errors]).toEqual([
      ['D7', 'E1', 'B3'],
      [expect.stringContaining('9 × 9 não tem a posição 82')],
    ])
  })

  test.each([
    ['01', '1', true],
    ['Cx 007', 'cx 7', true],
    ['00', '0', true],
    ['10', '1', false],
    ['101', '11', false],
    ['1.05', '1.5', false],
  ])('%s and %s: one box is %s', (a, b, same) =>
    expect(boxKey({ freezer: 'F01', box: a }) === boxKey({ freezer: 'F1', box: b })).toBe(same),
  )
})

describe('a sheet with no id', () => {
  const LINES = ['Espécie;Data', 'Desmodus rotundus;15/03/2024', 'Desmodus rotundus;15/03/2024']
  const ids = ({ host }) => host.map(({ other_catalog_numbers }) => other_catalog_numbers)

  test('is offered numbers, which differ from those of the next file', async () => {
    const asked = await csv(LINES, fixing({}))
    expect([asked.host, asked.report.questions]).toMatchObject([[], [{ kind: 'numberRows' }]])
    expect(ids(await csv(LINES, answering(asked, 'yes')))).toEqual(['campo-2', 'campo-3'])
    const next = await checkFile(
      await fileOf('xlsx', { campo: LINES.map((line) => line.split(';')) }),
      answering(asked, 'yes'),
    )
    expect(ids(next)).toEqual(['dados-2', 'dados-3'])
  })

  test('never gives one id to all', async () => {
    const { host, report } = await csv(LINES, fixing({ 'host.other_catalog_numbers': 'X' }))
    expect([host, report.questions]).toMatchObject([[], [{ kind: 'numberRows' }]])
  })
})

test.each([...EXCEL_FORMATS, 'xlsb', 'ods'])(
  'a numeric id in %s keeps the decimals that it shows',
  async (format) => {
    const ids = async (values, code) =>
      await checkSheets(format, {
        Hospedeiros: hostRows(
          ...column(
            'ID Hospedeiro',
            values.map((value) => formatted(value, code)),
          ),
        ),
      })
    const decimal = await ids([15.3, 15.301, 16], '0.000')
    expect([decimal.host.map((it) => it.other_catalog_numbers), decimal.warnings]).toEqual([
      ['15.300', '15.301', '16.000'],
      [],
    ])
    expect((await ids([7], '0.0')).host[0].other_catalog_numbers).toBe('7')
  },
)

describe('the assistant', () => {
  const guessed = async (...lines) =>
    (await csv(lines)).mapping.sheets[0].columns.map(
      (use) => use.field ?? (use.as === 'test' ? `test ${use.pathogen}` : use.as),
    )

  test("takes ones and zeros for results under a pathogen's common name, and under no other", async () => {
    expect(await guessed('Animal;Raiva;Raiva vacinado', 'M-1;1;1', 'M-2;0;0')).toEqual([
      'host.other_catalog_numbers',
      'test Raiva',
      'ignore',
    ])
  })

  test('knows abbreviated headers', async () => {
    expect(
      await guessed(
        'ID;NM_CIENT;UF_OCOR;COD_MUN_OCOR;MUN_OCOR;DATA_OCOR;MES_OCOR;ANO_OCOR;DEC_LAT;DEC_LONG;COMP_CAUDA;TP_AMOSTRA;DT_COLETA',
        '1',
      ),
    ).toEqual([
      'host.other_catalog_numbers',
      'host.scientific_name',
      'host.state_province',
      'ignore',
      'host.municipality',
      'host.event_date',
      'ignore',
      'ignore',
      'host.decimal_latitude',
      'host.decimal_longitude',
      'host.measurement_value_ccau',
      'sample.material_sample',
      'sample.event_date',
    ])
  })

  test.each([
    ['Agente;Situação', 'x;POS', 'diagnosis.sample_attribute'],
    ['Diagnóstico', 'não reagente', 'diagnosis.sample_attribute'],
    ['Exame', 'Negativo', 'diagnosis.sample_attribute'],
    ['PCR_LEPTO', '1', 'test Leptospira'],
    ['RES_FA', 'neg', 'test FA'],
    ['Raiva IFD', 'neg', 'test Raiva'],
    ['Filhotes', '1', 'ignore'],
  ])('finds results by their values under %s', async (headers, cells, use) => {
    expect((await guessed(`Animal;Espécie;${headers}`, `M-1;Desmodus rotundus;${cells}`)).at(-1)).toBe(use)
  })

  test('finds results among tests that are still to be done', async () => {
    const rows = ['neg', 'aguardando', 'sem material'].map(
      (result, index) => `M-${index};Desmodus rotundus;${result}`,
    )
    expect((await guessed('Animal;Espécie;Raiva', ...rows)).at(-1)).toBe('test Raiva')
  })
})

describe("a point's distance from its municipality", () => {
  const warnings = async (UF, Município, Latitude, Longitude) =>
    (await hosts([{ UF, Município, Latitude, Longitude }])).warnings

  test('is a warning where no municipality is that large', async () => {
    expect(await warnings('SP', 'Atibaia', -21.2, -50.44)).toEqual([
      expect.stringContaining('cerca de 460 km da sede de Atibaia'),
    ])
    expect(await warnings('AM', 'Manaus', -4.09, -63.14)).toEqual([
      expect.stringContaining('da sede de Manaus'),
    ])
  })

  test.each([
    ['PA', 'Altamira', -8.32, -55.1],
    ['MS', 'Corumbá', -17.9, -57.4],
    ['ES', 'Vitória', -20.51, -29.32],
    ['SP', 'São Paulo', -23.9, -46.7],
  ])('is none in the far reaches of %s, %s', async (...place) => expect(await warnings(...place)).toEqual([]))

  test('names only real municipalities as vast', () => {
    for (const [uf, reaches] of Object.entries(VAST_MUNICIPALITIES))
      for (const name of Object.keys(reaches)) expect(findMunicipality(uf, name)?.name).toBe(name)
  })
})

test('a unit with the micro sign, and a species with underscores, are read as meant', async () => {
  const lines = [
    'Animal;Espécie;Material;Alíquota;Volume;Unidade de volume',
    'M-1;Artibeus_lituratus;soro;1;200;\u00b5l',
  ]
  expect(await csv(lines, fixing({}))).toMatchObject({
    host: [{ scientific_name: 'Artibeus lituratus' }],
    aliquot: [{ sample_size_unit_volume: 'μL' }],
  })
})

test('the advice for a number in doubt can be followed', () => {
  expect(parseNumber('1.250').message).toBe(
    'Em "1.250", "." pode separar milhares ou decimais. Escreva 1250 ou 1,25, conforme o caso.',
  )
  expect(parseNumber('1,234').message).toContain(
    'escreva 1234, sem separador; para decimais, acrescente um zero',
  )
  expect(['1,25', '1,2340'].map((text) => parseNumber(text).value)).toEqual([1.25, 1.234])
})
