import { sql } from 'kysely'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { earlyDateWarning } from '../../electron/domain/runs/release-date.ts'
import { NAME_TYPED_RUNS } from '../../electron/server/platform/db/migrations/0022-runs.ts'
import { ATTACHMENTS, attachmentsOf, contentOf } from '../support/attachments.ts'
import { diagnosis, editByHand, host, imported, sample, tableOf } from '../support/imports.ts'
import { seedRecord } from '../support/records.ts'
import {
  actOn,
  ASSAYS,
  CONTROLS,
  DUPLEX,
  GOOD_CONTROLS,
  instrumentFile,
  loadFile,
  planRun,
  readRun,
  RUNS,
  runWith,
  saveAssay,
} from '../support/runs.ts'
import { startTestServer } from '../support/server.ts'

const NEGATIVE = [null, null, 26]
let server, owner, mate, other

beforeAll(async () => {
  server = await startTestServer()
  owner = await server.signIn()
  mate = await server.signIn({ name: 'Colega Fictícia' })
  other = await server.signIn()
  await server.formGroup(owner, mate)
})
afterAll(() => server.close())

async function tubes(count, parts = {}, by = owner) {
  const made = []
  const aliquot = { sample_size_value_volume: 100, sample_size_unit_volume: 'μL', ...parts.aliquot }
  while (made.length < count)
    made.push((await seedRecord(server, by, { ...parts, aliquot, diagnosis: null })).aliquot)
  return made
}
const testsOf = ({ uuid }) => tableOf(server, 'diagnoses', { run_uuid: uuid })
const left = async ({ id }) => (await tableOf(server, 'aliquots', { id }))[0].remaining_ul
const lastChange = async (by = owner) => (await by.get('/api/ext/changes/')).body.results[0]
const undo = async ({ id }) => (await owner.post(`/api/ext/changes/${id}/undo/`)).body
const listed = async (search, by = owner) => (await by.get(`${RUNS}?search=${search}`)).body.results
const cursor = async () => (await owner.get('/api/ext/changes/latest/')).body

test('a colleague finishes a planned plate, and its release is one change set that an undo takes back', async () => {
  const [positive, doubtful, inhibited] = await tubes(3)
  const planned = await planRun(owner, [positive, doubtful, inhibited, positive], {
    name: 'Placa A',
    amount: '5 µL',
  })
  expect(await listed('placa a', mate)).toMatchObject([{ state: 'planned', samples: 3 }])
  expect(await listed('placa a', other)).toEqual([])
  const file = instrumentFile({
    A1: [positive.tube_id, 24, null, null],
    A2: [doubtful.tube_id.toLowerCase(), 37.5, null, 26],
    A3: ['', null, null, null],
    A4: [positive.tube_id, 25, null, null],
    ...GOOD_CONTROLS,
  })
  expect((await loadFile(mate, { run: planned.uuid }, file)).body).toEqual({
    run: planned.uuid,
    question: null,
  })
  const loading = await lastChange()
  const read = await readRun(mate, planned)
  expect([await testsOf(read), await left(positive)]).toEqual([[], 100])

  const call = { subject: doubtful.uuid, target: 'Alfa', result: 'positivo' }
  expect((await actOn(mate, read, 'overrule', call)).body.reason).toEqual([
    'Diga por que o resultado é outro.',
  ])
  const overruled = (await actOn(mate, read, 'overrule', { ...call, reason: 'Curva típica' })).body
  expect((await actOn(owner, read, 'release')).body.code).toBe('stale_version')
  const released = (await actOn(mate, overruled, 'release', { event_date: '05/04/2024' })).body
  expect(released).toMatchObject({ state: 'released', released_by: 'Colega Fictícia' })
  expect(await testsOf(read)).toMatchObject([
    {
      aliquot_id: positive.id,
      sample_attribute: 'positivo',
      ct: 24.5,
      gene: 'RdRp',
      run: 'Placa A',
      event_date: '2024-04-05',
    },
    {
      patogeno_scientific_name: 'Betacoronavirus',
      sample_attribute: 'inconclusivo',
      inconclusive_reason: 'O controle interno falhou',
    },
    {
      sample_attribute: 'positivo',
      ct: 37.5,
      notes: expect.stringContaining('Colega Fictícia: Curva típica'),
    },
    { sample_attribute: 'negativo', ct: null, municipality: 'Campinas' },
    ...Array(2).fill({ aliquot_id: inhibited.id, sample_attribute: 'inconclusivo' }),
  ])
  expect([await left(positive), await left(doubtful)]).toEqual([90, 95])
  expect(await listed('placa a')).toMatchObject([
    { state: 'released', tests: 6, positive: 2, inconclusive: 3 },
  ])
  const path = `/api/diagnostics/diagnosticos/${(await testsOf(read))[0].id}/`
  expect([(await owner.get(path)).body.run_uuid, (await other.get(path)).body.run_uuid]).toEqual([
    read.uuid,
    null,
  ])

  const [attachment] = await attachmentsOf(owner, 'run', read)
  expect((await contentOf(owner, attachment)).body.toString()).toBe(file)
  expect((await contentOf(other, attachment)).status).toBe(404)
  expect((await owner.delete(`${ATTACHMENTS}${attachment.uuid}/`)).body.code).toBe('run_file')
  for (const action of ['release', 'discard'])
    expect((await actOn(owner, released, action)).body.code).toBe('released')

  const releasing = await lastChange()
  expect(releasing.summary).toBe(
    'Registrou uma corrida: cadastrou 6 testes; alterou 1 corrida; registrou 3 retiradas',
  )
  expect(await undo(loading)).toMatchObject({ undone: 0, kept_count: 1 })
  const undone = await undo(releasing)
  expect([await testsOf(read), await left(positive), (await readRun(owner, read)).state]).toEqual([
    [],
    100,
    'read',
  ])
  await undo(undone)
  expect([(await testsOf(read)).length, await left(positive), (await readRun(owner, read)).state]).toEqual([
    6,
    90,
    'released',
  ])
})

test('a release is not undone by half', async () => {
  const run = await runWith(owner, await tubes(2), [NEGATIVE, NEGATIVE])
  await actOn(owner, run, 'release')
  const releasing = await lastChange()
  await editByHand(server, owner, 'diagnosis', (await testsOf(run))[0].id, { agent_found: 'Outro' })
  expect(await undo(releasing)).toMatchObject({ undone: 0, kept_count: 1 })
  expect(await testsOf(run)).toHaveLength(4)
})

test('a deleted test comes back only while the release that made it stands', async () => {
  const run = await runWith(owner, await tubes(1), [[22, null, 26]])
  await actOn(owner, run, 'release')
  const release = await lastChange()
  const [positive] = await testsOf(run)
  await owner.delete(`/api/diagnostics/diagnosticos/${positive.id}/`)
  const deletion = await lastChange()
  const refused = { undone: 0, kept: [{ reason: 'A liberação da sua corrida foi desfeita.' }] }
  const unreleased = await undo(release)
  expect(await undo(deletion)).toMatchObject(refused)

  const again = await actOn(owner, await readRun(owner, run), 'release', { event_date: '01/04/2024' })
  expect(again.body.state).toBe('released')
  const second = await lastChange()
  expect(await undo(deletion)).toMatchObject(refused)
  await undo(second)
  await undo(unreleased)
  expect(await undo(deletion)).toMatchObject({ kept_count: 0 })
  expect(await testsOf(run)).toHaveLength(2)
})

test('an extract or a pool on an open run is neither deleted nor undone, and is named', async () => {
  const sources = await tubes(2)
  const derive = { action: 'derive', amount: '40 μL', derivative: 'rna', tubes: [{ id: sources[0].id }] }
  const derived = (await owner.post('/api/ext/storage/actions/', derive)).body
  const [extract] = await tableOf(server, 'aliquots', { id: derived.derived[0].id })
  const [pool] = (await owner.post('/api/ext/pools/', { pools: [sources.map(({ id }) => id)] })).body.results
  const pooling = await lastChange()
  const wells = [
    { well: 'A1', kind: 'tube', uuid: extract.uuid },
    { well: 'A2', kind: 'pool', uuid: pool.uuid },
    ...CONTROLS,
  ]
  const run = await runWith(owner, [], [NEGATIVE, NEGATIVE], { wells })

  expect((await undo(derived)).kept).toContainEqual(
    expect.objectContaining({ record: extract.tube_id, reason: `Está na corrida "${run.name}".` }),
  )
  expect(await left(sources[0])).toBe(60)
  expect((await undo(pooling)).kept.map(({ record }) => record).sort()).toEqual([
    ...sources.map(({ tube_id }) => tube_id),
    pool.code,
  ])
  expect((await owner.delete(`/api/aliquotas/${extract.id}/`)).body.code).toBe('in_run')
  expect((await actOn(owner, run, 'release')).body.state).toBe('released')
})

test("a tube that was sent before its run's release has that use marked for checking", async () => {
  const [tube] = await tubes(1)
  const run = await runWith(owner, [tube], [NEGATIVE], { amount: '5 μL' })
  await owner.post('/api/ext/shipments/', {
    kind: 'loan',
    recipient: 'Lab',
    send: true,
    tubes: [{ id: tube.id }],
  })
  await actOn(owner, run, 'release')
  expect(await tableOf(server, 'tube_events', { aliquot_id: tube.id, kind: 'withdrawal' })).toMatchObject([
    { change_ul: null, amount_text: '5 μL', needs_check: 1 },
  ])
  expect(await undo(await lastChange())).toMatchObject({ kept_count: 0 })
})

test('a file that does not fit stores nothing', async () => {
  const [first, second] = await tubes(2)
  const good = { A1: [first.tube_id, ...NEGATIVE], A2: [second.tube_id, ...NEGATIVE], ...GOOD_CONTROLS }
  const [run, earlier] = [
    await planRun(owner, [first, second]),
    await planRun(owner, [first, second], { name: 'Antes' }),
  ]
  const loaded = instrumentFile(good)
  await loadFile(owner, { run: earlier.uuid }, loaded)
  const before = await cursor()
  expect(before.cursor).toBeTruthy()
  for (const [content, message, name] of [
    [
      instrumentFile({ ...good, A1: good.A2, A2: good.A1 }),
      `A1 tem ${first.tube_id}, e o arquivo diz "${second.tube_id}"`,
    ],
    [instrumentFile({ ...good, A2: [''] }), 'Faltam no arquivo poços desta corrida: A2'],
    [instrumentFile(good, ['Alfa', 'Gama', 'CI']), 'não conhece: "Gama"'],
    [loaded, 'já foi lido na corrida Antes'],
    ['<rdml version="1.2"></rdml>', 'RDML', 'corrida.rdml'],
  ])
    expect((await loadFile(owner, { run: run.uuid }, content, name)).body.detail).toContain(message)
  expect(await cursor()).toEqual(before)
  expect((await actOn(owner, run, 'release')).body.code).toBe('unread')

  await actOn(owner, await readRun(owner, earlier), 'discard')
  expect(await attachmentsOf(owner, 'run', earlier)).toEqual([])
  expect((await loadFile(owner, { run: run.uuid }, loaded)).body.run).toBe(run.uuid)
})

test('tubes of two sites with one number have different names on a plate, so a swap is refused', async () => {
  const pair = []
  for (const site of ['K7QM', 'R4TW'])
    pair.push(...(await tubes(1, { host: { catalog_number: `BIONABIO-${site}-000912` } })))
  const run = await planRun(owner, pair)
  const [first, second] = run.subjects.map(({ label }) => label)
  expect([first, second]).toEqual([
    expect.stringMatching(/^K7QM-912-1/),
    expect.stringMatching(/^R4TW-912-1/),
  ])
  const load = async (A1, A2) =>
    (
      await loadFile(
        owner,
        { run: run.uuid },
        instrumentFile({ A1: [A1, 22, null, 26], A2: [A2, ...NEGATIVE], ...GOOD_CONTROLS }),
      )
    ).body
  expect((await load(second, first)).code).toBe('other_name')
  expect((await load(first, second)).run).toBe(run.uuid)
})

test('a plate exported a second time is not read onto other tubes, until its first run is deleted', async () => {
  const cts = [[21.4567, 30.1234, 26.5512], NEGATIVE]
  const controls = (ct) => ({ ...GOOD_CONTROLS, H12: ['CP', ct, 25, 26] })
  const earlier = await runWith(owner, await tubes(2), cts, { name: 'Ontem' }, controls(24.3331))
  const [first, second] = await tubes(2)
  const run = await planRun(owner, [first, second])
  // The second well has the short name of the bench map.
  const wells = { A1: ['', 21.46, 30.12, 26.55], A2: [run.subjects[1].label.toLowerCase(), ...NEGATIVE] }
  const load = async () =>
    (await loadFile(owner, { run: run.uuid }, instrumentFile({ ...wells, ...controls(24.33) }))).body
  expect((await load()).detail).toContain('os que já foram lidos na corrida Ontem')
  await owner.delete(`${RUNS}${earlier.uuid}/`)
  expect((await load()).run).toBe(run.uuid)
})

test('a plate that two groups share gives each its own wells of one file, once', async () => {
  const [[ours], [theirs]] = [await tubes(1), await tubes(1, {}, other)]
  const file = instrumentFile({
    A1: [ours.tube_id, ...NEGATIVE],
    A2: [theirs.tube_id, 22, null, 26],
    ...GOOD_CONTROLS,
  })
  const load = async (by) =>
    (await loadFile(by, { assay: (await saveAssay(by)).uuid, skip_unknown: true }, file)).body
  await load(owner)
  const run = await readRun(other, { uuid: (await load(other)).run })
  expect(run.subjects.map(({ code }) => code)).toEqual([theirs.tube_id])
  expect(run.readings).toContainEqual({ well: 'A2', target: 'Alfa', cq: 22 })
  for (const by of [owner, other]) expect((await load(by)).code).toBe('already_loaded')
})

test('a control of a target that the assay has since renamed is not passed over', async () => {
  const [[tube], assay] = [await tubes(1), await saveAssay(owner, { needs_positive_control: false })]
  const wells = [
    { well: 'A1', kind: 'tube', uuid: tube.uuid },
    CONTROLS[0],
    { ...CONTROLS[1], target: 'Alfa' },
  ]
  const run = await planRun(owner, [], { assay: assay.uuid, wells })
  const targets = assay.targets.with(0, { ...assay.targets[0], name: 'Gama' })
  await owner.put(`${ASSAYS}${assay.uuid}/`, { ...assay, targets })
  const file = instrumentFile({ A1: ['', ...NEGATIVE], ...GOOD_CONTROLS, H12: ['CP', ...NEGATIVE] }, [
    'Gama',
    'Beta',
    'CI',
  ])
  expect((await loadFile(owner, { run: run.uuid }, file)).body.detail).toContain(
    'O controle de H12 é de Alfa',
  )
})

test('assays and runs follow a transfer of records, and come back with its undo', async () => {
  const [leaver, heir] = [await server.signIn({ name: 'Quem Saiu' }), await server.signIn({ is_staff: true })]
  const run = await runWith(leaver, await tubes(1, {}, leaver), [NEGATIVE])
  const own = await saveAssay(heir)
  const assaysOf = async (by) => (await by.get(ASSAYS)).body.results.map(({ uuid }) => uuid)
  await heir.post(`/api/ext/admin/users/${leaver.user.id}/transfer/`, { to: heir.user.id })
  const transfer = await lastChange(heir)
  expect([await assaysOf(leaver), await listed('', leaver)]).toEqual([[], []])
  expect(await assaysOf(heir)).toEqual([run.assay, own.uuid])
  expect((await actOn(heir, await readRun(heir, run), 'release')).body).toMatchObject({
    state: 'released',
    created_by: 'Quem Saiu',
  })
  await heir.post(`/api/ext/changes/${transfer.id}/undo/`)
  expect([await assaysOf(leaver), await assaysOf(heir)]).toEqual([[run.assay], [own.uuid]])
  expect((await readRun(leaver, run)).can_change).toBe(true)

  // The heir has no host now.
  await heir.post(`/api/ext/admin/users/${heir.user.id}/transfer/`, { to: leaver.user.id })
  expect(await assaysOf(leaver)).toEqual([run.assay, own.uuid])
  await heir.post(`/api/ext/changes/${(await lastChange(heir)).id}/undo/`)
  expect(await assaysOf(heir)).toEqual([own.uuid])
})

test('sample names make the plate, and names of nothing are left out only when the person says so', async () => {
  const [[ours], [named], [foreign]] = [
    await tubes(1),
    await tubes(1, { aliquot: { other_material_entity: 'T-77' } }),
    await tubes(1, {}, other),
  ]
  const { uuid: assay } = await saveAssay(owner)
  const file = instrumentFile({
    A1: [ours.tube_id, ...NEGATIVE],
    P2: ['t-77', ...NEGATIVE],
    B1: [foreign.tube_id, 20, 20, 20],
    ...GOOD_CONTROLS,
  })
  const before = await cursor()
  expect((await loadFile(owner, { assay }, file)).body.question).toEqual({
    ask: 'names',
    message: `"${foreign.tube_id}" é de outra pessoa.`,
  })
  expect((await loadFile(owner, { assay }, instrumentFile({ A1: ['Rato 1', ...NEGATIVE] }))).body.code).toBe(
    'no_plate',
  )
  expect(await cursor()).toEqual(before)
  const { run: uuid } = (await loadFile(owner, { assay, skip_unknown: true }, file)).body
  const run = await readRun(owner, { uuid })
  expect(run).toMatchObject({
    format: '384',
    wells: [{ uuid: ours.uuid }, { well: 'P2', uuid: named.uuid }, { kind: 'other' }, ...CONTROLS],
  })
  await actOn(owner, run, 'release')
  expect(await testsOf(run)).toHaveLength(4)
})

test('an unknown table is read by the columns pointed out, one channel at a time', async () => {
  const run = await planRun(owner, await tubes(1), {
    assay: (await saveAssay(owner, { targets: DUPLEX.targets.slice(1) })).uuid,
  })
  const table = (ct) => `Lugar;Ciclo\nA1;${ct}\nH11;-\nH12;24,5\n`
  const load = async (ct, query) =>
    (await loadFile(owner, { run: run.uuid, ...query }, table(ct), 'canal.csv')).body
  const columns = { well_column: 0, cq_column: 1 }
  expect((await load('30,25')).question).toMatchObject({ ask: 'columns', columns: ['Lugar', 'Ciclo'] })
  expect((await load('30,25', columns)).question).toEqual({ ask: 'target', targets: ['Beta', 'CI'] })
  await load('30,25', { ...columns, target: 'Beta' })
  expect((await actOn(owner, await readRun(owner, run), 'release')).body.detail).toBe(
    'Falta ler o arquivo de CI.',
  )
  await load('26', { ...columns, target: 'CI' })
  await actOn(owner, await readRun(owner, run), 'release')
  expect(await testsOf(run)).toMatchObject([{ sample_attribute: 'positivo', ct: 30.25 }])
})

test('a failed control blocks its target alone, and a run keeps the rules by which it was read', async () => {
  const [tube] = await tubes(1)
  const assay = await saveAssay(owner)
  const run = await runWith(
    owner,
    [tube],
    [[30, 30, 26]],
    { assay: assay.uuid },
    { ...GOOD_CONTROLS, H11: ['CN', null, 35, null] },
  )
  const planned = await planRun(owner, [tube], { assay: assay.uuid })
  await owner.put(`${ASSAYS}${assay.uuid}/`, {
    ...assay,
    targets: assay.targets.map((each) => ({ ...each, positive_ct: 20 })),
  })
  expect((await readRun(owner, planned)).rules.targets[0].positive_ct).toBe(20)
  await owner.delete(`${ASSAYS}${assay.uuid}/`)
  const call = { subject: tube.uuid, target: 'Beta', result: 'negativo', reason: 'Quero' }
  expect((await actOn(owner, run, 'overrule', call)).body.code).toBe('blocked')
  await actOn(owner, run, 'release')
  expect(await testsOf(run)).toMatchObject([
    { patogeno_scientific_name: 'Alphacoronavirus', sample_attribute: 'positivo' },
  ])
})

test('untested and inconclusive tubes are offered until a plate takes them, and a repeat replaces the inconclusive test', async () => {
  const [first, second] = await tubes(2, { host: { project: 'Repetição' } })
  async function offered(which) {
    const { results } = (
      await owner.get(`${RUNS}candidates/?which=${which}&pathogen=Alphacoronavirus&project=Repetição`)
    ).body
    return results.map(({ uuid }) => uuid)
  }
  expect(await offered('untested')).toEqual([first.uuid, second.uuid])
  const run = await runWith(owner, [first], [[38, null, 26]])
  expect([await offered('untested'), await offered('inconclusive')]).toEqual([[second.uuid], []])
  await actOn(owner, run, 'release')
  expect(await offered('inconclusive')).toEqual([first.uuid])
  const again = await runWith(owner, [first], [NEGATIVE])
  await actOn(owner, again, 'release')
  expect(await testsOf(again)).toMatchObject([
    { supersedes_id: (await testsOf(run))[0].id },
    { supersedes_id: null },
  ])
  expect(await offered('inconclusive')).toEqual([])
})

test('a pool is scanned onto a plate, and its positive makes no member positive', async () => {
  const members = await tubes(2)
  const [pool] = (await owner.post('/api/ext/pools/', { pools: [members.map(({ id }) => id)] })).body.results
  const find = async (by) => (await by.post(`${RUNS}subjects/`, { codes: [pool.code.toLowerCase()] })).body
  expect((await find(other)).results).toEqual([])
  const { results } = await find(owner)
  expect(earlyDateWarning('4/3/2024', results)).toMatch(/anterior à coleta de Pool \d+ \(05\/03\/2024\)/)
  expect(earlyDateWarning('5/3/2024', results)).toBeNull()
  const wells = [{ ...results[0], well: 'A1' }, ...CONTROLS]
  const run = await runWith(owner, [], [[30, null, 26]], { wells, name: 'Com pool' })
  await actOn(owner, run, 'release')
  expect(await testsOf(run)).toMatchObject(
    Array(2).fill({ gene: 'E', sample_attribute: 'negativo', pool_code: pool.code }),
  )
  expect(await listed('com pool')).toMatchObject([{ positive: 0, positive_pools: 1 }])
  await undo(await lastChange())
  expect(await tableOf(server, 'pool_results', { run_uuid: run.uuid })).toEqual([])
})

test('a list is marked by eye, controls included, and takes a sample with no tube', async () => {
  const { sample: serum } = await seedRecord(server, owner, { aliquot: null })
  const { results } = (await owner.post(`${RUNS}subjects/`, { record_ids: [serum.id] })).body
  const { uuid: assay } = await saveAssay(owner, {
    measure: 'visual',
    targets: DUPLEX.targets.slice(0, 1),
    needs_negative_control: false,
  })
  const wells = [
    { well: '1', kind: 'positive' },
    { ...results[0], well: '2' },
  ]
  const mark = async ({ uuid, version }, ...marked) =>
    (
      await owner.put(`${RUNS}${uuid}/readings/`, {
        version,
        marks: marked.map((well) => ({ well, target: 'Alfa', seen: 'positivo' })),
      })
    ).body
  const half = await mark(await planRun(owner, [], { assay, format: 'list', wells }), '2')
  expect((await actOn(owner, half, 'release')).body.detail).toBe('Falta anotar o poço 1.')
  expect((await mark(half, '3')).detail).toContain('O poço 3 não espera')
  await actOn(owner, await mark(half, '1', '2'), 'release')
  expect(await testsOf(half)).toMatchObject([
    { sample_id: serum.id, aliquot_id: null, sample_attribute: 'positivo', ct: null },
  ])
})

test('a plan refuses what it could not release, and its set-up file names each well by its label', async () => {
  const [[tube], [foreign]] = [await tubes(1), await tubes(1, {}, other)]
  const well = { well: 'A1', kind: 'tube', uuid: tube.uuid }
  expect((await planRun(owner, [foreign])).detail).toContain('é de outra pessoa')
  expect((await planRun(owner, [tube, tube], { amount: '60 μL' })).code).toBe('overdraft')
  for (const wells of [[well, well], [{ ...well, well: 'I1' }]])
    expect((await planRun(owner, [], { wells })).detail).toContain('está repetido, ou não existe')
  const refused = await owner.post(ASSAYS, {
    ...DUPLEX,
    name: 'Sem lugar',
    test: { ...DUPLEX.test, municipality: null },
  })
  expect(Object.keys(refused.body)).toEqual(['municipality'])

  const run = await planRun(owner, [tube])
  const setup = async (query) => (await owner.get(`${RUNS}${run.uuid}/setup/?${query}`)).body.toString()
  expect(await setup('instrument=quantstudio')).toContain(`1\tA1\t${tube.tube_id}\t\t\tBeta\tUNKNOWN\tVIC`)
  expect((await setup('instrument=cfx&target=Beta')).split('\r\n').slice(1, 4)).toEqual([
    `A,1,Beta,${tube.tube_id}`,
    'H,11,Beta,CN',
    'H,12,Beta,CP',
  ])
  // One filter reads FAM and SYBR, so no well holds both.
  const targets = DUPLEX.targets.with(1, { ...DUPLEX.targets[1], dye: 'SYBR' })
  await owner.put(`${ASSAYS}${run.assay}/`, { ...run.rules, targets, version: 1 })
  expect((await setup('instrument=quantstudio')).match(/\tA1\t.*/g)).toEqual([
    `\tA1\t${tube.tube_id}\t\t\tCI\tUNKNOWN\tCY5\t\t\t`,
  ])
  expect(await setup('instrument=cfx&target=Beta')).toContain(`A,1,,${tube.tube_id}`)
  await owner.delete(`${RUNS}${run.uuid}/`)
  await undo(await lastChange())
  expect((await readRun(owner, run)).wells).toEqual(run.wells)
})

test('typed and imported runs are listed with their tests, named or not', async () => {
  const typist = await server.signIn()
  const [tube] = await tubes(1, {}, typist)
  const shared = { ...DUPLEX.test, target_pathogen: 'Vírus', patogeno_scientific_name: 'Alphacoronavirus' }
  for (const [run, event_date] of [
    ['Lote 1', '2024-05-03'],
    [null, '2024-05-02'],
  ])
    await typist.post('/api/ext/test-runs/', {
      shared: { ...shared, run, event_date },
      tests: [{ aliquota_id_input: tube.id, sample_attribute: 'positivo' }],
    })
  await imported(typist, {
    host: [host('I-1')],
    sample: [sample('I-1', 'S-1')],
    diagnosis: [diagnosis('S-1', { run: 'Lote 1' })],
  })
  const [named, unnamed] = await listed('', typist)
  expect(named).toMatchObject({
    uuid: null,
    name: 'Lote 1',
    assay: 'Alphacoronavirus e mais 1',
    tests: 2,
    positive: 1,
  })
  expect(await readRun(typist, unnamed)).toBeNull()
  const count = async (query, by = typist) => (await by.get(`${RUNS}tests/?${query}`)).body.count
  expect([
    await count('name=Lote 1'),
    await count(`run=${unnamed.uuid}`),
    await count('name=Lote 1', other),
  ]).toEqual([2, 1, 0])

  const draft = async (by) => (await by.get('/api/ext/result-reports/draft/?run_name=Lote 1')).body
  expect((await draft(typist)).lines).toHaveLength(2)
  expect(await draft(other)).toMatchObject({ lines: [], foreign_count: 0 })

  // As an earlier release left it.
  await server.ctx.db.write(async ({ db }) => {
    await db.updateTable('diagnoses').set({ run_uuid: null }).where('run_uuid', '=', unnamed.uuid).execute()
    await sql.raw(NAME_TYPED_RUNS).execute(db)
  })
  expect(await listed('', typist)).toEqual([named, { ...unnamed, uuid: expect.any(String) }])
})
