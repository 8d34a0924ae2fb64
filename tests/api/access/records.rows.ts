import { HIDDEN_NAME } from '../../support/records.ts'
import { ADMINS, EVERYONE, MEMBERS, OWNERS } from './roles.ts'

const NAMED_EVERYWHERE = {
  host: { extras: { Equipe: HIDDEN_NAME } },
  sample: { depositado_colecao: true, colecao_responsavel: `Curador ${HIDDEN_NAME}` },
  aliquot: { sent_to: `Destinatário ${HIDDEN_NAME}` },
}

const aRecord = async ({ record }) => ({ params: { id: (await record(NAMED_EVERYWHERE)).sample.id } })
const aHost = async ({ record }) => ({ params: { id: (await record({ sample: null })).host.id } })

async function aBinnedRecord(context) {
  const request = await aRecord(context)
  await context.people.owner.delete(`/api/registros/${request.params.id}/`)
  return request
}

const history = { allow: [...OWNERS, ...ADMINS] }

export default [
  { route: 'GET /api/registros/:id/detalhes/', allow: MEMBERS, request: aRecord },
  { route: 'GET /api/specimens/registros/:id/detalhes/', allow: MEMBERS, request: aRecord },
  { route: 'GET /api/ext/records/hosts/:id/', allow: MEMBERS, request: aHost },
  {
    route: 'GET /api/ext/animals/:uuid/',
    allow: MEMBERS,
    request: async ({ record }) => ({ params: { uuid: (await record(NAMED_EVERYWHERE)).host.uuid } }),
  },
  { route: 'GET /api/registros/', allow: MEMBERS },
  { route: 'GET /api/registros/filter-options/', allow: MEMBERS },
  { route: 'GET /api/ext/records/summary/', allow: MEMBERS },
  { route: 'GET /api/ext/records/map/', allow: MEMBERS },
  { route: 'GET /api/ext/records/:id/history/', ...history, request: aRecord },
  { route: 'GET /api/ext/records/hosts/:id/history/', ...history, request: aHost },
  { route: 'DELETE /api/registros/:id/', allow: OWNERS, request: aRecord },
  { route: 'GET /api/ext/records/bin/', allow: MEMBERS },
  { route: 'POST /api/ext/records/:id/restore/', allow: OWNERS, request: aBinnedRecord },
  { route: 'POST /api/ext/records/hosts/:id/restore/', allow: OWNERS, request: aHost },
  {
    route: 'POST /api/accounts/request-info/',
    allow: MEMBERS,
    request: async ({ record }) => ({ body: { registro_id: (await record()).sample.id, message: 'Olá' } }),
  },
  { route: 'GET /api/statistics/general/', allow: EVERYONE },
  { route: 'GET /api/statistics/detailed/', allow: EVERYONE },
  { route: 'GET /api/ext/prevalence/', allow: MEMBERS },
]
