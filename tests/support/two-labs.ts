/* A sender and a partner, each on a server of their own, for the tests of one file. */
import { afterAll, beforeAll, expect } from 'vitest'
import { insertEntity } from '../../electron/server/store/changes/apply.ts'
import { writeAs } from '../../electron/server/store/changes/writer.ts'
import { checkWorkbook } from '../../electron/sheets/check/check.ts'
import { guessMapping } from '../../electron/sheets/mapping/guess.ts'
import { openWorkbook } from '../../electron/sheets/read/open.ts'
import { tableOf } from './imports.ts'
import { openPackage, PACKAGES, receiveAll, SHIPMENTS } from './packages.ts'
import { DIAGNOSIS, HIDDEN_NAME, seedRecord } from './records.ts'
import { startTestServer } from './server.ts'

export let home, away, sender, partner

export function useTwoLabs() {
  beforeAll(async () => {
    ;[home, away] = [await startTestServer(), await startTestServer()]
    sender = await home.signIn({ name: `Remetente ${HIDDEN_NAME}`, is_staff: true })
    partner = await away.signIn()
  })
  afterAll(() => Promise.all([home.close(), away.close()]))
}

export function ok({ status, body }) {
  expect(status, JSON.stringify(body).slice(0, 400)).toBeLessThan(300)
  return body
}

export const FAECES = { material_sample: 'fezes', event_date: '2024-04-01' }
export const VOLUME = { sample_size_value_volume: 500, sample_size_unit_volume: 'μL' }
export const record = (parts = {}, server = home, owner = sender) =>
  seedRecord(server, owner, { ...parts, aliquot: { ...VOLUME, ...parts.aliquot } })
export const insert = (server, { user }, entity, values) =>
  writeAs(server.ctx, { userId: user.id, workstation: null }, (writer) =>
    insertEntity(writer, entity, values),
  )
export const rowAt = async (server, table, { uuid }) => (await tableOf(server, table, { uuid }))[0]
export const act = (client, tubes, action) =>
  client.post('/api/ext/storage/actions/', { ...action, tubes: tubes.map(({ id }) => ({ id })) })
export const latest = async (client) => ok(await client.get('/api/ext/changes/latest/')).cursor
export const undo = async (client, id?) =>
  ok(await client.post(`/api/ext/changes/${id ?? (await latest(client))}/undo/`))

export async function ship(tubes, client = sender, kind = 'loan') {
  const chosen = tubes.map(({ id, amount }) => ({ id, amount }))
  return ok(await client.post(SHIPMENTS, { kind, recipient: 'Parceiro', tubes: chosen, send: true }))
}

export async function packageOf({ uuid }, choice = {}, client = sender) {
  return ok(
    await client.post(`${SHIPMENTS}${uuid}/package/`, {
      lab: client === sender ? 'Lab A' : 'Lab B',
      ...choice,
    }),
  )
}

export async function deliver(tubes, { choice = {}, noted = {}, from = sender, to = partner } = {}) {
  const shipment = await ship(tubes, from, from === sender ? 'loan' : 'transfer')
  const opened = ok(await openPackage(to, await packageOf(shipment, choice, from)))
  return { shipment, pack: ok(await receiveAll(to, opened, noted)) }
}

export async function testAtPartner(tube, values = {}) {
  const { id, sample_id } = await rowAt(away, 'aliquots', tube)
  return insert(away, partner, 'diagnosis', {
    ...DIAGNOSIS,
    institution_name_input: null,
    sample_id,
    aliquot_id: id,
    ...values,
  })
}

export const replyOf = async ({ uuid }, choice = {}) =>
  ok(await partner.post(`${PACKAGES}${uuid}/reply/`, { lab: 'Lab B', results: true, ...choice }))
export const resultsOf = async ({ uuid }) => ok(await sender.get(`${SHIPMENTS}${uuid}/reply/`)).results
export const decide = ({ uuid }, results, accept = true) =>
  sender.post(`${SHIPMENTS}${uuid}/results/`, { results: results.map((result) => ({ ...result, accept })) })

export async function checked(data) {
  const workbook = await openWorkbook({ name: 'planilha.xlsx', data })
  const { mapping, template } = guessMapping(workbook)
  const result = await checkWorkbook(workbook, mapping, {})
  expect(template).toBe(true)
  expect(
    [...result.messages()].filter(({ group }) => group.severity === 'error').map(({ message }) => message),
  ).toEqual([])
  return [...result.batches()]
}
