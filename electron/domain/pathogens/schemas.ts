import { z } from 'zod'
import { BUILT_IN_VOCABULARIES, findTerm } from '../catalogue/vocabularies.ts'
import { nameMatchSchema, optionalText } from '../taxonomy/schemas.ts'

export const pathogenSchema = z.object({
  id: z.union([z.number(), z.string()]),
  scientific_name: z.string(),
  /** The category: Vírus, Bactéria, Fungo, Parasita or Príon. */
  type: optionalText,
  vernacular_name: optionalText,
  former_names: z.array(z.string()).default([]),
  /** The genus, family or other group that includes it. */
  parent_name: optionalText,
})

export type Pathogen = z.infer<typeof pathogenSchema>

export const listedPathogenSchema = pathogenSchema.omit({ id: true })

export type ListedPathogen = z.infer<typeof listedPathogenSchema>

export const groupedPathogenSchema = listedPathogenSchema.extend({
  /** Those that include it, the nearest first. With no `parent_name`, they follow from its name. */
  groups: z.array(z.string()),
})

export type GroupedPathogen = z.infer<typeof groupedPathogenSchema>

export const pathogenMatchSchema = nameMatchSchema.extend({ type: z.string().nullable() })

export type PathogenMatch = z.infer<typeof pathogenMatchSchema>

/** Either side may be spelt as a code or a label. A pathogen with no category belongs to all. */
export function isOfCategory(
  { type }: Pick<ListedPathogen, 'type'>,
  category: string | null | undefined,
): boolean {
  if (!category || !type || type === category) return true
  const codeOf = (text: string) => findTerm(BUILT_IN_VOCABULARIES.pathogen_category, text)?.code ?? text
  return codeOf(type) === codeOf(category)
}

export const PATHOGEN_SEARCH = { minLength: 2, debounceMs: 500, limit: 10 } as const
