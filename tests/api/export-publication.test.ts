import { execFileSync } from 'node:child_process'
import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { read, utils } from '@e965/xlsx'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { insertEntity } from '../../electron/server/store/changes/apply.ts'
import { writeAs } from '../../electron/server/store/changes/writer.ts'
import { exported, finishedJob, unzipped } from '../support/exports.ts'
import { ALIQUOT, DIAGNOSIS, SAMPLE, seedRecord } from '../support/records.ts'
import { scratchFolder } from '../support/scratch.ts'
import { startTestServer } from '../support/server.ts'
import { SKIP_TEST_DATA, testData } from '../support/test-data.ts'
import { wddsSchema, wddsValidator } from '../support/wdds.ts'

const PUBLICATION = {
  title: 'Morcegos & onças <fictícios>',
  description: 'Dados de teste.\nSegundo parágrafo.',
  creators: ['Fictícia, Ana', 'Bruno Fictício'],
  organisation: 'Instituto Fictício',
  contactEmail: 'contato@exemplo.test',
  licence: 'CC-BY-4.0',
  funders: ['Fundo Fictício'],
  archival: true,
  guidPrefix: 'FICT:Mamm',
  enteredBy: 'ana',
  accession: '2024.1',
  roundTo: 1,
  roundedTaxa: ['panthera', 'Leopardus wiedi'],
  words: { 'life_stage:adulto': 'mature', 'part:sangue': 'whole blood' },
}
const SECRET = {
  decimal_latitude: -22.87654,
  decimal_longitude: -47.04321,
  place_name: 'Toca Secreta',
  notes: 'Perto da Toca Secreta',
}

let server, owner, bat, jaguar

const csvRows = (bytes) =>
  utils.sheet_to_json(read(bytes.toString(), { type: 'string', raw: true, FS: ',' }).Sheets.Sheet1)
const write = (work) => writeAs(server.ctx, { userId: null, workstation: null }, work)

async function publisher(publication = PUBLICATION) {
  const person = await server.signIn()
  expect((await person.put('/api/ext/export-publication/', publication)).status).toBe(200)
  return person
}

beforeAll(async () => {
  server = await startTestServer()
  owner = await publisher()
  bat = await seedRecord(server, owner, {
    host: {
      place_name: 'Gruta "Azul", km 3',
      individual_mark: 'A-17',
      life_stage: 'adulto',
      measurement_value_weight: 31.5,
      measurement_value_antd: 62,
      vitality: 'eutanasiado',
      pathway: 'colecao',
    },
    sample: { event_date: '2009-04', arctos: true },
    diagnosis: { sample_attribute: 'inconclusivo', arctos: true },
  })
  await write(async (writer) => {
    const retest = {
      sample_attribute: 'positivo',
      ct: 24.5,
      gene: 'N',
      genbank_accession: 'XX000001',
      arctos: true,
    }
    await insertEntity(writer, 'diagnosis', {
      ...DIAGNOSIS,
      ...retest,
      sample_id: bat.sample.id,
      supersedes_id: bat.diagnosis.id,
    })
    await insertEntity(writer, 'sample', {
      host_id: bat.host.id,
      ...SAMPLE,
      material_sample: 'urina',
      recorded_by: 'Coletor Não Marcado',
    })
  })
  jaguar = await seedRecord(server, owner, {
    host: { scientific_name: 'Panthera onca', vitality: 'morto', pathway: 'deixado_local', ...SECRET },
    aliquot: { arctos: true },
  })
  await seedRecord(server, owner, {
    host: { scientific_name: 'Homo sapiens', decimal_latitude: null, decimal_longitude: null },
  })
})
afterAll(() => server.close())

describe('metadata', () => {
  test('is remembered for each person, and a format is refused until it has what it needs', async () => {
    expect((await owner.get('/api/ext/export-publication/')).body).toMatchObject(PUBLICATION)
    const newcomer = await publisher({ title: 'Só o título' })
    const { status, body } = await newcomer.post('/api/data-import/export-database/', { format: 'wdds-json' })
    expect([status, body.detail]).toEqual([
      400,
      expect.stringContaining('Faltam dados da publicação: Descrição, Autores.'),
    ])
    expect((await newcomer.put('/api/ext/export-publication/', { contactEmail: 'ana@' })).body).toEqual({
      contactEmail: ['Por favor, digite um e-mail válido.'],
    })
  })

  test('a format with nothing to hold says why', async () => {
    const person = await publisher()
    const failure = async (format) => (await finishedJob(person, { format })).error
    expect(await failure('dwca')).toContain('Nenhum registro')
    await seedRecord(server, person, { diagnosis: null })
    expect(await failure('wdds-csv')).toContain('uma linha por diagnóstico')
    expect(await failure('arctos')).toContain('marcado para publicar no Arctos')
  })
})

test.each(['dwca', 'wdds-csv', 'wdds-json', 'arctos'])(
  '%s rounds the listed taxa, says so, and holds no trace of their exact place',
  async (format) => {
    const job = await finishedJob(owner, { format })
    const { body } = await owner.get(`/api/ext/exports/${job.id}/download/`)
    const text =
      format === 'wdds-json'
        ? JSON.stringify(body)
        : format === 'arctos'
          ? String(body)
          : Object.values(await unzipped(body)).join()
    expect(text).toContain('Coordinates rounded to 0.1 degree')
    expect(text).toContain('-47.06')
    expect(text).not.toMatch(/22\.87|47\.04|Toca/)
    expect(job.notes.join('\n')).toMatch(/0,1°.* em 1 hospedeiro[^]*confira a grafia\): Leopardus wiedi\./)
  },
)

describe('Darwin Core Archive', () => {
  test('has a row for each host and each sample, joined by relationships, with measurements and current results', async () => {
    const files = await unzipped(await exported(owner, { format: 'dwca' }))
    const core = csvRows(files['occurrence.csv'])
    const ids = new Set(core.map((row) => row.occurrenceID))
    expect([core.length, ids.size]).toEqual([7, 7])
    const [hostId, sampleId] = [bat.host, bat.sample].map(({ uuid }) => `urn:uuid:${uuid}`)
    const shared = {
      organismID: 'INST:desmodus_rotundus:A17',
      stateProvince: 'São Paulo',
      county: 'Campinas',
      locality: 'Gruta "Azul", km 3',
      sex: 'female',
      lifeStage: 'mature',
      vitality: 'alive',
    }
    expect(core[0]).toMatchObject({
      ...shared,
      occurrenceID: hostId,
      basisOfRecord: 'PreservedSpecimen',
      eventDate: '2024-03-05',
    })
    expect(core[1]).toMatchObject({
      ...shared,
      occurrenceID: sampleId,
      basisOfRecord: 'MaterialSample',
      eventDate: '2009-04',
      month: '4',
      preparations: 'blood (frozen at -80 °C)',
    })
    expect(core[1].day).toBeFalsy()
    expect(core[3]).toMatchObject({
      decimalLatitude: '-22.9',
      decimalLongitude: '-47',
      coordinateUncertaintyInMeters: '7872',
    })

    const [relationships, facts] = [
      csvRows(files['resourcerelationship.csv']),
      csvRows(files['measurementorfact.csv']),
    ]
    expect(relationships[0]).toMatchObject({ coreid: sampleId, relatedResourceID: hostId })
    expect([...relationships, ...facts].filter(({ coreid }) => !ids.has(coreid))).toEqual([])
    expect(facts.filter(({ coreid }) => [hostId, sampleId].includes(coreid))).toMatchObject([
      { measurementType: 'weight', measurementValue: '31.5', measurementUnit: 'g' },
      { measurementType: 'forearm length', measurementValue: '62', measurementUnit: 'mm' },
      {
        measurementType: 'detection of Lyssavirus rabies',
        measurementValue: 'positive',
        measurementMethod: 'PCR',
      },
    ])

    const meta = files['meta.xml'].toString()
    expect(meta).not.toContain('pathway')
    for (const block of meta.split('<location>').slice(1)) {
      const header = files[block.split('<')[0]].toString().split('\n')[0].split(',')
      const described = [...block.matchAll(/<field index="(\d+)" term=".*\/(\w+)"/g)]
      expect(described.map(([, index]) => header[index])).toEqual(described.map(([, , term]) => term))
      expect(described).toHaveLength(header.filter((name) => name !== 'coreid').length)
    }
  })

  test.skipIf(SKIP_TEST_DATA)("validates against TDWG's schema, and its EML is well formed", async () => {
    const files = await unzipped(await exported(owner, { format: 'dwca' }))
    const schema = join(scratchFolder(), 'offline.xsd')
    const published = readFileSync(testData('schemas', 'dwc/tdwg_dwc_text.xsd'), 'utf8')
    writeFileSync(schema, published.replace(/<xs:import[^]*<\/xs:import>/, ''))
    const xmllint = (input, ...args) =>
      execFileSync('xmllint', ['--nonet', ...args, '-'], { input, encoding: 'utf8', stdio: 'pipe' })
    expect(() => xmllint(files['meta.xml'], '--noout', '--schema', schema)).not.toThrow()
    expect(() =>
      xmllint(files['meta.xml'].toString().replace('<coreid', '<id'), '--noout', '--schema', schema),
    ).toThrow()
    expect(xmllint(files['eml.xml'], '--xpath', 'string(//title)').trim()).toBe(PUBLICATION.title)
  })
})

describe('WDDS', () => {
  test('gives an undated sample no date, though its host has one', async () => {
    const person = await publisher()
    await seedRecord(server, person, { sample: { event_date: null } })
    const { disease_data: columns } = await exported(person, { format: 'wdds-json' })
    expect(columns.sampleID).toHaveLength(1)
    expect(columns.collectionYear ?? [null]).toEqual([null])
  })

  test('has a row for each current diagnosis of an animal, the same in JSON and in CSV', async () => {
    const { disease_data: columns, project_metadata: metadata } = await exported(owner, {
      format: 'wdds-json',
    })
    expect(new Set(Object.values(columns).map(({ length }) => length))).toEqual(new Set([2]))
    expect(columns).toMatchObject({
      sampleID: [bat.sample.material_sample_id, jaguar.sample.material_sample_id],
      sampleCollectionMethod: ['blood', 'blood'],
      detectionTarget: ['Lyssavirus rabies', 'Lyssavirus rabies'],
      detectionOutcome: ['positive', 'negative'],
      parasiteIdentification: ['Lyssavirus rabies', null],
      liveCapture: [true, false],
      collectionDay: [null, 5],
      mass: [31.5, null],
      massUnits: ['g', null],
      lengthMeasurement: ['forearm length', null],
      spatialUncertainty: [null, 7872],
    })

    const job = await finishedJob(owner, { format: 'wdds-csv' })
    expect(job.notes.slice(-2)).toEqual([
      expect.stringContaining('substituídos'),
      expect.stringContaining('seres humanos'),
    ])
    const files = await unzipped((await owner.get(`/api/ext/exports/${job.id}/download/`)).body)
    expect(JSON.parse(files['project_metadata.json'])).toEqual(metadata)
    const rows = csvRows(files['disease_data.csv'])
    for (const [name, values] of Object.entries(columns))
      expect(rows.map((row) => (row[name] ?? '').toLowerCase())).toEqual(
        values.map((value) => String(value ?? '').toLowerCase()),
      )
  })

  test.skipIf(SKIP_TEST_DATA)(
    'validates against its schema, and has no column that the schema lacks',
    async () => {
      const validate = wddsValidator()
      const output = await exported(owner, { format: 'wdds-json' })
      validate(output)
      expect(validate.errors).toBeNull()
      expect(validate({ ...output, project_metadata: { ...output.project_metadata, creators: [] } })).toBe(
        false,
      )
      expect(Object.keys(wddsSchema('schemas/disease_data.json').properties)).toEqual(
        expect.arrayContaining(Object.keys(output.disease_data)),
      )
    },
  )
})

describe('Arctos', () => {
  test('holds only what is marked for publication', async () => {
    const bytes = await exported(owner, { format: 'arctos' })
    const [first, second, ...rest] = csvRows(bytes)
    expect(rest).toEqual([])
    expect(first).toMatchObject({
      guid_prefix: 'FICT:Mamm',
      enteredby: 'ana',
      accn: '2024.1',
      identification_1: 'Desmodus rotundus',
      identifier_1_value: bat.host.catalog_number,
      event_began_date: '2024-03-05',
      locality_higher_geog: 'Brazil, São Paulo',
      coordinate_lat_long_units: 'decimal degrees',
      part_1_name: 'whole blood',
      attribute_5_type: 'examined for',
      attribute_6_type: 'detected',
      attribute_6_value: 'virus: Lyssavirus rabies',
      attribute_2_value: 'mature',
    })
    expect(second).toMatchObject({ coordinate_max_error_distance: '7872', coordinate_max_error_units: 'm' })
    expect(second.part_1_remark).toBe(`${jaguar.sample.material_sample_id}-A1; frozen at -80 °C`)
    expect(String(bytes)).not.toMatch(/cat_num|part_2_|attribute_7_|not detected|Não Marcado|urine/)
  })

  test('words pathogens and ages as its code tables do, or as the person does', async () => {
    const person = await publisher({
      ...PUBLICATION,
      ownCatalogNumbers: true,
      words: { 'pathogen:orthohantavirus': 'virus: Hantaviridae' },
    })
    for (const [target_pathogen, patogeno_scientific_name] of [
      ['Vírus', 'Orthohantavirus'],
      ['Bactéria', 'Leptospira spp.'],
      ['Parasita', 'Trypanosoma cruzi'],
      ['Parasita', 'Sarcoptes scabiei'],
    ])
      await seedRecord(server, person, {
        host: { life_stage: 'filhote', individual_mark: 'sem anilha' },
        diagnosis: { target_pathogen, patogeno_scientific_name, arctos: true },
      })
    const bytes = await exported(person, { format: 'arctos' })
    const rows = csvRows(bytes)
    expect(rows.map((row) => row.attribute_3_value)).toEqual([
      'virus: Hantaviridae',
      'bacteria: Leptospira',
      'endoparasite: Trypanosoma cruzi',
      'ectoparasite: Sarcoptes scabiei',
    ])
    expect(rows[0]).toMatchObject({ cat_num: rows[0].identifier_1_value, attribute_2_value: 'juvenile' })
    expect(String(bytes)).not.toContain('sem anilha')
  })

  test('collectors, parts and attributes past the limit go to further files', async () => {
    const person = await publisher()
    const { host, sample } = await seedRecord(server, person, { aliquot: null })
    await write(async (writer) => {
      for (let number = 2; number <= 9; number++) {
        const { id } = await insertEntity(writer, 'sample', {
          ...SAMPLE,
          host_id: host.id,
          recorded_by: `Coletor ${number}`,
        })
        await insertEntity(writer, 'diagnosis', { ...DIAGNOSIS, sample_id: id, arctos: true })
      }
      for (let number = 1; number <= 23; number++) {
        await insertEntity(writer, 'aliquot', {
          ...ALIQUOT,
          sample_id: sample.id,
          material_entity: number,
          arctos: true,
        })
        await insertEntity(writer, 'diagnosis', { ...DIAGNOSIS, sample_id: sample.id, arctos: true })
      }
    })
    const files = Object.entries(await unzipped(await exported(person, { format: 'arctos' })))
    expect(files.map(([name]) => name.replace(/^.*\d/, ''))).toEqual([
      '.csv',
      '_partes_excedentes.csv',
      '_atributos_excedentes.csv',
      '_coletores_excedentes.csv',
    ])
    const [[main], parts, attributes, collectors] = files.map(([, bytes]) => csvRows(bytes))
    expect(Object.keys(main).filter((name) => /^part_\d+_name|^attribute_\d+_type/.test(name))).toHaveLength(
      20 + 30,
    )
    expect([parts.length, attributes.length]).toEqual([23 - 20, 1 + (23 + 8) * 2 - 30])
    const record = {
      guid_prefix: 'FICT:Mamm',
      other_id_type: 'identifier',
      other_id_number: host.catalog_number,
    }
    expect(parts[2]).toEqual({
      ...record,
      part_name: 'whole blood',
      part_count: '1',
      disposition: 'in collection',
      condition: 'unchecked',
      remarks: expect.stringContaining('-A23'),
    })
    expect(collectors).toEqual([
      { ...record, agent_name: 'Coletor 9', collector_role: 'collector', coll_order: '9' },
    ])
  })
})

test('a zoo, seized or donated animal is published as captive, and no other is', async () => {
  const person = await publisher()
  const noPoint = { decimal_latitude: null, decimal_longitude: null }
  for (const host of [
    { scientific_name: 'Panthera leo', ex_situ: 'Zoológico' },
    { locality: 'Desconhecido - Apreensão', ...noPoint },
    { locality: 'Desconhecido - Doação', ...noPoint },
    { in_situ: 'Pesquisa' },
  ])
    await seedRecord(server, person, { host, sample: { arctos: true } })

  const core = csvRows((await unzipped(await exported(person, { format: 'dwca' })))['occurrence.csv'])
  expect(core.map((row) => row.degreeOfEstablishment ?? '')).toEqual([...Array(6).fill('captive'), '', ''])
  expect(core[0]).toMatchObject({
    basisOfRecord: 'LivingSpecimen',
    occurrenceRemarks: expect.stringContaining('Zoológico'),
  })

  const wdds = await exported(person, { format: 'wdds-json' })
  expect(wdds.disease_data.degreeOfEstablishment).toEqual(['captive', 'captive', 'captive', null])
  expect(wdds.project_metadata.descriptions.at(-1).description).toContain('not wild occurrences')

  const arctos = csvRows(await exported(person, { format: 'arctos' }))
  expect(arctos.map((row) => row.record_event_collecting_source)).toEqual([
    'captive',
    'captive',
    'captive',
    'wild',
  ])
})
