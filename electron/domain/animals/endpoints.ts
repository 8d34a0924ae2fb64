import type { Endpoints } from '../endpoint.ts'
import { animalParams, animalSchema } from './schemas.ts'

export const animalsEndpoints = {
  // Named among the records' reads, so that whatever outdates those outdates this one.
  'records.animal': {
    route: 'GET /api/ext/animals/:uuid/',
    summary: "Every capture of a host's animal, with its samples, tubes, tests and history",
    access: 'member',
    capability: 'animals',
    params: animalParams,
    returns: animalSchema,
    window: true,
  },
} as const satisfies Endpoints
