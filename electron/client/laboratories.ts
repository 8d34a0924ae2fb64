import { z } from 'zod'
import { type AppError, GENERAL_ERRORS } from '../domain/app-error.ts'
import {
  type FoundLaboratories,
  type Laboratory,
  type LaboratoryFilter,
  type LaboratoryOptions,
  laboratorySchema,
} from '../domain/laboratories/schemas.ts'
import type { Api } from './api.ts'
import { reword } from './errors.ts'

const listed = z.array(laboratorySchema)
const foundSchema = z
  .union([
    listed.transform((results) => ({ results, count: null })),
    z.object({ results: listed, count: z.number().nullish() }),
  ])
  .transform(({ results, count }) => ({ results, count: count ?? results.length }))

function explain(what: string, error: AppError): string {
  return `Erro ao ${what}: ${error.message === GENERAL_ERRORS.REQUEST_ERROR ? 'Erro desconhecido' : error.message}`
}

function failing(what: string) {
  return reword((error) => explain(what, error))
}

export function listLaboratories(api: Api): Promise<FoundLaboratories> {
  return api.read(foundSchema, 'laboratories.list').catch(failing('listar laboratórios'))
}

export function searchLaboratories(api: Api, filter: LaboratoryFilter): Promise<FoundLaboratories> {
  return api.read(foundSchema, 'laboratories.search', filter).catch(failing('buscar laboratórios'))
}

export function fetchLaboratory(api: Api, id: number): Promise<Laboratory> {
  return api
    .call('laboratories.get', { id })
    .catch(
      reword((error) =>
        error.status === 404 ? `Laboratório ${id} não encontrado` : explain('buscar laboratório', error),
      ),
    )
}

export function fetchLaboratoryOptions(api: Api): Promise<LaboratoryOptions> {
  return api.call('laboratories.options').catch(failing('obter opções de filtro'))
}

export async function registerContact(api: Api, id: number): Promise<void> {
  await api.send('laboratories.contact', { id }).catch(failing('registrar contato'))
}
