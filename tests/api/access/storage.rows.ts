import { today } from '../../../electron/domain/parse/date.ts'
import { localInstant } from '../../../electron/domain/storage/failure.ts'
import { HIDDEN_NAME } from '../../support/records.ts'
import { MEMBERS } from './roles.ts'

const STORAGE = '/api/ext/storage/'
const DAY = {
  started_at: localInstant(today(), '00:00', '00'),
  ended_at: localInstant(today(), '23:59', '59'),
}
let freezers = 0

async function filledBox({ record }) {
  const box = { freezer: `Freezer ${++freezers}`, box: 'Caixa 1' }
  const sent = { sent_to: `Destinatário ${HIDDEN_NAME}`, sent_date: '2024-04-01' }
  const { aliquot } = await record({ aliquot: { ...box, box_position: 'A1', ...sent } })
  return { box, check: { ...box, scans: [{ position: 'A1', code: aliquot.tube_id }], settlements: {} } }
}

async function failure(world) {
  const { freezer } = (await filledBox(world)).box
  return { freezer, ...DAY, temperature: -20, notes: `Achada por ${HIDDEN_NAME}` }
}

export default [
  ...['tube-list/', 'tube-list/count/'].map((path) => ({
    route: `GET ${STORAGE}${path}`,
    allow: MEMBERS,
    request: async (world) => ({ query: (await filledBox(world)).box }),
  })),
  { route: `GET ${STORAGE}search/`, allow: MEMBERS, request: () => ({ query: { search: 'caixa' } }) },
  {
    route: `POST ${STORAGE}boxes/code/`,
    allow: MEMBERS,
    request: async (world) => ({ body: (await filledBox(world)).box }),
  },
  {
    route: `GET ${STORAGE}boxes/find/`,
    allow: MEMBERS,
    request: async (world) => ({
      query: (await world.people.owner.post(`${STORAGE}boxes/code/`, (await filledBox(world)).box)).body,
    }),
  },
  {
    route: `POST ${STORAGE}boxes/checks/`,
    allow: MEMBERS,
    request: async (world) => ({ body: (await filledBox(world)).check }),
  },
  {
    route: `GET ${STORAGE}boxes/checks/last/`,
    allow: MEMBERS,
    async request(world) {
      const { box, check } = await filledBox(world)
      await world.people.owner.post(`${STORAGE}boxes/checks/`, check)
      return { query: box }
    },
  },
  {
    route: `GET ${STORAGE}failures/`,
    allow: MEMBERS,
    request: async (world) => (
      await world.people.owner.post(`${STORAGE}failures/`, await failure(world)),
      {}
    ),
  },
  {
    route: `GET ${STORAGE}failures/reach/`,
    allow: MEMBERS,
    request: async (world) => ({ query: { freezer: (await failure(world)).freezer, ...DAY } }),
  },
  {
    route: `POST ${STORAGE}failures/`,
    allow: MEMBERS,
    request: async (world) => ({ body: { ...(await failure(world)), notes: '' } }),
  },
]
