import { z } from 'zod'
import { type AppError, GENERAL_ERRORS } from '../domain/app-error.ts'
import {
  type FoundLaboratories,
  type Laboratory,
  type LaboratoryFilter,
  type LaboratoryOptions,
  laboratoryOptionsSchema,
  type LaboratorySave,
  laboratorySchema,
  type ManagedLaboratory,
  managedLaboratorySchema,
} from '../domain/laboratories/schemas.ts'
import type { Api } from './api.ts'
import { reword } from './errors.ts'

const PATH = '/api/laboratory/laboratorios/'
const ADMIN_PATH = '/api/ext/admin/laboratories/'
const PUBLIC = { auth: 'none' } as const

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
  return api.get(PATH, foundSchema, PUBLIC).catch(failing('listar laboratórios'))
}

export function searchLaboratories(api: Api, filter: LaboratoryFilter): Promise<FoundLaboratories> {
  return api
    .get(`${PATH}buscar/`, foundSchema, { ...PUBLIC, query: filter })
    .catch(failing('buscar laboratórios'))
}

export function fetchLaboratory(api: Api, id: number): Promise<Laboratory> {
  return api
    .get(`${PATH}${id}/`, laboratorySchema, PUBLIC)
    .catch(
      reword((error) =>
        error.status === 404 ? `Laboratório ${id} não encontrado` : explain('buscar laboratório', error),
      ),
    )
}

export function fetchLaboratoryOptions(api: Api): Promise<LaboratoryOptions> {
  return api
    .get(`${PATH}opcoes-filtro/`, laboratoryOptionsSchema, PUBLIC)
    .catch(failing('obter opções de filtro'))
}

export async function registerContact(api: Api, id: number): Promise<void> {
  await api.send('POST', `${PATH}${id}/contatar/`, undefined, PUBLIC).catch(failing('registrar contato'))
}

export function listManagedLaboratories(api: Api): Promise<ManagedLaboratory[]> {
  return api.list(ADMIN_PATH, managedLaboratorySchema)
}

export function saveLaboratory(api: Api, { id, ...values }: LaboratorySave): Promise<ManagedLaboratory> {
  return id === undefined
    ? api.post(ADMIN_PATH, values, managedLaboratorySchema)
    : api.patch(`${ADMIN_PATH}${id}/`, values, managedLaboratorySchema)
}

export function removeLaboratory(api: Api, id: number): Promise<void> {
  return api.delete(`${ADMIN_PATH}${id}/`)
}
