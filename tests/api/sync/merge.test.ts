import { randomUUID } from 'node:crypto'
import { expect, test } from 'vitest'
import { ok, rowAt, signInAt, steps } from '../../support/field.ts'
import { aliquot, host, imported, sample, tableOf } from '../../support/imports.ts'
import { SAMPLE } from '../../support/records.ts'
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
