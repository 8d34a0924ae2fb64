import { expect, onTestFinished, test } from 'vitest'
import { exported, whenFinished } from '../../support/exports.ts'
import { imported, previewed, sample, tableOf } from '../../support/imports.ts'
import { DIAGNOSIS, SAMPLE } from '../../support/records.ts'
import { startTestServer } from '../../support/server.ts'
import {
  act,
  away,
  checked,
  deliver,
  FAECES,
  home,
  insert,
  latest,
  ok,
  partner,
  record,
  rowAt,
  sender,
  testAtPartner,
  useTwoLabs,
} from '../../support/two-labs.ts'

useTwoLabs()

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

test("an export with two labs' equal ids imports again, here and into an empty database", async () => {
  const person = await away.signIn()
  const ids = {
    host: { other_catalog_numbers: 'IGUAL-1' },
    sample: { other_sample_id: 'IGUAL-1-S' },
    diagnosis: { diagnostico_id: 'IGUAL-1-D' },
  }
  const [theirs, ours] = [await record(ids), await record(ids, away, person)]
  await deliver([theirs.aliquot], { choice: { results: true }, to: person })
  const batches = await checked(await exported(person, { format: 'excel' }))
  expect(Object.keys((await previewed(person, batches)).counts)).toEqual(['unchanged'])

  const empty = await startTestServer()
  onTestFinished(() => empty.close())
  await imported(await empty.signIn(), batches)
  expect(await rowAt(empty, 'hosts', theirs.host)).toMatchObject({ origin_lab: 'Lab A' })
  expect(await rowAt(empty, 'hosts', ours.host)).toMatchObject({ origin_lab: null })
  for (const table of ['samples', 'aliquots', 'diagnoses'])
    expect(await tableOf(empty, table)).toHaveLength(2)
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
