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
  /** In a search's results: the common or former name that the query met, when it is not one of those above. */
  matched_name: z.string().nullish(),
})

export type Taxon = z.infer<typeof taxonSchema>

export const listedTaxonSchema = taxonSchema.omit({ id: true, matched_name: true })

export type ListedTaxon = z.infer<typeof listedTaxonSchema>

const classificationSchema = listedTaxonSchema.omit({ scientific_name: true, former_names: true })

/** What choosing a species fills in on a host, under the host's own field names. */
export type Classification = z.infer<typeof classificationSchema>

/** What a list says of a typed name. */
export const nameMatchSchema = z.object({
  /** `listed` includes a subspecies of a listed species; `open` is "Artibeus sp.", or a bare genus or family. */
  status: z.enum(['listed', 'former', 'open', 'unlisted']),
  /** What to store: the listed spelling, without authorship; otherwise the name as typed. */
  name: z.string(),
  /** In pt-BR. The name is accepted all the same. */
  warning: z.string().nullable(),
  suggestions: z.array(z.string()),
})

export type NameMatch = z.infer<typeof nameMatchSchema>

/** The classification is the taxon's, or else that of its genus or family. */
export const taxonMatchSchema = nameMatchSchema.extend({
  classification: classificationSchema.nullable(),
  /** Why a form or a grid refuses the name: it is a listed one cut short, such as "car p". */
  unfinished: z.string().optional(),
})

export type TaxonMatch = z.infer<typeof taxonMatchSchema>

export const TAXON_SEARCH = { minLength: 2, debounceMs: 300, limit: 10 } as const
