/* What a thermocycler's export says, before it is matched to a run. */
import { z } from 'zod'

export const wellResultSchema = z.object({
  /** "A1" on a plate, and "1" onwards on a rotor. */
  well: z.string(),
  target: z.string().nullable(),
  dye: z.string().nullable(),
  sample: z.string().nullable(),
  /** Null where nothing amplified. */
  cq: z.number().nullable(),
  omitted: z.boolean(),
  /** The instrument's own verdict is unsure, or contradicts the Cq or its absence. */
  doubted: z.boolean(),
  task: z.enum(['unknown', 'negative', 'positive', 'standard']).nullable(),
})

export type WellResult = z.infer<typeof wellResultSchema>

const column = z.number().int().nonnegative()

/** Places in the `columns` that a reading offered. */
export const plateColumnsSchema = z.object({
  well: column,
  cq: column,
  target: column.nullish(),
  sample: column.nullish(),
})

export type PlateColumns = z.infer<typeof plateColumnsSchema>

/** A table that is no known instrument's, with its first rows. */
export const columnsQuestionSchema = z.object({
  ok: z.literal(false),
  problem: z.literal('columns'),
  message: z.string(),
  columns: z.array(z.string()),
  preview: z.array(z.array(z.string())),
})

export type ColumnsQuestion = z.infer<typeof columnsQuestionSchema>

export type PlateReading = { ok: true; results: WellResult[] } | ColumnsQuestion
