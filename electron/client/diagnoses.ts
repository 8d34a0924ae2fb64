import { failure } from './errors.ts'
import { aliquotSchema } from '../domain/aliquots/schemas.ts'
import { hasCode, isConnectionError } from '../domain/app-error.ts'
import { diagnosisId } from '../domain/catalogue/codes.ts'
import type { RowSave } from '../domain/deposit/save.ts'
import { type Diagnosis, diagnosisSchema } from '../domain/diagnoses/schemas.ts'
import { listAliquots } from './aliquots.ts'
import type { Api } from './api.ts'
import { editBody } from './deposit.ts'

/** A server without `by_amostra` is asked for the full list. */
export function listDiagnoses(api: Api, materialSampleId: string): Promise<Diagnosis[]> {
  return api
    .listAll(diagnosisSchema, 'diagnoses.ofSample', { material_sample_id: materialSampleId })
    .catch(async (error: unknown) => {
      if (isConnectionError(error) || hasCode(error, 'AUTH_ERROR', 'CANCELLED')) throw error
      return (await api.listAll(diagnosisSchema, 'diagnoses.all', {})).filter(
        (diagnosis) => diagnosis.amostra_material_sample_id === materialSampleId,
      )
    })
    .catch(failure('Erro ao carregar diagnósticos'))
}

export function listAvailableAliquots(api: Api, materialSampleId: string) {
  return api
    .listAll(aliquotSchema, 'diagnoses.availableAliquots', { material_sample_id: materialSampleId })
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
    .call('diagnoses.read', { id })
    .then((diagnosis) => withAliquotId(api, diagnosis))
    .catch(failure('Erro ao carregar diagnóstico'))
}

/** A base server does not make the `DIAG-` id, so the client does. */
export async function saveDiagnosis(api: Api, save: RowSave, serverMakesIds: boolean): Promise<Diagnosis> {
  const { id, values } = save
  if (id) {
    const body = await editBody('diagnosis', save, () => readDiagnosis(api, id))
    return api.call('diagnoses.update', { ...body, id })
  }
  const made = serverMakesIds ? {} : { diagnostico_id: diagnosisId(Date.now(), String(values.uuid)) }
  return api.call('diagnoses.create', { arctos: false, ...made, ...values })
}
