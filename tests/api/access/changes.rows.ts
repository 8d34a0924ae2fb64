import { OWNERS } from './roles.ts'

const CHANGES = '/api/ext/changes/'

async function aCorrection({ record }) {
  const { host } = await record()
  return { changes: [{ entity: 'host', uuid: host.uuid, values: { place_name: 'Gruta' } }] }
}

async function aChangeSet(world) {
  return { params: { id: (await world.people.owner.post(CHANGES, await aCorrection(world))).body.id } }
}

export default [
  { route: `POST ${CHANGES}`, allow: OWNERS, request: async (world) => ({ body: await aCorrection(world) }) },
  { route: `POST ${CHANGES}:id/undo/`, allow: OWNERS, refusal: 404, request: aChangeSet },
]
