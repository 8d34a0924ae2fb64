import { DEFAULT_TERMS } from '../../../electron/domain/shipments/terms.ts'
import { HIDDEN_NAME } from '../../support/records.ts'
import { ADMINS, MEMBERS, OWNERS } from './roles.ts'

const SHIPMENTS = '/api/ext/shipments/'
const REQUESTS = '/api/ext/sample-requests/'
const LOAN = { kind: 'loan', recipient: `Destinatário ${HIDDEN_NAME}`, remember: true }
const ASKED = { kind: 'loan', recipient: 'Quem pede', purpose: 'Triagem' }

async function shipment({ people, record }, send = false) {
  const tubes = [{ id: (await record()).aliquot.id }]
  return (await people.owner.post(SHIPMENTS, { ...LOAN, tubes, send })).body
}

const ofShipment = async (world) => ({ params: await shipment(world) })

async function request({ people, record }) {
  return (await people.other.post(REQUESTS, { ...ASKED, records: [(await record()).sample.id] })).body
}

export default [
  { route: `GET ${SHIPMENTS}`, allow: MEMBERS, request: async (world) => (await shipment(world), {}) },
  {
    route: `POST ${SHIPMENTS}`,
    allow: OWNERS,
    request: async ({ record }) => ({ body: { ...LOAN, tubes: [{ id: (await record()).aliquot.id }] } }),
  },
  { route: `GET ${SHIPMENTS}:uuid/`, allow: OWNERS, refusal: 404, request: ofShipment },
  { route: `DELETE ${SHIPMENTS}:uuid/`, allow: OWNERS, refusal: 404, request: ofShipment },
  {
    route: `POST ${SHIPMENTS}:uuid/`,
    allow: OWNERS,
    refusal: 404,
    request: async (world) => ({ ...(await ofShipment(world)), body: { action: 'send', unchecked: true } }),
  },
  {
    route: `GET ${SHIPMENTS}away/`,
    allow: MEMBERS,
    request: async (world) => ({ query: { ids: (await shipment(world, true)).items[0].tube_id } }),
  },
  {
    route: `POST ${SHIPMENTS}returns/`,
    allow: OWNERS,
    request: async (world) => ({ body: { items: [{ uuid: (await shipment(world, true)).items[0].uuid }] } }),
  },
  { route: `GET ${SHIPMENTS}recipients/`, allow: MEMBERS },
  {
    route: `DELETE ${SHIPMENTS}recipients/:uuid/`,
    allow: OWNERS,
    refusal: 404,
    async request(world) {
      await shipment(world)
      return { params: (await world.people.owner.get(`${SHIPMENTS}recipients/`)).body.results[0] }
    },
  },
  { route: `GET ${SHIPMENTS}terms/`, allow: MEMBERS },
  { route: `PUT ${SHIPMENTS}terms/`, allow: ADMINS, request: () => ({ body: DEFAULT_TERMS }) },
  { route: `GET ${REQUESTS}`, allow: MEMBERS, request: async (world) => (await request(world), {}) },
  {
    route: `POST ${REQUESTS}`,
    allow: MEMBERS.filter((role) => !OWNERS.includes(role)),
    refusal: 400,
    request: async ({ record }) => ({ body: { ...ASKED, records: [(await record()).sample.id] } }),
  },
  {
    route: `POST ${REQUESTS}:uuid/answer/`,
    allow: OWNERS,
    refusal: 404,
    request: async (world) => ({ params: await request(world), body: { tubes: [] } }),
  },
]
