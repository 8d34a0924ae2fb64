import { z } from 'zod'

/** A reply that holds some of a list's rows, and the count of them all. */
export function pageOf<S extends z.ZodType>(item: S) {
  return z.object({ results: z.array(item), count: z.number() })
}

export const pageQuery = z.object({
  page: z.coerce.number<number>().int().min(1).max(10_000_000).default(1),
  page_size: z.coerce.number<number>().int().min(1).max(1000).default(50),
})

export type PageQuery = z.infer<typeof pageQuery>
