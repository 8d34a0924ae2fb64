import { z } from 'zod'

/** Text that a base server may leave out, or send as null or blank. */
export const optionalText = z
  .string()
  .nullish()
  .transform((text) => text || null)

export const taxonSchema = z.object({
  id: z.union([z.number(), z.string()]),
  scientific_name: z.string(),
  vernacular_name: optionalText,
  classe: optionalText,
  order: optionalText,
  family: optionalText,
  genus: optionalText,
  former_names: z.array(z.string()).default([]),
})

export type Taxon = z.infer<typeof taxonSchema>

export const listedTaxonSchema = taxonSchema.omit({ id: true })

export type ListedTaxon = z.infer<typeof listedTaxonSchema>

/** What choosing a species fills in on a host, under the host's own field names. */
export type Classification = Omit<ListedTaxon, 'scientific_name' | 'former_names'>

export const TAXON_SEARCH = { minLength: 2, debounceMs: 300, limit: 10 } as const
