import { z } from 'zod'
import { fieldValueSchema } from '../catalogue/schemas.ts'

export const valuesSchema = z.record(z.string(), fieldValueSchema)

export type SentValues = z.infer<typeof valuesSchema>

/** A new row with all its values, or the changed values of the row `id` as it was at `version`. */
export const rowSaveSchema = z.object({
  id: z.number().int().optional(),
  version: z.number().int().nullish(),
  values: valuesSchema,
})

export type RowSave = z.infer<typeof rowSaveSchema>
