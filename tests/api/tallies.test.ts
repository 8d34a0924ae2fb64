import { sql } from 'kysely'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { applyChanges, insertEntity } from '../../electron/server/store/changes/apply.ts'
import { writeAs } from '../../electron/server/store/changes/writer.ts'
import rebuildList from '../../electron/server/store/list/rebuild.ts'
import { refreshRecords } from '../../electron/server/store/list/refresh.ts'
import { isTallied } from '../../electron/server/store/list/version.ts'
import { diagnosis, host, imported, sample, tableOf } from '../support/imports.ts'
import { seededRandom } from '../support/lab-rows.ts'
import { foreignPackage, openPackage, receiveAll, replyTo, SHIPMENTS } from '../support/packages.ts'
import { testPool } from '../support/pools.ts'
import { ALIQUOT, DIAGNOSIS, seedRecord } from '../support/records.ts'
import { actOn, runWith } from '../support/runs.ts'
import { DIALECT, startTestServer } from '../support/server.ts'
import { comparable, requireTrueTallies, storedTallies, TALLIED_READS } from '../support/tallies.ts'

const STEPS = 110
const TERMS = '/api/ext/vocabularies/'
const random = seededRandom(18)
const pick = (values) => values[Math.floor(random() * values.length)]

/** Few values of each, so that animals are caught again by other people, in other places and years. */
const PATHOGENS = [
  'Alphacoronavirus',
  'Betacoronavirus',
  'Coronaviridae',
  'Lyssavirus rabies',
  'Agente fictício',
]
const DATES = ['2023', '2023-05', '2023-05-09', '2024-02-01', '2024-03-05']
const PERMITS = [null, '12345-1', '12.345/1', '777']
const PLACES = [
  ['SP', 'Campinas', -22.9, -47.06],
  ['SP', 'Campinas', -22.901234567, -47.061],
  ['SP', 'Campinas', -22.95, -47.01],
  ['SP', 'Campinas', null, null],
  ['MG', 'Uberaba', -19.75, -47.93],
  ['MG', 'Uberaba', null, null],
]

function anyPlace() {
  const [state_province, municipality, decimal_latitude, decimal_longitude] = pick(PLACES)
  return { state_province, municipality, decimal_latitude, decimal_longitude }
}

const anyHost = () => ({
  ...anyPlace(),
  scientific_name: pick(['Desmodus rotundus', 'Desmodus rotundus', 'Didelphis albiventris']),
  family: pick(['Phyllostomidae', 'Didelphidae', 'DIDELPHIDAE']),
  individual_mark: pick([null, 'AN1', 'AN2', 'AN3']),
  project: pick([null, 'Cerrado', 'CERRADO', 'Mata']),
  event_date: pick(DATES),
  sis_bio: pick(PERMITS),
  locality: pick(['Conhecido', 'Conhecido', 'Desconhecido - Apreensão']),
})
const anySample = () => ({
  material_sample: pick(['sangue', 'soro', 'fezes']),
  recorded_by: pick(['Pessoa Fictícia', 'pessoa ficticia', 'Outra Pessoa']),
  event_date: pick(DATES),
  sis_bio: pick(PERMITS),
  depositado_colecao: random() < 0.2,
})
const anyTest = () => ({
  target_pathogen: pick(['Vírus', 'Bactéria']),
  patogeno_scientific_name: pick(PATHOGENS),
  diagnostic_technique: pick(['Molecular (PCR)', 'Sorológico', 'teste_rapido']),
  sample_attribute: pick(['positivo', 'negativo', 'negativo', 'inconclusivo']),
})

let server, people, admin, technique
const imports = []

beforeAll(async () => {
  server = await startTestServer()
  people = [await server.signIn(), await server.signIn(), await server.signIn()]
  admin = await server.signIn({ is_staff: true })
  technique = (await admin.post(TERMS, { vocabulary: 'technique', label: 'Teste rápido' })).body
})
afterAll(() => server.close())

/** A listed record at random, with its host, its sample and its owner. */
async function anyRecord(where = {}) {
  const rows = await server.ctx.db.read
    .selectFrom('records as r')
    .innerJoin('hosts as h', 'h.id', 'r.host_id')
    .innerJoin('samples as s', 's.id', 'r.sample_id')
    .select(['r.owner_id', 'r.host_id', 'r.sample_id', 'h.uuid as host', 's.uuid as sample'])
    .where((eb) => eb.and(where))
    .orderBy('r.sample_id')
    .execute()
  const row = pick(rows)
  return { ...row, owner: people.find(({ user }) => user.id === row.owner_id) }
}

const write = ({ user }, change) =>
  writeAs(server.ctx, { userId: user.id, workstation: 'teste' }, (writer) => applyChanges(writer, [change]))

/** What came in a package can be tested, but not edited. */
const MADE_HERE = { 'h.institution_code': 'INST' }

async function correct(action, bodyOf) {
  const one = await anyRecord()
  const other = await anyRecord({ 'r.owner_id': one.owner_id })
  return one.owner.post(`/api/ext/corrections/${action}/`, { ...bodyOf(one, other), reason: 'Correção' })
}

let tubeNumber = 1

/** A new tube of each of two of one person's records. */
async function newTubes() {
  const one = await anyRecord(MADE_HERE)
  const { owner } = one
  const tubes = []
  for (const { sample_id } of [one, await anyRecord({ ...MADE_HERE, 'r.owner_id': one.owner_id })])
    tubes.push(
      await writeAs(server.ctx, { userId: owner.user.id, workstation: 'teste' }, (writer) =>
        insertEntity(writer, 'aliquot', { ...ALIQUOT, sample_id, material_entity: ++tubeNumber }),
      ),
    )
  return { owner, tubes }
}

/** One that gives a reply may have been refused, as when a host is merged with itself. */
const WRITES = {
  deposit: () =>
    seedRecord(server, pick(people), {
      host: { ...anyHost(), ...(random() < 0.15 && { municipality: null, decimal_latitude: null }) },
      sample: random() < 0.15 ? null : anySample(),
      aliquot: random() < 0.15 ? null : {},
      diagnosis: anyTest(),
    }),
  async editHost() {
    const { owner, host: uuid } = await anyRecord(MADE_HERE)
    await write(owner, { entity: 'host', uuid, values: pick([anyHost, anyPlace])() })
  },
  async editSample() {
    const { owner, sample: uuid } = await anyRecord(MADE_HERE)
    await write(owner, { entity: 'sample', uuid, values: anySample() })
  },
  async testAgain() {
    const { owner, sample_id } = await anyRecord()
    const last = (await tableOf(server, 'diagnoses', { sample_id })).at(-1)
    const supersedes_id = random() < 0.4 ? last?.id : null
    await write(owner, {
      entity: 'diagnosis',
      values: { ...DIAGNOSIS, ...anyTest(), sample_id, supersedes_id },
    })
  },
  async bin() {
    const { owner, sample_id, host_id } = await anyRecord()
    return owner.delete(pick([`/api/registros/${sample_id}/`, `/api/hospedeiros/${host_id}/`]))
  },
  async importSheet() {
    const ids = [1, 2, 3].map((number) => `I${imports.length}-${number}`)
    const dated = { event_date: '2024-02-01' }
    const job = await imported(pick(people), {
      host: ids.map((id) => host(id, { ...anyHost(), ...dated })),
      sample: ids.map((id) => sample(id, `${id}-A`, { ...anySample(), ...dated, depositado_colecao: false })),
      diagnosis: [...ids, ...ids].map((id) => diagnosis(`${id}-A`, anyTest())),
    })
    imports.push(job)
    return { status: job.counts.created > 0 ? 200 : 400 }
  },
  async undoImport() {
    const ended = await pick(imports)?.undo()
    return { status: ended?.state === 'undone' ? 200 : 400 }
  },
  async undo() {
    const person = pick(people)
    const { results } = (await person.get('/api/ext/changes/?page_size=3')).body
    return person.post(`/api/ext/changes/${pick(results)?.id}/undo/`)
  },
  merge: () => correct('merge', (one, other) => ({ kept: one.host, merged: other.host })),
  move: () => correct('move', (one, other) => ({ sample_id: one.sample_id, host: other.host })),
  link: () => correct('link', (one, other) => ({ host: one.host, same_as: pick([other.host, null]) })),
  async releasePlate() {
    const { owner, tubes } = await newTubes()
    const cts = tubes.map(() => [pick([24, 37.5, null]), null, 26])
    return actOn(owner, await runWith(owner, tubes, cts), 'release')
  },
  async testPool() {
    const { owner, tubes } = await newTubes()
    const { body } = await owner.post('/api/ext/pools/', { pools: [tubes.map(({ id }) => id)] })
    const { sample_attribute, ...values } = anyTest()
    await testPool(server, owner, body.results[0], sample_attribute, values)
  },
  async receivePackage() {
    const person = pick(people)
    return receiveAll(person, (await openPackage(person, foreignPackage())).body)
  },
  async acceptResults() {
    const { owner, tubes } = await newTubes()
    const sent = { kind: 'loan', recipient: 'Parceiro', tubes: tubes.map(({ id }) => ({ id })), send: true }
    const { body: shipment } = await owner.post(SHIPMENTS, sent)
    await replyTo(server, owner, shipment)
    const { results } = (await owner.get(`${SHIPMENTS}${shipment.uuid}/reply/`)).body
    return owner.post(`${SHIPMENTS}${shipment.uuid}/results/`, {
      results: results.map((result) => ({ ...result, accept: true })),
    })
  },
  reclassify: () =>
    admin.patch(`${TERMS}${technique.id}/`, {
      label: technique.label,
      detection: pick(['direct', 'serology']),
    }),
  regroup: () =>
    admin.put('/api/ext/pathogens/parent/', {
      scientific_name: pick(PATHOGENS),
      parent_name: pick([null, 'Grupo fictício', ...PATHOGENS]),
    }),
}

const ANY = [undefined]
const VIEWS = [undefined, '-22.92,-47.08,-22.8,-47', '-21,-49,-19,-47']

/** With `choose`, one value of each parameter; without, every combination. */
function questions(ownerIds, choose?) {
  const viewer = { dialect: DIALECT, ownerIds }
  const each = (parameters) =>
    Object.entries({ ...parameters, filtro_responsavel: [...ANY, 'minhas'] }).reduce(
      (all, [name, values]) =>
        all.flatMap((rest) => (choose ? [choose(values)] : values).map((it) => ({ ...rest, [name]: it }))),
      [{}],
    )
  const panels = {
    unit: ['animais', 'testes'],
    detection: [...ANY, 'direct', 'serology'],
    captive: [...ANY, true, false],
  }
  return [
    ...each(panels).map((query) => ['panel', { query, viewer }]),
    ...each({ zoom: [2, 9, 14], view: VIEWS }).map((query) => ['map', { query, viewer }]),
    ...each({ kind: ['samples', 'hosts'] }).map(({ kind, ...filter }) => ['count', { filter, viewer, kind }]),
    ...each({}).map((filter) => ['cards', { filter, viewer }]),
    ['options', viewer],
    ['statistics', { since: pick(DATES) }],
  ]
}

const ids = (...some) => some.map(({ user }) => user.id)

async function expectAgreement(asked, when) {
  const db = server.ctx.db.read
  for (const [name, input] of asked) {
    const [tallied, scanned] = await Promise.all(TALLIED_READS[name].map((read) => read(db, input)))
    const [ours, oracle] = comparable(tallied, scanned)
    expect(ours, `${when}: ${name} ${JSON.stringify(input)}`).toEqual(oracle)
  }
}

test('the tallies answer as the scan does, after random writes, imports, undos, merges, plates, pools and packages', async () => {
  for (let count = 0; count < 25; count++) await WRITES.deposit()
  const names = Object.keys(WRITES)
  const done = new Set()
  for (let step = 0; step < STEPS; step++) {
    const name = pick([...names, 'deposit', 'testAgain', 'undo'])
    const reply = await WRITES[name]()
    if ((reply?.status ?? 200) < 300) done.add(name)
    const group = pick([ids(pick(people)), ids(...people.slice(1))])
    await expectAgreement(questions(group, pick), `step ${step}, ${name}`)
    await requireTrueTallies(server, `step ${step}, ${name}`)
  }
  expect([...done].sort()).toEqual(names.sort())
  await expectAgreement(questions(ids(people[0], people[1])), 'at the end')
  await expectAgreement(questions([], pick), 'for a visitor')

  const [tallies] = await storedTallies(server.ctx.db.read)
  const ofSeveralOwners = /"animais by total".*"detail":"(\d+)\.[^"]* (?!\1\.)/
  expect(tallies.filter((row) => ofSeveralOwners.test(row))).not.toEqual([])
  expect(await isTallied(server.ctx.db.read)).toBe(true)
}, 120_000)

test('they follow a transfer', async () => {
  const { status } = await admin.post(`/api/ext/admin/users/${people[2].user.id}/transfer/`, {
    to: people[0].user.id,
  })
  expect(status).toBe(200)
  for (const person of people) await expectAgreement(questions(ids(person), pick), 'after a transfer')
})

test('the unfiltered reads do not look at the records', async () => {
  const asked = questions(ids(people[0]), (values) => values[0])
  const answers = (db) => Promise.all(asked.map(([name, input]) => TALLIED_READS[name][0](db, input)))
  const before = await answers(server.ctx.db.read)
  const emptied = server.ctx.db.write(async ({ db }) => {
    await sql`delete from records`.execute(db)
    throw await answers(db)
  })
  await expect(emptied).rejects.toEqual(before)
})

test('a rebuild mends them, and until it ends the scan answers and writes are not counted twice', async () => {
  const { db } = server.ctx
  const kept = await storedTallies(server.ctx.db.read)
  await db.write((tx) => sql`update tallies set n = n + 1`.execute(tx.db))
  await rebuildList({ db, cancelled: () => false })
  expect(await storedTallies(server.ctx.db.read)).toEqual(kept)

  await rebuildList({ db, cancelled: () => true })
  await WRITES.editHost()
  await expectAgreement(questions(ids(people[0]), pick), 'during a rebuild')
  for (const { id } of await tableOf(server, 'hosts')) await db.write((tx) => refreshRecords(tx, [id]))
  const inParts = await storedTallies(server.ctx.db.read)
  await rebuildList({ db, cancelled: () => false })
  expect(inParts).toEqual(await storedTallies(server.ctx.db.read))
})
