import { HIDDEN_NAME } from '../../support/records.ts'
import { MEMBERS, OWNERS } from './roles.ts'

const POOLS = '/api/ext/pools/'

const twoTubes = async ({ record }) => [(await record()).aliquot.id, (await record()).aliquot.id]
const newPool = async (world) => ({ pools: [await twoTubes(world)], notes: HIDDEN_NAME })

async function ofPool(world) {
  return { params: (await world.people.owner.post(POOLS, await newPool(world))).body.results[0] }
}

export default [
  { route: `GET ${POOLS}`, allow: MEMBERS, request: async (world) => (await ofPool(world), {}) },
  { route: `POST ${POOLS}`, allow: OWNERS, request: async (world) => ({ body: await newPool(world) }) },
  {
    route: `POST ${POOLS}plan/`,
    allow: OWNERS,
    request: async (world) => ({ body: { tubes: await twoTubes(world), size: 5, by: ['species'] } }),
  },
  { route: `GET ${POOLS}:code/`, allow: OWNERS, refusal: 404, request: ofPool },
  { route: `DELETE ${POOLS}:code/`, allow: OWNERS, refusal: 404, request: ofPool },
]
