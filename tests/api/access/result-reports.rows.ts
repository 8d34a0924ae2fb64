import { draftOf, issue, ORDER, REPORTS } from '../../support/result-reports.ts'
import { ADMINS, MEMBERS, OWNERS } from './roles.ts'

const issued = async ({ people, record }) =>
  (await issue(people.owner, { ids: (await record()).sample.id })).body

export default [
  { route: `GET ${REPORTS}`, allow: MEMBERS, request: async (world) => (await issued(world), {}) },
  {
    route: `GET ${REPORTS}draft/`,
    allow: MEMBERS,
    request: async ({ record }) => ({ query: { animal: (await record()).host.uuid } }),
  },
  {
    route: `GET ${REPORTS}draft/`,
    allow: OWNERS,
    refusal: 404,
    request: async (world) => ({ query: { replaces: (await issued(world)).uuid } }),
  },
  {
    route: `POST ${REPORTS}`,
    allow: OWNERS,
    async request({ people, record }) {
      const { lines } = await draftOf(people.owner, { ids: (await record()).sample.id })
      return { body: { ...ORDER, tests: lines } }
    },
  },
  {
    route: `GET ${REPORTS}:uuid/`,
    allow: OWNERS,
    refusal: 404,
    request: async (world) => ({ params: await issued(world) }),
  },
  { route: `GET ${REPORTS}letterhead/`, allow: MEMBERS },
  {
    route: `PUT ${REPORTS}letterhead/`,
    allow: ADMINS,
    request: () => ({ body: { name: 'Laboratório Fictício', details: '', logo: null } }),
  },
]
