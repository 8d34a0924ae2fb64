import { z } from 'zod'
import { ENTITY_NAMES } from '../../../domain/catalogue/entities.ts'

/** The base API lists errors in one reply, with no paging. The rest are counted. */
export const MAX_LISTED_ERRORS = 1000

/** What the check of an uploaded file found. */
export const fileErrorsSchema = z.object({
  entities: z.record(
    z.enum(ENTITY_NAMES),
    z.object({ listed: z.array(z.string()), count: z.number() }).default({ listed: [], count: 0 }),
  ),
  sheets: z.array(z.object({ sheet: z.string(), message: z.string() })),
  /** Rows left out, readings that were decided, and doubtful values. */
  warnings: z.array(z.string()).default([]),
})

export type FileErrors = z.infer<typeof fileErrorsSchema>
