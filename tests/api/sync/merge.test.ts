import { randomUUID } from 'node:crypto'
import { mock } from 'node:test'
import { afterAll, beforeAll, expect, test } from 'vitest'
import {
  CONFLICTS,
  enrolQuickly,
  LOAN,
  newCatch,
  ok,
  rowAt,
  save,
  signInAt,
  startLaptop,
  steps,
  syncQuickly,
} from '../../support/field.ts'
import { aliquot, host, imported, sample, tableOf } from '../../support/imports.ts'
import { ALIQUOT, DIAGNOSIS, HIDDEN_NAME, SAMPLE } from '../../support/records.ts'
import { issue } from '../../support/result-reports.ts'
import { planRun } from '../../support/runs.ts'
import { startTestServer } from '../../support/server.ts'

let lab, laptop, ana, mate, stranger, field

beforeAll(async () => {
  ;[lab, laptop] = [await startTestServer(), await startLaptop()]
  ana = await lab.signIn({ name: 'Ana Fictícia' })
  mate = await lab.signIn({ name: 'Bia Fictícia' })
  stranger = await lab.signIn({ name: `Caio ${HIDDEN_NAME}` })
  await lab.formGroup(ana, mate)
  laptop.uuid = await enrolQuickly(ana, laptop)
  await sync()
  field = await signInAt(laptop, ana)
})
afterAll(() => Promise.all([lab.close(), laptop.close()]))

const sync = () => syncQuickly(lab, laptop)
const edit = async (person, entity, uuid, values) => ok(await save(person, { entity, uuid, values }))
const bothRows = (table, uuid) => Promise.all([rowAt(lab, table, uuid), rowAt(laptop, table, uuid)])
const settle = (person, { uuid }, keep, more = {}) => person.post(`${CONFLICTS}${uuid}/`, { keep, ...more })

async function enter(person, parts?) {
  const animal = newCatch(parts)
  ok(await save(person, ...animal.changes))
  return animal
}

async function shared(parts?) {
  const animal = await enter(ana, parts)
  await sync()
  return animal
}

async function disputesOver({ host }, person = ana) {
  return ok(await person.get(CONFLICTS)).results.filter(({ host_uuid }) => host_uuid === host)
}

async function expectBoth(table, uuid, values) {
  for (const row of await bothRows(table, uuid)) expect(row).toMatchObject(values)
}

async function act(server, person, { tube }, body) {
  return ok(await person.post(`/api/ext/storage/tubes/${(await rowAt(server, 'aliquots', tube)).id}/`, body))
}

const idAt = async (server, table, uuid) => (await rowAt(server, table, uuid)).id

async function addTest(person, { tube }) {
  const uuid = randomUUID()
  return { uuid, set: (await edit(person, 'diagnosis', uuid, { ...DIAGNOSIS, aliquot: tube })).id }
}

test('different fields merge, and one changed on both sides waits with both values and authors', async () => {
  const animal = await shared({ host: { measurement_value_weight: 30, place_name: 'Gruta' } })
  await edit(field, 'host', animal.host, { measurement_value_weight: 31, notes: 'Grávida', place_name: null })
  await edit(mate, 'host', animal.host, { measurement_value_weight: 32, sex: 'M' })
  expect(ok(await field.get('/api/ext/sync/')).copy.waiting).toBe(1)
  await sync()

  await expectBoth('hosts', animal.host, {
    measurement_value_weight: 32,
    notes: 'Grávida',
    sex: 'M',
    place_name: null,
  })
  const disputes = await disputesOver(animal)
  expect(disputes).toMatchObject([
    {
      kind: 'value',
      values: [{ label: 'Peso (g)', lab: 32, field: 31 }],
      lab_author: { user: 'Bia Fictícia' },
      field_author: { user: 'Ana Fictícia', workstation: 'notebook' },
    },
  ])
  expect(await disputesOver(animal, field)).toEqual(disputes)
  expect(await disputesOver(animal, stranger)).toEqual([])

  ok(await settle(field, disputes[0], 'field'))
  await sync()
  await expectBoth('hosts', animal.host, { measurement_value_weight: 31 })
  expect([...(await disputesOver(animal)), ...(await disputesOver(animal, field))]).toEqual([])
  expect(ok(await field.get('/api/ext/sync/')).copy.waiting).toBe(0)
})

test('both histories have the real author, time and computer of each change, once', async () => {
  const animal = await shared()
  await edit(field, 'host', animal.host, { notes: 'Do campo' })
  await edit(await signInAt(lab, mate, 'bancada'), 'host', animal.host, { sex: 'M' })
  await sync()
  const [atLab, onLaptop] = await bothRows('hosts', animal.host)
  const history = async (person, { id }) =>
    ok(await person.get(`/api/ext/records/hosts/${id}/history/`)).results
  expect(await history(ana, atLab)).toMatchObject([
    { user: 'Bia Fictícia', workstation: 'bancada' },
    { user: 'Ana Fictícia', workstation: 'notebook', after: { notes: 'Do campo' } },
    { action: 'create' },
  ])
  expect(await history(field, onLaptop)).toEqual(await history(ana, atLab))
})

test('a latitude from one side never joins a longitude from the other', async () => {
  const animal = await shared()
  await edit(field, 'host', animal.host, { decimal_latitude: -22.8 })
  await edit(ana, 'host', animal.host, { decimal_longitude: -47.1 })
  await sync()
  await expectBoth('hosts', animal.host, { decimal_latitude: -22.9, decimal_longitude: -47.1 })
  ok(await settle(ana, (await disputesOver(animal))[0], 'field'))
  expect(await rowAt(lab, 'hosts', animal.host)).toMatchObject({
    decimal_latitude: -22.8,
    decimal_longitude: -47.06,
  })
})

test("one side's positive never joins the other's target, and two tests never replace each other", async () => {
  const animal = await enter(ana)
  const [first, second] = [(await addTest(ana, animal)).uuid, (await addTest(ana, animal)).uuid]
  await sync()
  for (const [server, person, uuid, earlier, values] of [
    [laptop, field, first, second, { sample_attribute: 'positivo' }],
    [lab, mate, second, first, { patogeno_scientific_name: 'Vírus fictício' }],
  ]) {
    const changes = [{ entity: 'diagnosis', uuid: first, values }]
    ok(await person.post('/api/ext/changes/', { changes, reason: 'Correção' }))
    const path = `/api/diagnostics/diagnosticos/${await idAt(server, 'diagnoses', uuid)}/`
    ok(await person.put(path, { supersedes: await idAt(server, 'diagnoses', earlier) }))
  }
  await sync()
  await expectBoth('diagnoses', first, {
    sample_attribute: 'negativo',
    patogeno_scientific_name: 'Vírus fictício',
    supersedes_id: null,
  })
  expect(await disputesOver(animal)).toMatchObject([{ kind: 'value' }, { kind: 'refused' }])
})

test('a value corrected again in the field is one dispute, and a decision on values that have moved on is not applied', async () => {
  const animal = await shared()
  for (const notes of ['Primeira', 'Segunda']) await edit(field, 'host', animal.host, { notes })
  await edit(ana, 'host', animal.host, { notes: 'Do laboratório' })
  await sync()
  const [dispute, ...others] = await disputesOver(animal, field)
  expect([dispute.values[0].field, others]).toEqual(['Segunda', []])

  ok(await settle(field, dispute, 'field'))
  await edit(ana, 'host', animal.host, { notes: 'Mais nova' })
  expect((await settle(ana, dispute, 'field', { version: dispute.version })).status).toBe(409)
  await sync()
  expect(await disputesOver(animal, field)).toMatchObject([
    { values: [{ lab: 'Mais nova', field: 'Segunda' }] },
  ])
})

test('an edit of a tube that the lab removed waits, and can bring the tube back with its events', async () => {
  const animal = await enter(ana)
  await act(lab, ana, animal, { action: 'withdraw', amount: '10 μL' })
  await sync()
  await edit(field, 'aliquot', animal.tube, { notes: 'Hemolisado' })
  ok(await mate.delete(`/api/aliquotas/${(await rowAt(lab, 'aliquots', animal.tube)).id}/`))
  await sync()
  expect(await bothRows('aliquots', animal.tube)).toEqual([undefined, undefined])
  const [dispute] = await disputesOver(animal)
  expect(dispute).toMatchObject({ kind: 'deleted', lab_author: { user: 'Bia Fictícia' } })
  ok(await settle(ana, dispute, 'field'))
  await sync()
  await expectBoth('aliquots', animal.tube, { notes: 'Hemolisado', remaining_ul: 90 })
})

test('an animal that the field put in the bin stays out of it, with its sample, if the lab edited it', async () => {
  const animal = await shared()
  ok(await field.delete(`/api/hospedeiros/${(await rowAt(laptop, 'hosts', animal.host)).id}/`))
  await edit(ana, 'aliquot', animal.tube, { notes: 'Em uso' })
  await sync()
  await expectBoth('samples', animal.sample, { deleted_at: null })
  ok(await settle(ana, (await disputesOver(animal))[0], 'field'))
  await sync()
  await expectBoth('samples', animal.sample, { deleted_at: expect.any(String) })
})

test('what the field added under an animal in the bin waits as one dispute, whole', async () => {
  const animal = await shared()
  const sample = randomUUID()
  await edit(field, 'sample', sample, { ...SAMPLE, host: animal.host })
  await edit(field, 'sample', sample, { notes: 'Depois' })
  ok(await ana.delete(`/api/hospedeiros/${(await rowAt(lab, 'hosts', animal.host)).id}/`))
  await sync()
  const disputes = await disputesOver(animal)
  expect(disputes).toHaveLength(1)
  ok(await settle(ana, disputes[0], 'field'))
  await sync()
  await expectBoth('samples', sample, { notes: 'Depois', deleted_at: null })
  await expectBoth('hosts', animal.host, { deleted_at: null })
})

test('a sample that the field moved to an animal in the bin stays where it was, until a person decides', async () => {
  const [from, to] = [await enter(ana), await shared()]
  const sample_id = await idAt(laptop, 'samples', from.sample)
  ok(await field.post('/api/ext/corrections/move/', { sample_id, host: to.host }))
  ok(await ana.delete(`/api/hospedeiros/${await idAt(lab, 'hosts', to.host)}/`))
  await sync()
  ok(await settle(ana, (await disputesOver(from))[0], 'field'))
  const host = await rowAt(lab, 'hosts', to.host)
  expect(host.deleted_at).toBeNull()
  expect(await rowAt(lab, 'samples', from.sample)).toMatchObject({ host_id: host.id, deleted_at: null })
})

test("a tube whose position is taken lands without one, and never moves another person's tube", async () => {
  const tube = { freezer: 'F1', box: '1', box_position: 'A1' }
  const [animal, other] = [await enter(field, { tube }), await enter(stranger, { tube })]
  await sync()
  await expectBoth('aliquots', animal.tube, { box: '1', box_position: null })
  const [dispute] = await disputesOver(animal)
  expect(dispute).toMatchObject({ kind: 'position', lab_author: null })
  expect(JSON.stringify(dispute)).toContain((await rowAt(lab, 'aliquots', other.tube)).tube_id)
  expect((await settle(ana, dispute, 'field')).body.detail).toMatch(/A1.*já tem outro tubo/)
  ok(await settle(ana, dispute, 'field', { values: { box_position: 'a02' } }))
  await sync()
  await expectBoth('aliquots', animal.tube, { box_position: 'A2' })
  expect(await rowAt(laptop, 'aliquots', other.tube)).toBeUndefined()
})

test('an animal whose lab id is taken lands without it, with its tubes', async () => {
  const host = { other_catalog_numbers: 'M-7' }
  const [animal] = [await enter(field, { host }), await enter(mate, { host })]
  await sync()
  await expectBoth('hosts', animal.host, { other_catalog_numbers: null })
  await expectBoth('aliquots', animal.tube, { remaining_ul: 100 })
  const [dispute] = await disputesOver(animal)
  expect(dispute).toMatchObject({ kind: 'lab_id', lab_author: { user: 'Bia Fictícia' } })
  ok(await settle(ana, dispute, 'field', { values: { other_catalog_numbers: 'M-8' } }))
  expect(await rowAt(lab, 'hosts', animal.host)).toMatchObject({ other_catalog_numbers: 'M-8' })
})

test('withdrawals add up, may empty a tube between them, and wait if they overdraw it', async () => {
  const [emptied, overdrawn] = [
    await shared({ tube: { freezer: 'F2', box: '1', box_position: 'A1' } }),
    await shared(),
  ]
  for (const [animal, amount] of [
    [emptied, '50 μL'],
    [overdrawn, '60 μL'],
  ]) {
    await act(laptop, field, animal, { action: 'withdraw', amount })
    await act(lab, mate, animal, { action: 'withdraw', amount })
  }
  await sync()
  await expectBoth('aliquots', emptied.tube, { remaining_ul: 0, tube_status: 'esgotado', box_position: null })
  await expectBoth('aliquots', overdrawn.tube, { remaining_ul: 40 })
  const [dispute] = await disputesOver(overdrawn)
  expect(dispute).toMatchObject({ kind: 'overdrawn', lab_author: { user: 'Bia Fictícia' } })
  expect((await settle(ana, dispute, 'field')).status).toBe(400)
  await act(lab, ana, overdrawn, { action: 'correct', amount: '70 μL' })
  ok(await settle(ana, dispute, 'field'))
  expect(await rowAt(lab, 'aliquots', overdrawn.tube)).toMatchObject({ remaining_ul: 10 })
})

test('a tube that the lab has sent away is neither used nor placed by the field', async () => {
  const tube = { sample_size_value_volume: null, sample_size_unit_volume: null }
  const animal = await shared({ tube })
  await act(laptop, field, animal, { action: 'withdraw', amount: '10 μL' })
  await edit(field, 'aliquot', animal.tube, { freezer: 'F4', box: '1', box_position: 'A1', notes: 'Turvo' })
  await act(lab, mate, animal, { action: 'send', ...LOAN })
  await sync()
  const [used, placed] = await disputesOver(animal)
  expect([used, placed]).toMatchObject([{ kind: 'refused' }, { kind: 'value' }])
  expect((await settle(ana, placed, 'field')).body.detail).toContain('Registre a devolução antes')
  await expectBoth('aliquots', animal.tube, { tube_status: 'enviado', box: null, notes: 'Turvo' })
})

test('an undo in the field keeps the tubes that the lab has plated or pooled since, and removes the rest', async () => {
  const [plated, pooled, free, other] = [newCatch(), newCatch(), newCatch(), await enter(ana)]
  const { id } = ok(await save(field, ...[plated, pooled, free].flatMap(({ changes }) => changes)))
  await sync()
  await planRun(mate, [{ uuid: plated.tube }])
  const pool = await Promise.all([pooled, other].map(({ tube }) => idAt(lab, 'aliquots', tube)))
  ok(await mate.post('/api/ext/pools/', { pools: [pool] }))
  ok(await field.post(`/api/ext/changes/${id}/undo/`))
  await sync()
  expect(await bothRows('hosts', free.host)).toEqual([undefined, undefined])
  for (const animal of [plated, pooled]) {
    await expectBoth('aliquots', animal.tube, { remaining_ul: 100 })
    expect(await disputesOver(animal)).toMatchObject([
      { kind: 'deleted', lab_author: { user: 'Bia Fictícia' } },
    ])
  }
})

test('a tube that the lab derived others from is not removed, even by a decision', async () => {
  const animal = await shared()
  ok(await field.delete(`/api/aliquotas/${await idAt(laptop, 'aliquots', animal.tube)}/`))
  await act(lab, mate, animal, { action: 'derive', amount: '10 μL', derivative: 'rna' })
  await sync()
  expect((await settle(ana, (await disputesOver(animal))[0], 'field')).body.detail).toContain('derivados')
})

test('the field takes no result out of a report without a decision, by an undo or by the bin', async () => {
  const [undone, corrected, binned] = [await enter(field), await enter(field), await enter(field)]
  const tests = [await addTest(field, undone), await addTest(field, corrected), await addTest(field, binned)]
  const correction = await edit(field, 'host', corrected.host, { scientific_name: 'Artibeus lituratus' })
  await sync()
  for (const { sample } of [undone, corrected, binned])
    ok(await issue(mate, { ids: await idAt(lab, 'samples', sample) }))
  for (const id of [tests[0].set, correction.id]) ok(await field.post(`/api/ext/changes/${id}/undo/`))
  ok(await field.delete(`/api/hospedeiros/${await idAt(laptop, 'hosts', binned.host)}/`))
  await sync()
  await expectBoth('diagnoses', tests[0].uuid, { sample_attribute: 'negativo' })
  await expectBoth('hosts', corrected.host, { scientific_name: 'Artibeus lituratus' })
  await expectBoth('hosts', binned.host, { deleted_at: null })
  for (const animal of [undone, corrected, binned]) {
    const disputes = await disputesOver(animal)
    expect(disputes).toMatchObject([
      { message: expect.stringContaining('laudo'), lab_author: { user: 'Bia Fictícia' } },
    ])
    ok(await settle(ana, disputes[0], 'field'))
  }
  expect(await rowAt(lab, 'diagnoses', tests[0].uuid)).toBeUndefined()
})

test("a laptop's clock that is ahead brings no date from the future, and its tubes still move", async () => {
  const animal = await shared()
  mock.timers.enable({ apis: ['Date'], now: Date.parse('2090-01-02') })
  try {
    const ahead = await signInAt(laptop, ana)
    await edit(ahead, 'host', animal.host, { event_date: '2090-01-01' })
    await edit(ahead, 'aliquot', animal.tube, { freezer: 'F5', box: '1', box_position: 'A1' })
  } finally {
    mock.timers.reset()
  }
  field = await signInAt(laptop, ana)
  await sync()
  await expectBoth('aliquots', animal.tube, { freezer: 'F5' })
  expect(await disputesOver(animal)).toMatchObject([{ kind: 'refused', values: [{ field: '2090-01-01' }] }])
})

test('a sample added to an animal that the other side merged goes to the animal that was kept', async () => {
  for (const [merger, adder] of [
    [ana, field],
    [field, ana],
  ]) {
    const [kept, merged, sample] = [await enter(ana), await shared(), randomUUID()]
    ok(await merger.post('/api/ext/corrections/merge/', { kept: kept.host, merged: merged.host }))
    await edit(adder, 'sample', sample, { ...SAMPLE, host: merged.host })
    await sync()
    for (const server of [lab, laptop]) {
      expect((await rowAt(server, 'samples', sample)).host_id).toBe(
        (await rowAt(server, 'hosts', kept.host)).id,
      )
      expect(await rowAt(server, 'hosts', merged.host)).toBeUndefined()
    }
  }
})

test('an edit of an animal that the lab merged away is shown against the animal that it would change', async () => {
  const [kept, merged] = [await enter(ana, { host: { notes: 'Do que fica' } }), await shared()]
  await edit(field, 'host', merged.host, { notes: 'Do campo' })
  ok(await ana.post('/api/ext/corrections/merge/', { kept: kept.host, merged: merged.host }))
  await sync()
  const [dispute] = await disputesOver(merged)
  expect(dispute.values).toMatchObject([{ label: 'Foi unido a' }, { lab: 'Do que fica', field: 'Do campo' }])
  ok(await settle(ana, dispute, 'field'))
  expect(await rowAt(lab, 'hosts', kept.host)).toMatchObject({ notes: 'Do campo' })
})

test('a new animal or tube reaches the copy with the lab id or the place of the one that it replaced', async () => {
  const place = { freezer: 'F6', box: '1', box_position: 'A1' }
  const merged = await enter(ana, { tube: place })
  const { uuid } = await addTest(ana, merged)
  await sync()
  const [kept, tube] = [await enter(ana), randomUUID()]
  const merge = { kept: kept.host, merged: merged.host, take: ['other_catalog_numbers'] }
  ok(await ana.post('/api/ext/corrections/merge/', merge))
  await edit(ana, 'aliquot', tube, { ...ALIQUOT, material_entity: 2, sample: merged.sample })
  await edit(ana, 'diagnosis', uuid, { aliquot: tube })
  ok(await ana.delete(`/api/aliquotas/${await idAt(lab, 'aliquots', merged.tube)}/`))
  await edit(ana, 'aliquot', tube, place)
  await sync()
  await expectBoth('hosts', kept.host, { other_catalog_numbers: merged.host })
  await expectBoth('aliquots', tube, place)
  expect((await rowAt(laptop, 'diagnoses', uuid)).aliquot_id).toBe(await idAt(laptop, 'aliquots', tube))
})

test('a box that both sides made is one, and the label printed in the field finds it', async () => {
  const box = { freezer: 'F3', rack: null, box: '9', rows: 9, columns: 9 }
  for (const person of [field, ana]) ok(await person.post('/api/ext/storage/boxes/', box))
  const { code } = ok(await field.post('/api/ext/storage/boxes/code/', box))
  await sync()
  for (const person of [field, ana])
    expect(ok(await person.get(`/api/ext/storage/boxes/find/?code=${code}`))).toMatchObject({ box: '9' })
})

test("the lab checks each change as its author's request: owner, values, and who the author is", async () => {
  const [foreign, own] = [await enter(stranger), await shared()]
  const made = await enter(field)
  const request = await steps.ask(laptop)
  const [entry] = request.entries
  entry.changes.find(({ entity }) => entity === 'host').after.owner_id = stranger.user.uuid
  const forged = (user, uuid, after) => ({
    ...{ ...entry, uuid: randomUUID(), user },
    changes: [
      {
        entity: 'host',
        uuid,
        before: Object.fromEntries(Object.keys(after).map((name) => [name, null])),
        after,
      },
    ],
  })
  request.entries.push(
    forged(ana.user.uuid, foreign.host, { notes: 'Alheio' }),
    forged(stranger.user.uuid, foreign.host, { place_name: 'Em nome de outro' }),
    forged(ana.user.uuid, own.host, {
      life_stage: 'centenário',
      notes: 'Válida',
      owner_id: stranger.user.uuid,
    }),
  )
  await steps.take(lab, laptop, await steps.answer(lab, laptop, request))

  expect(await rowAt(lab, 'hosts', made.host)).toMatchObject({ owner_id: ana.user.id })
  expect(await rowAt(lab, 'hosts', own.host)).toMatchObject({
    owner_id: ana.user.id,
    life_stage: null,
    notes: 'Válida',
  })
  expect(await rowAt(lab, 'hosts', foreign.host)).toMatchObject({ notes: null, place_name: null })
  expect(await disputesOver(own)).toMatchObject([
    { kind: 'refused', message: expect.stringContaining('centenário') },
  ])
  const [refused] = await disputesOver(foreign)
  expect(refused).toMatchObject({ kind: 'refused', may_keep_field: false, lab_author: null })
  expect((await settle(ana, refused, 'field')).status).toBe(403)
  expect(await disputesOver(foreign, stranger)).toHaveLength(2)
})

test("a removal that a restored lab gets back from two copies leaves the field's edit waiting", async () => {
  const animal = await enter(ana)
  const { uuid } = await addTest(ana, animal)
  await sync()
  const values = JSON.parse((await rowAt(laptop, 'shared_rows', uuid)).content)
  await edit(field, 'diagnosis', uuid, { notes: 'Do campo' })
  ok(await ana.delete(`/api/diagnostics/diagnosticos/${await idAt(lab, 'diagnoses', uuid)}/`))
  const request = await steps.ask(laptop)
  const [entry] = request.entries
  const recovered = (before, after) => ({
    ...{ ...entry, uuid: randomUUID(), user: null },
    changes: [{ entity: 'diagnosis', uuid, before, after }],
  })
  request.entries = [recovered(null, values), entry, recovered(values, null)]
  await steps.take(lab, laptop, await steps.answer(lab, laptop, request))
  ok(await settle(ana, (await disputesOver(animal))[0], 'field'))
  expect(await rowAt(lab, 'diagnoses', uuid)).toMatchObject({ notes: 'Do campo' })
})

test('an answer is laid under what the copy has done since it asked', async () => {
  const animal = await shared()
  await edit(ana, 'host', animal.host, { sex: 'M' })
  const answer = await steps.answer(lab, laptop, await steps.ask(laptop, 'file'))
  await edit(field, 'host', animal.host, { notes: 'Enquanto isso' })
  await steps.take(lab, laptop, answer)
  expect(await rowAt(laptop, 'hosts', animal.host)).toMatchObject({ sex: 'M', notes: 'Enquanto isso' })
  expect(await steps.take(lab, laptop, answer)).toMatchObject({ outdated: true })
  await sync()
  await expectBoth('hosts', animal.host, { sex: 'M', notes: 'Enquanto isso' })
})

test('a kit edited in the field goes to the lab, and one edited on both sides is kept twice', async () => {
  const kit = (columns) => ({ name: 'Morcegos', columns, samples: [] })
  const atLab = ok(await ana.post('/api/ext/kits/', kit([])))
  await sync()
  const [{ id }] = ok(await field.get('/api/ext/kits/')).results
  ok(await field.put(`/api/ext/kits/${id}/`, kit(['sex'])))
  await sync()
  expect(ok(await ana.get('/api/ext/kits/')).results).toMatchObject([kit(['sex'])])
  ok(await field.put(`/api/ext/kits/${id}/`, kit(['notes'])))
  ok(await ana.put(`/api/ext/kits/${atLab.id}/`, kit(['life_stage'])))
  await sync()
  expect(ok(await field.get('/api/ext/kits/')).results).toMatchObject([
    { id, ...kit(['life_stage']) },
    { name: 'Morcegos (campo)', columns: ['notes'] },
  ])
})

test('an import travels either way, and so do its undo and its redo', async () => {
  for (const [importer, other, id] of [
    [ana, laptop, 'I-1'],
    [field, lab, 'I-2'],
  ]) {
    const job = await imported(importer, {
      host: [host(id)],
      sample: [sample(id, `${id}-S`)],
      aliquot: [aliquot(`${id}-S`, 1, { notes: id })],
    })
    const arrived = async () => (await sync(), (await tableOf(other, 'aliquots', { notes: id })).length)
    expect(await arrived()).toBe(1)
    await job.undo()
    expect(await arrived()).toBe(0)
    await job.start('redo').then(job.ended)
    expect(await arrived()).toBe(1)
  }
})

test('a label used on both sides is a dispute, and keeping the second animal gives it codes of its own', async () => {
  const [first, second] = [await enter(ana), await enter(field)]
  const request = await steps.ask(laptop)
  const codeOf = async (server, { host }) => (await rowAt(server, 'hosts', host)).catalog_number
  const taken = await codeOf(lab, first)
  const same = JSON.parse(JSON.stringify(request).replaceAll(await codeOf(laptop, second), taken))
  await steps.take(lab, laptop, await steps.answer(lab, laptop, same))
  const disputes = await disputesOver(second)
  expect(disputes).toMatchObject([{ kind: 'code', message: expect.stringContaining(taken) }])
  ok(await settle(ana, disputes[0], 'field'))
  await sync()
  expect(await codeOf(lab, second)).not.toBe(taken)
  await expectBoth('aliquots', second.tube, { tube_id: `${await codeOf(lab, second)}-Sample-001-A1` })
})

test('a notifiable positive from the field raises its finding at the lab', async () => {
  const [animal, test_uuid] = [await shared(), randomUUID()]
  const positive = {
    ...DIAGNOSIS,
    patogeno_scientific_name: 'Lyssavirus rabies',
    sample_attribute: 'positivo',
  }
  await edit(field, 'diagnosis', test_uuid, { ...positive, aliquot: animal.tube })
  await sync()
  expect(await tableOf(lab, 'findings', { test_uuid })).toMatchObject([{ state: 'open' }])
})

test('what would not reach the lab is refused on the copy', async () => {
  const animal = await shared()
  const send = { action: 'send', ...LOAN }
  for (const reply of [
    await field.post('/api/accounts/change-password/', {}),
    await field.post('/api/ext/sync/copies/', { name: 'Cópia da cópia' }),
    await field.post(`/api/ext/storage/tubes/${(await rowAt(laptop, 'aliquots', animal.tube)).id}/`, send),
  ])
    expect(reply).toMatchObject({ status: 403, body: { code: 'lab_only' } })
  expect(ok(await field.get('/api/ext/sync/')).copy.waiting).toBe(0)
})

test('a revoked copy gets nothing more, and its work waits until a person accepts it', async () => {
  const animal = await enter(field)
  await edit(field, 'host', animal.host, { notes: 'Depois' })
  ok(await ana.post(`/api/ext/sync/copies/${laptop.uuid}/revoke/`))
  const later = await enter(ana)
  expect(await sync()).toMatchObject({ revoked: true })
  expect([await rowAt(laptop, 'hosts', later.host), await rowAt(lab, 'hosts', animal.host)]).toEqual([
    undefined,
    undefined,
  ])
  const disputes = await disputesOver(animal)
  expect(disputes).toMatchObject([{ kind: 'revoked' }])
  expect(await disputesOver(animal, field)).toHaveLength(1)
  ok(await settle(mate, disputes[0], 'field'))
  await expectBoth('hosts', animal.host, { notes: 'Depois' })
  expect(await rowAt(lab, 'hosts', animal.host)).toMatchObject({ owner_id: ana.user.id })
})
