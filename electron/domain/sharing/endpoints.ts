import { z } from 'zod'
import type { Endpoints } from '../endpoint.ts'

/** Every version must be able to read this, to say which computer to update: add fields, and never change one. */
export const labSchema = z.object({
  /** The same after a restore, on this computer or another. */
  database_id: z.string(),
  computer: z.string(),
  version: z.string(),
  oldest_version: z.string(),
})

export type Lab = z.output<typeof labSchema>

export const sharingEndpoints = {
  'sharing.lab': {
    route: 'GET /api/ext/lab/',
    summary: 'Which database this is, the computer that holds it, and the versions that it works with',
    access: 'public',
    anyVersion: true,
    returns: labSchema,
  },
} as const satisfies Endpoints
