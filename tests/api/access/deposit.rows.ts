import { ALIQUOT, DIAGNOSIS, HOST, SAMPLE } from '../../support/records.ts'
import { MEMBERS, OWNERS } from './roles.ts'

const TESTS = '/api/diagnostics/diagnosticos/'

/** A request about one part of a new record of the owner's. */
const on =
  (part, body?, parts?) =>
  async ({ record }) => ({ params: { id: (await record(parts))[part].id }, body })

const bySample = async ({ record }) => ({
  query: {
    material_sample_id: (await record({ aliquot: { sent_to: 'Sigiloso' }, diagnosis: null })).sample
      .material_sample_id,
  },
})

const newSample = async ({ record }) => ({ body: { ...SAMPLE, hospedeiro: (await record()).host.id } })

export default [
  {
    route: 'POST /api/hospedeiros/',
    allow: MEMBERS,
    request: () => ({ body: { ...HOST, identified_by: null } }),
  },
  { route: 'POST /api/hospedeiros/save_draft/', allow: MEMBERS, request: () => ({ body: {} }) },
  { route: 'GET /api/hospedeiros/with_status/', allow: MEMBERS },
  { route: 'GET /api/hospedeiros/:id/', allow: MEMBERS, request: on('host') },
  { route: 'GET /api/hospedeiros/:id/status/', allow: MEMBERS, request: on('host') },
  {
    route: 'POST /api/hospedeiros/:id/advance_workflow/',
    allow: OWNERS,
    request: on('host', { next_step: 'amostragem' }),
  },
  { route: 'PUT /api/hospedeiros/:id/', allow: OWNERS, request: on('host', { sex: 'M' }) },
  { route: 'DELETE /api/hospedeiros/:id/', allow: OWNERS, request: on('host') },
  {
    route: 'POST /api/ext/hosts/species/',
    allow: OWNERS,
    request: async ({ record }) => ({
      body: { record_ids: [(await record()).sample.id], scientific_name: 'Diphylla ecaudata' },
    }),
  },
  { route: 'GET /api/ext/drafts/', allow: MEMBERS },
  {
    route: 'DELETE /api/ext/drafts/:entity/:id/',
    allow: ['owner'],
    refusal: 404,
    request: async ({ people }) => ({
      params: { entity: 'host', id: (await people.owner.post('/api/hospedeiros/save_draft/', HOST)).body.id },
    }),
  },

  { route: 'POST /api/amostras/', allow: OWNERS, request: newSample },
  { route: 'POST /api/amostras/save_draft/', allow: OWNERS, request: newSample },
  { route: 'GET /api/amostras/', allow: MEMBERS },
  { route: 'GET /api/amostras/:id/', allow: MEMBERS, request: on('sample') },
  { route: 'PUT /api/ext/samples/:id/', allow: OWNERS, request: on('sample', { body_part: 'Fígado' }) },

  { route: 'GET /api/aliquotas/', allow: MEMBERS, request: bySample },
  {
    route: 'GET /api/aliquotas/:id/',
    allow: MEMBERS,
    request: on('aliquot', undefined, { aliquot: { sent_to: 'Sigiloso' } }),
  },
  {
    route: 'POST /api/aliquotas/',
    allow: OWNERS,
    request: async ({ record }) => ({
      body: {
        ...ALIQUOT,
        material_sample_id_input: (await record({ aliquot: null })).sample.material_sample_id,
      },
    }),
  },
  {
    route: 'PUT /api/aliquotas/:id/',
    allow: OWNERS,
    request: on('aliquot', { storage_location: 'Freezer 3' }),
  },
  {
    route: 'DELETE /api/aliquotas/:id/',
    allow: OWNERS,
    request: on('aliquot', undefined, { diagnosis: null }),
  },

  {
    route: `POST ${TESTS}`,
    allow: OWNERS,
    request: async ({ record }) => ({
      body: { ...DIAGNOSIS, aliquota_id_input: (await record()).aliquot.id },
    }),
  },
  { route: `GET ${TESTS}`, allow: MEMBERS },
  { route: `GET ${TESTS}by_amostra/`, allow: MEMBERS, request: bySample },
  { route: `GET ${TESTS}aliquotas_disponiveis/`, allow: MEMBERS, request: bySample },
  { route: `GET ${TESTS}:id/`, allow: MEMBERS, request: on('diagnosis') },
  { route: `PUT ${TESTS}:id/`, allow: OWNERS, request: on('diagnosis', { sample_attribute: 'positivo' }) },
  { route: `DELETE ${TESTS}:id/`, allow: OWNERS, request: on('diagnosis') },
  {
    route: 'POST /api/ext/test-runs/targets/',
    allow: MEMBERS,
    request: async ({ record }) => ({ body: { record_ids: [(await record()).sample.id] } }),
  },
  {
    route: 'POST /api/ext/test-runs/',
    allow: OWNERS,
    request: async ({ record }) => ({
      body: { shared: DIAGNOSIS, tests: [{ aliquota_id_input: (await record()).aliquot.id }] },
    }),
  },
]
