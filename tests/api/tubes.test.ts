import { afterAll, beforeAll, expect, test } from 'vitest'
import { aliquot, host, imported, sample } from '../support/imports.ts'
import { seedRecord } from '../support/records.ts'
import { startTestServer } from '../support/server.ts'

const BOXES = '/api/ext/storage/boxes/'
const TUBES = '/api/ext/storage/tubes/'
let server, owner

beforeAll(async () => {
  server = await startTestServer()
  owner = await server.signIn()
})
afterAll(() => server.close())

const query = (values) => `?${new URLSearchParams(values)}`
const tube = async (aliquot = {}, host = {}) => (await seedRecord(server, owner, { aliquot, host })).aliquot
const act = ({ id }, action) => owner.post(`${TUBES}${id}/`, action)
const contents = async (address) => (await owner.get(`${BOXES}contents/${query(address)}`)).body

async function makeBox(box, rows = 9, columns = 9) {
  const address = { freezer: 'Ultra 1', rack: 'R1', box }
  expect((await owner.post(BOXES, { ...address, rows, columns })).status).toBe(204)
  return address
}

test('one position holds one tube, even when two people place at once', async () => {
  const box = await makeBox('Disputa')
  const replies = await Promise.all(
    [await tube(), await tube()].map((it) => act(it, { action: 'place', ...box, box_position: 'B7' })),
  )
  expect(replies.map(({ status }) => status).sort()).toEqual([200, 400])
  expect(replies.find(({ status }) => status === 400).body.box_position[0]).toContain('já tem outro tubo')
  expect((await contents(box)).box.used).toBe(1)
})

test('a move frees the old position, keeps the free text, and is refused outside the grid or over a newer version', async () => {
  const [box, moved] = [await makeBox('Pequena', 2, 3), await tube()]
  await act(moved, { action: 'place', ...box, box_position: 'A1' })
  expect((await act(moved, { action: 'place', ...box, box_position: 'C1' })).body.box_position[0]).toContain(
    'não tem a posição C1',
  )
  expect(
    (await act(moved, { action: 'place', ...box, box_position: 'B2', version: moved.version })).status,
  ).toBe(409)
  await act(moved, { action: 'place', ...box, freezer: 'ultra 1', box_position: 'B3' })
  expect((await contents(box)).tubes).toMatchObject([
    { freezer: 'Ultra 1', box_position: 'B3', storage_location: 'Freezer 1' },
  ])
})

test('a position that is typed or imported must be in the grid of a box that has one', async () => {
  const box = await makeBox('Estreita', 2, 3)
  await expect(tube({ ...box, box_position: 'A4' })).rejects.toMatchObject({ status: 400 })
  const { id } = await tube({ ...box, box_position: 'B3' })
  expect((await owner.put(`/api/aliquotas/${id}/`, { box_position: 'C1' })).body.box_position[0]).toContain(
    'não tem a posição C1: ela vai de A1 a B3',
  )
  const job = await imported(owner, {
    host: [host('G1')],
    sample: [sample('G1', 'G1-A')],
    aliquot: [
      aliquot('G1-A', 1, { ...box, box_position: 'A3' }),
      aliquot('G1-A', 2, { ...box, box_position: 'A10' }),
      aliquot('G1-A', 3, { ...box, box: 'Sem grade', box_position: 'M12' }),
    ],
  })
  expect(await job.errors()).toEqual(['Alíquotas!F3 position-outside'])
  expect((await contents(box)).box).toMatchObject({ rows: 2, columns: 3, used: 2 })
})

test('a tube that is sent leaves its position until it comes back; a part that is sent does not', async () => {
  const [box, whole, part] = [await makeBox('Envios'), await tube(), await tube()]
  await act(whole, { action: 'place', ...box, box_position: 'A1' })
  await act(part, { action: 'place', ...box, box_position: 'A2' })
  const shipment = {
    action: 'send',
    sent_to: 'Laboratório Fictício',
    sent_date: '05/04/2024',
    sent_amount: '200 μL',
    return_due_date: '01/01/2090',
  }
  expect(
    (await act(whole, { ...shipment, whole: true, return_due_date: '04/04/2024' })).body.return_due_date[0],
  ).toContain('anterior ao envio')
  expect((await act(whole, { ...shipment, whole: true })).body).toMatchObject({
    tube_status: 'enviado',
    box_position: null,
    sent_date: '2024-04-05',
    return_due_date: '2090-01-01',
  })
  expect((await act(part, { ...shipment, whole: false })).body).toMatchObject({
    tube_status: 'armazenado',
    box_position: 'A2',
  })
  const out = async () => (await owner.get(`${TUBES}?which=sent`)).body.results.map(({ id }) => id)
  expect(await out()).toEqual([whole.id, part.id])
  expect((await act(whole, { action: 'place', ...box, box_position: 'A1' })).body.code).toBe('sent_out')

  expect((await act(whole, { action: 'return', returned_date: '20/04/2024' })).body).toMatchObject({
    tube_status: 'armazenado',
    returned_date: '2024-04-20',
  })
  expect(await out()).toEqual([part.id])
})

test('a box that an import named has a grid that fits, moves with its tubes, and outlives them', async () => {
  const from = { freezer: 'Antigo', box: 'Importada' }
  const only = await tube({ ...from, box_position: 'J10' })
  expect((await contents(from)).box).toMatchObject({ rows: 10, columns: 10, used: 1 })
  const to = { freezer: 'Novo', rack: '2', box: 'Importada' }
  expect((await owner.put(BOXES + query(from), { ...to, rows: 9, columns: 9 })).body.rows[0]).toContain(
    'Mova-os',
  )
  await owner.put(BOXES + query(from), { ...to, rows: 10, columns: 10 })
  expect((await contents(to)).tubes).toMatchObject([{ id: only.id, ...to, box_position: 'J10' }])
  expect((await contents(from)).code).toBe('not_found')

  expect((await owner.delete(BOXES + query(to))).body.code).toBe('not_empty')
  await act(only, { action: 'use-up' })
  expect((await contents(to)).tubes).toEqual([])
  expect((await owner.delete(BOXES + query(to))).status).toBe(204)
})

test('a pick list follows the filter, walks the freezers in order, and leaves out what is gone', async () => {
  const host = { project: 'Retirada' }
  for (const [box, box_position] of [
    ['Caixa 10', 'A1'],
    ['Caixa 2', 'A10'],
    ['Caixa 2', 'A2'],
  ])
    await tube({ freezer: 'F', box, box_position }, host)
  await tube({ storage_location: 'Geladeira' }, host)
  await tube({ tube_status: 'esgotado' }, host)
  const list = async (which) => (await owner.get(TUBES + query({ which, project: 'Retirada' }))).body.results
  expect(
    (await list('stored')).map((it) => (it.box ? `${it.box} ${it.box_position}` : it.storage_location)),
  ).toEqual(['Caixa 2 A2', 'Caixa 2 A10', 'Caixa 10 A1', 'Geladeira'])
  expect((await list('aliquots')).map(({ code }) => code.slice(-3))).toEqual(Array(5).fill('-A1'))
  expect((await list('samples')).map(({ code }) => code.slice(-4))).toEqual(Array(5).fill('-001'))
})

test("a tube is found by its id in any case or by the lab's code, and keeps its position while its record is in the bin", async () => {
  const box = await makeBox('Lixeira')
  const { sample, aliquot } = await seedRecord(server, owner, {
    aliquot: { ...box, box_position: 'A1', other_material_entity: 'FR0042' },
  })
  const find = async (code) => (await owner.get(`${TUBES}find/${query({ code })}`)).body.results
  for (const code of [`${sample.material_sample_id}-A1`.toLowerCase(), 'fr0042'])
    expect(await find(code)).toMatchObject([{ id: aliquot.id, in_bin: false }])
  await owner.delete(`/api/registros/${sample.id}/`)
  expect((await contents(box)).tubes).toMatchObject([{ box_position: 'A1', in_bin: true }])
})
