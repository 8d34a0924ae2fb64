import { finishedJob } from '../../support/exports.ts'
import { HIDDEN_NAME } from '../../support/records.ts'
import { MEMBERS } from './roles.ts'

const ownersJob = async ({ people }) => ({
  params: { id: (await finishedJob(people.owner, { format: 'json' })).id },
})
const onlyWhoAsked = { allow: ['owner'], refusal: 404, request: ownersJob }
const exportWith = (options) => () => ({ body: { format: 'json', ...options } })

export default [
  { route: 'GET /api/data-import/template/download/', allow: MEMBERS },
  { route: 'GET /api/data-import/template-info/', allow: MEMBERS },
  { route: 'GET /api/data-import/export-info/', allow: MEMBERS },
  {
    route: 'GET /api/data-import/export-info/',
    allow: ['researcher'],
    request: () => ({ query: { allData: 'true' } }),
  },
  { route: 'POST /api/data-import/export-database/', allow: MEMBERS, request: exportWith({}) },
  {
    route: 'POST /api/data-import/export-database/',
    allow: ['researcher'],
    seesNames: ['researcher'],
    request: exportWith({ allData: true }),
  },
  {
    route: 'POST /api/data-import/export-database/',
    allow: ['researcher'],
    request: exportWith({ async: true }),
  },
  {
    route: 'GET /api/registros/export/',
    allow: MEMBERS,
    request: () => ({ query: { format: 'json', filtro_responsavel: 'todas' } }),
  },
  {
    route: 'GET /api/registros/export/',
    allow: ['researcher'],
    seesNames: ['researcher'],
    request: () => ({ query: { format: 'json', allData: 'true' } }),
  },
  { route: 'POST /api/ext/exports/', allow: MEMBERS, request: exportWith({}) },
  { route: 'POST /api/ext/exports/', allow: ['researcher'], request: exportWith({ allData: true }) },
  { route: 'GET /api/ext/exports/', allow: MEMBERS },
  {
    route: 'PUT /api/ext/export-publication/',
    allow: MEMBERS,
    request: ({ role }) => ({ body: { creators: [role === 'owner' ? HIDDEN_NAME : role] } }),
  },
  { route: 'GET /api/ext/export-publication/', allow: MEMBERS },
  { route: 'GET /api/ext/exports/:id/', ...onlyWhoAsked },
  { route: 'GET /api/ext/exports/:id/download/', ...onlyWhoAsked },
  { route: 'DELETE /api/ext/exports/:id/', ...onlyWhoAsked },
]
