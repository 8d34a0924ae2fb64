import { execFileSync } from 'node:child_process'
import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import ExcelJS from 'exceljs'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { today } from '../../electron/domain/parse/date.ts'
import { insertEntity, updateEntity } from '../../electron/server/store/changes/apply.ts'
import { writeAs } from '../../electron/server/store/changes/writer.ts'
import { exported, sheetsOf, unzipped } from '../support/exports.ts'
import { HIDDEN_NAME, HOST, seedRecord } from '../support/records.ts'
import { scratchFolder } from '../support/scratch.ts'
import { DIALECT, startTestServer } from '../support/server.ts'

const AWKWARD = {
  other_catalog_numbers: '000435',
  individual_mark: '891e3',
  project: '=SOMA(A1:A9)',
  place_name: '-23 km; "Sítio" <A&B> _x0041_',
  sampling_effort: '3/4',
  event_date: '2009-04',
  measurement_value_weight: 1.234,
  notes: '@primeira\n+segunda',
  extras: { 'Cor _x0042_': "'=azul", Sexo: 'não é o campo' },
}
const SHEETS = [
  'Instituições',
  'Hospedeiros',
  'Amostras',
  'Alíquotas',
  'Diagnósticos',
  'Patógenos',
  'Laboratórios',
]

let server, owner, mate, other, researcher

beforeAll(async () => {
  server = await startTestServer()
  ;[owner, mate, other] = [await server.signIn(), await server.signIn(), await server.signIn()]
  researcher = await server.signIn({ is_researcher: true })
  await server.formGroup(owner, mate)
  await seedRecord(server, owner, {
    host: AWKWARD,
    aliquot: { event_date: '1899-12-31' },
    diagnosis: { event_date: '2024' },
  })
  await seedRecord(server, owner, {
    host: { scientific_name: 'Artibeus lituratus' },
    sample: { material_sample: 'fezes' },
    diagnosis: null,
  })
  await seedRecord(server, owner, { host: { other_catalog_numbers: 'SEM-AMOSTRA' }, sample: null })
  await seedRecord(server, other, {
    host: { institution_code: 'OUTRA', identified_by: null },
    sample: { recorded_by: 'Outra Pessoa' },
  })
  const { host } = await seedRecord(server, owner, { host: { other_catalog_numbers: 'NA-LIXEIRA' } })
  await writeAs(server.ctx, { userId: owner.user.id, workstation: null }, async (writer) => {
    await updateEntity(writer, 'host', host, { deleted_at: writer.now })
    await insertEntity(writer, 'host', {
      ...HOST,
      other_catalog_numbers: 'RASCUNHO',
      is_draft: 1,
      owner_id: owner.user.id,
    })
    await insertEntity(writer, 'laboratory', { laboratorio: 'Laboratório Fictício' })
    await writer.db
      .insertInto('vocabulary_terms')
      .values({ vocabulary: 'sample_type', code: 'leite', label: 'Leite materno' })
      .execute()
  })
})
afterAll(() => server.close())

const lengths = (data) => Object.fromEntries(Object.entries(data).map(([key, rows]) => [key, rows.length]))
const template = async () => (await owner.get('/api/data-import/template/download/')).body

describe('what an export holds', () => {
  test("a member gets their own and their group's records, without drafts, the bin or anyone else's", async () => {
    const own = await exported(owner, { format: 'json' })
    expect(lengths(own)).toEqual({
      instituicoes: 1,
      hospedeiros: 3,
      amostras: 2,
      aliquotas: 2,
      diagnosticos: 1,
      patogenos: 1,
      laboratorios: 0,
    })
    expect(await exported(mate, { format: 'json' })).toEqual(own)
    expect((await owner.get('/api/data-import/export-info/')).body).toMatchObject({
      can_export_all: false,
      counts: { hospedeiros: 3, amostras: 2, aliquotas: 2, diagnosticos: 1 },
    })
    const theirs = await exported(other, { format: 'json', filters: { filtro_responsavel: 'todas' } })
    expect(theirs.hospedeiros.map((host) => host.institution_code)).toEqual(['OUTRA'])
    expect(JSON.stringify(theirs)).not.toContain(HIDDEN_NAME)
  })

  test('a researcher gets everything, names included, only on asking for all data', async () => {
    expect((await exported(researcher, { format: 'json' })).hospedeiros).toEqual([])
    const all = await exported(researcher, { format: 'json', allData: true })
    expect(lengths(all)).toMatchObject({ instituicoes: 2, hospedeiros: 4, amostras: 3, laboratorios: 1 })
    expect(all.amostras.map((sample) => sample.recorded_by)).toContain('Outra Pessoa')
  })

  test('without relations it holds hosts and samples alone', async () => {
    expect(Object.keys(await sheetsOf(await exported(owner, { includeRelations: false })))).toEqual([
      'Hospedeiros',
      'Amostras',
    ])
  })

  test("the list's export follows its filter, and is named after the list", async () => {
    const { body, headers } = await owner.get(
      '/api/registros/export/?format=json&material_sample=Fezes&search=&status=',
    )
    expect(headers.get('content-disposition')).toContain(`registros_${today()}.json`)
    expect(lengths(body)).toMatchObject({
      hospedeiros: 1,
      amostras: 1,
      aliquotas: 1,
      diagnosticos: 0,
      patogenos: 0,
    })
    expect(body.hospedeiros[0].scientific_name).toBe('Artibeus lituratus')
  })

  test.each([
    [{ format: 'excel' }, 'xlsx'],
    [{ format: 'csv' }, 'zip'],
    [{ format: 'json' }, 'json'],
    [{ format: 'json', compressed: true }, 'zip'],
  ])('%o is a file named with the date and .%s', async (request, extension) => {
    const { headers } = await owner.post('/api/data-import/export-database/', request)
    expect(headers.get('content-disposition')).toContain(`"bionabio_export_${today()}.${extension}"`)
  })

  test('a compressed export holds the plain one', async () => {
    const files = await unzipped(await exported(owner, { format: 'json', compressed: true }))
    expect(JSON.parse(files[`bionabio_export_${today()}.json`])).toEqual(
      await exported(owner, { format: 'json' }),
    )
  })

  test('an unknown format or a bad filter is refused by name', async () => {
    const refused = (body) => owner.post('/api/data-import/export-database/', body)
    expect(await refused({ format: 'pdf' })).toMatchObject({
      status: 400,
      body: { format: [expect.stringContaining('Use: excel, csv, json')] },
    })
    expect(await refused({ filters: { event_date_after: '31/02/2020' } })).toMatchObject({
      status: 400,
      body: { filters: [expect.stringContaining('31/02/2020')] },
    })
  })
})

describe('cells', () => {
  test('JSON has wire names, codes, and numbers as numbers', async () => {
    const { hospedeiros, amostras, diagnosticos } = await exported(owner, { format: 'json' })
    expect(hospedeiros[0]).toMatchObject({ ...AWKWARD, sex: 'F', decimal_latitude: -22.9, life_stage: null })
    expect(hospedeiros[0]).not.toHaveProperty('owner_id')
    expect(amostras[0]).toMatchObject({
      hospedeiro: hospedeiros[0].catalog_number,
      material_sample: 'sangue',
    })
    expect(diagnosticos[0]).toMatchObject({
      material_sample_id: amostras[0].material_sample_id,
      material_entity: 1,
    })
  })

  test('xlsx has real dates and numbers, ids and partial dates as text, a frozen header and filters', async () => {
    const workbook = await new ExcelJS.Workbook().xlsx.load(await exported(owner))
    expect(workbook.worksheets.map(({ name }) => name)).toEqual(SHEETS)
    const cell = (name, header) => {
      const sheet = workbook.getWorksheet(name)
      const { value, numFmt } = sheet.getCell(2, sheet.getRow(1).values.indexOf(header))
      return [value, numFmt]
    }
    expect(cell('Amostras', 'Data da coleta')).toEqual([new Date('2024-03-05'), 'dd/mm/yyyy'])
    expect(cell('Hospedeiros', 'Data de captura')).toEqual(['04/2009', '@'])
    expect(cell('Diagnósticos', 'Data do diagnóstico')).toEqual(['2024', '@'])
    expect(cell('Alíquotas', 'Data da alíquota')).toEqual(['31/12/1899', '@'])
    expect(cell('Hospedeiros', 'ID Hospedeiro')).toEqual(['000435', '@'])
    expect(cell('Hospedeiros', 'Projeto')).toEqual(['=SOMA(A1:A9)', '@'])
    expect(cell('Hospedeiros', 'Peso (g)')[0]).toBe(1.234)
    expect(cell('Hospedeiros', 'Sexo')[0]).toBe('Fêmea')
    expect(cell('Hospedeiros', 'Outros dados: Sexo')[0]).toBe('não é o campo')
    const hosts = workbook.getWorksheet('Hospedeiros')
    expect(hosts.views[0]).toMatchObject({ state: 'frozen', ySplit: 1 })
    expect(hosts.autoFilter).toBe(`A1:${hosts.lastColumn.letter}4`)
  })

  test('CSV has a BOM, semicolons and decimal commas, and guards text that Excel would run or convert', async () => {
    const text = (await unzipped(await exported(owner, { format: 'csv' })))['hospedeiros.csv'].toString()
    expect(text).toMatch(/^\ufeffNúmero de catálogo;Instituição;/)
    for (const cell of [
      `'=SOMA(A1:A9)`,
      '"=""000435"""',
      '"=""891e3"""',
      '"=""3/4"""',
      '"=""04/2009"""',
      '1,234',
      '-22,9',
      '05/03/2024',
    ])
      expect(text).toContain(`;${cell};`)
  })
})

describe('the template', () => {
  test("has instructions, text-formatted ids, and drop-down lists with the server's own terms", async () => {
    const workbook = await new ExcelJS.Workbook().xlsx.load(await template())
    expect(workbook.worksheets.map(({ name }) => name)).toEqual(['Instruções', ...SHEETS, 'Listas'])
    const samples = workbook.getWorksheet('Amostras')
    const column = (header) => samples.getRow(1).values.indexOf(header)
    expect(samples.getColumn(column('Hospedeiro *')).numFmt).toBe('@')
    const [, letter, last] = /^Listas!\$(\w+)\$2:\$\w+\$(\d+)$/.exec(
      samples.getCell(500, column('Tipo de amostra *')).dataValidation.formulae[0],
    )
    const options = workbook
      .getWorksheet('Listas')
      .getColumn(letter)
      .values.slice(2, Number(last) + 1)
    expect([options[0], options.at(-1)]).toEqual(['Conteúdo estomacal', 'Leite materno'])

    const { sheets } = (await owner.get('/api/data-import/template-info/')).body
    expect(sheets[2].columns.map(({ header }) => header)).toEqual(samples.getRow(1).values.slice(1))
    expect(sheets[2].columns.find(({ name }) => name === 'material_sample')).toMatchObject({
      required: true,
      options,
    })
  })
})

test.runIf(DIALECT === 'sqlite')(
  'LibreOffice opens the xlsx, the template and the CSV, and shows what was stored',
  { timeout: 180_000 },
  async ({ skip }) => {
    skip(!existsSync('/usr/bin/soffice') && !process.env.CI, 'LibreOffice is not installed')
    const folder = scratchFolder()
    const office = (...args) =>
      execFileSync(
        'soffice',
        [`-env:UserInstallation=${pathToFileURL(join(folder, 'profile'))}`, '--headless', ...args],
        { cwd: folder, stdio: 'pipe' },
      )
    writeFileSync(join(folder, 'dados.xlsx'), await exported(owner))
    writeFileSync(join(folder, 'modelo.xlsx'), await template())
    writeFileSync(
      join(folder, 'texto.csv'),
      (await unzipped(await exported(owner, { format: 'csv' })))['hospedeiros.csv'],
    )
    office('--convert-to', 'xlsx', '--outdir', 'saved', 'dados.xlsx', 'modelo.xlsx')
    // Semicolons, quotes, UTF-8, from line 1, as Brazilian Portuguese, detecting dates and other special numbers.
    office(
      '--infilter=CSV:59,34,76,1,,1046,false,true',
      '--convert-to',
      'xlsx',
      '--outdir',
      'saved',
      'texto.csv',
    )
    const saved = (name) => sheetsOf(readFileSync(join(folder, 'saved', name)))

    expect(await saved('dados.xlsx')).toEqual(await sheetsOf(await exported(owner)))
    expect(Object.keys(await saved('modelo.xlsx'))).toEqual(['Instruções', ...SHEETS, 'Listas'])
    const hostSheet = (await unzipped(readFileSync(join(folder, 'saved', 'modelo.xlsx'))))[
      'xl/worksheets/sheet3.xml'
    ]
    expect(hostSheet.toString()).toMatch(/<formula1>OFFSET\(Listas!/)
    const [first, second] = (await saved('texto.xlsx')).texto
    expect(first).toMatchObject({
      'ID Hospedeiro': '000435',
      'Anilha ou microchip': '891e3',
      'Peso (g)': 1.234,
      Latitude: -22.9,
      'Data de captura': '04/2009',
      Projeto: "'=SOMA(A1:A9)",
    })
    expect(second['Data de captura']).toMatchObject({ kind: 'date', iso: '2024-03-05' })
  },
)
