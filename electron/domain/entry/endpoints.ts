import { z } from 'zod'
import type { Endpoints } from '../endpoint.ts'
import { kitContentSchema, kitSchema } from './kits.ts'

export const MAX_ENTRY_ROWS = 10_000

const keys = z.array(z.string().max(1000)).max(MAX_ENTRY_ROWS)
const text = z.string().nullable()

export const knownCaptureSchema = z.object({
  catalog_number: text,
  other_catalog_numbers: text,
  event_date: text,
  individual_mark: text,
  scientific_name: text,
  institution_code: text,
  mark_institution: text,
})

export type KnownCapture = z.infer<typeof knownCaptureSchema>

export const entryEndpoints = {
  'kits.list': {
    route: 'GET /api/ext/kits/',
    summary: 'The sampling kits of the caller and their work groups, by name',
    access: 'member',
    capability: 'entry',
    lists: kitSchema,
    window: true,
  },
  'kits.create': {
    route: 'POST /api/ext/kits/',
    summary: "Save a kit: the entry grid's columns, and the samples and tubes taken from each animal",
    access: 'member',
    body: kitContentSchema,
    returns: kitSchema,
    status: 201,
    window: true,
  },
  'kits.update': {
    route: 'PUT /api/ext/kits/:id/',
    summary: 'Replace a kit. A stale version is a 409',
    access: 'member',
    body: kitContentSchema.extend({ version: z.int().nullish() }),
    returns: kitSchema,
    window: true,
  },
  'kits.delete': {
    route: 'DELETE /api/ext/kits/:id/',
    summary: 'Delete a kit. What was entered with it stays',
    access: 'member',
    window: true,
  },
  'entry.known': {
    route: 'POST /api/ext/entry/known/',
    summary: 'Which host ids are taken, and which captures carry these marks. It writes nothing',
    access: 'member',
    body: z.object({
      host_keys: keys.describe('Id, institution and project, folded and joined by tabs'),
      marks: keys,
    }),
    bodyLimit: 16 * 1024 * 1024,
    returns: z.object({
      taken: z.array(z.object({ key: z.string(), catalog_number: text, in_bin: z.boolean() })),
      captures: z.array(knownCaptureSchema),
    }),
    window: true,
  },
} as const satisfies Endpoints
