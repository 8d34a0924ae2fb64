import { randomUUID } from 'node:crypto'
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { createApi } from '../../electron/client/api.ts'
import { memoryTokenStore } from '../../electron/client/token-store.ts'
import { adopt } from '../../electron/server/exchange/field-copy/adopt.ts'
import { takeAnswer } from '../../electron/server/exchange/field-copy/incoming.ts'
import { makeRequest } from '../../electron/server/exchange/field-copy/outgoing.ts'
import { answerRequest } from '../../electron/server/exchange/merge/exchange.ts'
import { answerSchema, requestSchema } from '../../electron/server/exchange/sync/messages.ts'
import { openSession } from '../../electron/server/people/session/sessions.ts'
import { readPart } from '../../electron/server/platform/files/stored-content.ts'
import { ALIQUOT, HOST, SAMPLE } from './records.ts'
import { apiClient, startTestServer } from './server.ts'

export const CONFLICTS = '/api/ext/sync/conflicts/'

/** What the action `send` needs, to lend a whole tube. */
export const LOAN = {
  whole: true,
  sent_to: 'Outro',
  sent_date: '2024-04-01',
  sent_amount: '',
  return_due_date: '',
}

/** The app's own client, signed in if there is a person. */
export function apiAt(server, person?, options = {}) {
  const tokens = memoryTokenStore()
  if (person) void tokens.write({ access: person.access, refresh: person.refresh })
  return createApi({ baseUrl: server.url, tokens, ...options })
}

/** A person of the lab's, signed in at any server that has their account. */
export async function signInAt(server, { user: { uuid } }, workstation = 'notebook') {
  const user = await server.ctx.db.read
    .selectFrom('users')
    .selectAll()
    .where('uuid', '=', uuid)
    .executeTakeFirstOrThrow()
  const { access } = await openSession(server.ctx, user)
  const named = (url, init) =>
    fetch(url, { ...init, headers: { ...init.headers, 'x-workstation': workstation } })
  return { ...apiClient(server.url, access, named), user }
}

export function ok(reply) {
  if (reply.status >= 300) throw new Error(`${reply.status}: ${JSON.stringify(reply.body)}`)
  return reply.body
}

/** A copy with no password, which would take a quarter of a second to hash. Gives its UUID. */
export async function enrolQuickly(person, laptop, asked = {}) {
  const grant = ok(await person.post('/api/ext/sync/copies/', { name: 'Notebook de campo', ...asked }))
  await adopt(laptop.ctx.db, grant, 'none')
  return grant.uuid
}

/** A laptop is always a folder, whichever database the lab is on. */
export async function startLaptop(dataDir?) {
  const folder = dataDir ?? mkdtempSync(join(tmpdir(), 'bionabio-laptop-'))
  const server = await startTestServer({ database: { dataDir: folder } })
  return {
    ...server,
    close: () => server.close().finally(() => dataDir ?? rmSync(folder, { recursive: true, force: true })),
  }
}

const sent = (schema, message) => schema.parse(JSON.parse(JSON.stringify(message)))

/** The three steps of an exchange, without the envelope or a thread, so that a test can cut, repeat and reorder them. */
export const steps = {
  ask: async (laptop, by = 'network') => sent(requestSchema, await makeRequest(laptop.ctx.db, by, false)),
  answer: async (lab, laptop, request) =>
    sent(
      answerSchema,
      (await answerRequest(lab.ctx, laptop.uuid, request, (piece) => readPart(laptop.ctx.db, piece))).answer,
    ),
  take: (lab, laptop, answer) => takeAnswer(laptop.ctx, answer, (piece) => readPart(lab.ctx.db, piece)),
}

export async function syncQuickly(lab, laptop) {
  for (let round = 0; round < 50; round++) {
    const outcome = await steps.take(lab, laptop, await steps.answer(lab, laptop, await steps.ask(laptop)))
    if (!outcome.more) return outcome
  }
  throw new Error('The sync does not end')
}

export function save(person, ...changes) {
  return person.post('/api/ext/changes/', { changes })
}

/** The changes that enter an animal with one sample and one tube of 100 μL, and their UUIDs. */
export function newCatch({ host = {}, sample = {}, tube = {} } = {}, uuid = randomUUID) {
  const uuids = { host: uuid(), sample: uuid(), tube: uuid() }
  const amount = { sample_size_value_volume: 100, sample_size_unit_volume: 'μL' }
  const changes = [
    { entity: 'host', uuid: uuids.host, values: { ...HOST, other_catalog_numbers: uuids.host, ...host } },
    { entity: 'sample', uuid: uuids.sample, values: { ...SAMPLE, host: uuids.host, ...sample } },
    { entity: 'aliquot', uuid: uuids.tube, values: { ...ALIQUOT, ...amount, sample: uuids.sample, ...tube } },
  ]
  return { ...uuids, changes }
}

export function rowAt(server, table, uuid) {
  return server.ctx.db.read.selectFrom(table).selectAll().where('uuid', '=', uuid).executeTakeFirst()
}
