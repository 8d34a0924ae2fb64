import { randomUUID } from 'node:crypto'
import { mock } from 'node:test'
import { beforeAll, describe, expect, test } from 'vitest'
import { CONFLICTS, LOAN, newCatch, ok, rowAt, save, signInAt, steps } from '../../support/field.ts'
import { tableOf } from '../../support/imports.ts'
import { DIAGNOSIS } from '../../support/records.ts'
import { issue } from '../../support/result-reports.ts'
import {
  act,
  addTest,
  ana,
  disputesOver,
  edit,
  enter,
  expectBoth,
  field,
  idAt,
  lab,
  laptop,
  mate,
  settle,
  shared,
  signInToLaptop,
  stranger,
  sync,
  useLabAndLaptop,
} from '../../support/lab-and-laptop.ts'

useLabAndLaptop()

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
  await signInToLaptop()
  await sync()
  await expectBoth('aliquots', animal.tube, { freezer: 'F5' })
  expect(await disputesOver(animal)).toMatchObject([{ kind: 'refused', values: [{ field: '2090-01-01' }] }])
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

test('a notifiable positive from the field raises its finding at the lab, and is not undone there once notified', async () => {
  const [animal, test_uuid] = [await shared(), randomUUID()]
  const positive = {
    ...DIAGNOSIS,
    patogeno_scientific_name: 'Lyssavirus rabies',
    sample_attribute: 'positivo',
  }
  const made = await edit(field, 'diagnosis', test_uuid, { ...positive, aliquot: animal.tube })
  await sync()
  const findings = () => tableOf(lab, 'findings', { test_uuid })
  expect(await findings()).toMatchObject([{ state: 'open' }])

  const notice = { action: 'notify', authority: 'Vigilância fictícia', notified_date: '05/04/2024' }
  ok(await ana.post('/api/ext/findings/', { ...notice, uuids: (await findings()).map(({ uuid }) => uuid) }))
  ok(await field.post(`/api/ext/changes/${made.id}/undo/`))
  await sync()
  await expectBoth('diagnoses', test_uuid, { sample_attribute: 'positivo' })
  expect(await findings()).toMatchObject([{ state: 'notified' }])
  const disputes = await disputesOver(animal)
  expect(disputes).toMatchObject([{ message: expect.stringContaining('já notificou') }])
  ok(await settle(ana, disputes[0], 'field'))
  expect(await findings()).toMatchObject([{ state: 'retracted' }])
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

describe('a revoked copy', () => {
  let admin, own, mates

  beforeAll(async () => {
    admin = await lab.signIn({ is_staff: true })
    ;[own, mates] = [await enter(ana), await enter(mate)]
    await sync()
    ok(await ana.post(`/api/ext/sync/copies/${laptop.uuid}/revoke/`))
  })

  const note = ({ host }, notes) => ({ entity: 'host', uuid: host, values: { notes } })
  async function accept(animal, person = ana) {
    const [dispute] = await disputesOver(animal, person)
    ok(await settle(person, dispute, 'field'))
  }

  test('gets nothing more, and its work waits until a person accepts it', async () => {
    const animal = await enter(field)
    await edit(field, 'host', animal.host, { notes: 'Depois' })
    const later = await enter(ana)
    expect(await sync()).toMatchObject({ revoked: true })
    expect([await rowAt(laptop, 'hosts', later.host), await rowAt(lab, 'hosts', animal.host)]).toEqual([
      undefined,
      undefined,
    ])
    expect(await disputesOver(animal)).toMatchObject([{ kind: 'revoked' }])
    expect(await disputesOver(animal, field)).toHaveLength(1)
    await accept(animal, mate)
    await expectBoth('hosts', animal.host, { notes: 'Depois' })
    expect(await rowAt(lab, 'hosts', animal.host)).toMatchObject({ owner_id: ana.user.id })
  })

  test("has two days' catches accepted, though later saves tie them to each other", async () => {
    const [first, second] = [await enter(field), await enter(field)]
    ok(await save(field, note(first, 'Um'), note(second, 'Um')))
    ok(await save(field, note(second, 'Dois'), note(first, 'Dois')))
    await act(laptop, field, first, { action: 'withdraw', amount: '30 μL' })
    for (const [{ sample }, { host }] of [
      [first, second],
      [second, first],
    ]) {
      const sample_id = await idAt(laptop, 'samples', sample)
      ok(await field.post('/api/ext/corrections/move/', { sample_id, host, reason: 'Trocadas' }))
    }
    await sync()
    for (const animal of [first, second]) await accept(animal)
    for (const { host } of [first, second]) await expectBoth('hosts', host, { notes: 'Dois' })
    await expectBoth('aliquots', first.tube, { remaining_ul: 70 })
    expect((await rowAt(lab, 'samples', first.sample)).host_id).toBe(await idAt(lab, 'hosts', second.host))
    expect((await rowAt(lab, 'samples', second.sample)).host_id).toBe(await idAt(lab, 'hosts', first.host))
  })

  test("takes no tube's position and no animal's id by being accepted: each is then a dispute", async () => {
    const parts = {
      host: { other_catalog_numbers: 'MZ-7' },
      tube: { freezer: 'F7', box: '1', box_position: 'A1' },
    }
    const [atLab, caught] = [await enter(ana, parts), await enter(field, parts)]
    await sync()
    await accept(caught, mate)
    expect(await rowAt(lab, 'aliquots', atLab.tube)).toMatchObject({ box_position: 'A1' })
    expect(await rowAt(lab, 'aliquots', caught.tube)).toMatchObject({ box_position: null })
    const field_author = { user: 'Ana Fictícia' }
    expect(await disputesOver(caught)).toMatchObject([
      { kind: 'lab_id', field_author },
      { kind: 'position', field_author },
    ])
  })

  test('gives a restored lab its animals back under their own owners', async () => {
    const animal = await enter(field)
    const request = await steps.ask(laptop)
    const [entry] = request.entries
    entry.user = null
    entry.changes.find(({ entity }) => entity === 'host').after.owner_id = mate.user.uuid
    await steps.take(lab, laptop, await steps.answer(lab, laptop, request))
    await accept(animal)
    expect(await rowAt(lab, 'hosts', animal.host)).toMatchObject({ owner_id: mate.user.id })
  })

  test("shows one save's changes only to each record's owners, and its new animal stays its author's", async () => {
    const caught = newCatch({ host: { institution_code: 'NOVA', notes: 'Só da Ana' } })
    ok(
      await save(
        field,
        note(mates, 'Do campo'),
        note(own, 'Só da Ana'),
        ...caught.changes,
        ...newCatch().changes,
      ),
    )
    await lab.ctx.db.write(({ db }) => db.deleteFrom('work_group_members').execute())
    await sync()
    for (const person of [mate, admin])
      expect(JSON.stringify(ok(await person.get(CONFLICTS)))).not.toContain('Só da Ana')
    expect(await disputesOver(caught)).toMatchObject([{ record: expect.stringMatching(/ e mais 1 animal$/) }])
    await accept(mates, mate)
    await accept(caught)
    expect(await rowAt(lab, 'hosts', mates.host)).toMatchObject({ notes: 'Do campo' })
    expect(await rowAt(lab, 'hosts', caught.host)).toMatchObject({ owner_id: ana.user.id })
  })

  test('has its kits wait too', async () => {
    const kit = { name: 'Roedores', columns: ['life_stage'], samples: [] }
    ok(await field.post('/api/ext/kits/', kit))
    await sync()
    const kits = async () => ok(await ana.get('/api/ext/kits/')).results
    expect(await kits()).toEqual([])
    const dispute = ok(await ana.get(CONFLICTS)).results.at(-1)
    expect(dispute).toMatchObject({ kind: 'revoked', record: 'Kit Roedores' })
    ok(await settle(ana, dispute, 'field'))
    expect(await kits()).toMatchObject([kit])
  })
})
