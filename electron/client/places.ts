import { z } from 'zod'
import type { Api } from './api.ts'

const stateSchema = z.object({ uf: z.string(), name: z.string() })
const municipalitySchema = z.union([z.object({ name: z.string() }).transform(({ name }) => name), z.string()])

export function listStates(api: Api) {
  return api.listAll(stateSchema, 'places.states', undefined, { auth: 'optional' })
}

export function listMunicipalities(api: Api, uf: string): Promise<string[]> {
  return api.listAll(municipalitySchema, 'places.municipalities', { state_uf: uf }, { auth: 'optional' })
}
