import { asUpload } from '../../support/imports.ts'
import { HIDDEN_NAME } from '../../support/records.ts'
import {
  ASSAYS,
  DUPLEX,
  GOOD_CONTROLS,
  instrumentFile,
  planRun,
  RUNS,
  runWith,
  saveAssay,
} from '../../support/runs.ts'
import { MEMBERS, OWNERS } from './roles.ts'

const NOTES = { notes: `Pipetada por ${HIDDEN_NAME}` }
const OWN = { allow: OWNERS, refusal: 404 }

/** A refusal changes nothing, so the roles share a subject until an owner has had its turn. */
function shared(make) {
  let made
  return async (world) => {
    const subject = (made ??= await make(world))
    if (OWNERS.includes(world.role) || world.role === 'admin') made = undefined
    return subject
  }
}

const assay = shared(({ people }) => saveAssay(people.owner))
const plan =
  (changes) =>
  async ({ people, record }) =>
    planRun(people.owner, [(await record()).aliquot], { ...NOTES, ...(await changes?.(people.owner)) })
const planned = shared(plan())
const visual = shared(
  plan(async (owner) => ({ assay: (await saveAssay(owner, { measure: 'visual' })).uuid })),
)
const read = shared(async ({ people, record }) =>
  runWith(people.owner, [(await record()).aliquot], [[30, null, 26]], NOTES),
)

function on(find, bodyOf?) {
  return async (world) => {
    const row = await find(world)
    return { params: row, body: bodyOf && { version: row.version, ...bodyOf(row) } }
  }
}

export default [
  { route: `GET ${ASSAYS}`, allow: MEMBERS },
  { route: `POST ${ASSAYS}`, allow: MEMBERS, request: ({ role }) => ({ body: { ...DUPLEX, name: role } }) },
  { route: `PUT ${ASSAYS}:uuid/`, ...OWN, request: on(assay, (row) => ({ ...row, replicates: 'any' })) },
  { route: `DELETE ${ASSAYS}:uuid/`, ...OWN, request: on(assay) },
  { route: `GET ${RUNS}`, allow: MEMBERS },
  { route: `GET ${RUNS}tests/`, allow: MEMBERS, request: () => ({ query: { name: 'Placa 1' } }) },
  {
    route: `GET ${RUNS}candidates/`,
    allow: MEMBERS,
    request: () => ({ query: { which: 'untested', pathogen: 'Alphacoronavirus' } }),
  },
  {
    route: `POST ${RUNS}subjects/`,
    allow: MEMBERS,
    request: async ({ record }) => ({ body: { codes: [(await record()).aliquot.tube_id] } }),
  },
  { route: `POST ${RUNS}`, ...OWN, request: on(planned, (run) => run) },
  { route: `GET ${RUNS}:uuid/`, ...OWN, request: on(planned) },
  { route: `PUT ${RUNS}:uuid/`, ...OWN, request: on(planned, (run) => ({ ...run, name: 'Outra' })) },
  { route: `DELETE ${RUNS}:uuid/`, ...OWN, request: on(planned) },
  {
    route: `GET ${RUNS}:uuid/setup/`,
    ...OWN,
    request: async (world) => ({ params: await planned(world), query: { instrument: 'quantstudio' } }),
  },
  {
    route: `POST ${RUNS}files/`,
    ...OWN,
    request: async (world) => ({
      query: { run: (await planned(world)).uuid },
      body: asUpload(instrumentFile({ A1: ['', 30, null, 26], ...GOOD_CONTROLS }), 'placa.txt'),
    }),
  },
  {
    route: `PUT ${RUNS}:uuid/readings/`,
    ...OWN,
    request: on(visual, () => ({ marks: [{ well: 'A1', target: 'Alfa', seen: 'negativo' }] })),
  },
  { route: `POST ${RUNS}:uuid/discard/`, ...OWN, request: on(read, () => ({})) },
  {
    route: `POST ${RUNS}:uuid/overrule/`,
    ...OWN,
    request: on(read, ({ subjects }) => ({
      subject: subjects[0].uuid,
      target: 'Alfa',
      result: 'negativo',
      reason: 'Curva',
    })),
  },
  { route: `POST ${RUNS}:uuid/release/`, ...OWN, request: on(read, () => ({})) },
]
