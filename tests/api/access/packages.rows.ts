import {
  foreignPackage,
  openPackage,
  PACKAGES,
  receiveAll,
  replyFile,
  replyTo,
  SHIPMENTS,
  upload,
} from '../../support/packages.ts'
import { HIDDEN_NAME } from '../../support/records.ts'
import { MEMBERS, OWNERS } from './roles.ts'

const OWN = { allow: OWNERS, refusal: 404 }
const body = { lab: 'Laboratório', names: true, results: true }

async function sent({ people, record }) {
  const tubes = [{ id: (await record()).aliquot.id }]
  return (await people.owner.post(SHIPMENTS, { kind: 'loan', recipient: HIDDEN_NAME, tubes, send: true }))
    .body
}

async function answered(world) {
  const shipment = await sent(world)
  await replyTo(world.server, world.people.owner, shipment)
  return shipment
}

const opened = async ({ people }) => (await openPackage(people.owner, foreignPackage(HIDDEN_NAME))).body

export default [
  {
    ...OWN,
    route: `POST ${SHIPMENTS}:uuid/package/`,
    request: async (world) => ({ params: await sent(world), body }),
  },
  {
    ...OWN,
    route: `POST ${SHIPMENTS}:uuid/workbook/`,
    request: async (world) => ({ params: await sent(world), body }),
  },
  {
    ...OWN,
    route: `GET ${SHIPMENTS}:uuid/reply/`,
    request: async (world) => ({ params: await answered(world) }),
  },
  {
    ...OWN,
    route: `POST ${SHIPMENTS}:uuid/reply/`,
    async request(world) {
      const params = await sent(world)
      return { params, body: upload(await replyFile(world.server, params)) }
    },
  },
  {
    ...OWN,
    route: `POST ${SHIPMENTS}:uuid/results/`,
    async request(world) {
      const params = await answered(world)
      const [{ uuid, version }] = (await world.people.owner.get(`${SHIPMENTS}${params.uuid}/reply/`)).body
        .results
      return { params, body: { results: [{ uuid, version, accept: true }] } }
    },
  },
  { route: `POST ${PACKAGES}`, allow: MEMBERS, request: () => ({ body: upload(foreignPackage()) }) },
  { route: `GET ${PACKAGES}`, allow: MEMBERS, request: async (world) => (await opened(world), {}) },
  { ...OWN, route: `GET ${PACKAGES}:uuid/`, request: async (world) => ({ params: await opened(world) }) },
  {
    ...OWN,
    route: `POST ${PACKAGES}:uuid/receipt/`,
    async request(world) {
      const params = await opened(world)
      const [{ uuid }] = (await world.people.owner.get(`${PACKAGES}${params.uuid}/`)).body.tubes
      return { params, body: { tubes: [{ uuid }] } }
    },
  },
  {
    ...OWN,
    route: `POST ${PACKAGES}:uuid/reply/`,
    async request(world) {
      const params = await opened(world)
      await receiveAll(world.people.owner, params)
      return { params, body }
    },
  },
]
