import { aliquotSchema } from '../domain/aliquots/schemas.ts'
import { hasCode, isConnectionError } from '../domain/app-error.ts'
import { diagnosisId } from '../domain/catalogue/identifiers.ts'
import type { RowSave, SentValues } from '../domain/deposit/save.ts'
import {
  type Diagnosis,
  diagnosisSchema,
  testRunReplySchema,
  testTargetSchema,
} from '../domain/diagnoses/schemas.ts'
import { listAliquots } from './aliquots.ts'
import type { Api } from './api.ts'
import { editBody, failure } from './deposit.ts'
import { listOf } from './replies.ts'

const PATH = '/api/diagnostics/diagnosticos/'

/** A server without `by_amostra` is asked for the full list. */
export function listDiagnoses(api: Api, materialSampleId: string): Promise<Diagnosis[]> {
  return api
    .listAll(`${PATH}by_amostra/`, diagnosisSchema, { query: { material_sample_id: materialSampleId } })
    .catch(async (error: unknown) => {
      if (isConnectionError(error) || hasCode(error, 'AUTH_ERROR', 'CANCELLED')) throw error
      return (await api.listAll(PATH, diagnosisSchema)).filter(
        (diagnosis) => diagnosis.amostra_material_sample_id === materialSampleId,
      )
    })
    .catch(failure('Erro ao carregar diagnósticos'))
}

export function listAvailableAliquots(api: Api, materialSampleId: string) {
  return api
    .listAll(`${PATH}aliquotas_disponiveis/`, aliquotSchema, {
      query: { material_sample_id: materialSampleId },
    })
    .catch(failure('Erro ao carregar alíquotas'))
}

/** A base server may name the aliquot by its number alone. Without its id, an edit would detach the diagnosis from it. */
async function withAliquotId(api: Api, diagnosis: Diagnosis): Promise<Diagnosis> {
  const { aliquota, aliquota_numero: number, amostra_material_sample_id: sample } = diagnosis
  if (aliquota || !number || !sample) return diagnosis
  const aliquot = (await listAliquots(api, sample)).find((it) => it.material_entity === number)
  return { ...diagnosis, aliquota: aliquot?.id ?? null }
}

export function readDiagnosis(api: Api, id: number): Promise<Diagnosis> {
  return api
    .get(`${PATH}${id}/`, diagnosisSchema)
    .then((diagnosis) => withAliquotId(api, diagnosis))
    .catch(failure('Erro ao carregar diagnóstico'))
}

/** A base server does not make the `DIAG-` id, so the client does. */
export async function saveDiagnosis(api: Api, save: RowSave, serverMakesIds: boolean): Promise<Diagnosis> {
  const { id, values } = save
  if (id) {
    const body = await editBody('diagnosis', save, () => readDiagnosis(api, id))
    return api.put(`${PATH}${id}/`, body, diagnosisSchema).catch(failure('Erro ao atualizar diagnóstico'))
  }
  const made = serverMakesIds ? {} : { diagnostico_id: diagnosisId(Date.now(), String(values.uuid)) }
  return api
    .post(PATH, { arctos: false, ...made, ...values }, diagnosisSchema)
    .catch(failure('Erro ao criar diagnóstico'))
}

export function deleteDiagnosis(api: Api, id: number): Promise<void> {
  return api.delete(`${PATH}${id}/`).catch(failure('Erro ao deletar diagnóstico'))
}

export function findTestTargets(api: Api, body: { code?: string; record_ids?: number[] }) {
  return api
    .post('/api/ext/test-runs/targets/', body, listOf(testTargetSchema))
    .catch(failure('Erro ao buscar tubos'))
}

export function recordTestRun(api: Api, body: { shared: SentValues; tests: SentValues[] }) {
  return api
    .post('/api/ext/test-runs/', body, testRunReplySchema, { timeoutMs: 120_000 })
    .catch(failure('Erro ao registrar a corrida'))
}
