import { z } from 'zod'

/** A scanned label whose tube or sample no longer exists, and since when. */
const removedSchema = z.object({ code: z.string(), at: z.string() })

export function scanOf<S extends z.ZodType>(result: S) {
  return z.object({ results: z.array(result), removed: removedSchema.optional() })
}

export type Removed = z.infer<typeof removedSchema>
