import { z } from 'zod'

/** A reply that holds some of a list's rows, and the count of them all. */
export function pageOf<S extends z.ZodType>(item: S) {
  return z.object({ results: z.array(item), count: z.number() })
}
