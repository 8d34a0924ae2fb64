import { gunzipSync, gzipSync } from 'node:zlib'
import ExcelJS from 'exceljs'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { insertEntity } from '../../electron/server/store/changes/apply.ts'
import { writeAs } from '../../electron/server/store/changes/writer.ts'
import { checkWorkbook } from '../../electron/sheets/check/check.ts'
import { guessMapping } from '../../electron/sheets/mapping/guess.ts'
import { openWorkbook } from '../../electron/sheets/read/open.ts'
import { exported, whenFinished } from '../support/exports.ts'
import { editByHand, imported, previewed, sample, tableOf } from '../support/imports.ts'
import {
  openPackage,
  openReply,
  packed,
  PACKAGES,
  receiveAll,
  SHIPMENTS,
  unpacked,
} from '../support/packages.ts'
import { testPool } from '../support/pools.ts'
import { ALIQUOT, DIAGNOSIS, HIDDEN_NAME, SAMPLE, seedRecord } from '../support/records.ts'
import { startTestServer } from '../support/server.ts'

let home, away, sender, partner
beforeAll(async () => {
  ;[home, away] = [await startTestServer(), await startTestServer()]
  sender = await home.signIn({ name: `Remetente ${HIDDEN_NAME}`, is_staff: true })
  partner = await away.signIn()
})
afterAll(() => Promise.all([home.close(), away.close()]))

function ok({ status, body }) {
  expect(status, JSON.stringify(body).slice(0, 400)).toBeLessThan(300)
  return body
}

const FAECES = { material_sample: 'fezes', event_date: '2024-04-01' }
const VOLUME = { sample_size_value_volume: 500, sample_size_unit_volume: 'μL' }
const record = (parts = {}, server = home, owner = sender) =>
  seedRecord(server, owner, { ...parts, aliquot: { ...VOLUME, ...parts.aliquot } })
const insert = (server, { user }, entity, values) =>
  writeAs(server.ctx, { userId: user.id, workstation: null }, (writer) =>
    insertEntity(writer, entity, values),
  )
const rowAt = async (server, table, { uuid }) => (await tableOf(server, table, { uuid }))[0]
const act = (client, tubes, action) =>
  client.post('/api/ext/storage/actions/', { ...action, tubes: tubes.map(({ id }) => ({ id })) })
const latest = async (client) => ok(await client.get('/api/ext/changes/latest/')).cursor
const undo = async (client, id?) =>
  ok(await client.post(`/api/ext/changes/${id ?? (await latest(client))}/undo/`))

async function ship(tubes, client = sender, kind = 'loan') {
  const chosen = tubes.map(({ id, amount }) => ({ id, amount }))
  return ok(await client.post(SHIPMENTS, { kind, recipient: 'Parceiro', tubes: chosen, send: true }))
}

async function packageOf({ uuid }, choice = {}, client = sender) {
  return ok(
    await client.post(`${SHIPMENTS}${uuid}/package/`, {
      lab: client === sender ? 'Lab A' : 'Lab B',
      ...choice,
    }),
  )
}

async function deliver(tubes, { choice = {}, noted = {}, from = sender, to = partner } = {}) {
  const shipment = await ship(tubes, from, from === sender ? 'loan' : 'transfer')
  const opened = ok(await openPackage(to, await packageOf(shipment, choice, from)))
  return { shipment, pack: ok(await receiveAll(to, opened, noted)) }
}

async function testAtPartner(tube, values = {}) {
  const { id, sample_id } = await rowAt(away, 'aliquots', tube)
  return insert(away, partner, 'diagnosis', {
    ...DIAGNOSIS,
    institution_name_input: null,
    sample_id,
    aliquot_id: id,
    ...values,
  })
}

const replyOf = async ({ uuid }, choice = {}) =>
  ok(await partner.post(`${PACKAGES}${uuid}/reply/`, { lab: 'Lab B', results: true, ...choice }))
const resultsOf = async ({ uuid }) => ok(await sender.get(`${SHIPMENTS}${uuid}/reply/`)).results
const decide = ({ uuid }, results, accept = true) =>
  sender.post(`${SHIPMENTS}${uuid}/results/`, { results: results.map((result) => ({ ...result, accept })) })

async function checked(data) {
  const workbook = await openWorkbook({ name: 'planilha.xlsx', data })
  const { mapping, template } = guessMapping(workbook)
  const result = await checkWorkbook(workbook, mapping, {})
  expect(template).toBe(true)
  expect(
    [...result.messages()].filter(({ group }) => group.severity === 'error').map(({ message }) => message),
  ).toEqual([])
  return [...result.batches()]
}

describe('a package', () => {
  test('holds its tubes alone and no freezer, and results or names only by choice', async () => {
    const secret = { notes: `${HIDDEN_NAME}, Gélido`, extras: { Gélido: HIDDEN_NAME } }
    const place = {
      freezer: 'Gélido',
      rack: 'Gélido',
      box: 'Gélido',
      box_position: 'A1',
      storage_location: 'Gélido',
    }
    const { aliquot, sample, diagnosis } = await record({
      host: { ...secret, carcass_destination: 'Gélido', euthanasia_protocol_detail: HIDDEN_NAME },
      sample: {
        ...secret,
        tags: ['Gélido'],
        colecao_armazenamento: 'Gélido',
        colecao_responsavel: HIDDEN_NAME,
      },
      aliquot: { ...secret, ...place, derivative: 'rna', derived_from: 'Gélido-A9' },
      diagnosis: { ...secret, storage_location: 'Gélido' },
    })
    const stays = await insert(home, sender, 'aliquot', {
      ...ALIQUOT,
      sample_id: sample.id,
      material_entity: 2,
    })
    const shipment = await ship([{ ...aliquot, amount: '0,2 mL' }])
    const [plain, full] = [
      await packageOf(shipment),
      await packageOf(shipment, { names: true, results: true }),
    ]

    for (const file of [plain, full])
      expect(gunzipSync(file).toString()).not.toMatch(new RegExp(`Gélido|${stays.tube_id}`))
    expect(gunzipSync(plain).toString()).not.toContain(HIDDEN_NAME)
    expect(unpacked(plain)).toMatchObject({
      tests: null,
      tubes: [{ values: { sample_size_value_volume: 200 } }],
    })
    expect(unpacked(full)).toMatchObject({
      samples: [{ values: { recorded_by: SAMPLE.recorded_by } }],
      tests: [{ uuid: diagnosis.uuid }],
    })
    const prepared = ok(
      await sender.post(SHIPMENTS, { kind: 'loan', recipient: 'X', tubes: [{ id: stays.id }] }),
    )
    expect((await sender.post(`${SHIPMENTS}${prepared.uuid}/package/`, { lab: 'A' })).body.code).toBe(
      'not_sent',
    )
  })

  test('is refused by name, with nothing written, when it is not a sound package for this lab', async () => {
    const shipment = await ship([(await record()).aliquot])
    const file = await packageOf(shipment)
    const content = unpacked(file)
    const flipped = Buffer.from(file)
    flipped[file.length >> 1] ^= 1
    const before = await latest(partner)
    for (const [bytes, code, words] of [
      [file.subarray(0, -20), 'damaged_file', 'danificado'],
      [flipped, 'damaged_file', 'danificado'],
      [packed({ ...content, hosts: [] }), 'damaged_file', 'danificado'],
      [
        packed({ ...content, hosts: [{ ...content.hosts[0], values: { sex: 'X' } }] }),
        'damaged_file',
        'Sexo',
      ],
      [Buffer.from('a;b'), 'wrong_file', 'não é um pacote'],
      [Buffer.alloc(0), 'wrong_file', 'não é um pacote'],
      [packed({ ...content, format: 'bionabio-reply' }), 'wrong_file', `resposta à remessa ${shipment.code}`],
      [packed({ format: 'bionabio-package', version: 2 }), 'newer_file', 'versão mais nova'],
      [gzipSync(Buffer.alloc(51 * 1024 ** 2), { level: 1 }), 'FILE_TOO_LARGE', '50MB'],
    ])
      expect((await openPackage(partner, bytes)).body).toEqual({
        code,
        detail: expect.stringContaining(words),
      })
    expect(await latest(partner)).toBe(before)
    expect((await openPackage(sender, file)).body.code).toBe('other_lab')

    const newer = await packageOf(shipment)
    const { uuid } = ok(await openPackage(partner, newer))
    expect((await openPackage(partner, newer)).body).toEqual({ uuid, news: 'same' })
    expect((await openPackage(partner, file)).body.code).toBe('older_file')
    expect((await openPackage(await away.signIn(), newer)).body.code).toBe('already_open')
  })

  test('becomes records only for the tubes that arrive, once, and an undo takes them back', async () => {
    ok(await sender.post('/api/ext/vocabularies/', { vocabulary: 'sample_type', label: 'Escama dorsal' }))
    const all = [
      await record({ sample: { material_sample: 'escama_dorsal' } }),
      await record(),
      await record(),
    ]
    const [thawed, empty, late] = all.map(({ aliquot }) => aliquot)
    const renumbered = await editByHand(home, sender, 'aliquot', thawed.id, { material_entity: 7 })
    const noted = {
      [renumbered.tube_id]: { condition: 'thawed' },
      [empty.tube_id]: { condition: 'empty' },
      [late.tube_id]: { condition: 'missing', notes: 'Não veio' },
    }
    const { pack } = await deliver([thawed, empty, late], { noted, choice: { results: true } })
    const receipt = await latest(partner)
    expect(pack).toMatchObject({ received_count: 2, missing_count: 1 })
    expect(pack.tubes[0].other_codes).toEqual([thawed.tube_id, all[0].sample.material_sample_id])
    const scanned = ok(await partner.get(`/api/ext/storage/tubes/find/?code=${thawed.tube_id}`)).results
    expect(scanned).toMatchObject([
      {
        code: renumbered.tube_id,
        material: 'Escama dorsal',
        remaining_ul: 500,
        thaw_count: 1,
        storage_location: null,
      },
    ])
    expect(await rowAt(away, 'aliquots', empty)).toMatchObject({
      tube_status: 'esgotado',
      origin_lab: 'Lab A',
    })
    expect(await rowAt(away, 'hosts', all[2].host)).toBeUndefined()

    expect(await undo(partner, receipt)).toMatchObject({ kept: [] })
    expect(await rowAt(away, 'hosts', all[0].host)).toBeUndefined()
    expect(await undo(partner)).toMatchObject({ kept: [] })
    for (let turn = 0; turn < 2; turn++)
      expect(ok(await receiveAll(partner, pack))).toMatchObject({ received_count: 3, missing_count: 0 })
    expect(await rowAt(away, 'aliquots', thawed)).toMatchObject({ remaining_ul: 500, thaw_count: 1 })
    expect(await rowAt(away, 'diagnoses', all[2].diagnosis)).toMatchObject({ origin_lab: 'Lab A' })
  })

  test('a second one adds to the same animal and tube, and an older one corrects nothing', async () => {
    const { host, sample, aliquot, diagnosis } = await record()
    const older = await packageOf(await ship([{ ...aliquot, amount: '10 μL' }]), { results: true })
    const { shipment } = await deliver([{ ...aliquot, amount: '100 μL' }], {
      choice: { results: true, names: true },
    })
    ok(
      await act(partner, [await rowAt(away, 'aliquots', aliquot)], {
        action: 'derive',
        amount: 'tudo',
        derivative: 'rna',
      }),
    )

    await editByHand(home, sender, 'host', host.id, { sex: 'M', vitality: null, pathway: null })
    ok(await sender.delete(`/api/diagnostics/diagnosticos/${diagnosis.id}/`))
    const second = await insert(home, sender, 'aliquot', {
      ...ALIQUOT,
      ...VOLUME,
      sample_id: sample.id,
      material_entity: 2,
    })
    await deliver([second, { ...aliquot, amount: '50 μL' }], {
      choice: { results: true, lab: 'Laboratório A' },
    })
    ok(await receiveAll(partner, ok(await openPackage(partner, older))))

    expect(await rowAt(away, 'hosts', host)).toMatchObject({
      sex: 'M',
      vitality: null,
      identified_by: host.identified_by,
    })
    expect(await rowAt(away, 'aliquots', aliquot)).toMatchObject({
      remaining_ul: 60,
      tube_status: 'armazenado',
    })
    const { id: sample_id } = await rowAt(away, 'samples', sample)
    expect((await tableOf(away, 'aliquots', { sample_id })).map(({ origin_lab }) => origin_lab)).toEqual([
      'Lab A',
      null,
      'Laboratório A',
    ])
    expect(await tableOf(away, 'diagnoses', { sample_id })).toEqual([])

    await editByHand(home, sender, 'host', host.id, { place_name: 'Gruta' })
    expect(ok(await openPackage(partner, await packageOf(shipment))).news).toBe('updated')
    expect(await rowAt(away, 'hosts', host)).toMatchObject({ place_name: 'Gruta' })
  })

  test("keeps two labs' equal ids apart, and no code names two tubes", async () => {
    const ids = {
      host: { other_catalog_numbers: 'M1', catalog_number: 'MZ-1' },
      diagnosis: { diagnostico_id: 'D1' },
    }
    const [theirs, ours] = [await record(ids), await record(ids, away, partner)]
    expect(theirs.aliquot.tube_id).toBe(ours.aliquot.tube_id)
    const { shipment, pack } = await deliver([theirs.aliquot], { choice: { results: true } })
    expect(pack.tubes[0].stored).toMatchObject({ code: expect.stringMatching(/^BIONABIO-/), host_code: 'M1' })
    const scanned = ok(await partner.get(`/api/ext/storage/tubes/find/?code=${ours.aliquot.tube_id}`)).results
    expect(scanned.map(({ id }) => id)).toEqual([ours.aliquot.id])
    await imported(partner, { sample: [sample('M1', 'S-nova', FAECES)] })
    expect(await tableOf(away, 'samples', { other_sample_id: 'S-nova' })).toMatchObject([
      { host_id: ours.host.id },
    ])

    await testAtPartner(theirs.aliquot)
    ok(await openReply(sender, shipment, await replyOf(pack)))
    expect(await resultsOf(shipment)).toMatchObject([{ code: theirs.aliquot.tube_id }])
  })

  test('of tubes that go home is their return, and they can be lent again', async () => {
    const { host, aliquot } = await record()
    const { shipment } = await deliver([aliquot])
    const there = await rowAt(away, 'aliquots', aliquot)
    const { derived } = ok(
      await act(partner, [there], { action: 'derive', amount: '140 μL', derivative: 'rna' }),
    )
    const unreviewed = await testAtPartner(aliquot)
    const { pack } = await deliver([there, ...derived], {
      from: partner,
      to: sender,
      choice: { results: true },
    })

    expect(pack).toMatchObject({ held_results: 1, results: [] })
    expect(await rowAt(home, 'diagnoses', unreviewed)).toBeUndefined()
    expect(ok(await sender.get(`${SHIPMENTS}${shipment.uuid}/`)).state).toBe('closed')
    expect(await rowAt(home, 'hosts', host)).toMatchObject({ origin_lab: null, version: 1 })
    expect(await tableOf(home, 'aliquots', { sample_id: aliquot.sample_id })).toMatchObject([
      { origin_lab: null, remaining_ul: 360, tube_status: 'armazenado' },
      { origin_lab: 'Lab B', tube_id: derived[0].code },
    ])
    expect(await undo(sender)).toMatchObject({ kept: [] })
    expect(await rowAt(home, 'aliquots', aliquot)).toMatchObject({ remaining_ul: 0, tube_status: 'enviado' })
    ok(await receiveAll(sender, pack))

    await deliver([{ ...aliquot, amount: '60 μL' }])
    expect(await rowAt(away, 'aliquots', aliquot)).toMatchObject({
      remaining_ul: 60,
      tube_status: 'armazenado',
    })
    await deliver([there], { from: partner, to: sender })
    expect(await rowAt(home, 'aliquots', aliquot)).toMatchObject({ remaining_ul: 360 })
  })

  test('can be taken back until a tube is received, and a new tube takes its animal out of the bin', async () => {
    const { host, sample, aliquot, diagnosis } = await record()
    const file = await packageOf(await ship([{ ...aliquot, amount: '10 μL' }]))
    const { uuid } = ok(await openPackage(partner, file))
    await undo(partner)
    expect((await partner.get(`${PACKAGES}${uuid}/`)).status).toBe(404)
    const opened = ok(await openPackage(partner, file))
    const opening = await latest(partner)
    ok(await receiveAll(partner, opened))
    expect(await undo(partner, opening)).toMatchObject({
      undone: 0,
      kept: [{ reason: 'Já tem tubos recebidos.' }],
    })

    ok(await partner.delete(`/api/hospedeiros/${(await rowAt(away, 'hosts', host)).id}/`))
    const retest = await insert(home, sender, 'diagnosis', {
      ...DIAGNOSIS,
      sample_id: sample.id,
      supersedes_id: diagnosis.id,
    })
    await deliver([aliquot], { choice: { results: true } })
    expect(await rowAt(away, 'samples', sample)).toMatchObject({ deleted_at: null })
    const older = await rowAt(away, 'diagnoses', diagnosis)
    expect(await rowAt(away, 'diagnoses', retest)).toMatchObject({ supersedes_id: older.id })
    expect(await undo(partner)).toMatchObject({ kept: [] })
    expect(await rowAt(away, 'aliquots', aliquot)).toMatchObject({ remaining_ul: 10 })
    expect(await rowAt(away, 'diagnoses', retest)).toBeUndefined()
  })

  test("credits each part of a tube that comes home in two, and ends no other lab's loan", async () => {
    const { aliquot } = await record()
    const { shipment } = await deliver([aliquot])
    const there = await rowAt(away, 'aliquots', aliquot)
    const itemOf = async ({ uuid }) => ok(await sender.get(`${SHIPMENTS}${uuid}/`)).items[0]
    await deliver([{ ...there, amount: '200 μL' }], { from: partner, to: sender })
    const third = await ship([{ ...aliquot, amount: '50 μL' }])
    await deliver([there], { from: partner, to: sender })
    expect(await rowAt(home, 'aliquots', aliquot)).toMatchObject({ remaining_ul: 450 })
    expect(await itemOf(shipment)).toMatchObject({ returned_amount: '500 μL' })
    expect(await itemOf(third)).toMatchObject({ returned_date: null })
    expect(await undo(sender)).toMatchObject({ kept: [] })
    expect(await rowAt(home, 'aliquots', aliquot)).toMatchObject({ remaining_ul: 150 })
    expect(await itemOf(shipment)).toMatchObject({ returned_amount: '200 μL' })
  })

  test('adds nothing to a tube whose return was recorded by hand', async () => {
    const { aliquot } = await record()
    const { shipment } = await deliver([{ ...aliquot, amount: '100 μL' }])
    ok(await sender.post(`${SHIPMENTS}returns/`, { items: shipment.items.map(({ uuid }) => ({ uuid })) }))
    await deliver([await rowAt(away, 'aliquots', aliquot)], { from: partner, to: sender })
    expect(await rowAt(home, 'aliquots', aliquot)).toMatchObject({ remaining_ul: 500 })
  })
})

test("the origin's data is read-only by every way of writing, credited in exports, and never published", async () => {
  const person = await away.signIn()
  const sent = await record()
  await deliver([sent.aliquot], { choice: { results: true, names: true }, to: person })
  const [host, stored, tube, test] = await Promise.all(
    Object.entries({
      hosts: sent.host,
      samples: sent.sample,
      aliquots: sent.aliquot,
      diagnoses: sent.diagnosis,
    }).map(([table, row]) => rowAt(away, table, row)),
  )
  ok(
    await person.put('/api/ext/export-publication/', {
      title: 'T',
      description: 'D',
      creators: ['C'],
      organisation: 'O',
      contactEmail: 'c@exemplo.test',
      licence: 'CC-BY-4.0',
    }),
  )
  const published = await person.post('/api/ext/exports/', { format: 'dwca' })
  expect(JSON.stringify(await whenFinished(person, ok(published).id))).toContain('só ele os publica')

  const own = await record({}, away, person)
  const retest = await insert(away, person, 'diagnosis', { ...DIAGNOSIS, sample_id: stored.id })
  const change = (entity, { uuid }, values) =>
    person.post('/api/ext/changes/', { changes: [{ entity, uuid, values }], reason: 'x' })
  const before = await latest(person)
  for (const [way, reply] of Object.entries({
    form: await person.put(`/api/hospedeiros/${host.id}/`, { sex: 'M' }),
    grid: await change('diagnosis', test, { sample_attribute: 'positivo' }),
    amount: await change('aliquot', tube, { sample_size_value_volume: 900 }),
    publish: await change('sample', stored, { arctos: true }),
    newSample: await change('sample', { uuid: crypto.randomUUID() }, { ...SAMPLE, host: host.uuid }),
    deletion: await person.delete(`/api/diagnostics/diagnosticos/${test.id}/`),
    replacing: await person.put(`/api/diagnostics/diagnosticos/${test.id}/`, { supersedes: retest.id }),
    species: await person.post('/api/ext/hosts/species/', {
      host_ids: [host.id],
      scientific_name: 'Artibeus lituratus',
    }),
    mergeInto: await person.post('/api/ext/corrections/merge/', {
      kept: host.uuid,
      merged: own.host.uuid,
      take: [],
    }),
    mergeAway: await person.post('/api/ext/corrections/merge/', {
      kept: own.host.uuid,
      merged: host.uuid,
      take: [],
    }),
    move: await person.post('/api/ext/corrections/move/', { sample_id: stored.id, host: own.host.uuid }),
  }))
    expect([reply.status, JSON.stringify(reply.body)], way).toEqual([
      400,
      expect.stringContaining('veio de Lab A'),
    ])
  const sheets = { host: [{ catalog_number: host.catalog_number, place_name: 'Outro' }] }
  expect(await (await previewed(person, sheets)).errors()).toEqual(['Hospedeiros!B2 read-only'])
  expect(
    await (await previewed(person, { sample: [sample(host.catalog_number, 'S9', FAECES)] })).errors(),
  ).toEqual(['Amostras!A2 read-only'])
  expect(await latest(person)).toBe(before)

  ok(await change('aliquot', tube, { freezer: 'F1', box: 'C1', box_position: 'A1', notes: 'Nossa nota' }))
  ok(await act(person, [tube], { action: 'withdraw', amount: '20 μL' }))
  const { hospedeiros, diagnosticos } = await exported(person, { format: 'json' })
  for (const rows of [hospedeiros, diagnosticos])
    expect(new Set(rows.map(({ origin_lab }) => origin_lab ?? null))).toEqual(new Set(['Lab A', null]))

  const batches = await checked(await exported(person, { format: 'excel' }))
  expect(Object.keys((await previewed(person, batches)).counts)).toEqual(['unchanged'])
  await imported(sender, batches, { accept: 'all' })
  expect(await rowAt(home, 'hosts', sent.host)).toMatchObject({ origin_lab: null })
})

test("the origin's positive is not the partner's to notify, and the partner's own is", async () => {
  const rabies = { patogeno_scientific_name: 'Lyssavirus rabies', sample_attribute: 'positivo' }
  const findings = async () => ok(await partner.get('/api/ext/findings/')).count
  const before = await findings()
  const { aliquot } = await record({ diagnosis: rabies })
  await deliver([aliquot], { choice: { results: true } })
  expect(await findings()).toBe(before)
  await testAtPartner(aliquot, rabies)
  expect(await findings()).toBe(before + 1)
})

describe("a partner's results", () => {
  test('count only once accepted, are credited, and a repeated or corrected file doubles nothing', async () => {
    const { aliquot, sample } = await record({ diagnosis: null })
    const { shipment, pack } = await deliver([aliquot], {
      noted: { [aliquot.tube_id]: { condition: 'thawed', notes: 'Sem gelo' } },
    })
    const tests = () => tableOf(home, 'diagnoses', { sample_id: sample.id })
    const receipt = await replyOf(pack, { results: false })
    const { derived } = ok(
      await act(partner, [pack.tubes[0].stored], { action: 'derive', amount: '50 μL', derivative: 'rna' }),
    )
    const first = await testAtPartner(aliquot, {
      aliquot_id: derived[0].id,
      notes: HIDDEN_NAME,
      storage_location: 'Gélido',
    })
    const other = await testAtPartner(aliquot, {
      patogeno_scientific_name: 'Leptospira',
      target_pathogen: 'Bactéria',
    })
    const file = await replyOf(pack)
    expect(gunzipSync(file).toString()).not.toMatch(new RegExp(`Gélido|${HIDDEN_NAME}`))

    for (const [bytes, news] of [
      [receipt, 'new'],
      [file, 'updated'],
      [file, 'same'],
    ])
      expect(ok(await openReply(sender, shipment, bytes)).news).toBe(news)
    expect(ok(await sender.get(`${SHIPMENTS}${shipment.uuid}/reply/`))).toMatchObject({
      lab: 'Lab B',
      receipt: [{ code: aliquot.tube_id, condition: 'thawed', notes: 'Sem gelo' }],
      results: [{ decision: 'pending' }, { decision: 'pending' }],
    })
    expect(await tests()).toEqual([])
    const toReview = async () =>
      ok(await sender.get(`${SHIPMENTS}?state=to_review&search=${shipment.code}`)).results
    expect(await toReview()).toMatchObject([{ results_wait: true }])
    const waiting = await resultsOf(shipment)
    ok(await decide(shipment, [waiting[0]]))
    expect(await undo(sender)).toMatchObject({ kept: [] })
    expect(await tests()).toEqual([])
    expect((await decide(shipment, [waiting[0]])).body.code).toBe('stale_results')
    ok(await decide(shipment, [(await resultsOf(shipment))[0]]))
    ok(await decide(shipment, [waiting[1]], false))
    expect(await toReview()).toEqual([])
    expect(await tests()).toMatchObject([
      { uuid: first.uuid, aliquot_id: aliquot.id, institution_name_input: 'Lab B', origin_lab: null },
    ])

    await editByHand(away, partner, 'diagnosis', first.id, { sample_attribute: 'positivo' })
    ok(await openReply(sender, shipment, await replyOf(pack)))
    const corrected = await resultsOf(shipment)
    expect(corrected).toMatchObject([
      { decision: 'pending', effect: expect.stringContaining('Resultado: Negativo → Positivo') },
      { decision: 'refused' },
    ])
    expect(await tests()).toMatchObject([{ sample_attribute: 'negativo' }])
    ok(await decide(shipment, [corrected[0]]))
    expect(await tests()).toMatchObject([{ sample_attribute: 'positivo' }])
    expect((await openReply(sender, shipment, file)).body.code).toBe('older_file')

    await editByHand(away, partner, 'diagnosis', first.id, { sample_attribute: 'negativo' })
    ok(await openReply(sender, shipment, await replyOf(pack)))
    ok(await partner.delete(`/api/diagnostics/diagnosticos/${first.id}/`))
    const retest = await testAtPartner(aliquot, {
      patogeno_scientific_name: 'Leptospira',
      supersedes_id: other.id,
    })
    ok(await openReply(sender, shipment, await replyOf(pack)))
    const [withdrawn, refused, again] = await resultsOf(shipment)
    expect(withdrawn).toMatchObject({ decision: 'pending', withdrawn: true, result: 'positivo' })
    ok(await decide(shipment, [withdrawn, again]))
    ok(await decide(shipment, [refused]))
    const [newer, older] = await tests()
    expect(await tests()).toMatchObject([
      { uuid: retest.uuid, supersedes_id: older.id },
      { uuid: other.uuid },
    ])
    expect(newer.origin_lab).toBeNull()
  })

  test('of another shipment, another lab or the wrong kind are refused by name', async () => {
    const { shipment, pack } = await deliver([(await record()).aliquot])
    const other = await ship([(await record()).aliquot])
    const file = await replyOf(pack)
    ok(await openReply(sender, shipment, file))
    const before = await latest(sender)
    for (const [to, bytes, code, words] of [
      [other, file, 'other_shipment', shipment.code],
      [
        shipment,
        packed({ ...unpacked(file), shipment: { uuid: crypto.randomUUID(), code: 'REM-X' } }),
        'other_lab',
        'REM-X',
      ],
      [shipment, await replyOf(pack, { lab: 'Lab C' }), 'other_lab', 'Lab C'],
      [shipment, await packageOf(shipment), 'wrong_file', 'é o pacote'],
      [other, packed({ ...unpacked(file), shipment: other }), 'not_in_shipment', other.code],
    ])
      expect((await openReply(sender, to, bytes)).body).toEqual({
        code,
        detail: expect.stringContaining(words),
      })
    expect(await latest(sender)).toBe(before)
    await undo(sender)
    expect(ok(await openReply(sender, shipment, await replyOf(pack, { lab: 'Lab C' }))).news).toBe('new')
  })

  test('of a positive pool come as inconclusive, with the reason, until the retest', async () => {
    const [a, b] = [await record({ diagnosis: null }), await record({ diagnosis: null })]
    const { shipment, pack } = await deliver([a.aliquot, b.aliquot])
    const made = ok(
      await partner.post('/api/ext/pools/', { pools: [pack.tubes.map(({ stored }) => stored.id)] }),
    )
    await testPool(away, partner, made.results[0], 'positivo')
    const exchange = async () => {
      ok(await openReply(sender, shipment, await replyOf(pack)))
      const waiting = (await resultsOf(shipment)).filter(({ decision }) => decision === 'pending')
      ok(await decide(shipment, waiting))
    }
    const testsOf = ({ sample }) => tableOf(home, 'diagnoses', { sample_id: sample.id })
    const waits = {
      sample_attribute: 'inconclusivo',
      inconclusive_reason: expect.stringContaining('pool positivo'),
    }
    await exchange()
    expect(await testsOf(a)).toMatchObject([waits])
    await testAtPartner(a.aliquot, { sample_attribute: 'positivo' })
    await exchange()
    expect([await testsOf(a), await testsOf(b)]).toMatchObject([[{ sample_attribute: 'positivo' }], [waits]])
    const lentOn = await ship([await rowAt(away, 'aliquots', b.aliquot)], partner)
    expect(unpacked(await packageOf(lentOn, { results: true }, partner)).tests).toMatchObject([
      { values: waits },
    ])
  })
})

describe('the workbook of a partner with no app', () => {
  const RABIES = ['Lyssavirus rabies', 'Positivo', 'PCR', '10/04/2024', '27,5']
  const SAME = {
    patogeno_scientific_name: 'Lyssavirus rabies',
    sample_attribute: 'positivo',
    diagnostic_technique: 'Molecular (PCR)',
    event_date: '2024-04-10',
    ct: 27.5,
  }
  const testsOf = ({ sample }) => tableOf(home, 'diagnoses', { sample_id: sample.id })

  /** Its first row has these cells after the label, and the laboratory's cell cleared. */
  async function filled({ uuid }, cells, label?) {
    const workbook = new ExcelJS.Workbook()
    await workbook.xlsx.load(ok(await sender.post(`${SHIPMENTS}${uuid}/workbook/`, { lab: 'Lab sem app' })))
    expect(JSON.stringify(workbook.worksheets.map((sheet) => sheet.getSheetValues()))).not.toMatch(
      new RegExp(`${ALIQUOT.storage_location}|${HIDDEN_NAME}`),
    )
    const row = workbook.getWorksheet('Diagnósticos').getRow(2)
    for (const [index, value] of cells.entries()) row.getCell(2 + index).value = value
    row.getCell(11).value = null
    if (label) row.getCell(1).value = label
    if (cells === RABIES)
      workbook.getWorksheet('Diagnósticos').getColumn(13).values = ['Outros dados: Variante', 'AgV3']
    return Buffer.from(await workbook.xlsx.writeBuffer())
  }

  test('waits for the review, is credited, and is the same test when a reply repeats it', async () => {
    const [tested, other] = [await record({ diagnosis: null }), await record({ diagnosis: null })]
    const { shipment, pack } = await deliver([tested.aliquot, other.aliquot])
    for (const [to, bytes, words] of [
      [shipment, await filled(shipment, ['Raiva', 'talvez']), 'Diagnósticos!C2'],
      [shipment, await filled(shipment, RABIES, other.aliquot.tube_id), 'não é da amostra'],
      [
        await ship([(await record()).aliquot]),
        await filled(shipment, RABIES),
        `é da remessa ${shipment.code}`,
      ],
    ])
      expect((await openReply(sender, to, bytes)).body.detail).toContain(words)

    ok(await openReply(sender, shipment, await filled(shipment, [RABIES[0], 'Negativo'])))
    expect(await testsOf(tested)).toEqual([])
    ok(await decide(shipment, await resultsOf(shipment)))
    const corrected = await filled(shipment, RABIES)
    ok(await openReply(sender, shipment, corrected))
    expect(await testsOf(tested)).toMatchObject([{ sample_attribute: 'negativo' }])
    ok(await decide(shipment, await resultsOf(shipment)))
    expect(await testsOf(tested)).toMatchObject([
      { ...SAME, institution_name_input: 'Lab sem app', extras: expect.stringContaining('AgV3') },
    ])

    const theirs = await testAtPartner(tested.aliquot, SAME)
    ok(await openReply(sender, shipment, await replyOf(pack)))
    ok(await decide(shipment, await resultsOf(shipment)))
    expect(ok(await openReply(sender, shipment, corrected)).news).toBe('same')
    expect(await testsOf(tested)).toMatchObject([{ ...SAME, institution_name_input: 'Lab B' }])
    ok(await openPackage(partner, await packageOf(shipment, { results: true })))
    expect(await tableOf(away, 'diagnoses', { sample_id: theirs.sample_id })).toHaveLength(1)
  })

  test('imports too, credited and passing over untested tubes, and a reply then doubles nothing', async () => {
    const [tested, untested] = [await record({ diagnosis: null }), await record({ diagnosis: null })]
    const { shipment, pack } = await deliver([tested.aliquot, untested.aliquot])
    const theirs = await testAtPartner(tested.aliquot, SAME)
    ok(await openReply(sender, shipment, await replyOf(pack)))
    const batches = await checked(await filled(shipment, RABIES))
    expect((await imported(sender, batches)).counts).toEqual({ created: 1 })
    expect((await previewed(sender, batches)).counts).toEqual({ unchanged: 1 })
    const [first] = await testsOf(tested)
    expect(first).toMatchObject({ ...SAME, institution_name_input: 'Lab sem app' })
    const own = { ...DIAGNOSIS, ...SAME, sample_id: untested.sample.id, aliquot_id: untested.aliquot.id }
    await insert(home, sender, 'diagnosis', own)

    ok(await decide(shipment, await resultsOf(shipment)))
    await editByHand(away, partner, 'diagnosis', theirs.id, { event_date: '2024-04-11' })
    await testAtPartner(untested.aliquot, SAME)
    ok(await openReply(sender, shipment, await replyOf(pack)))
    ok(await decide(shipment, await resultsOf(shipment)))
    expect(await testsOf(tested)).toMatchObject([{ uuid: first.uuid, event_date: '2024-04-11' }])
    expect(await testsOf(untested)).toHaveLength(2)
  })
})
