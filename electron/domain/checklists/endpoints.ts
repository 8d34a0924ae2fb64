import { z } from 'zod'
import type { Endpoints } from '../endpoint.ts'
import { listedPathogenSchema } from '../pathogens/schemas.ts'
import { listedTaxonSchema } from '../taxonomy/schemas.ts'
import { checklistPreviewSchema, checklistResultSchema, checklistSourceSchema } from './schemas.ts'

const PARTS = { choice: 'text', file: 'file' } as const

export const checklistsEndpoints = {
  'checklists.sources': {
    route: 'GET /api/ext/checklists/',
    summary: 'How many species and pathogens came from each checklist',
    access: 'admin',
    capability: 'checklists',
    returns: z.array(checklistSourceSchema),
    lists: checklistSourceSchema,
    window: true,
  },
  'checklists.preview': {
    route: 'POST /api/ext/checklists/preview/',
    summary: 'Read a checklist file, guessing what `choice` (JSON) leaves out, and write nothing',
    access: 'admin',
    multipart: PARTS,
    returns: checklistPreviewSchema,
  },
  'checklists.load': {
    route: 'POST /api/ext/checklists/',
    summary: 'Load a checklist of species or pathogens',
    access: 'admin',
    multipart: PARTS,
    returns: checklistResultSchema,
  },
  'taxonomy.names': {
    route: 'GET /api/ext/taxonomy/names/',
    summary: 'Every listed species and pathogen, for checking a whole sheet',
    access: 'member',
    returns: z.object({ taxa: z.array(listedTaxonSchema), pathogens: z.array(listedPathogenSchema) }),
    timeoutMs: 120_000,
    window: true,
  },
} as const satisfies Endpoints
