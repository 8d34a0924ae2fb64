import { attachFile } from '../../support/attachments.ts'
import { HIDDEN_NAME } from '../../support/records.ts'
import { ADMINS, MEMBERS, OWNERS } from './roles.ts'

const PERMITS = '/api/ext/permits/'
const FINDINGS = '/api/ext/findings/'
let serial = 0

const form = (given = {}) => ({ kind: 'sis_bio', number: `${++serial}`, issued_date: '01/02/2020', ...given })
const permit = async ({ people }) => (await people.owner.post(PERMITS, form({ holder: HIDDEN_NAME }))).body
const ofPermit = async (world) => ({ params: await permit(world) })

async function finding({ people, record }) {
  await record({ diagnosis: { patogeno_scientific_name: 'Lyssavirus rabies', sample_attribute: 'positivo' } })
  return (await people.owner.get(FINDINGS)).body.results[0]
}

const owners = { allow: OWNERS, refusal: 404 }

export default [
  { route: `GET ${PERMITS}`, allow: MEMBERS, request: async (world) => (await permit(world), {}) },
  { route: `POST ${PERMITS}`, allow: MEMBERS, request: () => ({ body: form() }) },
  { route: `GET ${PERMITS}:uuid/`, ...owners, request: ofPermit },
  { route: `GET ${PERMITS}:uuid/sheet/`, ...owners, request: ofPermit },
  { route: `DELETE ${PERMITS}:uuid/`, ...owners, request: ofPermit },
  {
    route: `PUT ${PERMITS}:uuid/`,
    ...owners,
    request: async (world) => ({ ...(await ofPermit(world)), body: form() }),
  },
  {
    route: 'GET /api/ext/attachments/',
    ...owners,
    request: async (world) => ({ query: { entity: 'permit', uuid: (await permit(world)).uuid } }),
  },
  {
    route: 'GET /api/ext/attachments/:uuid/content/',
    ...owners,
    request: async (world) => ({
      params: (await attachFile(world.people.owner, 'permit', await permit(world))).body,
    }),
  },
  { route: `GET ${FINDINGS}`, allow: MEMBERS, request: async (world) => (await finding(world), {}) },
  { route: `GET ${FINDINGS}pending/`, allow: MEMBERS },
  { route: `GET ${FINDINGS}:uuid/`, ...owners, request: async (world) => ({ params: await finding(world) }) },
  {
    route: `POST ${FINDINGS}`,
    ...owners,
    request: async (world) => ({
      body: { action: 'dismiss', remark: 'Antigo', notice: (await finding(world)).notice_uuid },
    }),
  },
  { route: `GET ${FINDINGS}notifiable/`, allow: MEMBERS },
  {
    route: `PUT ${FINDINGS}notifiable/`,
    allow: ADMINS,
    request: () => ({ body: { entries: [{ pathogen: 'Lyssavirus', disease: 'Raiva' }] } }),
  },
]
