import { AppError } from '../domain/app-error.ts'
import {
  type Box,
  type BoxAddress,
  type BoxContents,
  boxContentsSchema,
  type BoxLayout,
  boxSchema,
  MAX_LISTED_TUBES,
  type Tube,
  type TubeAction,
  tubeListSchema,
  type TubeQuery,
  tubeSchema,
} from '../domain/tubes/schemas.ts'
import type { Api } from './api.ts'

const BOXES = '/api/ext/storage/boxes/'
const TUBES = '/api/ext/storage/tubes/'

export function listBoxes(api: Api): Promise<Box[]> {
  return api.list(BOXES, boxSchema)
}

export function readBox(api: Api, address: BoxAddress): Promise<BoxContents> {
  return api.get(`${BOXES}contents/`, boxContentsSchema, { query: address })
}

/** With no `from` it is a new box. */
export async function saveBox(api: Api, layout: BoxLayout, from?: BoxAddress): Promise<void> {
  await api.send(from ? 'PUT' : 'POST', BOXES, layout, { query: from })
}

export async function deleteBox(api: Api, address: BoxAddress): Promise<void> {
  await api.send('DELETE', BOXES, undefined, { query: address })
}

export async function listTubes(api: Api, query: TubeQuery): Promise<Tube[]> {
  const { results, count } = await api.get(TUBES, tubeListSchema, { query })
  if (count > MAX_LISTED_TUBES)
    throw new AppError(
      'TOO_MANY',
      `São mais de ${MAX_LISTED_TUBES.toLocaleString('pt-BR')} tubos. Use um filtro mais restrito.`,
    )
  return results
}

export function findTubes(api: Api, code: string): Promise<Tube[]> {
  return api.list(`${TUBES}find/`, tubeSchema, { query: { code } })
}

export function actOnTube(api: Api, id: number, action: TubeAction, version?: number | null): Promise<Tube> {
  return api.post(`${TUBES}${id}/`, { ...action, version }, tubeSchema)
}
