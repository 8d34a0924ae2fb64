import { HIDDEN_NAME } from '../../support/records.ts'
import { MEMBERS, OWNERS } from './roles.ts'

const KITS = '/api/ext/kits/'
let kits = 0
const newKit = (name = 'Kit') => ({ name: `${name} ${++kits}`, columns: [], samples: [] })

async function ownersKit({ people }) {
  const { body } = await people.owner.post(KITS, newKit(HIDDEN_NAME))
  return { params: { id: body.id } }
}

const BATCHES = '/api/ext/label-batches/'

async function batchOrder({ people }) {
  const samples = [{ material_sample: 'sangue', transport: 'gelo_seco', tubes: 0 }]
  const { body } = await people.owner.post(KITS, { ...newKit(HIDDEN_NAME), samples })
  return { body: { kit: body.id, animals: 2 } }
}

export default [
  { route: `POST ${BATCHES}`, allow: OWNERS, request: batchOrder },
  {
    route: `GET ${BATCHES}`,
    allow: MEMBERS,
    request: async (world) => (await world.people.owner.post(BATCHES, (await batchOrder(world)).body), {}),
  },
  { route: `GET ${KITS}`, allow: MEMBERS, request: async (world) => (await ownersKit(world), {}) },
  { route: `POST ${KITS}`, allow: MEMBERS, request: () => ({ body: newKit() }) },
  {
    route: `PUT ${KITS}:id/`,
    allow: OWNERS,
    request: async (world) => ({ ...(await ownersKit(world)), body: newKit() }),
  },
  { route: `DELETE ${KITS}:id/`, allow: OWNERS, request: ownersKit },
  {
    route: 'POST /api/ext/entry/known/',
    allow: MEMBERS,
    async request({ record }) {
      await record({ host: { individual_mark: 'G-4410' } })
      return { body: { host_keys: [], marks: ['G-4410'] } }
    },
  },
]
