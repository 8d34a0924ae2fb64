import { randomUUID } from 'node:crypto'
import { mock } from 'node:test'
import { expect, test } from 'vitest'
import { LOAN, ok, rowAt, signInAt, steps } from '../../support/field.ts'
import { tableOf } from '../../support/imports.ts'
import { DIAGNOSIS } from '../../support/records.ts'
import { issue } from '../../support/result-reports.ts'
import {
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
