import { MEMBERS, OWNERS } from './roles.ts'
import { HIDDEN_NAME } from '../../support/records.ts'

const CHANGES = '/api/ext/changes/'
const CORRECTIONS = '/api/ext/corrections/'

async function aCorrection({ record }) {
  const { host } = await record()
  const changes = [{ entity: 'host', uuid: host.uuid, values: { identified_by: `Outro ${HIDDEN_NAME}` } }]
  return { changes, reason: `A pedido de ${HIDDEN_NAME}` }
}

async function aChangeSet(world) {
  return { params: { id: (await world.people.owner.post(CHANGES, await aCorrection(world))).body.id } }
}

const ofTwo =
  (bodyOf) =>
  async ({ record }) => ({ body: bodyOf(await record(), await record()) })

export default [
  { route: `POST ${CHANGES}`, allow: OWNERS, request: async (world) => ({ body: await aCorrection(world) }) },
  { route: `GET ${CHANGES}`, allow: MEMBERS, request: aChangeSet },
  { route: `GET ${CHANGES}latest/`, allow: MEMBERS, request: aChangeSet },
  { route: `POST ${CHANGES}:id/undo/`, allow: OWNERS, refusal: 404, request: aChangeSet },
  { route: `GET ${CORRECTIONS}rows/`, allow: MEMBERS, request: () => ({ query: { entity: 'sample' } }) },
  {
    route: `POST ${CORRECTIONS}merge/`,
    allow: OWNERS,
    request: ofTwo((a, b) => ({ kept: a.host.uuid, merged: b.host.uuid })),
  },
  {
    route: `POST ${CORRECTIONS}move/`,
    allow: OWNERS,
    request: ofTwo((a, b) => ({ sample_id: a.sample.id, host: b.host.uuid })),
  },
  {
    route: `POST ${CORRECTIONS}link/`,
    allow: OWNERS,
    request: ofTwo((a, b) => ({ host: a.host.uuid, same_as: b.host.uuid })),
  },
]
