// All that the base API promises. It is written out here, not derived from our server, so that it can judge both sides.

const words = (text: string) => text.trim().split(/\s+/)

/** The fields that a body may hold. A nested object has a shape of its own; `true` keeps a value whole. */
export type Shape = { [field: string]: true | Shape }

const fields = (text: string, nested: Shape = {}): Shape => ({
  ...Object.fromEntries(words(text).map((name) => [name, true])),
  ...nested,
})

const MEASURES = words('ct ccab ccau ctar crc antd wingspan height cb weight')
  .map((part) => `measurement_value_${part} measurement_unit_${part}`)
  .join(' ')

const HOST = `institution_code other_catalog_numbers catalog_number scientific_name vernacular_name identified_by
  identification_method sex life_stage ${MEASURES} state_province municipality decimal_latitude decimal_longitude
  maximum_distance_above_surface_in_meters maximum_depth_in_meters locality event_date in_situ ex_situ alopecia apathy
  diarreia ectoparasitas wound sinaisNeurologicos secrecoes clinical_sign_body_score vitality euthanasia_protocol pathway
  sis_bio ceua sampling_protocol sampling_effort coletou_amostras arctos`
const HOST_STATUS = 'status available_steps workflow_actions'
const SAMPLE = `catalog_number material_sample_id recorded_by sampling_protocol event_date material_sample sis_bio ceua
  transport arctos hospedeiro is_draft`
const ALIQUOT = `material_entity sample_size_value_volume sample_size_unit_volume sample_size_value_weight
  sample_size_unit_weight preparations storage_location pathway locality arctos event_date`
const DIAGNOSIS = `diagnostico_id state_province municipality preparations storage_location event_date diagnostic_technique
  target_pathogen sample_attribute decimal_latitude decimal_longitude arctos`

const hostBody = fields(HOST)
const host = fields(`id ${HOST} ${HOST_STATUS}`)
const sampleBody = fields(SAMPLE)
const sample = fields(`id ${SAMPLE} hospedeiro_catalog_number`)
const aliquotBody = fields(`${ALIQUOT} material_sample_id_input`)
const aliquot = fields(`id ${ALIQUOT} other_material_entity`)
const diagnosisBody = fields(
  `${DIAGNOSIS} aliquota_id_input material_sample_id_input patogeno_scientific_name institution_name_input`,
)
const diagnosis = fields(`id ${DIAGNOSIS} patogeno_nome instituicao_nome`, {
  institution_id: fields('institution_code'),
  aliquota_info: fields('material_entity'),
  amostra_info: fields('material_sample_id'),
})
const listedDiagnosis =
  fields(`id diagnostico_id aliquota_numero amostra_material_sample_id categoria_patogeno
  patogeno_alvo resultado data_diagnostico laboratorio`)
const record =
  fields(`id catalog_number material_sample_id material_sample scientific_name vernacular_name event_date
  modified municipality state_province recorded_by created_by created_by_email is_owner total_aliquotas
  total_diagnosticos tem_colecao colecao_tombada tags available_steps`)
const detail = fields('colecao', { registro: record, aliquotas: aliquot, diagnosticos: listedDiagnosis })
const pathogen = fields('id scientific_name type')
const laboratory = fields(
  'id laboratorio contato1 contato2 hospedeiro_display amostra_display patogeno_display',
)
const task = fields('id status import_summary summary results')
const user = fields('name email institution must_change_password first_name username', {
  profile: fields('is_researcher'),
})

export interface BaseCall {
  /** The query parameters that it knows. */
  query?: string
  body?: Shape
  /** The reply, or each of its items. Without it the reply is a file, or left open. */
  reply?: Shape
  /** 'either' is a bare array or `{results}`, as the server likes. */
  list?: 'either' | 'paged'
}

const UNREAD: Shape = {}
const LABS = '/api/laboratory/laboratorios/'
const TESTS = '/api/diagnostics/diagnosticos/'
const PATHOGENS = '/api/diagnostics/patogenos/'
const RECORD_FILTERS = 'search scientific_name material_sample recorded_by status'

export const BASE_CALLS: Record<string, BaseCall> = {
  'POST /api/token/': { body: fields('email password username'), reply: fields('access refresh', { user }) },
  'POST /api/accounts/token/refresh/': { body: fields('refresh'), reply: fields('access') },
  'POST /api/accounts/change-password/': { body: fields('old_password new_password'), reply: UNREAD },
  'POST /api/accounts/register/': { body: fields('name email termoAdesao termoCessao'), reply: UNREAD },
  'POST /api/accounts/request-info/': { body: fields('registro_id message'), reply: UNREAD },

  'GET /api/statistics/general/': { reply: fields('vertebrados patogenos laboratorios amostras') },
  'GET /api/statistics/detailed/': { query: 'uf year' },

  [`GET ${LABS}`]: { list: 'either', reply: laboratory },
  [`GET ${LABS}buscar/`]: { query: 'hospedeiro amostra patogeno search', list: 'either', reply: laboratory },
  [`GET ${LABS}opcoes-filtro/`]: { reply: fields('hospedeiros tipos_amostra patogenos') },
  [`GET ${LABS}:id/`]: { reply: laboratory },
  [`POST ${LABS}:id/contatar/`]: { reply: UNREAD },

  'GET /api/locations/states/': { list: 'either', reply: fields('uf name') },
  'GET /api/locations/municipalities/': { query: 'state_uf', list: 'either', reply: fields('name') },
  'GET /api/hospedeiros-taxonomia/search/': {
    query: 'q limit',
    list: 'paged',
    reply: fields('id scientific_name vernacular_name classe order family genus'),
  },

  'POST /api/hospedeiros/': { body: hostBody, reply: host },
  'POST /api/hospedeiros/save_draft/': { body: hostBody, reply: host },
  'GET /api/hospedeiros/with_status/': { list: 'either', reply: host },
  'GET /api/hospedeiros/:id/': { reply: host },
  'GET /api/hospedeiros/:id/status/': { reply: fields(HOST_STATUS) },
  'POST /api/hospedeiros/:id/advance_workflow/': { body: fields('next_step'), reply: fields(HOST_STATUS) },
  'PUT /api/hospedeiros/:id/': { body: hostBody, reply: host },
  'DELETE /api/hospedeiros/:id/': {},

  'POST /api/amostras/': { body: sampleBody, reply: sample },
  'POST /api/amostras/save_draft/': { body: sampleBody, reply: sample },
  'GET /api/amostras/': { query: 'hospedeiro fields', list: 'either', reply: sample },
  'GET /api/amostras/:id/': { reply: sample },

  'GET /api/aliquotas/': { query: 'material_sample_id', list: 'either', reply: aliquot },
  'GET /api/aliquotas/:id/': { reply: aliquot },
  'POST /api/aliquotas/': { body: aliquotBody, reply: aliquot },
  'PUT /api/aliquotas/:id/': { body: aliquotBody, reply: aliquot },
  'DELETE /api/aliquotas/:id/': {},

  [`POST ${TESTS}`]: { body: diagnosisBody, reply: diagnosis },
  [`GET ${TESTS}`]: { list: 'either', reply: listedDiagnosis },
  [`GET ${TESTS}by_amostra/`]: { query: 'material_sample_id', list: 'either', reply: listedDiagnosis },
  [`GET ${TESTS}aliquotas_disponiveis/`]: { query: 'material_sample_id', list: 'either', reply: aliquot },
  [`GET ${TESTS}:id/`]: { reply: diagnosis },
  [`PUT ${TESTS}:id/`]: { body: diagnosisBody, reply: diagnosis },
  [`DELETE ${TESTS}:id/`]: {},
  [`GET ${PATHOGENS}search/`]: { query: 'category search limit', list: 'either', reply: pathogen },
  [`GET ${PATHOGENS}`]: { query: 'limit q', list: 'either', reply: pathogen },
  [`GET ${PATHOGENS}verify/`]: { query: 'scientific_name', reply: fields('exists') },

  'GET /api/registros/': {
    query: `page_size ordering ${RECORD_FILTERS} filtro_responsavel event_date_after event_date_before
      has_aliquotas has_diagnostico tem_colecao`,
    list: 'paged',
    reply: record,
  },
  'DELETE /api/registros/:id/': {},
  'GET /api/registros/:id/detalhes/': { reply: detail },
  'GET /api/specimens/registros/:id/detalhes/': { reply: detail },
  'GET /api/registros/filter-options/': {
    reply: fields('especies tiposAmostra responsaveis statusWorkflow'),
  },
  'GET /api/registros/export/': { query: `format ${RECORD_FILTERS}` },

  'POST /api/data-import/': { body: fields('file'), reply: fields('id') },
  'POST /api/data-import/validate/': { body: fields('file'), reply: fields('valid errors') },
  'GET /api/data-import/:id/status/': { reply: task },
  'GET /api/data-import/template/download/': {},
  'GET /api/data-import/template-info/': { reply: UNREAD },
  'POST /api/data-import/export-database/': {
    body: fields('format includeRelations compressed async allData'),
  },
  'GET /api/data-import/export-info/': { reply: UNREAD },
}

/** The key in `BASE_CALLS` that a request falls under. A fixed path wins over one with an id. */
export function baseRouteOf(method: string, pathname: string): string | undefined {
  const route = `${method} ${pathname}`
  if (route in BASE_CALLS) return route
  return Object.keys(BASE_CALLS).find((it) => new RegExp(`^${it.replace(':id', '[\\w-]+')}$`).test(route))
}

export const knownParameters = ({ query = '', list }: BaseCall) => [
  ...words(query),
  ...(list ? ['page'] : []),
]
