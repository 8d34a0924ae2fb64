import { z } from 'zod'
import { optionalText } from '../taxonomy/schemas.ts'

export const pathogenSchema = z.object({
  id: z.union([z.number(), z.string()]),
  scientific_name: z.string(),
  /** The category: Vírus, Bactéria, Fungo, Parasita or Príon. */
  type: optionalText,
  vernacular_name: optionalText,
  former_names: z.array(z.string()).default([]),
})

export type Pathogen = z.infer<typeof pathogenSchema>

export const listedPathogenSchema = pathogenSchema.omit({ id: true })

export type ListedPathogen = z.infer<typeof listedPathogenSchema>

export const PATHOGEN_SEARCH = { minLength: 2, debounceMs: 500, limit: 10 } as const
