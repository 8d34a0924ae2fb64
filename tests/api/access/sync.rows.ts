import { randomUUID } from 'node:crypto'
import { receiveEntry } from '../../../electron/server/exchange/merge/receive.ts'
import { readCopy } from '../../../electron/server/exchange/merge/copies.ts'
import { HIDDEN_NAME } from '../../support/records.ts'
import { EVERYONE, MEMBERS, OWNERS } from './roles.ts'

const SYNC = '/api/ext/sync/'

async function ownersCopy({ people }) {
  return (await people.owner.post(`${SYNC}copies/`, { name: `Notebook de ${HIDDEN_NAME}` })).body
}

async function ownersDispute(world) {
  const { server, people, record } = world
  const copy = await readCopy(server.ctx.db.read, (await ownersCopy(world)).uuid)
  const change = {
    entity: 'host',
    uuid: (await record()).host.uuid,
    before: { notes: null },
    after: { notes: HIDDEN_NAME },
  }
  const entry = {
    uuid: randomUUID(),
    site: 'CAMP',
    user: people.owner.user.uuid,
    workstation: null,
    kind: 'edit',
  }
  await receiveEntry(
    server.ctx,
    copy,
    { ...entry, at: new Date().toISOString(), reason: null, undoes: null, seen: null, changes: [change] },
    0,
  )
  return (await people.owner.get(`${SYNC}conflicts/`)).body.results.at(-1)
}

/** No role counts: without the launch key, everybody gets the same refusal. */
const withoutKey = (route, body?) => ({ route, allow: EVERYONE, success: 403, request: () => ({ body }) })

export default [
  { route: `GET ${SYNC}`, allow: MEMBERS },
  {
    route: `GET ${SYNC}copies/`,
    allow: MEMBERS,
    seesNames: ['admin'],
    request: async (world) => (await ownersCopy(world), {}),
  },
  { route: `POST ${SYNC}copies/`, allow: MEMBERS, request: () => ({ body: { name: 'Notebook' } }) },
  {
    route: `POST ${SYNC}copies/:uuid/revoke/`,
    allow: ['owner', 'admin'],
    refusal: 404,
    request: async (world) => ({ params: await ownersCopy(world) }),
  },
  {
    route: `GET ${SYNC}conflicts/`,
    allow: MEMBERS,
    request: async (world) => (await ownersDispute(world), {}),
  },
  {
    route: `POST ${SYNC}conflicts/:uuid/`,
    allow: OWNERS,
    refusal: 404,
    request: async (world) => ({ params: await ownersDispute(world), body: { keep: 'field' } }),
  },
  { route: `POST ${SYNC}exchange/`, allow: EVERYONE, success: 400 },
  withoutKey(`GET ${SYNC}local/`),
  withoutKey(`POST ${SYNC}local/`, {
    grant: {
      lab_id: '',
      uuid: '',
      name: '',
      projects: null,
      credential: null,
      person: { uuid: '', name: '' },
    },
    password: 'x',
  }),
  withoutKey(`POST ${SYNC}local/outgoing/`, { by: 'file' }),
  withoutKey(`POST ${SYNC}local/incoming/`),
]
