import { HIDDEN_NAME } from '../../support/records.ts'
import { MEMBERS, OWNERS } from './roles.ts'

const KITS = '/api/ext/kits/'
let kits = 0
const newKit = (name = 'Kit') => ({ name: `${name} ${++kits}`, columns: [], samples: [] })

async function ownersKit({ people }) {
  const { body } = await people.owner.post(KITS, newKit(HIDDEN_NAME))
  return { params: { id: body.id } }
}

export default [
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
