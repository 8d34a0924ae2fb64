import { randomUUID } from 'node:crypto'
import { expect, test } from 'vitest'
import { LOAN, newCatch, ok, rowAt, save, steps } from '../../support/field.ts'
import { ALIQUOT } from '../../support/records.ts'
import { planRun } from '../../support/runs.ts'
import {
  act,
  addTest,
  ana,
  bothRows,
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
  stranger,
  sync,
  useLabAndLaptop,
} from '../../support/lab-and-laptop.ts'

useLabAndLaptop()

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
