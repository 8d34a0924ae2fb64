import { afterAll, beforeAll, beforeEach, expect, test } from 'vitest'
import { documentHtml } from '../../electron/domain/documents/html.ts'
import { STARTER_NOTIFIABLE } from '../../electron/domain/duties/notifiable.ts'
import { applyChanges, insertEntity, updateEntity } from '../../electron/server/store/changes/apply.ts'
import { writeAs } from '../../electron/server/store/changes/writer.ts'
import { diagnosis, host, imported, sample, tableOf } from '../support/imports.ts'
import { openReply, packed, replyFile, SHIPMENTS, unpacked } from '../support/packages.ts'
import { testPooled } from '../support/pools.ts'
import { DIAGNOSIS, seedRecord } from '../support/records.ts'
import { actOn, DUPLEX, runWith, saveAssay } from '../support/runs.ts'
import { startTestServer } from '../support/server.ts'

const FINDINGS = '/api/ext/findings/'
const RABIES = { patogeno_scientific_name: 'Lyssavirus rabies', sample_attribute: 'positivo' }
let server, owner

beforeAll(async () => void (server = await startTestServer()))
beforeEach(async () => void (owner = await server.signIn()))
afterAll(() => server.close())

const record = (values = RABIES) => seedRecord(server, owner, { diagnosis: values })
const write = (work, by = owner) => writeAs(server.ctx, { userId: by.user.id, workstation: 'teste' }, work)
const edit = (entity, row, values) => write((writer) => updateEntity(writer, entity, row, values))
const retest = ({ sample }, values, by?) =>
  write(
    (writer) =>
      insertEntity(writer, 'diagnosis', { ...DIAGNOSIS, ...RABIES, sample_id: sample.id, ...values }),
    by,
  )
const findings = async () => (await owner.get(FINDINGS)).body.results
const states = async () => (await findings()).map(({ state }) => state)
const inbox = async (person = owner) => (await person.get('/api/ext/inbox/')).body.results
const sheet = async ({ uuid }) => documentHtml((await owner.get(`${FINDINGS}${uuid}/`)).body.document)
const settle = ({ uuid }, action, rest = {}) =>
  owner.post(FINDINGS, { action, uuids: [uuid], authority: 'Vigilância Fictícia', ...rest })
const lastChange = async () => (await owner.get('/api/ext/changes/')).body.results[0]
const undo = async ({ id }) => (await owner.post(`/api/ext/changes/${id}/undo/`)).body

test("a new positive reaches the owner's inbox with its sheet, and stays open until it is notified", async () => {
  const mate = await server.signIn()
  const bat = await seedRecord(server, owner, {
    host: { state_province: 'SP', municipality: 'Campinas' },
    diagnosis: null,
  })
  await write((writer) => insertEntity(writer, 'sample', { host_id: bat.host.id, material_sample: 'fezes' }))
  await retest(bat, {}, mate)
  await owner.post('/api/ext/inbox/read/')
  const [finding] = await findings()
  expect(await inbox()).toMatchObject([
    { kind: 'finding', read: true, open: true, link: expect.stringContaining(finding.notice_uuid) },
  ])
  expect(await inbox(mate)).toEqual([])
  for (const text of [
    'Raiva',
    '3509502',
    'Sangue; Fezes',
    bat.host.scientific_name,
    bat.sample.material_sample_id,
    'não atesta conformidade',
  ])
    expect(await sheet(finding)).toContain(text)

  expect((await settle(finding, 'notify', { authority: '' })).body.authority).toBeDefined()
  expect((await settle(finding, 'dismiss')).body.remark).toBeDefined()
  expect((await settle(finding, 'notify', { notified_date: '2024' })).body.notified_date).toBeDefined()
  await settle(finding, 'notify', { notified_date: '05/04/2024', protocol: '77' })
  expect(await findings()).toMatchObject([
    { state: 'notified', notified_date: '2024-04-05', settled_by: owner.user.name },
  ])
  expect(await inbox()).toMatchObject([{ open: false }])
  expect((await owner.get(`${FINDINGS}pending/`)).body).toEqual({ count: 0 })
  expect((await settle(finding, 'notify')).body.code).toBe('wrong_state')
})

test('the list covers other names, what is below an entry and the agent found, and nothing else', async () => {
  const named = (name, rest = {}) => record({ ...RABIES, patogeno_scientific_name: name, ...rest })
  const covered = [
    'Raiva',
    'Febre amarela',
    ...['Influenza A H5N1', 'Influenza A/H5N1', 'Rabies', 'Rabies virus', 'Febre do Nilo Ocidental'],
    ...['Vírus da raiva, variante 3', 'Dengue ou febre amarela', 'Madariaga virus'],
    ...['Vírus rábico', 'H5N1', 'Vírus da influenza aviária', 'Y. pestis'],
    ...['Anticorpos anti-YFV', 'Flavivirus febre amarela'],
    ...STARTER_NOTIFIABLE.map(({ pathogen }) => pathogen),
  ]
  for (const name of [
    ...covered,
    'Rhabdoviridae',
    'Leptospira interrogans',
    'Dengue e Zika',
    'Peste suína clássica',
  ])
    await named(name)
  await named('Lyssavirus rabies', { sample_attribute: 'inconclusivo' })
  await named('Dengue ou febre amarela', { agent_found: 'Dengue' })
  await named('Flaviviridae', { agent_found: 'West Nile virus' })
  expect((await findings()).map(({ pathogen }) => pathogen).reverse()).toEqual([
    ...covered,
    'West Nile virus',
  ])

  const admin = await server.signIn({ is_staff: true })
  const old = await named('Leptospira interrogans')
  await admin.put(`${FINDINGS}notifiable/`, {
    entries: [...STARTER_NOTIFIABLE, { pathogen: 'Leptospira spp.', disease: '' }],
  })
  await edit('diagnosis', old.diagnosis, { notes: 'Não é um positivo novo' })
  await named('Leptospira interrogans')
  expect(await findings()).toHaveLength(covered.length + 2)
})

test('a positive that is corrected, undone or binned is withdrawn, and opens again when it is back', async () => {
  const bat = await record({ ...RABIES, sample_attribute: 'negativo' })
  await edit('diagnosis', bat.diagnosis, RABIES)
  await undo(await lastChange())
  expect(await states()).toEqual(['withdrawn'])
  expect(await inbox()).toMatchObject([
    { subject: expect.stringContaining('Não é mais positivo') },
    { open: false },
  ])
  await undo(await lastChange())
  expect(await states()).toEqual(['open'])
  await owner.delete(`/api/registros/${bat.sample.id}/`)
  expect(await states()).toEqual(['withdrawn'])
  await undo(await lastChange())
  expect(await states()).toEqual(['open'])

  await settle((await findings())[0], 'dismiss', { remark: 'Contaminação' })
  await edit('diagnosis', bat.diagnosis, { sample_attribute: 'negativo' })
  await settle((await findings())[0], 'reopen')
  expect(await states()).toEqual(['withdrawn'])
})

test('an undo keeps a notified positive; a correction asks for a rectification, and a confirmation does not', async () => {
  const bat = await record()
  const made = await lastChange()
  const [finding] = await findings()
  await settle(finding, 'notify')
  expect(await undo(made)).toMatchObject({
    undone: 0,
    kept: expect.arrayContaining([
      expect.objectContaining({ reason: expect.stringContaining('notificado') }),
    ]),
  })

  const second = await retest(bat, { supersedes_id: bat.diagnosis.id, diagnostic_technique: null })
  expect(await states()).toEqual(['open', 'notified'])
  await edit('diagnosis', second, { sample_attribute: 'negativo' })
  expect(await states()).toEqual(['retracted', 'withdrawn'])
  expect((await inbox()).filter(({ subject }) => subject.includes('a retificar'))).toMatchObject([
    { open: true },
  ])
  expect(await sheet(finding)).toContain('Este positivo foi corrigido')
  await settle(finding, 'rectify')
  expect(await states()).toEqual(['withdrawn', 'rectified'])
})

test('a positive pool is one finding that calls no animal positive, and two genes are one too', async () => {
  const bats = [await record(null), await record(null)]
  await testPooled(server, owner, bats, RABIES)
  const pooled = await lastChange()
  const [finding] = await findings()
  expect(await findings()).toMatchObject([{ subject: expect.stringMatching(/^Pool /), state: 'open' }])
  for (const { host } of bats) expect(await sheet(finding)).toContain(host.catalog_number)
  expect(await sheet(finding)).not.toContain('<b>Positivo</b>')
  await settle(finding, 'notify')
  expect(await undo(pooled)).toMatchObject({ undone: 0 })
  await settle(finding, 'reopen')
  await undo(pooled)
  expect(await states()).toEqual(['withdrawn'])

  const bat = await record(null)
  const tube = await write((writer) =>
    insertEntity(writer, 'aliquot', { sample_id: bat.sample.id, material_entity: 2 }),
  )
  await testPooled(server, owner, [bat, { aliquot: tube }], RABIES)
  const values = (gene) => ({ ...DIAGNOSIS, ...RABIES, gene, sample_id: bats[0].sample.id })
  await write((writer) =>
    applyChanges(
      writer,
      ['N', 'L'].map((gene) => ({ entity: 'diagnosis', values: values(gene) })),
    ),
  )
  expect(await states()).toEqual(['open', 'open', 'withdrawn'])
})

test("a run's positive is a finding once it is released, and not before", async () => {
  const targets = DUPLEX.targets.with(0, { ...DUPLEX.targets[0], pathogen: 'Lyssavirus rabies' })
  const assay = (await saveAssay(owner, { targets })).uuid
  const run = await runWith(owner, [(await record(null)).aliquot], [[25, 25, 26]], { assay })
  expect(await states()).toEqual([])
  await actOn(owner, run, 'release')
  expect(await findings()).toMatchObject([{ pathogen: 'Lyssavirus rabies', state: 'open' }])
  const release = await lastChange()
  await settle((await findings())[0], 'notify')
  expect(await undo(release)).toMatchObject({ undone: 0 })
})

/** Lends the record's tube and opens the reply. Gives the act of accepting its result. */
async function partnerFindsRabies({ aliquot }) {
  const tubes = [{ id: aliquot.id }]
  const { body: shipment } = await owner.post(SHIPMENTS, {
    kind: 'loan',
    recipient: 'Fora',
    tubes,
    send: true,
  })
  const reply = unpacked(await replyFile(server, shipment))
  reply.results[0].values = RABIES
  await openReply(owner, shipment, packed(reply))
  const [result] = (await owner.get(`${SHIPMENTS}${shipment.uuid}/reply/`)).body.results
  return () => owner.post(`${SHIPMENTS}${shipment.uuid}/results/`, { results: [{ ...result, accept: true }] })
}

test("a partner's positive is a finding once it is accepted, and not before", async () => {
  const accept = await partnerFindsRabies(await record(null))
  expect(await states()).toEqual([])
  await accept()
  expect(await inbox()).toMatchObject([{ kind: 'finding', open: true }])
  const accepted = await lastChange()
  await settle((await findings())[0], 'notify')
  expect(await undo(accepted)).toMatchObject({ undone: 0 })
})

test('a positive that no finding speaks for raises one as its record leaves the bin', async () => {
  async function bin({ sample }) {
    await owner.delete(`/api/registros/${sample.id}/`)
    return lastChange()
  }
  const lent = await record(null)
  const accept = await partnerFindsRabies(lent)
  const removal = await bin(lent)
  await accept()
  expect(await states()).toEqual([])
  await undo(removal)
  expect(await states()).toEqual(['open'])

  owner = await server.signIn()
  const bat = await record(null)
  const values = (gene) => ({ ...DIAGNOSIS, ...RABIES, gene, sample_id: bat.sample.id })
  const [first] = await write((writer) =>
    applyChanges(
      writer,
      ['N', 'L'].map((gene) => ({ entity: 'diagnosis', values: values(gene) })),
    ),
  )
  await undo(await bin(bat))
  expect(await states()).toEqual(['open'])
  await owner.delete(`/api/diagnostics/diagnosticos/${first}/`)
  await undo(await bin(bat))
  expect(await states()).toEqual(['open', 'withdrawn'])
})

test("one animal's positive pool is a finding while a retest has cleared only some of its samples", async () => {
  const capture = () => seedRecord(server, owner, { host: { individual_mark: 'AN 90' }, diagnosis: null })
  const [first, second] = [await capture(), await capture()]
  const [given] = await testPooled(server, owner, [first, second], RABIES)
  const total = async () => (await owner.get('/api/ext/prevalence/?filtro_responsavel=minhas')).body.total
  await retest(first, { sample_attribute: 'negativo', supersedes_id: given })
  expect(await findings()).toMatchObject([
    { state: 'open', subject: expect.stringMatching(/^Pool /) },
    { state: 'withdrawn' },
  ])
  expect(await total()).toMatchObject({ tested: 1, estimate: 1, pools: { unresolved: 1 } })
  await retest(second, {})
  expect([(await total()).positive, (await total()).pools]).toEqual([1, undefined])
})

test('a second agent of a coinfection is a finding of its own', async () => {
  const bat = await record({ ...RABIES, patogeno_scientific_name: 'Arbovírus', agent_found: 'YFV' })
  await settle((await findings())[0], 'notify')
  await edit('diagnosis', bat.diagnosis, { agent_found: 'YFV + Mayaro' })
  expect(await states()).toEqual(['open', 'notified'])
  expect(await sheet((await findings())[0])).toContain('Febre do Mayaro')
  await edit('diagnosis', bat.diagnosis, { agent_found: 'YFV' })
  expect(await states()).toEqual(['withdrawn', 'notified'])
})

test('an agent that is typed later raises a finding, and one that is corrected withdraws it', async () => {
  const { diagnosis: test } = await record({ ...RABIES, patogeno_scientific_name: 'Flaviviridae' })
  expect(await states()).toEqual([])
  await edit('diagnosis', test, { agent_found: 'Coinfecção: DENV-2 + YFV' })
  expect(await sheet((await findings())[0])).toContain('Febre amarela')
  await edit('diagnosis', test, { agent_found: 'DENV-2' })
  expect(await states()).toEqual(['withdrawn'])
})

test('a finding names the agent and the animal as they are after a correction', async () => {
  const bat = await record({
    ...RABIES,
    patogeno_scientific_name: 'Influenza A',
    agent_found: 'Influenza A H5N1',
  })
  await edit('diagnosis', bat.diagnosis, { agent_found: 'Influenza A H3N2' })
  await edit('host', bat.host, { other_catalog_numbers: 'CERTO-1' })
  expect(await findings()).toMatchObject([
    { state: 'open', pathogen: 'Influenza A H3N2', subject: expect.stringContaining('CERTO-1') },
  ])
  const other = await seedRecord(server, owner, { host: { other_catalog_numbers: 'CERTO-2' }, sample: null })
  await edit('sample', bat.sample, { host_id: other.host.id })
  expect(await sheet((await findings())[0])).not.toContain('CERTO-1')
  expect(await inbox()).toHaveLength(1)
})

test('a positive that arrived with its retest is a finding once the retest is deleted', async () => {
  const bat = await record(null)
  const second = await write(async (writer) => {
    const values = { ...DIAGNOSIS, ...RABIES, sample_id: bat.sample.id }
    const { id } = await insertEntity(writer, 'diagnosis', values)
    return insertEntity(writer, 'diagnosis', { ...values, sample_attribute: 'negativo', supersedes_id: id })
  })
  expect(await states()).toEqual([])
  await owner.delete(`/api/diagnostics/diagnosticos/${second.id}/`)
  expect(await states()).toEqual(['open'])
})

test('permits and open findings follow a transfer of records, and come back with its undo', async () => {
  const PERMITS = '/api/ext/permits/'
  const heir = await server.signIn({ is_staff: true })
  const register = async (by) =>
    (await by.post(PERMITS, { kind: 'ceua', number: '7', issued_date: '01/03/23' })).body
  const permitsOf = async (person) => (await person.get(PERMITS)).body.results.map(({ uuid }) => uuid)
  const waiting = async (person) => (await inbox(person)).filter(({ open }) => open).length
  const [given, own] = [await register(owner), await register(heir)]
  await record()
  await heir.post(`/api/ext/admin/users/${owner.user.id}/transfer/`, { to: heir.user.id })
  expect([await permitsOf(owner), await permitsOf(heir)]).toEqual([[], [given.uuid, own.uuid]])
  expect([await waiting(owner), await waiting(heir)]).toEqual([0, 1])
  const [transfer] = (await heir.get('/api/ext/changes/')).body.results
  expect((await heir.put(`${PERMITS}${own.uuid}/`, { ...own, title: 'Outro' })).status).toBe(200)

  await heir.post(`/api/ext/changes/${transfer.id}/undo/`)
  expect([await permitsOf(owner), await permitsOf(heir)]).toEqual([[given.uuid], [own.uuid]])
  expect([await states(), await waiting(heir)]).toEqual([['open'], 0])
})

test('an import raises one notice, and so does its undo', async () => {
  const ids = Array.from({ length: 30 }, (_, at) => `N-${at}`)
  await imported(owner, {
    host: ids.map((id) => host(id)),
    sample: ids.map((id) => sample(id, `S${id}`)),
    diagnosis: ids.map((id, at) =>
      diagnosis(`S${id}`, { ...RABIES, ...(at < 5 && { sample_attribute: 'negativo' }) }),
    ),
  })
  const change = await lastChange()
  expect(await inbox()).toMatchObject([{ subject: '25 achados notificáveis (importação)', open: true }])
  const [first] = await findings()
  await settle(first, 'notify')
  expect((await undo(change)).kept.filter(({ entity }) => entity === 'diagnosis')).toHaveLength(1)
  expect(await inbox()).toMatchObject([
    { subject: '24 achados notificáveis não são mais positivos' },
    { open: false },
  ])

  await imported(owner, {
    host: ids.map((id) => host(`B${id}`)),
    sample: ids.map((id) => sample(`B${id}`, `SB${id}`)),
    diagnosis: ids.map((id) => diagnosis(`SB${id}`, RABIES)),
  })
  const { notice_uuid: notice } = (await findings())[0]
  expect((await owner.post(FINDINGS, { action: 'dismiss', notice, remark: 'Antigos' })).body).toEqual({
    count: 30,
  })
  expect(await tableOf(server, 'findings', { notice_uuid: notice, state: 'dismissed' })).toHaveLength(30)
})
