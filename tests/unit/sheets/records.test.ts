import { describe, expect, test } from 'vitest'
import { ENTITIES, ENTITY_NAMES, sheetFieldsOf } from '../../../electron/domain/catalogue/entities.ts'
import { labelWithUnit } from '../../../electron/domain/catalogue/format-field.ts'
import { importBatchSchema } from '../../../electron/domain/imports/rows.ts'
import { labWorkbook } from '../../support/lab-workbook.ts'
import { checkFile, checkSheets, FORMATS, hostRows, table } from '../../support/sheets.ts'

const sample = (Hospedeiro, id, more = {}) => ({
  Hospedeiro,
  'ID da amostra': id,
  'Tipo de amostra': 'Sangue',
  ...more,
})
const tube = (id, Alíquota) => ({ 'ID da amostra': id, Alíquota })
const result = (id, more = {}) => ({
  'ID da amostra': id,
  'Patógeno alvo': 'Toxoplasma gondii',
  Resultado: 'neg',
  ...more,
})
const UUID = '0190b0c8-7a3e-7c11-8000-000000000001'

describe('headers', () => {
  const SPELLINGS = {
    'the label, marked and in capitals': (_, field) => `${labelWithUnit(field).toUpperCase()} *`,
    'the backend name': (name) => name,
    'the form name': (name, field) => (name === 'colecao_observacoes' ? name : (field.formName ?? name)),
  }
  test.each(Object.keys(SPELLINGS))('every field of every sheet is known by %s', async (spelling) => {
    const sheets = ENTITY_NAMES.map((entity) => [
      ENTITIES[entity].key.toUpperCase(),
      [Object.entries(sheetFieldsOf(entity)).map(([name, field]) => SPELLINGS[spelling](name, field))],
    ])
    const { mapping, template } = await checkSheets('xlsx', Object.fromEntries(sheets))
    expect(template).toBe(true)
    expect(mapping.sheets.map(({ columns }) => columns.map(({ field }) => field))).toEqual(
      ENTITY_NAMES.map((entity) => Object.keys(sheetFieldsOf(entity)).map((name) => `${entity}.${name}`)),
    )
  })

  test('Darwin Core terms are known, and their locality is a place name', async () => {
    const row = {
      institutionCode: 'I',
      otherCatalogNumbers: 'H1',
      scientificName: 'Desmodus rotundus',
      stateProvince: 'SP',
      county: 'Campinas',
      locality: 'Gruta',
      lifeStage: 'adult',
      eventDate: '2009-04',
    }
    const { host } = await checkSheets('xlsx', { Hospedeiros: table(row) })
    expect(host).toMatchObject([
      { municipality: 'Campinas', place_name: 'Gruta', life_stage: 'adulto', event_date: '2009-04' },
    ])
  })
})

describe.each(FORMATS)('the sheets of a template in %s', (format) => {
  test('come in any order, and children find their parents by either id', async () => {
    const {
      host,
      sample: samples,
      aliquot,
      diagnosis,
      checked,
      template,
      report,
    } = await checkSheets(format, {
      diagnosticos: table(result('lab-2', { Alíquota: 1 }), result('já-gravada')),
      ALIQUOTAS: table(tube('S2', 1)),
      Amostras: table(
        sample('h1', 'S1'),
        sample('BIONABIO-X-000002', 'S2', { 'Código da amostra no laboratório': 'LAB-2' }),
      ),
      Hospedeiros: hostRows({}, { 'Número de catálogo': 'BIONABIO-X-000002' }),
    })
    expect([template, report.questions, report.rows.valid]).toEqual([true, [], 7])
    expect(samples.map(({ parent }) => parent)).toEqual(host.map(({ key }) => key))
    expect([...aliquot, ...diagnosis].map(({ parent }) => parent)).toEqual([
      samples[1].key,
      samples[1].key,
      null,
    ])
    expect([...checked.batches()].map((batch) => importBatchSchema.parse(batch).entity)).toEqual([
      'host',
      'sample',
      'aliquot',
      'diagnosis',
    ])
  })

  test('a row whose parent failed is skipped and says so, apart from the errors', async () => {
    const checked = await checkSheets(format, {
      Hospedeiros: hostRows({ Sexo: '40g' }, { Sexo: 'M' }),
      Amostras: table(sample('H1', 'S1'), sample('H2', 'S2')),
      Alíquotas: table(tube('S1', 1), { ...tube('S2', 1), Volume: 'muito' }),
      Diagnósticos: table(result('S1'), result('S2', { Alíquota: 1 }), result('S2')),
    })
    expect(checked.errors).toHaveLength(2)
    expect(checked.skipped.map((text) => text.match(/\S+!\w+/g).join(' < ')).sort()).toEqual([
      'Alíquotas!A2 < Amostras!A2',
      'Amostras!A2 < Hospedeiros!A2',
      'Diagnósticos!A2 < Amostras!A2',
      'Diagnósticos!D3 < Alíquotas!A3',
    ])
    expect(checked.report.rows).toMatchObject({ total: 9, valid: 3, refused: 2, skipped: 4 })
    expect(checked.report.records).toMatchObject({ host: 1, sample: 1, aliquot: 0, diagnosis: 1 })
  })

  test('two rows with one key and different values are both refused, each naming the other', async () => {
    const { errors, host, skipped } = await checkSheets(format, {
      Hospedeiros: hostRows({ Peso: 30 }, { Peso: 31 }, { Peso: 32, 'ID Hospedeiro': 'h1' }),
      Amostras: table(sample('H1', 'S1')),
    })
    expect(errors).toEqual([
      expect.stringMatching(/^Hospedeiros!A2: .*"30" aqui e "32" em Hospedeiros!A4/),
      expect.stringMatching(/^Hospedeiros!A4: .*"32" aqui e "30" em Hospedeiros!A2/),
    ])
    expect([host.length, skipped.length]).toEqual([1, 1])
  })
})

describe('the rows of a template', () => {
  test('old data needs only a few fields, and other blanks are warnings', async () => {
    const { host, errors, warnings } = await checkSheets('xlsx', {
      Hospedeiros: hostRows(
        { Sexo: null },
        { Sexo: 'M', Espécie: null },
        { Sexo: 'M', 'ID Hospedeiro': null },
      ),
    })
    expect(host).toHaveLength(1)
    expect(host[0]).not.toHaveProperty('sex')
    expect(errors).toEqual([
      expect.stringMatching(/D3: Espécie é obrigatória/),
      expect.stringMatching(/B4: ID Hospedeiro é obrigatório/),
    ])
    expect(warnings).toEqual([expect.stringMatching(/A2: .*Desconhecido/)])
  })

  test('values that contradict each other are an error', async () => {
    const { errors } = await checkSheets('xlsx', {
      Hospedeiros: hostRows({ Destino: 'Enviado para coleção', Condição: 'vivo' }, { Latitude: -22.9 }),
    })
    expect(errors).toEqual([
      expect.stringMatching(/A2: Animais vivos/),
      expect.stringMatching(/3: Informe latitude e longitude juntas. Falta a coluna "Longitude"/),
    ])
  })

  test.each([
    ['Amostras', { Hospedeiro: 'H1', 'Tipo de amostra': 'Órgão' }, 'Parte do corpo'],
    ['Alíquotas', { ...tube('S1', 1) }, 'Alíquota'],
    ['Diagnósticos', result('S1'), 'Corrida'],
    ['Instituições', { Nome: 'Instituto Fictício', Instituição: 'IF' }, 'Instituição'],
  ])(
    'in %s a repeated row counts once, with a warning, and its key tells others apart',
    async (sheet, row, key) => {
      const { report, warnings } = await checkSheets('xlsx', {
        [sheet]: table(row, row, { ...row, [key]: 2 }),
      })
      expect(Object.values(report.records).reduce((sum, count) => sum + count)).toBe(2)
      expect(warnings).toEqual([expect.stringMatching(/A3: Esta linha repete o registro de .*A2/)])
    },
  )

  test('one sample code under two hosts is an error', async () => {
    const { errors } = await checkSheets('xlsx', {
      Hospedeiros: hostRows({}, {}),
      Amostras: table(sample('H1', 'S'), sample('H2', 'S')),
    })
    expect(errors).toHaveLength(2)
    expect(errors[0]).toMatch(/^Amostras!A2: .*a um hospedeiro e em Amostras!A3 a outro/)
  })

  test("an id that two projects share needs the project, even when one project's row failed", async () => {
    const {
      errors,
      sample: samples,
      host,
    } = await checkSheets('xlsx', {
      Hospedeiros: hostRows({ Projeto: 'A', Sexo: '?' }, { Projeto: 'B', 'ID Hospedeiro': 'H1' }),
      Amostras: table(sample('H1', 'S1'), sample('H1', 'S2', { Projeto: 'b' })),
    })
    expect(errors[1]).toMatch(/^Amostras!A2: "H1" é o ID de mais de um registro: linhas 2 e 3/)
    expect(samples).toMatchObject([{ material_sample_id: 'S2', parent: host[0].key }])
  })

  test('a row of our own export keeps text that would elsewhere be a blank, and its extra values', async () => {
    const { host } = await checkSheets('xlsx', {
      Hospedeiros: hostRows(
        { UUID, Espécie: '3/4', Projeto: 'NA', 'Outros dados: Peso': '=1+1', Marca: null },
        { Projeto: 'NA' },
      ),
    })
    expect(host.map(({ project, extras }) => [project, extras])).toEqual([
      ['NA', { Peso: '=1+1' }],
      [undefined, undefined],
    ])
  })

  test('batches handed over during a check are its final ones, even where a later sheet disputes a record', async () => {
    const early = []
    const { checked, host } = await checkSheets(
      'xlsx',
      {
        Hospedeiros: hostRows({ Sexo: 'M' }, { Sexo: 'M' }),
        Amostras: table(sample('H1', 'S1'), sample('H2', 'S2')),
        Revisão: hostRows({ Sexo: 'F' }),
      },
      {
        map: (mapping) => {
          const [hosts, samples] = mapping.sheets
          return { ...mapping, sheets: [hosts, samples, { ...hosts, name: 'Revisão' }] }
        },
        onSettled: (batches) => early.push(...batches),
      },
    )
    expect(host).toMatchObject([{ other_catalog_numbers: 'H2' }])
    expect(early.map(({ entity, rows }) => `${entity} ${rows.length}`)).toEqual(['host 1', 'sample 1'])
    expect(early).toEqual([...checked.batches()])
  })

  test('a generated workbook has no problem, and its check reports progress and can be cancelled', async () => {
    const { path, counts, rows } = await labWorkbook({ hosts: 1000 })
    const seen = []
    const { report } = await checkFile(path, { onProgress: (done) => seen.push(done) })
    expect(report).toMatchObject({ records: counts, groups: [], questions: [], unmapped: [] })
    expect(seen).toEqual([4096, rows])
    await expect(checkFile(path, { signal: AbortSignal.abort() })).rejects.toMatchObject({
      name: 'AbortError',
    })
  })
})
