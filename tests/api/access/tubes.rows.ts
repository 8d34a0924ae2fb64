import { HIDDEN_NAME } from '../../support/records.ts'
import { MEMBERS, OWNERS } from './roles.ts'

const BOXES = '/api/ext/storage/boxes/'
const TUBES = '/api/ext/storage/tubes/'
const SENT = { sent_to: `Destinatário ${HIDDEN_NAME}`, sent_date: '2024-04-01' }
let boxes = 0
const newAddress = () => ({ freezer: 'Freezer 1', box: `Caixa ${++boxes}` })

async function filledBox({ record }) {
  const query = newAddress()
  await record({ aliquot: { ...query, box_position: 'A1', ...SENT } })
  return { query }
}

export default [
  { route: `GET ${BOXES}`, allow: MEMBERS },
  { route: `GET ${BOXES}contents/`, allow: MEMBERS, request: filledBox },
  {
    route: `POST ${BOXES}`,
    allow: MEMBERS,
    request: () => ({ body: { ...newAddress(), rows: 9, columns: 9 } }),
  },
  {
    route: `PUT ${BOXES}`,
    allow: [...OWNERS, 'admin'],
    request: async (world) => ({
      ...(await filledBox(world)),
      body: { ...newAddress(), rows: 9, columns: 9 },
    }),
  },
  {
    route: `DELETE ${BOXES}`,
    allow: MEMBERS,
    async request({ people }) {
      const query = newAddress()
      await people.owner.post(BOXES, { ...query, rows: 9, columns: 9 })
      return { query }
    },
  },
  {
    route: `GET ${TUBES}`,
    allow: MEMBERS,
    request: async (world) => (await filledBox(world), { query: { which: 'sent' } }),
  },
  {
    route: `GET ${TUBES}find/`,
    allow: MEMBERS,
    request: async ({ record }) => ({
      query: { code: (await record({ aliquot: SENT })).sample.material_sample_id },
    }),
  },
  {
    route: `POST ${TUBES}:id/`,
    allow: OWNERS,
    request: async ({ record }) => ({
      params: { id: (await record()).aliquot.id },
      body: { action: 'use-up' },
    }),
  },
  {
    route: 'POST /api/ext/storage/actions/',
    allow: OWNERS,
    request: async ({ record }) => ({
      body: { action: 'thaw', tubes: [{ id: (await record()).aliquot.id }] },
    }),
  },
  {
    route: `GET ${TUBES}:id/events/`,
    allow: OWNERS,
    request: async ({ record }) => ({ params: { id: (await record()).aliquot.id } }),
  },
]
