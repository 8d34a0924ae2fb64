import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { wilson } from '../../electron/domain/statistics/estimate.ts'
import { DIMENSIONS, prevalenceQuerySchema, recordsOf } from '../../electron/domain/statistics/prevalence.ts'
import { insertEntity } from '../../electron/server/store/changes/apply.ts'
import { writeAs } from '../../electron/server/store/changes/writer.ts'
import { aliquot, diagnosis, host, imported, sample } from '../support/imports.ts'
import { testPool, testPooled } from '../support/pools.ts'
import { DIAGNOSIS, seedRecord } from '../support/records.ts'
import { startTestServer } from '../support/server.ts'

const PCR = 'Molecular (PCR)'
const SEROLOGY = 'Sorológico'
const ALPHA = 'Alphacoronavirus'
const BETA = 'Betacoronavirus'

let server, owner, other

const result = (id, pathogen, sample_attribute, diagnostic_technique = PCR) =>
  diagnosis(id, { patogeno_scientific_name: pathogen, sample_attribute, diagnostic_technique })

beforeAll(async () => {
  server = await startTestServer()
  owner = await server.signIn()
  other = await server.signIn()
  const opossum = { scientific_name: 'Didelphis albiventris', state_province: 'MG', municipality: 'Lavras' }
  const hosts = [
    host('A', {
      sex: 'F',
      life_stage: 'adulto',
      sis_bio: '12.345-1',
      individual_mark: 'AN-1',
      project: 'Cavernas',
    }),
    // The same bat, a year later.
    host('B', { sex: 'F', life_stage: 'adulto', individual_mark: 'AN-1', event_date: '2025-02-01' }),
    host('C', { sex: 'M', life_stage: 'jovem', event_date: '2024' }),
    host('D', { ...opossum, sex: 'M' }),
    host('E', { ...opossum, ex_situ: 'Zoológico' }),
    host('F', opossum),
  ]
  const ids = hosts.map((it) => it.other_catalog_numbers)
  await imported(owner, {
    host: hosts,
    sample: [
      ...ids.map((id) =>
        sample(id, `${id}1`, { recorded_by: 'Pessoa Oculta', ceua: id === 'D' ? '77/2024' : null }),
      ),
      sample('A', 'A2', { material_sample: 'swab_oral' }),
    ],
    aliquot: ids.map((id) => aliquot(`${id}1`, 1)),
    diagnosis: [
      result('A1', ALPHA, 'negativo'),
      result('A1', ALPHA, 'positivo', SEROLOGY),
      result('A2', ALPHA, 'positivo'),
      result('A2', BETA, 'negativo'),
      result('B1', ALPHA, 'negativo'),
      result('C1', ALPHA, 'inconclusivo'),
      result('D1', BETA, 'negativo'),
      result('D1', 'Leptospira', 'positivo', SEROLOGY),
      result('E1', BETA, 'positivo'),
    ],
  })
})
afterAll(() => server.close())

async function get(path, query, as = owner) {
  const reply = await as.get(`${path}?${new URLSearchParams(query)}`)
  expect(reply.status, JSON.stringify(reply.body)).toBe(200)
  return reply.body
}

async function listed(filter, as) {
  const { results } = await get('/api/registros/', { ...filter, page_size: 1000 }, as)
  return results.map((row) => row.other_catalog_numbers + (row.material_sample === 'sangue' ? 1 : 2)).sort()
}

describe("the records' filters", () => {
  test.each([
    [{ sex: 'Fêmea' }, 'A1 A2 B1'],
    [{ sex: 'M', life_stage: 'Jovem' }, 'C1'],
    [{ taxon: 'chiroptera' }, 'A1 A2 B1 C1'],
    [{ taxon: 'Mammalia', genus: 'Didelphis' }, 'D1 E1 F1'],
    [{ family: 'Chiroptera' }, ''],
    [{ permit: '123451' }, 'A1 A2'],
    [{ permit: '77-2024' }, 'D1'],
    [{ permit: '2345' }, ''],
    [{ permit: '%' }, ''],
    [{ captive: true }, 'E1'],
    [{ captive: false, uf: 'MG' }, 'D1 F1'],
    [{ technique: 'sorologia' }, 'A1 D1'],
    [{ technique: SEROLOGY, pathogen: BETA }, ''],
    [{ technique: PCR, result: 'positivo' }, 'A2 E1'],
    [{ pathogen: ALPHA, result: 'positivo' }, 'A1 A2'],
    [{ pathogen: ALPHA, result: 'negativo', detection: 'direct' }, 'A1 B1'],
    [{ detection: 'serology', result: 'sem_teste', uf: 'MG' }, 'E1 F1'],
    [{ detection: 'all', uf: 'MG' }, 'D1 E1'],
    [{ missing: 'life_stage' }, 'D1 E1 F1'],
    [{ missing: 'month,project' }, 'C1'],
  ])('%o finds %s', async (filter, expected) => {
    expect((await listed(filter)).join(' ')).toBe(expected)
  })

  test('a row shows each pathogen once, with the result of the tests that the filter counts', async () => {
    const testsOfA1 = async (filter) =>
      (await get('/api/registros/', { permit: '123451', material_sample: 'sangue', ...filter })).results[0]
        .tests
    expect(await testsOfA1({})).toEqual([{ pathogen: ALPHA, result: 'positivo' }])
    expect(await testsOfA1({ detection: 'direct' })).toEqual([{ pathogen: ALPHA, result: 'negativo' }])
  })

  test('a correction of the tests by one technique leaves out the others of their samples', async () => {
    const { results } = await get('/api/ext/corrections/rows/', {
      entity: 'diagnosis',
      technique: 'sorologia',
    })
    expect(results.map(({ values }) => values.diagnostic_technique)).toEqual([SEROLOGY, SEROLOGY])
  })

  test('filters and their options follow an edit', async () => {
    const options = async () => (await get('/api/registros/filter-options/', {})).licencas
    const [{ host_id }] = (await get('/api/registros/', { uf: 'MG', result: 'sem_teste' })).results
    await owner.put(`/api/hospedeiros/${host_id}/`, { sis_bio: '999' })
    expect(await listed({ permit: '999' })).toEqual(['F1'])
    expect(await options()).toEqual(['12.345-1', '77/2024', '999'])
    await owner.put(`/api/hospedeiros/${host_id}/`, { sis_bio: null })
    expect(await options()).toEqual(['12.345-1', '77/2024'])
    expect(await listed({ permit: '999' }, other)).toEqual([])
  })
})

const table = (query, as?) => get('/api/ext/prevalence/', query, as)
const counts = ({ positive, tested, inconclusive }) => [positive, tested, inconclusive]
const defined = (filter) =>
  Object.fromEntries(Object.entries(filter).filter(([, value]) => value !== undefined))

describe('the prevalence table', () => {
  test('keeps serology and captive animals out of the results, and gives them apart', async () => {
    const { results, counted, total, apart } = await table({ by: 'uf,year' })
    const row = (uf, year, positive, tested, inconclusive) => ({
      uf,
      year,
      positive,
      tested,
      inconclusive,
      ...wilson(positive, tested),
      small: true,
    })
    expect(results).toEqual([row('MG', 2024, 0, 1, 0), row('SP', 2024, 1, 1, 1), row('SP', 2025, 0, 1, 0)])
    expect(counted).toEqual({ unit: 'animal', detection: 'direct', captive: false, targets: [ALPHA, BETA] })
    // The bat that was caught in both years is one animal.
    expect(counts(total)).toEqual([1, 2, 1])
    expect(apart.map((it) => [it.counted.detection, it.counted.captive, counts(it.total)])).toEqual([
      ['serology', false, [2, 2, 0]],
      ['direct', true, [1, 1, 0]],
    ])
  })

  test('adds them when asked, and counts tests when asked', async () => {
    const all = { detection: 'all', captive: 'all' }
    expect(await table(all)).toMatchObject({
      results: [{ positive: 3, tested: 3, inconclusive: 1 }],
      apart: [],
    })
    expect(counts((await table({ ...all, unit: 'test' })).total)).toEqual([4, 8, 1])
  })

  test('answers with serology where there is nothing else, and by technique with both', async () => {
    expect(await table({ pathogen: 'Leptospira' })).toMatchObject({
      counted: { detection: 'serology' },
      total: { positive: 1 },
    })
    expect(await table({ by: 'technique' })).toMatchObject({
      results: [
        { technique: PCR, positive: 1 },
        { technique: SEROLOGY, positive: 2 },
      ],
      total: null,
    })
  })

  test("takes a row's own names as filters, and has no proportion where nothing is conclusive", async () => {
    const { results } = await table({
      by: 'month',
      species: 'desmodus rotundus',
      age_class: 'jovem',
      year: 2024,
    })
    expect(results).toMatchObject([{ month: null, tested: 0, inconclusive: 1, estimate: null, low: null }])
  })

  test.each(['uf,year,sex', 'estado', 'uf,uf', 'recorded_by'])(
    'refuses by=%s, and names the choices',
    async (by) => {
      expect(await owner.get(`/api/ext/prevalence/?by=${by}`)).toMatchObject({
        status: 400,
        body: { by: [expect.stringContaining('age_class')] },
      })
    },
  )

  test("tells nobody who collected another's records", async () => {
    expect((await table({ recorded_by: 'Pessoa Oculta' })).total.tested).toBe(2)
    expect(await table({ recorded_by: 'Pessoa Oculta' }, other)).toMatchObject({ results: [], apart: [] })
  })

  test.each([
    ...DIMENSIONS.map((by, at) => ({ by: `${by},${DIMENSIONS[(at + 5) % DIMENSIONS.length]}` })),
    { by: 'pathogen,year', result: 'negativo', event_date_after: '2024-02', taxon: 'Mammalia' },
  ])('each cell of %o opens the records that it counts, and no others', async (given) => {
    const query = { ...given, unit: 'test' }
    const reply = await table(query)
    expect(reply.results.length).toBeGreaterThan(0)
    for (const { counted, results } of [reply, ...reply.apart]) {
      for (const row of results) {
        const filter = defined(recordsOf(prevalenceQuerySchema.parse(query), counted, row))
        const records = (await get('/api/registros/', filter)).results
        const tests = records.flatMap((record) => record.tests)
        const having = (outcome) => tests.filter((it) => it.result === outcome).length
        expect(records.every((record) => record.tests.length > 0)).toBe(true)
        expect(
          [having('positivo'), having('positivo') + having('negativo'), having('inconclusivo')],
          JSON.stringify(filter),
        ).toEqual(counts(row))
      }
    }
  })
})

describe('pools', () => {
  const RABIES = 'Lyssavirus rabies'
  const project = 'Pools'
  const rabies = (sample_attribute) => ({
    patogeno_scientific_name: RABIES,
    diagnostic_technique: PCR,
    sample_attribute,
  })
  const REFERENCE = {
    estimate: expect.closeTo(0.07099741, 6),
    low: expect.closeTo(0.03242169, 6),
    high: expect.closeTo(0.1410601, 6),
  }
  let tubes

  // 2 of 20 bats tested alone, 1 of 4 pools of three and 3 of 12 pools of five. One pool has a bat of each sex.
  beforeAll(async () => {
    const ids = Array.from({ length: 95 }, (_, at) => `P${at}`)
    await imported(other, {
      host: ids.map((id, at) =>
        host(id, {
          project: at < 92 ? project : 'Outro',
          state_province: 'RJ',
          municipality: 'Niterói',
          sex: at <= 20 ? 'F' : 'M',
          life_stage: at < 10 ? 'jovem' : 'adulto',
        }),
      ),
      sample: ids.map((id) => sample(id, `${id}-S`)),
      aliquot: ids.map((id) => aliquot(`${id}-S`, 1)),
      diagnosis: ids
        .slice(0, 20)
        .map((id, at) => result(`${id}-S`, RABIES, at < 2 ? 'positivo' : 'negativo')),
    })
    const stored = await server.ctx.db.read.selectFrom('aliquots').selectAll().orderBy('id').execute()
    tubes = stored.slice(-ids.length).map((row) => ({ aliquot: row }))
    let next = 20
    for (const [size, pools, positives] of [
      [3, 4, 1],
      [5, 12, 3],
    ])
      for (let at = 0; at < pools; at++)
        await testPooled(
          server,
          other,
          tubes.slice(next, (next += size)),
          rabies(at < positives ? 'positivo' : 'negativo'),
        )
  })

  test.each(['animal', 'test'])(
    'give the reference estimate by %s, and no pool counts as a positive',
    async (unit) => {
      const { results, total } = await table({ by: 'pathogen,uf', project, unit })
      const expected = { positive: 2, tested: 92, ...REFERENCE, pools: { unresolved: 4 } }
      expect(results).toMatchObject([{ pathogen: RABIES, uf: 'RJ', ...expected }])
      expect(total).toMatchObject(expected)
      expect(total.pools.records).toHaveLength(18)
    },
  )

  test('leave the plain interval to a cell that holds none', async () => {
    const { results } = await table({ by: 'age_class', project })
    expect(results[1]).toEqual({
      age_class: 'jovem',
      positive: 2,
      tested: 10,
      inconclusive: 0,
      ...wilson(2, 10),
      small: true,
    })
  })

  test('make every cell that one spans not estimable, as when a filter cuts it', async () => {
    const spanned = { estimate: null, low: null, high: null, not_estimable: 'pool_spans_cells' }
    expect(await table({ by: 'sex', project })).toMatchObject({
      results: [spanned, spanned],
      total: REFERENCE,
    })
    expect((await table({ sex: 'M', project })).total).toMatchObject(spanned)
  })

  test.each([{ by: 'pathogen' }, { by: 'technique,sex' }])(
    'are among the records that a cell of %o opens',
    async (given) => {
      const query = { ...given, project }
      const { results, counted } = await table(query)
      expect(results.every((row) => row.pools)).toBe(true)
      for (const row of results) {
        const filter = defined(recordsOf(prevalenceQuerySchema.parse(query), counted, row))
        const { count, results: records } = await get('/api/registros/', { ...filter, page_size: 1000 })
        expect([count, records.length]).toEqual([row.tested, row.tested])
      }
    },
  )

  test('are estimated in the panel too', async () => {
    const { positividade } = await get('/api/statistics/detailed/', { project })
    for (const group of [
      positividade.total,
      ...['patogeno', 'especie', 'uf', 'projeto', 'ano'].flatMap((by) => positividade[`por_${by}`]),
    ])
      expect(group).toMatchObject({ positivos: 2, com_pools: REFERENCE })
    const whole = (await get('/api/statistics/detailed/', { detection: 'direct', captive: false }))
      .positividade
    expect(whole.por_uf.map(({ nome, com_pools }) => [nome, com_pools?.tested]).sort()).toEqual([
      ['MG', undefined],
      ['RJ', 92],
      ['SP', undefined],
    ])
  })

  test('show where they are all that was tested, with no estimate until their members are retested', async () => {
    await testPooled(server, other, tubes.slice(92), {
      ...rabies('positivo'),
      patogeno_scientific_name: ALPHA,
    })
    const query = { by: 'pathogen', project: 'Outro' }
    const alone = { positive: 0, tested: 3, estimate: null, not_estimable: 'all_pools_positive' }
    expect((await table(query)).results).toMatchObject([{ pathogen: ALPHA, ...alone }])
    expect((await get('/api/statistics/detailed/', query)).positividade).toMatchObject({
      por_patogeno: [{ nome: ALPHA, com_pools: alone }],
      por_projeto: [{ nome: 'Outro', com_pools: alone }],
    })

    const { results } = await get('/api/registros/', { project: 'Outro' })
    await imported(other, {
      diagnosis: results.map(({ material_sample_id }, at) => ({
        ...result(material_sample_id, ALPHA, at ? 'negativo' : 'positivo'),
        event_date: '2025-01-01',
      })),
    })
    expect((await table(query)).results).toEqual([
      { pathogen: ALPHA, positive: 1, tested: 3, inconclusive: 0, ...wilson(1, 3), small: true },
    ])
  })
})

test("a positive pool of one animal's samples makes the animal positive, and no material or year", async () => {
  const project = 'Suabes'
  const reading = (sample_attribute) => ({
    patogeno_scientific_name: ALPHA,
    diagnostic_technique: PCR,
    sample_attribute,
  })
  const seed = (individual_mark, material_sample, event_date) =>
    seedRecord(server, owner, {
      host: { project, individual_mark, event_date },
      sample: { material_sample, event_date },
      diagnosis: null,
    })
  let swabs
  for (const [mark, outcome] of [
    ['SU 1', 'negativo'],
    ['SU 2', 'positivo'],
  ]) {
    swabs = [await seed(mark, 'swab_oral', '2023-05-05'), await seed(mark, 'fezes', '2024-01-05')]
    await testPooled(server, owner, swabs, reading(outcome))
  }
  const animal = { positive: 1, tested: 2, inconclusive: 0, ...wilson(1, 2), small: true }
  const cut = { positive: 0, tested: 2, estimate: null, not_estimable: 'pool_spans_cells' }
  expect((await table({ by: 'uf', project })).results).toEqual([{ uf: 'SP', ...animal }])
  expect(await table({ by: 'material,pathogen', project })).toMatchObject({
    results: [cut, cut],
    total: animal,
  })
  expect((await table({ material: 'fezes', project, unit: 'test' })).total).toMatchObject(cut)
  const { positividade } = await get('/api/statistics/detailed/', { project })
  expect(positividade.total.com_pools).toBeUndefined()
  expect(positividade.por_ano).toMatchObject([{ com_pools: cut }, { com_pools: cut }])

  await writeAs(server.ctx, { userId: owner.user.id, workstation: 'teste' }, async (writer) => {
    for (const [at, outcome] of ['positivo', 'negativo'].entries())
      await insertEntity(writer, 'diagnosis', {
        ...DIAGNOSIS,
        ...reading(outcome),
        sample_id: swabs[at].sample.id,
      })
  })
  expect((await table({ by: 'material', project })).results).toMatchObject([
    { material: 'fezes', positive: 0, tested: 2, estimate: 0 },
    { material: 'swab_oral', ...animal },
  ])
})

test('by test, a negative pool that was read for two genes counts once, in place of its members', async () => {
  const project = 'Genes'
  const seed = () => seedRecord(server, owner, { host: { project }, diagnosis: null })
  await testPooled(server, owner, [await seed(), await seed()], { sample_attribute: 'positivo' })
  const tubes = [await seed(), await seed()].map(({ aliquot }) => aliquot.id)
  const [pool] = (await owner.post('/api/ext/pools/', { pools: [tubes] })).body.results
  for (const gene of ['N', 'L']) await testPool(server, owner, pool, 'negativo', { gene })
  expect((await table({ project, unit: 'test' })).total.estimate).toBeCloseTo(1 - Math.sqrt(1 / 2), 6)
})

test('an added technique is serology when an administrator says so, for old tests and pools too', async () => {
  const TERMS = '/api/ext/vocabularies/'
  const admin = await server.signIn({ is_staff: true })
  const { body: term } = await admin.post(TERMS, { vocabulary: 'technique', label: 'Luminex' })
  const luminex = { diagnostic_technique: term.code, sample_attribute: 'positivo' }
  const seed = (diagnosis) => seedRecord(server, owner, { host: { project: 'Luminex' }, diagnosis })
  await seed(luminex)
  await testPooled(server, owner, [await seed(null), await seed(null)], luminex)
  const found = async (detection) => [
    (await table({ project: 'Luminex', detection })).total.tested,
    (await get('/api/registros/', { project: 'Luminex', detection })).count,
  ]
  expect([await found('direct'), await found('serology')]).toEqual([
    [3, 1],
    [0, 0],
  ])

  await admin.patch(`${TERMS}${term.id}/`, { label: term.label, detection: 'serology' })
  await admin.patch(`${TERMS}${term.id}/`, { label: 'Microesferas' })
  expect([await found('direct'), await found('serology')]).toEqual([
    [0, 0],
    [3, 1],
  ])
  const refused = await admin.post(TERMS, { vocabulary: 'sample_type', label: 'Leite', detection: 'direct' })
  expect(refused).toMatchObject({ status: 400, body: { detection: [expect.any(String)] } })
})
