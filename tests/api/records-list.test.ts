import { randomUUID } from 'node:crypto'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { MAX_ZOOM, viewAround } from '../../electron/domain/records/map.ts'
import { deleteEntity, insertEntity, updateEntity } from '../../electron/server/store/changes/apply.ts'
import { writeAs } from '../../electron/server/store/changes/writer.ts'
import { DIAGNOSIS, SAMPLE, seedRecord } from '../support/records.ts'
import { startTestServer } from '../support/server.ts'

let server, ana, bia, seeded

const write = (work) => writeAs(server.ctx, { userId: ana.user.id, workstation: 'teste' }, work)
const get = (client, path, query) => client.get(`${path}?${new URLSearchParams(query)}`)

/** The names, in `seeded`, of the rows that a query lists. */
async function names(query, client = ana) {
  const { status, body } = await get(client, '/api/registros/', query)
  expect(status, JSON.stringify(body)).toBe(200)
  expect(body.count).toBe(body.results.length)
  return body.results.map(({ host_id }) =>
    Object.keys(seeded).find((name) => seeded[name].host.id === host_id),
  )
}

beforeAll(async () => {
  server = await startTestServer()
  ana = await server.signIn({ name: 'Ana Fictícia' })
  bia = await server.signIn({ name: 'Bia Fictícia' })
  seeded = {
    bat: await seedRecord(server, ana, {
      host: { other_catalog_numbers: 'MZ-012', individual_mark: 'Anilha77', project: 'Raiva Paulista' },
      sample: { recorded_by: 'Zélia Coletora', tags: ['urgente'], other_sample_id: 'S/2024.9' },
      aliquot: { other_material_entity: 'TUBO1e5x' },
      diagnosis: { sample_attribute: 'positivo' },
    }),
    capybara: await seedRecord(server, ana, {
      host: {
        scientific_name: 'Hydrochoerus hydrochaeris',
        vernacular_name: 'Capivara',
        state_province: 'MT',
        municipality: 'Cuiabá',
        place_name: 'Fazenda São João',
        decimal_latitude: null,
        decimal_longitude: null,
      },
      sample: {
        material_sample: 'orgao',
        body_part: 'Fígado',
        event_date: '2023-04',
        recorded_by: 'Álvaro Coletor',
      },
      diagnosis: null,
    }),
    bird: await seedRecord(server, bia, {
      host: { scientific_name: 'Ara ararauna', vernacular_name: 'Arara-canindé' },
      sample: { material_sample: 'penas', event_date: '2022', recorded_by: 'Aaron Secreto' },
      aliquot: null,
    }),
    skin: await seedRecord(server, bia, {
      host: { scientific_name: 'Didelphis albiventris', individual_mark: '963 008000456789' },
      sample: {
        material_sample: 'pele',
        event_date: '2023-04-10',
        recorded_by: 'Zuleica Secreta',
        depositado_colecao: true,
        colecao_numero: 'TOMBO-5',
        colecao_voucher: 'UFX/CM-0831',
      },
      aliquot: null,
    }),
    released: await seedRecord(server, ana, { host: { other_catalog_numbers: 'SOLTO-1' }, sample: null }),
  }
})
afterAll(() => server.close())

test("a page has the base API's shape, newest first", async () => {
  const { body } = await get(ana, '/api/registros/', { page_size: 3, page: 2 })
  expect(body).toMatchObject({ count: 4, page: 2, page_size: 3, total_pages: 2, next: null })
  expect(body.previous).toContain('page=1')
  expect(body.results).toEqual([
    expect.objectContaining({
      id: seeded.bat.sample.id,
      catalog_number: seeded.bat.host.catalog_number,
      material_sample_id: seeded.bat.sample.material_sample_id,
      event_date: '2024-03-05',
      recorded_by: 'Zélia Coletora',
      created_by: 'Ana Fictícia',
      created_by_email: ana.user.email,
      is_owner: true,
      total_aliquotas: 1,
      total_diagnosticos: 1,
      tem_colecao: false,
      tags: ['urgente'],
      status: { code: 'concluido', label: 'Concluído', color: 'green' },
    }),
  ])
})

test('a page past the end is the last one, and rows can be had without a count', async () => {
  expect((await get(ana, '/api/registros/', { page_size: 3, page: 9 })).body.page).toBe(2)
  const { body } = await get(ana, '/api/registros/', { page_size: 3, count: false })
  expect(body).toEqual({ results: expect.any(Array), page: 1, page_size: 3, has_next: true })
})

test.each([
  [{ filtro_responsavel: 'minhas' }, ['capybara', 'bat']],
  [{ status: 'concluido' }, ['bat']],
  [{ status: 'aguardando_diagnostico' }, ['skin', 'capybara']],
  [{ status: 'aguardando_amostra' }, ['bird']],
  [{ scientific_name: 'ara ARARAUNA' }, ['bird']],
  [{ material_sample: 'Órgão' }, ['capybara']],
  [{ recorded_by: 'zelia coletora' }, ['bat']],
  [{ has_aliquotas: 'true' }, ['capybara', 'bat']],
  [{ has_diagnostico: 'False' }, ['skin', 'bird', 'capybara']],
  [{ tem_colecao: 'true' }, ['skin']],
  [{ project: 'raiva paulista' }, ['bat']],
  [{ uf: 'Mato Grosso', municipality: 'cuiaba' }, ['capybara']],
  [{ pathogen: 'lyssavirus rabies' }, ['bat']],
  [{ pathogen: 'Lyssavirus rabies', result: 'negativo' }, []],
  [{ pathogen: 'Lyssavirus rabies', result: 'sem_teste' }, ['skin', 'bird', 'capybara']],
  [{ result: 'positivo' }, ['bat']],
  [{ sem_amostra: 'true' }, ['released']],
  [{ sem_amostra: 'true', search: 'solto-1' }, ['released']],
  [{ event_date_after: '2023-04-01', event_date_before: '30/04/2023' }, ['skin', 'capybara']],
  [{ event_date_after: '2023-04-02' }, ['skin', 'bat']],
  [{ event_date_after: '2022-01-01', event_date_before: '2023-04-29' }, ['skin', 'bird']],
  [{ event_date_before: '2022-12-30' }, []],
  [{ event_date_before: '2022' }, ['bird']],
])('the filter %j lists %j', async (query, expected) => {
  expect(await names(query)).toEqual(expected)
})

test.each([
  ['CUIABA', ['capybara']],
  ['Cuiabá/MT', ['capybara']],
  ['cuiaba-mt', ['capybara']],
  ['Cuiabá/SP', []],
  ['fazenda são joao', ['capybara']],
  ['mato grosso figado', ['capybara']],
  ['canindé', ['bird']],
  ['hydrochoe', ['capybara']],
  ['hydrochox', []],
  ['órgão', ['capybara']],
  ['mz-012', ['bat']],
  ['mz012', ['bat']],
  ['MZ-12', ['bat']],
  ['mz12', ['bat']],
  ['cm0831', ['skin']],
  ['CM831', ['skin']],
  ['963008000456789', ['skin']],
  ['6789', ['skin']],
  ['456789', ['skin']],
  ['anilha77', ['bat']],
  ['S/2024.9', ['bat']],
  ['tubo1e5x', ['bat']],
  ['tombo-5', ['skin']],
  ['urgente', ['bat']],
  ['%', []],
  ['" NOT * (', []],
])('the search %j finds %j', async (search, expected) => {
  expect(await names({ search })).toEqual(expected)
})

test('a list of one pathogen gives each record its result for that pathogen', async () => {
  const resultOfBat = async (query) =>
    (await get(ana, '/api/registros/', { ...query, ids: seeded.bat.sample.id })).body.results[0].result
  expect(await resultOfBat({})).toBe('positivo')
  expect(await resultOfBat({ pathogen: 'lyssavirus rabies' })).toBe('positivo')
  expect(await resultOfBat({ pathogen: 'Leptospira interrogans', result: 'sem_teste' })).toBe('sem_teste')
})

test('a word is found by each of its beginnings', async () => {
  for (const [word, found] of [
    ['hydrochaeris', 'capybara'],
    ['anilha77', 'bat'],
    ['penas', 'bird'],
    ['tubo1e5x', 'bat'],
  ])
    for (let length = 1; length <= word.length; length++)
      expect(await names({ search: word.slice(0, length) }), word.slice(0, length)).toContain(found)
})

test('a site code finds its records only when it is whole, so that it is not taken for a UF or a lab id', async () => {
  const own = await startTestServer()
  const keeper = await own.signIn()
  await seedRecord(own, keeper, { host: { uuid: randomUUID(), catalog_number: 'BIONABIO-MTX7-000001' } })
  const counts = []
  for (const search of ['MT', 'mtx', 'MTX7', 'MTX7-0000', 'BIONABIO-MT'])
    counts.push((await get(keeper, '/api/registros/', { search })).body.count)
  await own.close()
  expect(counts).toEqual([0, 0, 1, 1, 1])
})

test('every id of a record finds it, and it alone', async () => {
  const { host, sample, aliquot, diagnosis } = seeded.bat
  const ids = [host.catalog_number, host.catalog_number.slice(-6), sample.material_sample_id]
  ids.push(
    `${sample.material_sample_id}-A1`,
    diagnosis.diagnostico_id,
    host.uuid,
    sample.uuid,
    aliquot.uuid,
    diagnosis.uuid,
  )
  for (const search of ids) expect(await names({ search }), search).toEqual(['bat'])
  expect(await names({ ids: `${sample.id},${seeded.bird.sample.id}` })).toEqual(['bird', 'bat'])
})

test.each([
  ['modified', ['bat', 'capybara', 'bird', 'skin']],
  ['-catalog_number', ['skin', 'bird', 'capybara', 'bat']],
  ['scientific_name', ['bird', 'bat', 'skin', 'capybara']],
  ['status', ['bird', 'capybara', 'skin', 'bat']],
  ['-event_date', ['bat', 'skin', 'capybara', 'bird']],
])('ordering by %s gives %j', async (ordering, expected) => {
  expect(await names({ ordering })).toEqual(expected)
})

test.each([
  { ordering: 'password' },
  { status: 'x' },
  { event_date_after: '31/02/2024' },
  { bbox: '1,2' },
  { page: '0' },
])('the query %j is refused by field', async (query) => {
  const { status, body } = await get(ana, '/api/registros/', query)
  expect([status, Object.keys(body)]).toEqual([400, Object.keys(query)])
})

describe("other people's names", () => {
  test('cannot be searched, filtered or listed as options', async () => {
    for (const search of ['Secreto', 'Aaron', 'Bia', bia.user.email, 'Sigiloso'])
      expect(await names({ search })).toEqual([])
    expect(await names({ recorded_by: 'Aaron Secreto' })).toEqual([])
    expect(await names({ recorded_by: 'Aaron Secreto' }, bia)).toEqual(['bird'])
    expect((await get(ana, '/api/ext/records/summary/', { recorded_by: 'Aaron Secreto' })).body.todas).toBe(0)
    expect((await ana.get('/api/registros/filter-options/')).body).toEqual({
      especies: ['Ara ararauna', 'Desmodus rotundus', 'Didelphis albiventris', 'Hydrochoerus hydrochaeris'],
      tiposAmostra: ['orgao', 'pele', 'penas', 'sangue'],
      taxons: expect.arrayContaining(['Aves', 'Chiroptera', 'Didelphidae', 'Desmodus']),
      licencas: [],
      responsaveis: ['Álvaro Coletor', 'Zélia Coletora'],
      statusWorkflow: ['concluido', 'aguardando_diagnostico', 'aguardando_amostra'],
      projetos: ['Raiva Paulista'],
      patogenos: ['Lyssavirus rabies'],
      gruposPatogenos: [
        { name: 'Lyssavirus', common: 'lissavírus' },
        { name: 'Lyssavirus rabies', common: 'vírus da raiva (RABV)' },
        { name: 'Rhabdoviridae', common: 'rabdovírus' },
      ],
    })
  })

  test('do not shape a sort, on any page', async () => {
    expect(await names({ ordering: 'recorded_by' })).toEqual(['capybara', 'bat', 'skin', 'bird'])
    expect(await names({ ordering: '-recorded_by' })).toEqual(['bat', 'capybara', 'skin', 'bird'])
    const { body } = await get(ana, '/api/registros/', { ordering: 'recorded_by', page_size: 1, page: 4 })
    expect(body.results).toMatchObject([
      { id: seeded.bird.sample.id, recorded_by: null, created_by_email: null },
    ])
  })
})

test('the summary counts the whole result, and both sides of the selector', async () => {
  expect((await get(ana, '/api/ext/records/summary/', { filtro_responsavel: 'minhas' })).body).toEqual({
    total: 2,
    concluido: 1,
    aguardando_diagnostico: 1,
    aguardando_amostra: 0,
    especies: 2,
    sem_amostra: 1,
    minhas: 2,
    todas: 4,
  })
})

test('the map clusters everything, marks the approximate, and each cluster selects its records', async () => {
  const { clusters, unplaced } = (await get(ana, '/api/ext/records/map/', { zoom: 6 })).body
  expect(unplaced).toBe(0)
  expect(clusters).toMatchObject([
    { count: 4, approximate: 0, unsampled: 1, results: { positivo: 1, negativo: 0, sem_teste: 3 } },
    { count: 1, approximate: 1, latitude: expect.closeTo(-15.6, 0), longitude: expect.closeTo(-56.1, 0) },
  ])
  expect(await names({ bbox: clusters[0].bbox })).toEqual(['skin', 'bird', 'bat'])
  expect((await get(ana, '/api/ext/records/map/', { view: clusters[1].bbox })).body.clusters).toHaveLength(1)
})

test('the view that the window asks for cuts no cluster in two, at any zoom', async () => {
  for (const zoom of [6, MAX_ZOOM]) {
    const map = async (view?) => (await get(ana, '/api/ext/records/map/', { zoom, ...view })).body.clusters
    const [whole] = await map()
    const [south, west] = [whole.latitude + 1e-6, whole.longitude + 1e-6]
    const view = viewAround(zoom, { south, west, north: south, east: west })
    expect(await map({ view })).toEqual([whole])
  }
})

test('the list follows each write', async () => {
  const { host, sample, aliquot, diagnosis } = seeded.bat
  const first = async () => (await ana.get('/api/registros/')).body.results[0]

  const sibling = await write((writer) => insertEntity(writer, 'sample', { ...SAMPLE, host_id: host.id }))
  expect(await names({}), 'an untouched sibling keeps its place').toEqual([
    'bat',
    'skin',
    'bird',
    'capybara',
    'bat',
  ])
  expect((await first()).id).toBe(sibling.id)

  const retest = await write((writer) =>
    insertEntity(writer, 'diagnosis', {
      ...DIAGNOSIS,
      sample_id: sample.id,
      aliquot_id: aliquot.id,
      supersedes_id: diagnosis.id,
    }),
  )
  expect(await first()).toMatchObject({ id: sample.id, total_diagnosticos: 2, result: 'negativo' })

  await write((writer) => updateEntity(writer, 'host', seeded.capybara.host, { municipality: 'Poconé' }))
  expect([await names({ search: 'cuiaba' }), await names({ search: 'pocone' })]).toEqual([[], ['capybara']])

  await write((writer) => deleteEntity(writer, 'diagnosis', retest))
  expect(await first()).toMatchObject({ id: sample.id, total_diagnosticos: 1, result: 'positivo' })
})
