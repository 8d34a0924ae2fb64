import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest'
import { poolLabel } from '../../electron/domain/labels/lines.ts'
import { retestPlates } from '../../electron/domain/pools/retest.ts'
import { insertEntity, updateEntity } from '../../electron/server/store/changes/apply.ts'
import { writeAs } from '../../electron/server/store/changes/writer.ts'
import { exported, unzipped } from '../support/exports.ts'
import { tableOf, uploaded } from '../support/imports.ts'
import { testPool } from '../support/pools.ts'
import { ALIQUOT, DIAGNOSIS, seedRecord } from '../support/records.ts'
import { issue, ORDER, REPORTS } from '../support/result-reports.ts'
import { actOn, CONTROLS, DUPLEX, runWith, saveAssay } from '../support/runs.ts'
import { startTestServer } from '../support/server.ts'
import { SKIP_TEST_DATA } from '../support/test-data.ts'
import { wddsValidator } from '../support/wdds.ts'

const POOLS = '/api/ext/pools/'
const RABIES = DIAGNOSIS.patogeno_scientific_name
let server, owner, publisher

beforeAll(async () => {
  server = await startTestServer()
  owner = await server.signIn()
  publisher = await server.signIn()
})
afterAll(() => server.close())

async function bats(count, parts = {}, by = owner) {
  const made = []
  while (made.length < count) made.push(await seedRecord(server, by, { diagnosis: null, ...parts }))
  return made
}
const idsOf = (records) => records.map(({ aliquot }) => aliquot.id)
const pooled = async (records, by = owner) =>
  (await by.post(POOLS, { pools: [idsOf(records)] })).body.results[0]
const read = async ({ code }, by = owner) => (await by.get(`${POOLS}${code}/`)).body
const listed = async (query) => (await owner.get(`${POOLS}?${query}`)).body.results.map(({ code }) => code)
const recordOf = async ({ sample }) =>
  (await owner.get(`/api/registros/${sample.id}/detalhes/`)).body.registro
const undoLast = async (by = owner) => {
  const [{ id }] = (await by.get('/api/ext/changes/')).body.results
  return (await by.post(`/api/ext/changes/${id}/undo/`)).body
}
const write = (work, by = owner) => writeAs(server.ctx, { userId: by.user.id, workstation: 'teste' }, work)
const add = (entity, values, by = owner) => write((writer) => insertEntity(writer, entity, values), by)
const retest = ({ sample }, result, values = {}, by = owner) =>
  add('diagnosis', { ...DIAGNOSIS, sample_id: sample.id, sample_attribute: result, ...values }, by)

test('tubes fall into pools by size and grouping, and those that cannot are named', async () => {
  const tubes = [
    ...(await bats(4)),
    ...(await bats(2, { host: { municipality: 'Santos' } })),
    ...(await bats(1, { host: { scientific_name: 'Myotis nigricans' } })),
    ...(await bats(1, { aliquot: { tube_status: 'esgotado' } })),
  ]
  const plan = async (by) => (await owner.post(`${POOLS}plan/`, { tubes: idsOf(tubes), size: 3, by })).body
  expect((await plan([])).pools.map((pool) => pool.tubes.length)).toEqual([3, 2, 2])
  const { pools, left_out } = await plan(['species', 'place'])
  expect(pools.map(({ group, animals }) => `${group}: ${animals}`)).toEqual([
    'Desmodus rotundus · Campinas, SP: 2',
    'Desmodus rotundus · Campinas, SP: 2',
    'Desmodus rotundus · Santos, SP: 2',
  ])
  expect(left_out.map(({ id }) => id)).toEqual(idsOf([tubes[7], tubes[6]]))
  const [first, second] = idsOf(tubes)
  for (const [ids, message] of [
    [[first, second, first], 'duas vezes'],
    [[first, tubes[7].aliquot.id], 'esgotado'],
    [[first], 'de 2 a 200'],
  ])
    expect(JSON.stringify((await owner.post(POOLS, { pools: [ids] })).body)).toContain(message)
})

test('a pool withdraws from its tubes, holds them, and its code is never given again', async () => {
  const tubes = await bats(2, { aliquot: { sample_size_value_volume: 100, sample_size_unit_volume: 'μL' } })
  const left = async () =>
    (await owner.get(`/api/ext/storage/tubes/find/?code=${tubes[0].aliquot.tube_id}`)).body.results[0]
      .remaining_ul
  const make = (amount) => owner.post(POOLS, { pools: [idsOf(tubes)], amount })
  expect((await make('150 μL')).body.code).toBe('overdraft')
  const [undone] = (await make('40 μL')).body.results
  expect(await left()).toBe(60)
  expect(poolLabel(undone).lines.map(({ text }) => text)).toEqual([
    expect.stringMatching(/^POOL-\w{4}-\d{6}$/),
    'Desmodus rotundus',
    'Sangue',
    expect.stringMatching(/^2 tubos · /),
  ])
  expect((await undoLast()).kept).toEqual([])
  expect([await left(), (await read(undone)).detail]).toEqual([100, expect.stringContaining('foi excluído')])

  const pool = await pooled(tubes)
  expect(pool.code > undone.code).toBe(true)
  expect(await listed(`search=${tubes[1].aliquot.tube_id}`)).toEqual([pool.code])
  expect((await owner.delete(`/api/aliquotas/${tubes[0].aliquot.id}/`)).body.code).toBe('in_pool')
  await owner.delete(`${POOLS}${pool.code.toLowerCase()}/`)
  expect(await listed('state=untested')).not.toContain(pool.code)
  await undoLast()
  expect((await read(pool)).members.map(({ id }) => id)).toEqual(idsOf(tubes))
})

test('a negative pool gives each member a negative marked as pooled, and is undone whole', async () => {
  const tubes = await bats(3)
  const pool = await pooled(tubes)
  const [id] = await testPool(server, owner, pool, 'negativo')
  for (const tube of tubes)
    expect((await recordOf(tube)).tests).toEqual([{ pathogen: RABIES, result: 'negativo', pooled: true }])
  expect((await owner.delete(`${POOLS}${pool.code}/`)).body.code).toBe('in_use')
  await undoLast()
  expect([(await read(pool)).tests, (await recordOf(tubes[0])).result]).toEqual([[], 'sem_teste'])

  await undoLast()
  const path = `/api/diagnostics/diagnosticos/${id}/`
  expect((await owner.get(path)).body.pool_code).toBe(pool.code)
  await owner.put(path, { sample_attribute: 'positivo', reason: 'Testado sozinho' })
  expect((await owner.get(path)).body).toMatchObject({ sample_attribute: 'positivo', pool_code: null })
})

test('a positive pool makes no member positive, and is resolved only when all are retested and one is', async () => {
  const [a, b, c, d] = await bats(4)
  const pool = await pooled([a, b, c, d])
  await retest(a, 'negativo', { event_date: '2024-03-10' })
  expect(await testPool(server, owner, pool, 'positivo')).toEqual([])
  const standing = async () => (await read(pool)).tests.map(({ state, waiting }) => [state, waiting])
  expect(await recordOf(b)).toMatchObject({
    result: 'sem_teste',
    waiting: [{ pathogen: RABIES, pool_code: pool.code }],
  })
  expect(await listed('state=waiting')).toEqual([pool.code])

  // Neither an earlier negative, nor an antibody, nor an inconclusive is a retest.
  await retest(b, 'negativo', { diagnostic_technique: 'Sorológico' })
  await retest(c, 'inconclusivo')
  expect(await standing()).toEqual([['unresolved', idsOf([a, b, c, d])]])

  await owner.post(`/api/ext/storage/tubes/${d.aliquot.id}/`, { action: 'use-up' })
  const spare = await add('aliquot', { ...ALIQUOT, material_entity: 2, sample_id: d.sample.id })
  await testPool(server, owner, await pooled([a, b]), 'negativo')
  expect((await read(pool)).tests[0].retest).toEqual([c.aliquot.id, spare.id])

  await retest(c, 'negativo')
  const last = await retest(d, 'negativo')
  expect(await standing()).toEqual([['unresolved', []]])
  expect((await recordOf(d)).waiting).toBeUndefined()
  await retest(d, 'positivo', { supersedes_id: last.id })
  expect(await standing()).toEqual([['resolved', []]])
})

test('a positive pool of one animal is one positive, though it was caught twice', async () => {
  const tubes = await bats(2, { host: { individual_mark: 'AN 771' } })
  const pool = await pooled(tubes)
  expect(await testPool(server, owner, pool, 'positivo')).toHaveLength(1)
  expect(await read(pool)).toMatchObject({ animals: 1, tests: [{ state: 'resolved', retest: [] }] })
  expect((await recordOf(tubes[0])).result).toBe('positivo')
  const [given] = await tableOf(server, 'diagnoses', { pool_code: pool.code })
  await owner.delete(`/api/diagnostics/diagnosticos/${given.id}/`)
  expect(await tableOf(server, 'findings', { pool_uuid: pool.uuid })).toMatchObject([{ state: 'open' }])
})

test('a positive pool whose one animal turns out to be two makes neither positive', async () => {
  const [a, b] = await bats(2, { host: { individual_mark: 'AN 772' } })
  const pool = await pooled([a, b])
  await testPool(server, owner, pool, 'positivo')
  const standing = async () => [(await recordOf(a)).result, (await read(pool)).tests[0].retest]
  const [whole, parted] = [
    ['positivo', []],
    ['sem_teste', idsOf([a, b])],
  ]
  const correct = (action, body) => owner.post(`/api/ext/corrections/${action}/`, body)
  const [stranger] = await bats(1)

  for (const part of [
    () => correct('link', { host: b.host.uuid, same_as: null }),
    () => correct('move', { sample_id: b.sample.id, host: stranger.host.uuid }),
    () => write((writer) => updateEntity(writer, 'host', a.host, { individual_mark: 'AN 773' })),
  ]) {
    await part()
    expect(await standing()).toEqual(parted)
    expect(await undoLast()).toMatchObject({ kept_count: 0 })
    expect(await standing()).toEqual(whole)
  }
  expect(await tableOf(server, 'findings', { pool_uuid: pool.uuid })).toHaveLength(1)
  await correct('move', { sample_id: b.sample.id, host: a.host.uuid })
  expect(await standing()).toEqual(whole)
})

test("the undo of a merge takes back the merged animal's pooled positive, but not one in a report", async () => {
  const [a, b] = await bats(2)
  const merge = await owner.post('/api/ext/corrections/merge/', { kept: a.host.uuid, merged: b.host.uuid })
  await testPool(server, owner, await pooled([a, b]), 'positivo')
  const unmerge = async () => (await owner.post(`/api/ext/changes/${merge.body.id}/undo/`)).body
  const report = (await issue(owner, { animal: a.host.uuid })).body
  expect((await unmerge()).detail).toContain(`Consta do laudo ${report.number}`)
  await owner.post(REPORTS, { ...ORDER, tests: [], replaces: report.uuid, reason: 'São dois animais' })
  expect(await unmerge()).toMatchObject({ kept_count: 0 })
  for (const each of [a, b])
    expect(await recordOf(each)).toMatchObject({ result: 'sem_teste', waiting: [{}] })
})

test('a member in the bin does not turn the other into the positive one', async () => {
  const [kept, binned] = await bats(2)
  const pool = await pooled([kept, binned])
  await owner.delete(`/api/registros/${binned.sample.id}/`)
  expect(await testPool(server, owner, pool, 'positivo')).toEqual([])
  expect(await read(pool)).toMatchObject({ animals: 2, tests: [{ retest: idsOf([kept]) }] })
})

test('a pool on a plate stays, and each retest is offered with the assay that found it positive', async () => {
  const [assay, tubes] = [await saveAssay(owner), await bats(4)]
  const other = await pooled(tubes.slice(2))
  const pool = await pooled(tubes.slice(0, 2))
  const [made] = (await owner.get('/api/ext/changes/')).body.results
  const wells = JSON.stringify([{ well: 'A1', kind: 'pool', uuid: pool.uuid }])
  const run = await add('run', { name: 'Placa', format: '96', assay_uuid: assay.uuid, rules: '{}', wells })
  expect((await owner.delete(`${POOLS}${pool.code}/`)).body.detail).toContain('em uma corrida')
  expect((await owner.post(`/api/ext/changes/${made.id}/undo/`)).body.undone).toBe(0)
  await testPool(server, owner, pool, 'positivo', { run_uuid: run.uuid })
  await testPool(server, owner, other, 'positivo', { patogeno_scientific_name: 'Orthohantavirus' })
  expect(retestPlates([await read(pool), await read(other)])).toMatchObject([
    { assay: { uuid: assay.uuid }, pathogens: [RABIES], tubes: idsOf(tubes.slice(0, 2)) },
    { assay: null, pathogens: ['Orthohantavirus'], tubes: idsOf(tubes.slice(2)) },
  ])
})

test('a pool that is positive in one gene gives no negatives for another, and waits until that release is undone', async () => {
  const tubes = await bats(2)
  const pool = await pooled(tubes)
  const [alfa, beta, control] = DUPLEX.targets
  const targets = [alfa, { ...beta, pathogen: alfa.pathogen }, control]
  const assay = (await saveAssay(owner, { targets })).uuid
  const wells = [{ well: 'A1', kind: 'pool', uuid: pool.uuid }, ...CONTROLS]
  const release = async (ct) =>
    actOn(owner, await runWith(owner, [], [[ct, null, 26]], { assay, wells }), 'release')
  const waiting = [{ pool_code: pool.code }]
  await release(30)
  const [wrong] = (await owner.get('/api/ext/changes/')).body.results
  expect(await recordOf(tubes[0])).toMatchObject({ result: 'sem_teste', waiting })
  await release(null)
  expect(await recordOf(tubes[0])).toMatchObject({ waiting })
  await owner.post(`/api/ext/changes/${wrong.id}/undo/`)
  const cleared = await recordOf(tubes[0])
  expect([cleared.result, cleared.waiting]).toEqual(['negativo', undefined])
})

describe('exports', () => {
  let negative, positive, mixed

  beforeAll(async () => {
    await publisher.put('/api/ext/export-publication/', {
      ...{
        title: 'Pools',
        description: 'Fictícios',
        creators: ['Fictícia, Ana'],
        funders: ['Fundo Fictício'],
      },
      ...{ organisation: 'Instituto Fictício', contactEmail: 'contato@exemplo.test', licence: 'CC-BY-4.0' },
    })
    mixed = [
      ...(await bats(2, { host: { family: 'Phyllostomidae' } }, publisher)),
      ...(await bats(
        1,
        { host: { scientific_name: 'Sturnira lilium', family: 'Phyllostomidae', sex: 'M' } },
        publisher,
      )),
    ]
    const solved = await bats(2, {}, publisher)
    negative = await pooled(await bats(2, {}, publisher), publisher)
    positive = await pooled(mixed, publisher)
    await testPool(server, publisher, negative, 'negativo')
    await testPool(server, publisher, positive, 'positivo', { ct: 28.5 })
    await testPool(server, publisher, await pooled(solved, publisher), 'positivo')
    await pooled(mixed.slice(0, 2), publisher)
    await retest(solved[0], 'positivo', {}, publisher)
    await retest(solved[1], 'negativo', {}, publisher)
  })

  test('WDDS has a pool or its members, and says of a pool only what all its tubes share', async () => {
    expect((await exported(publisher, { format: 'wdds-json' })).disease_data).toMatchObject({
      sampleID: [expect.any(String), expect.any(String), negative.code, positive.code],
      detectionOutcome: ['positive', 'negative', 'negative', 'positive'],
      poolSize: [null, null, 2, 3],
      animalID: [expect.any(String), expect.any(String), null, null],
      organismSex: ['female', 'female', 'female', null],
      detectionMeasurement: [null, null, null, 28.5],
    })
    const part = await exported(publisher, { format: 'wdds-json', filters: { ids: `${mixed[0].sample.id}` } })
    expect(part.disease_data).toMatchObject({ poolSize: [3], hostIdentification: ['Phyllostomidae'] })
  })

  test.skipIf(SKIP_TEST_DATA)('WDDS with pools validates against its schema', async () => {
    const validate = wddsValidator()
    validate(await exported(publisher, { format: 'wdds-json' }))
    expect(validate.errors).toBeNull()
  })

  test('Darwin Core marks pooled negatives, and says nothing of those that wait', async () => {
    const facts = String(
      (await unzipped(await exported(publisher, { format: 'dwca' })))['measurementorfact.csv'],
    )
    expect(facts.match(/,positive,/g)).toHaveLength(1)
    expect(facts.match(/,negative,.*tested in pool/g)).toHaveLength(2)
  })

  test('pools import again, also in parts, and go with the undo of their import', async () => {
    const copy = await startTestServer()
    onTestFinished(() => copy.close())
    const guest = await copy.signIn()
    async function bring(request) {
      const { results, summary } = await uploaded(
        guest,
        await exported(publisher, { format: 'excel', ...request }),
      )
      expect(Object.values(results).flatMap(({ errors }) => errors)).toEqual([])
      return summary.totals
    }
    await bring({ filters: { ids: `${mixed[0].sample.id}` } })
    expect(await read(positive, guest)).toMatchObject({ animals: 3, tests: [{ state: 'unresolved' }] })
    expect((await undoLast(guest)).kept).toEqual([])
    for (const table of ['pools', 'pool_members', 'pool_results'])
      expect(await tableOf(copy, table)).toEqual([])

    await bring({ filters: { ids: `${mixed[0].sample.id}` } })
    await bring({})
    expect(await bring({})).toMatchObject({ created: 0, updated: 0 })
    async function sheets(client) {
      const json = await exported(client, { format: 'json' })
      return ['pools', 'tubos_dos_pools', 'resultados_dos_pools', 'diagnosticos'].map((key) =>
        json[key].map(({ export_stamp, ...row }) => row).sort((a, b) => a.uuid.localeCompare(b.uuid)),
      )
    }
    const original = await sheets(publisher)
    expect(original.map((rows) => rows.length)).toEqual([4, 9, 3, 4])
    expect(await sheets(guest)).toEqual(original)
  })
})
