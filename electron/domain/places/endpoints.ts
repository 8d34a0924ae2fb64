import { z } from 'zod'
import type { Endpoints } from '../endpoint.ts'

export const placesEndpoints = {
  'places.states': {
    route: 'GET /api/locations/states/',
    summary: 'The 27 federative units',
    access: 'public',
    returns: z.array(z.object({ uf: z.string(), name: z.string(), code: z.string() })),
  },
  'places.municipalities': {
    route: 'GET /api/locations/municipalities/',
    summary: 'The municipalities of one UF, or of all, with their IBGE codes',
    access: 'public',
    query: z.object({ state_uf: z.string().max(100).optional(), search: z.string().max(200).default('') }),
    returns: z.array(z.object({ name: z.string(), code: z.string(), uf: z.string() })),
  },
} as const satisfies Endpoints
