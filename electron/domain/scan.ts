import { z } from 'zod'

/** A scanned label whose tube or sample no longer exists, and since when. */
const removedSchema = z.object({ code: z.string(), at: z.string() })

/** A label that was printed ahead and names nothing. `saved` says that its animal came without this sample. */
const unusedSchema = z.object({ animal: z.string(), saved: z.boolean() })

export function scanOf<S extends z.ZodType>(result: S) {
  return z.object({
    results: z.array(result),
    removed: removedSchema.optional(),
    unused: unusedSchema.optional(),
  })
}

export type Removed = z.infer<typeof removedSchema>
export type Unused = z.infer<typeof unusedSchema>

export interface Scan<T> {
  results: T[]
  removed?: Removed
  unused?: Unused
}
