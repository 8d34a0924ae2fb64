import { failure } from './errors.ts'
import {
  type Aliquot,
  ALIQUOT_DEFAULTS,
  ALIQUOT_KEY_MISSING,
  aliquotExists,
  aliquotSchema,
} from '../domain/aliquots/schemas.ts'
import { AppError, hasStatus } from '../domain/app-error.ts'
import type { RowSave } from '../domain/deposit/save.ts'
import type { Api } from './api.ts'
import { editBody } from './deposit.ts'

const BLANKS = {
  sample_size_value_volume: null,
  sample_size_value_weight: null,
  event_date: null,
  arctos: false,
}

function gone(id: number): AppError {
  return new AppError('NOT_FOUND', `Alíquota ${id} não encontrada`, { status: 404 })
}

function taken(number: number): AppError {
  const message = aliquotExists(number)
  return new AppError('ALIQUOT_EXISTS', message, { status: 400, fields: { material_entity: [message] } })
}

function failureOn(id: number, what: string) {
  return (error: unknown): never => {
    if (hasStatus(error, 404)) throw gone(id)
    return failure(what)(error)
  }
}

export async function listAliquots(api: Api, materialSampleId: string): Promise<Aliquot[]> {
  const aliquots = await api
    .listAll(aliquotSchema, 'aliquots.list', { material_sample_id: materialSampleId })
    .catch(failure('Erro ao listar alíquotas'))
  return aliquots.sort((a, b) => (a.material_entity ?? 0) - (b.material_entity ?? 0))
}

export function readAliquot(api: Api, id: number): Promise<Aliquot> {
  return api.call('aliquots.read', { id }).catch(failureOn(id, 'Erro ao buscar alíquota'))
}

/**
 * Looks the row up among the sample's aliquots, and updates or creates it. A new row never overwrites one that someone
 * else has just made with its number; the UUID tells that apart from this same row, saved by a call that lost its reply.
 */
export async function upsertAliquot(api: Api, materialSampleId: string, save: RowSave): Promise<Aliquot> {
  const { id, values } = save
  const number = Number(values.material_entity)
  if (!materialSampleId || (!id && !number)) throw new AppError('VALIDATION_ERROR', ALIQUOT_KEY_MISSING)
  const existing = await listAliquots(api, materialSampleId).catch(failure('Erro no upsert'))
  const sample = { material_sample_id_input: materialSampleId }

  if (id) {
    if (!existing.some((aliquot) => aliquot.id === id)) throw gone(id)
    const body = await editBody('aliquot', save, () => readAliquot(api, id))
    return api
      .call('aliquots.update', { ...body, ...sample, id })
      .catch(failureOn(id, 'Erro ao atualizar alíquota'))
  }
  const holder = existing.find((aliquot) => aliquot.material_entity === number)
  if (holder && holder.uuid !== values.uuid) throw taken(number)
  return api
    .call('aliquots.create', { ...ALIQUOT_DEFAULTS, ...BLANKS, ...values, ...sample })
    .catch((error: unknown) => {
      if (hasStatus(error, 400) && error.fields?.material_entity?.some((text) => text.includes('já existe')))
        throw taken(number)
      return failure('Erro na criação')(error)
    })
}

export function deleteAliquot(api: Api, id: number): Promise<void> {
  return api.call('aliquots.delete', { id }).catch((error: unknown) => {
    if (hasStatus(error, 403)) throw error.withMessage(`Sem permissão para deletar alíquota ${id}`)
    return failureOn(id, 'Erro ao deletar alíquota')(error)
  })
}
