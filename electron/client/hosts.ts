import type { TypedForm } from '../domain/deposit/drafts.ts'
import type { RowSave, SentValues } from '../domain/deposit/save.ts'
import { measurementUnits } from '../domain/hosts/measurement-units.ts'
import { type Host, hostSchema, hostStatusSchema, speciesCorrectionSchema } from '../domain/hosts/schemas.ts'
import type { WorkflowStep } from '../domain/hosts/workflow.ts'
import type { Api } from './api.ts'
import { editBody, failure } from './deposit.ts'
import type { Query } from './transport.ts'

const PATH = '/api/hospedeiros/'

/** Each measurement goes with its unit, and a host is never itself published. */
function payload(values: SentValues): SentValues {
  return { ...values, ...measurementUnits((name) => values[name] != null), arctos: false }
}

export function readHost(api: Api, id: number): Promise<Host> {
  return api.get(`${PATH}${id}/`, hostSchema).catch(failure('Erro ao obter hospedeiro'))
}

export function readHostStatus(api: Api, id: number) {
  return api
    .get(`${PATH}${id}/status/`, hostStatusSchema)
    .catch(failure('Erro ao obter o status do hospedeiro'))
}

export function listHosts(api: Api, query: Query): Promise<Host[]> {
  return api.list(`${PATH}with_status/`, hostSchema, { query }).catch(failure('Erro ao listar hospedeiros'))
}

export function advanceHost(api: Api, id: number, step: WorkflowStep) {
  return api.post(`${PATH}${id}/advance_workflow/`, { next_step: step }, hostStatusSchema)
}

async function createHost(api: Api, values: SentValues): Promise<Host> {
  const host = await api.post(PATH, payload({ sex: 'D', vitality: 'vivo', ...values }), hostSchema)
  // The host is saved whether or not the step is noted, and saying otherwise would invite a second copy.
  await advanceHost(api, host.id, 'amostragem').catch(() => undefined)
  return host
}

async function updateHost(api: Api, id: number, save: RowSave): Promise<Host> {
  const body = await editBody('host', save, () => readHost(api, id))
  return api.put(`${PATH}${id}/`, payload(body), hostSchema)
}

export function saveHost(api: Api, save: RowSave): Promise<Host> {
  const saving = save.id ? updateHost(api, save.id, save) : createHost(api, save.values)
  return saving.catch(failure('Erro ao salvar os dados do hospedeiro.'))
}

export async function saveHostDraft(api: Api, values: SentValues, form: TypedForm): Promise<void> {
  await api
    .send('POST', `${PATH}save_draft/`, { ...payload(values), draft_form: form })
    .catch(failure('Erro ao salvar rascunho do hospedeiro.'))
}

export function deleteHost(api: Api, id: number): Promise<void> {
  return api.delete(`${PATH}${id}/`).catch(failure('Erro ao remover hospedeiro'))
}

export function correctSpecies(
  api: Api,
  body: { host_ids: number[]; record_ids: number[]; values: SentValues },
) {
  const { values, ...selection } = body
  return api
    .post('/api/ext/hosts/species/', { ...values, ...selection }, speciesCorrectionSchema)
    .catch(failure('Erro ao corrigir a espécie'))
}
