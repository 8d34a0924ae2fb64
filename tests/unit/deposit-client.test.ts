import { beforeEach, expect, test } from 'vitest'
import * as aliquots from '../../electron/client/aliquots.ts'
import { readRecordHead } from '../../electron/client/deposit.ts'
import * as diagnoses from '../../electron/client/diagnoses.ts'
import * as hosts from '../../electron/client/hosts.ts'
import * as samples from '../../electron/client/samples.ts'
import { scriptedApi } from '../support/scripted-api.ts'

const TESTS = '/api/diagnostics/diagnosticos/'
const TUBES = 'GET /api/aliquotas/?material_sample_id=S'

let replies, sent

/** A base server that gives the scripted `[status, body]` for each "METHOD url", and otherwise a bare 500. */
const api = scriptedApi(async ({ pathname, search }, request) => {
  const call = `${request.method} ${decodeURIComponent(pathname + search)}`
  const body = await request.text()
  sent[call] = body && JSON.parse(body)
  return replies[call] ?? [500, {}]
})

beforeEach(() => {
  replies = {}
  sent = {}
})

const NEW = { values: { material_entity: 1, uuid: 'mine' } }
const EDIT = { id: 7, version: 1, values: {} }
const HAS_TUBE = { [TUBES]: [200, [{ id: 7, material_entity: 1 }]] }
const NO_TUBE = { [TUBES]: [200, { results: [] }] }

test.each([
  ['Erro ao salvar os dados do hospedeiro.', () => hosts.saveHost(api, NEW)],
  ['Erro ao salvar rascunho do hospedeiro.', () => hosts.saveHostDraft(api, {}, {})],
  ['Erro ao salvar amostra: Erro ao criar amostra', () => samples.saveSample(api, NEW, true)],
  ['Erro ao obter amostra', () => api.call('samples.read', { id: 7 })],
  [
    'Erro ao obter amostra: Sumiu.',
    () => api.call('samples.read', { id: 7 }),
    { 'GET /api/amostras/7/': [404, { detail: 'Sumiu.' }] },
  ],
  ['Erro ao listar amostras', () => samples.listSamplesOf(api, 7)],
  ['Erro ao carregar amostras', () => samples.listSampleSummaries(api, {})],
  ['Erro ao salvar rascunho da amostra', () => samples.saveSampleDraft(api, {}, {})],
  ['Erro ao listar alíquotas', () => aliquots.listAliquots(api, 'S')],
  ['Erro ao buscar alíquota', () => aliquots.readAliquot(api, 7)],
  ['Alíquota 7 não encontrada', () => aliquots.readAliquot(api, 7), { 'GET /api/aliquotas/7/': [404, {}] }],
  ['Alíquota 7 não encontrada', () => aliquots.upsertAliquot(api, 'S', EDIT), NO_TUBE],
  ['Erro ao atualizar alíquota', () => aliquots.upsertAliquot(api, 'S', EDIT), HAS_TUBE],
  ['Erro no upsert: Erro ao listar alíquotas', () => aliquots.upsertAliquot(api, 'S', NEW)],
  ['Erro na criação', () => aliquots.upsertAliquot(api, 'S', NEW), NO_TUBE],
  ['Alíquota #1 já existe para esta amostra', () => aliquots.upsertAliquot(api, 'S', NEW), HAS_TUBE],
  [
    'Alíquota #1 já existe para esta amostra',
    () => aliquots.upsertAliquot(api, 'S', NEW),
    { ...NO_TUBE, 'POST /api/aliquotas/': [400, { material_entity: ['Este número já existe.'] }] },
  ],
  ['materialSampleID e numeroAliquota são obrigatórios', () => aliquots.upsertAliquot(api, '', NEW)],
  ['Erro ao deletar alíquota', () => aliquots.deleteAliquot(api, 7)],
  [
    'Sem permissão para deletar alíquota 7',
    () => aliquots.deleteAliquot(api, 7),
    { 'DELETE /api/aliquotas/7/': [403, {}] },
  ],
  ['Erro ao carregar alíquotas', () => diagnoses.listAvailableAliquots(api, 'S')],
  ['Erro ao criar diagnóstico', () => diagnoses.saveDiagnosis(api, NEW, false)],
  ['Erro ao atualizar diagnóstico', () => diagnoses.saveDiagnosis(api, EDIT, false)],
  ['Erro ao deletar diagnóstico', () => api.call('diagnoses.delete', { id: 7 })],
  ['Erro ao carregar diagnósticos', () => diagnoses.listDiagnoses(api, 'S')],
  ['Erro ao carregar diagnóstico', () => diagnoses.readDiagnosis(api, 7)],
  ['Erro ao carregar dados do registro', () => readRecordHead(api, 7)],
  [
    'Erro: Sumiu.',
    () => readRecordHead(api, 7),
    { 'GET /api/specimens/registros/7/detalhes/': [404, { detail: 'Sumiu.' }] },
  ],
])('a failure says "%s"', async (message, act, scripted = {}) => {
  replies = scripted
  await expect(act()).rejects.toMatchObject({ message })
})

test('a host goes with its units and defaults, and counts as saved when the reply is bare and the advance fails', async () => {
  replies = { 'POST /api/hospedeiros/': [201, { id: 3 }] }
  expect(
    await hosts.saveHost(api, { values: { measurement_value_weight: 30, measurement_value_ct: 80 } }),
  ).toMatchObject({
    status: { code: 'parcial', label: 'Parcial' },
    available_steps: { amostragem: true },
    workflow_actions: { pode_criar_amostra: true },
  })
  expect(sent).toMatchObject({
    'POST /api/hospedeiros/': {
      measurement_unit_weight: 'g',
      measurement_unit_ct: 'mm',
      sex: 'D',
      vitality: 'vivo',
      arctos: false,
    },
    'POST /api/hospedeiros/3/advance_workflow/': { next_step: 'amostragem' },
  })
})

test('an edit sends the whole row to a server that has no versions', async () => {
  replies = {
    ...HAS_TUBE,
    'GET /api/aliquotas/7/': [
      200,
      { id: 7, material_entity: 1, sample_size_value_volume: '1.50', storage_location: 'A' },
    ],
    'PUT /api/aliquotas/7/': [200, { id: 7 }],
  }
  await aliquots.upsertAliquot(api, 'S', { id: 7, version: null, values: { storage_location: 'B' } })
  expect(sent['PUT /api/aliquotas/7/']).toEqual({
    material_sample_id_input: 'S',
    material_entity: 1,
    sample_size_value_volume: 1.5,
    storage_location: 'B',
  })
})

test("a sample's aliquots are read from every page, and once from a server that ignores the page", async () => {
  const page = (number, next) => [200, { next, results: [{ id: number, material_entity: number }] }]
  const numbers = async () => (await aliquots.listAliquots(api, 'S')).map((it) => it.material_entity)
  replies = { [TUBES]: page(1, 'more'), [`${TUBES}&page=2`]: page(2, null) }
  expect(await numbers()).toEqual([1, 2])
  replies = { [TUBES]: page(1, 'more'), [`${TUBES}&page=2`]: page(1, 'more') }
  expect(await numbers()).toEqual([1])
})

test('samples are listed whole when the server refuses to choose fields', async () => {
  replies = { 'GET /api/amostras/': [200, [{ id: 1, material_sample_id: 'S' }]] }
  expect(await samples.listSampleSummaries(api, {})).toMatchObject([{ material_sample_id: 'S' }])
  expect(Object.keys(sent)[0]).toBe(
    'GET /api/amostras/?fields=material_sample_id,hospedeiro_catalog_number,material_sample',
  )
})

test("without by_amostra, a sample's diagnoses are picked from every page of the full list", async () => {
  const detailed = {
    id: 3,
    amostra_info: { material_sample_id: 'S' },
    aliquota_info: { material_entity: 2 },
    institution_id: { institution_code: 'LAB' },
    patogeno_nome: 'X',
    sample_attribute: true,
  }
  const listed = {
    id: 1,
    amostra_material_sample_id: 'S',
    resultado: 'Negativo',
    data_diagnostico: '2024-03-20',
  }
  replies = {
    [`GET ${TESTS}by_amostra/?material_sample_id=S`]: [404, {}],
    [`GET ${TESTS}`]: [
      200,
      { next: `${TESTS}?page=2`, results: [listed, { id: 2, amostra_material_sample_id: 'T' }] },
    ],
    [`GET ${TESTS}?page=2`]: [200, { next: null, results: [detailed] }],
  }
  expect(await diagnoses.listDiagnoses(api, 'S')).toMatchObject([
    { id: 1, sample_attribute: 'negativo', event_date: '2024-03-20' },
    {
      id: 3,
      sample_attribute: 'positivo',
      aliquota_numero: 2,
      institution_name_input: 'LAB',
      patogeno_scientific_name: 'X',
    },
  ])
})

test.each([
  ['CAT-9', 'CAT-9-Sample-003'],
  [null, 'BIONABIO-Sample-003'],
])('a sample of host %s is proposed as %s when the server may make no id', async (catalog_number, id) => {
  replies = {
    'GET /api/amostras/?hospedeiro=9': [200, [{ id: 1, material_sample_id: 'CAT-9-Sample-002' }]],
    'POST /api/amostras/': [201, { id: 2 }],
  }
  await samples.saveSample(api, { values: { hospedeiro: 9, catalog_number } }, false)
  expect(sent['POST /api/amostras/']).toMatchObject({
    material_sample_id: id,
    is_draft: false,
    arctos: false,
  })
})

test('a diagnosis gets its id from the client when the server makes none', async () => {
  replies = { [`POST ${TESTS}`]: [201, { id: 1 }] }
  await diagnoses.saveDiagnosis(api, NEW, false)
  expect(sent[`POST ${TESTS}`].diagnostico_id).toMatch(/^DIAG-\d{13}-/)
})
