import { describe, expect, test } from 'vitest'
import { mappingSchema, parseMappingFile } from '../../../electron/domain/imports/mapping.ts'
import { answerQuestion } from '../../../electron/domain/imports/review.ts'
import { distinctValues } from '../../../electron/sheets/check/distinct-values.ts'
import { applyMapping, findMapping } from '../../../electron/sheets/mapping/saved.ts'
import { outlineSheet } from '../../../electron/sheets/mapping/table.ts'
import { openWorkbook } from '../../../electron/sheets/read/open.ts'
import { checkFile, checkSheets, fileOf, FORMATS, table } from '../../support/sheets.ts'

const PLACE = {
  'host.institution_code': 'INST',
  'host.state_province': 'SP',
  'host.municipality': 'Campinas',
}
const BAT = 'Desmodus rotundus'

/** Checks a flat sheet with the place fixed. `change` gets the sheet's mapping and a finder of its columns. */
const flat = (rows, change?, format = 'xlsx') =>
  checkSheets(
    format,
    { Campo: rows },
    {
      map({ sheets: [sheet] }) {
        sheet.fixed = { ...PLACE }
        change?.(sheet, (header) => sheet.columns.find((use) => use.header === header))
      },
    },
  )
const tests = ({ diagnosis }) =>
  diagnosis.map((row) => `${row.line} ${row.patogeno_scientific_name} ${row.sample_attribute}`)

describe.each(FORMATS)('a flat sheet in %s', (format) => {
  test('with a row per test gives each host and sample once', async () => {
    const rows = [
      ['Nº do animal', 'Espécie', 'Peso', 'Material', 'Agente', 'Resultado', 'Obs'],
      [1, BAT, null, 'Sangue', 'Toxoplasma gondii', 'neg', 'fraca'],
      [1, null, 30, 'Sangue', 'Trypanosoma cruzi', 'pos'],
      [1, BAT, 30, 'Soro', 'Trypanosoma cruzi', 'neg'],
      [2, BAT, 31, null, null, null, 'fugiu'],
    ]
    const result = await flat(rows, undefined, format)
    const { host, sample, diagnosis } = result
    expect([result.template, result.errors]).toEqual([false, []])
    expect(host).toMatchObject([{ measurement_value_weight: 30 }, { notes: 'fugiu' }])
    expect(sample.map(({ parent }) => parent)).toEqual([host[0].key, host[0].key])
    expect(diagnosis.map(({ parent }) => parent)).toEqual([sample[0].key, sample[0].key, sample[1].key])
    expect(diagnosis[0].notes).toBe('fraca')
  })

  test('with a column per pathogen gives a test for each filled cell', async () => {
    const rows = [
      ['ID', 'Espécie', 'Amostra', 'Resultado Raiva', 'Leptospira', 'Machos no abrigo'],
      [1, BAT, 'Sangue', 'neg', 1, 1],
      [2, BAT, 'Sangue', null, 0, 0],
      [3, BAT, 'Sangue', null, null, 1],
    ]
    const result = await flat(rows, undefined, format)
    expect(tests(result)).toEqual(['2 Raiva negativo', '2 Leptospira positivo', '3 Leptospira negativo'])
    expect(result.sample).toHaveLength(3)
    expect(result.report.unmapped).toMatchObject([{ header: 'Machos no abrigo' }])
  })
})

describe('a flat sheet', () => {
  const animal = (ID, more = {}) => ({ ID, Espécie: BAT, ...more })

  test('gives nothing from a row with an error, and keeps the host that another row gives', async () => {
    const { host, sample, report } = await flat(
      table(
        animal(1, { Material: 'Sangue', Raiva: 'talvez' }),
        animal(1, { Material: 'Soro', Raiva: 'neg' }),
        animal(2, { Material: 'Soro', Raiva: 'pos?' }),
        animal(3, { Material: 'Soro', Raiva: 'pos' }),
      ),
      (_, use) => void Object.assign(use('Raiva'), { as: 'test', pathogen: 'Raiva' }),
    )
    expect([host, sample].map((records) => records.map(({ line }) => line))).toEqual([
      [3, 5],
      [3, 5],
    ])
    expect(report.rows).toMatchObject({ valid: 2, refused: 2 })
  })

  test('refuses every row of an animal whose rows disagree', async () => {
    const { report, host, errors } = await flat(
      table(
        animal(1, { Material: 'Sangue' }),
        animal(1, { Material: 'Soro', Sexo: 'M' }),
        animal(1, { Material: 'Fezes', Sexo: 'F' }),
      ),
    )
    expect([host, report.rows]).toMatchObject([[], { refused: 2, skipped: 1 }])
    expect(errors[1]).toMatch(/^Campo!D4: .*"Fêmea" aqui e "Macho" em Campo!D3/)
  })

  test('warns of a test that has data but no result', async () => {
    const { warnings, diagnosis } = await flat(
      table(animal(1, { Material: 'Soro', Patógeno: 'Raiva', Resultado: null })),
    )
    expect([diagnosis, warnings]).toEqual([[], [expect.stringMatching(/E2: Sem resultado/)]])
  })

  test('gives two tests for two columns of one pathogen, each with its technique and its Ct', async () => {
    const rows = table(animal(1, { Material: 'Soro', PCR: 'pos', ELISA: 'neg', 'Ct PCR': 21 }))
    const { diagnosis } = await flat(rows, (_, use) => {
      for (const header of ['PCR', 'ELISA']) use(header).pathogen = 'Raiva'
    })
    expect(diagnosis.map((it) => [it.sample_attribute, it.ct, it.diagnostic_technique, it.run])).toEqual([
      ['positivo', 21, 'Molecular (PCR)', undefined],
      ['negativo', undefined, 'Sorológico', undefined],
    ])
  })

  test('puts a test on the tube of its row', async () => {
    const { aliquot, diagnosis, sample } = await flat(
      table(animal(1, { Material: 'Soro', Alíquota: 2, Caixa: 'C1', Raiva: 'neg' })),
    )
    expect([aliquot, diagnosis]).toMatchObject([
      [{ parent: sample[0].key, box: 'C1' }],
      [{ parent: sample[0].key, material_entity: 2 }],
    ])
  })

  test('of results alone points at stored samples', async () => {
    const result = await checkSheets('xlsx', {
      Laudo: table({ 'Código da amostra': 'S1', Raiva: 'neg' }, { 'Código da amostra': 'S2', Raiva: null }),
    })
    expect(result.diagnosis).toMatchObject([{ material_sample_id: 'S1', parent: null }])
    expect([result.sample, result.errors]).toEqual([[], []])
  })

  test('named as a template sheet is still split', async () => {
    const row = { ...animal(1), Instituição: 'I', UF: 'SP', Município: 'Campinas', 'Tipo de amostra': 'Soro' }
    const { host, sample, template } = await checkSheets('xlsx', { Amostras: table(row) })
    expect([host.length, sample.length, template]).toEqual([1, 1, false])
  })

  test('joins a date from its parts and a measure to its unit column', async () => {
    const parts = [
      [23, 4],
      [null, 'abr'],
      [null, null],
      [23, null],
    ]
    const { host, errors } = await flat(
      table(
        ...parts.map(([Dia, Mês], index) =>
          animal(index, { Dia, Mês, Ano: 2019, Mass: 0.023, 'Mass units': 'kg' }),
        ),
      ),
    )
    expect(host.map(({ event_date }) => event_date)).toEqual(['2019-04-23', '2019-04', '2019'])
    expect(host[0].measurement_value_weight).toBe(23)
    expect(errors).toEqual([expect.stringMatching(/E5: .*não é uma data/)])
  })

  test('asks for a fixed value where a needed field has no column', async () => {
    const sheets = { Campo: table(animal(1, { Cidade: 'Campinas', Onde: 'SP' })) }
    const { report, errors } = await checkSheets('xlsx', sheets)
    expect(report.questions).toMatchObject([{ kind: 'fixed', field: 'host.institution_code' }])
    expect(errors).toEqual([expect.stringContaining('Falta a coluna "Instituição"')])
    const { host } = await checkSheets('xlsx', sheets, {
      map: (mapping) => answerQuestion(mapping, report.questions[0], 'INST'),
    })
    expect(host).toMatchObject([{ institution_code: 'INST', state_province: 'SP' }])
  })

  test("takes a column's unit, the lab's own words, and other columns as notes or extra values", async () => {
    const rows = table(
      animal(1, { Sexo: 'Fem. prenhe', Peso: 0.03, Cor: 'parda', Abrigo: 3.5 }),
      animal(2, { Sexo: 'fem. PRENHE' }),
      animal(3, { Sexo: 'x' }),
      animal(4, { Sexo: 'z' }),
    )
    const { host, workbook, mapping } = await flat(rows, (_, use) => {
      use('Sexo').words = { 'Fem. prenhe': 'F', x: '' }
      use('Peso').unit = 'kg'
      Object.assign(use('Cor'), { as: 'notes', entity: 'host' })
      Object.assign(use('Abrigo'), { as: 'extra', entity: 'host' })
    })
    expect(host.map(({ sex }) => sex)).toEqual(['F', 'F', undefined])
    expect(host[0]).toMatchObject({
      measurement_value_weight: 30,
      notes: 'Cor: parda',
      extras: { Abrigo: '3.5' },
    })
    const [sheet] = mapping.sheets
    expect(distinctValues(workbook, sheet, sheet.columns[2]).map(({ understood }) => understood)).toEqual([
      'Fêmea',
      'Fêmea',
      '',
      null,
    ])
  })

  test('shows its header row and sample values', async () => {
    const { workbook, mapping } = await flat([
      ['Campanha 3'],
      [],
      ['cod', 'bicho', 'g'],
      [1, BAT, 30.5],
      [2, BAT, 31],
    ])
    expect(mapping.sheets[0].headerRow).toBe(3)
    expect(outlineSheet(workbook.sheets[0], 3)).toMatchObject({
      rows: 2,
      columns: [{ header: 'cod' }, { samples: [BAT] }, { samples: ['30,5', '31'] }],
    })
  })

  test('tells a column of dashes from an empty one', async () => {
    const { workbook } = await flat([
      ['cod', 'bicho', 'raiva', 'obs'],
      [1, BAT],
      [2, BAT, '-'],
    ])
    const { columns } = outlineSheet(workbook.sheets[0], 1)
    expect(columns.slice(2).map(({ samples }) => samples)).toEqual([['-'], []])
  })
})

describe('a saved mapping', () => {
  const saved = mappingSchema.parse({
    version: 1,
    sheets: [
      {
        name: 'Março',
        fixed: PLACE,
        columns: [
          { header: 'nº', as: 'field', field: 'host.other_catalog_numbers' },
          { header: 'Bicho', as: 'field', field: 'host.scientific_name' },
        ],
      },
    ],
  })
  const open = async (sheets) => openWorkbook(await fileOf('xlsx', sheets))

  test('is found again by its headers, on a renamed sheet with a title and moved and added columns', async () => {
    const file = await fileOf('xlsx', {
      Capa: [['Relatório']],
      Abril: [['Título'], ['BICHO', 'Nova', 'Nº'], [BAT, 'x', 7]],
    })
    const other = {
      ...saved,
      sheets: [{ ...saved.sheets[0], columns: [{ ...saved.sheets[0].columns[0], header: 'Outra' }] }],
    }
    const { host, report } = await checkFile(file, {
      map: (_, workbook) => findMapping([other, saved], workbook),
    })
    expect(host).toMatchObject([{ other_catalog_numbers: '7', scientific_name: BAT, line: 3 }])
    expect(report.unmapped.map(({ sheet, header }) => header || sheet)).toEqual(['Capa', 'Nova'])
  })

  test('names the headers that a file lacks', async () => {
    const workbook = await open({
      Abril: [
        ['Nº', 'Animal'],
        [1, BAT],
      ],
    })
    expect(findMapping([saved], workbook)).toBeNull()
    expect(applyMapping(saved, workbook).message).toContain('na aba "Abril" faltam as colunas "Bicho"')
  })

  test('survives as JSON, and a bad file is refused by its cause', () => {
    expect(parseMappingFile(`\ufeff${JSON.stringify(saved)}`).value).toEqual(saved)
    expect(parseMappingFile('{').code).toBe('mapping_not_json')
    expect(parseMappingFile('{"version":3}').code).toBe('mapping_newer')
    expect(
      parseMappingFile(JSON.stringify(saved).replace('host.scientific_name', 'host.nome')).message,
    ).toContain('sheets.0.columns.1.field: o campo "host.nome" não existe')
  })
})
