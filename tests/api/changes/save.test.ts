import { randomUUID } from 'node:crypto'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { tableOf } from '../../support/imports.ts'
import { ALIQUOT, DIAGNOSIS, HOST, SAMPLE, seedRecord } from '../../support/records.ts'
import { startTestServer } from '../../support/server.ts'

const CHANGES = '/api/ext/changes/'
let server, owner, other

beforeAll(async () => {
  server = await startTestServer()
  ;[owner, other] = [await server.signIn(), await server.signIn()]
})
afterAll(() => server.close())

const save = (changes, rest = {}) => owner.post(CHANGES, { changes, ...rest })
const undo = (id) => owner.post(`${CHANGES}${id}/undo/`)
const fresh = (entity, values) => ({ entity, uuid: randomUUID(), values })
const edit = (entity, { uuid, version }, values) => ({ entity, uuid, version, values })
const stored = async (table, { uuid }) => (await tableOf(server, table)).find((row) => row.uuid === uuid)
const everything = () =>
  Promise.all(
    ['hosts', 'samples', 'aliquots', 'diagnoses', 'history', 'change_sets'].map((table) =>
      tableOf(server, table),
    ),
  )

function animal(labId, { host: hostValues = {}, tube: tubeValues = {} } = {}) {
  const host = fresh('host', { ...HOST, other_catalog_numbers: labId, ...hostValues })
  const sample = fresh('sample', { ...SAMPLE, event_date: null, mesmo_captura: true, host: host.uuid })
  const tube = fresh('aliquot', {
    ...ALIQUOT,
    sample_size_value_volume: '0,5',
    sample: sample.uuid,
    ...tubeValues,
  })
  return [host, sample, tube, fresh('diagnosis', { ...DIAGNOSIS, sample: sample.uuid, aliquot: tube.uuid })]
}

test('new rows name their parents in the same request, get codes, and go with one undo', async () => {
  const rows = [...animal('N-1'), ...animal('N-2')]
  const { status, body } = await save(rows)
  expect([status, body.created]).toEqual([200, { host: 2, sample: 2, aliquot: 2, diagnosis: 2 }])
  const [host, sample, tube] = [
    await stored('hosts', rows[4]),
    await stored('samples', rows[5]),
    await stored('aliquots', rows[6]),
  ]
  expect(body.ids.slice(4, 7)).toEqual([host.id, sample.id, tube.id])
  expect(host.owner_id).toBe(owner.user.id)
  expect(sample).toMatchObject({ host_id: host.id, event_date: HOST.event_date })
  expect(tube).toMatchObject({
    tube_id: `${host.catalog_number}-Sample-001-A1`,
    sample_size_value_volume: 0.5,
  })
  expect(await stored('diagnoses', rows[7])).toMatchObject({ sample_id: sample.id, aliquot_id: tube.id })

  expect((await undo(body.id)).body).toMatchObject({ kept: [], id: expect.any(String) })
  expect(await stored('hosts', host)).toBeUndefined()
  expect((await undo(body.id)).body.code).toBe('already_undone')
  expect((await save([rows[0]])).body['changes.0.uuid'][0]).toContain('removido')
})

test('one 400 names every bad cell, and nothing is written', async () => {
  const place = { freezer: 'F1', box: 'C1', box_position: 'A1' }
  const mine = await seedRecord(server, owner, { aliquot: place })
  const second = await seedRecord(server, owner)
  const binned = await seedRecord(server, owner)
  await owner.delete(`/api/hospedeiros/${binned.host.id}/`)
  const before = await everything()
  const { status, body } = await save([
    ...animal('E-1', { host: { sex: 'talvez', municipality: 'Recife' } }),
    ...animal(mine.host.other_catalog_numbers),
    ...animal('E-3', { tube: place }),
    edit('host', mine.host, { owner_id: other.user.id, catalog_number: 'X', constructor: 1 }),
    edit('diagnosis', mine.diagnosis, { aliquot: second.aliquot.uuid }),
    edit('sample', mine.sample, { host: second.host.uuid }),
    edit('aliquot', binned.aliquot, { notes: 'x' }),
    fresh('sample', { ...SAMPLE, host: binned.host.uuid }),
    fresh('aliquot', ALIQUOT),
    { entity: 'aliquot', uuid: second.host.uuid, values: ALIQUOT },
  ])
  expect(status).toBe(400)
  const cells =
    '0.sex 0.municipality 4.other_catalog_numbers 10.box_position 12.owner_id 12.catalog_number 12.constructor'
  const links = '13.aliquot 14.host 15.uuid 16.host 17.sample 18.uuid'
  expect(Object.keys(body).sort()).toEqual(
    `${cells} ${links}`
      .split(' ')
      .map((cell) => `changes.${cell}`)
      .sort(),
  )
  expect(Object.keys((await save([{ entity: 'user', uuid: 'x', values: {} }])).body)).toEqual([
    'changes.0.entity',
    'changes.0.uuid',
  ])
  expect(await everything()).toEqual(before)
})

test("a stale version is a 409, and someone else's row or parent a 403", async () => {
  const [mine, theirs] = [await seedRecord(server, owner), await seedRecord(server, other)]
  const good = edit('host', mine.host, { place_name: 'Gruta' })
  const before = await everything()
  const stale = await save([good, edit('sample', { ...mine.sample, version: 9 }, { notes: 'x' })])
  expect([stale.status, stale.body.current]).toMatchObject([409, [{ index: 1, version: 1 }]])
  expect((await save([good, edit('diagnosis', theirs.diagnosis, { notes: 'x' })])).status).toBe(403)
  expect(
    (await save([good, fresh('aliquot', { material_entity: 2, sample: theirs.sample.uuid })])).status,
  ).toBe(403)
  expect(await everything()).toEqual(before)
})

test('a dry run tells what would change, with what follows from it; a changed result needs a reason', async () => {
  const { host, sample, diagnosis } = await seedRecord(server, owner, { sample: { mesmo_captura: true } })
  const changes = [
    edit('host', host, { event_date: '04/03/2024', sex: host.sex }),
    edit('sample', sample, { event_date: sample.event_date }),
    edit('diagnosis', diagnosis, { sample_attribute: 'Positivo' }),
  ]
  const before = await everything()
  const { body } = await save(changes, { dry_run: true })
  const date = { before: { event_date: '2024-03-05' }, after: { event_date: '2024-03-04' } }
  expect(body).toMatchObject({ id: null, needs_reason: true, updated: { host: 1, sample: 1, diagnosis: 1 } })
  expect(body.changes).toMatchObject([date, date, { after: { sample_attribute: 'positivo' } }])
  expect(Object.keys((await save(changes, { reason: ' ' })).body)).toEqual(['reason'])
  expect(await everything()).toEqual(before)

  const { id } = (await save(changes, { reason: 'Placa relida' })).body
  expect(await stored('change_sets', { uuid: id })).toMatchObject({ reason: 'Placa relida' })
  await save([{ entity: 'diagnosis', uuid: diagnosis.uuid, values: { sample_attribute: 'inconclusivo' } }], {
    reason: 'x',
  })
  expect((await undo(id)).body).toMatchObject({ undone: 2, kept: [{ record: diagnosis.diagnostico_id }] })
  expect((await stored('samples', sample)).event_date).toBe('2024-03-05')
})

test('a large request, which a thread writes, is applied once under its key, and undone', async () => {
  const changes = Array.from({ length: 150 }, (_, n) => animal(`G-${n}`)).flat()
  const send = () => owner.send('POST', CHANGES, { changes }, { 'idempotency-key': 'noite-1' })
  const { body } = await send()
  expect(body.created).toEqual({ host: 150, sample: 150, aliquot: 150, diagnosis: 150 })
  expect((await send()).body).toEqual(body)
  expect((await undo(body.id)).body).toMatchObject({ undone: 600, kept_count: 0 })
})
