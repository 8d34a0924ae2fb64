import { z } from 'zod'

// The replies of the base API's import calls. They are read leniently: another server may leave any part out.

const count = z.coerce.number().catch(0)

const worded = z.looseObject({ message: z.string(), sheet: z.string().optional() })

function asText(entry: unknown): string {
  if (typeof entry === 'string') return entry
  const { data } = worded.safeParse(entry)
  return data ? [data.sheet, data.message].filter(Boolean).join(': ') : JSON.stringify(entry)
}

/** From our server, each entry starts with its place: `Hospedeiros!F12: …`. */
const errorList = z.preprocess(
  (list) => (Array.isArray(list) ? list.map(asText) : list ? [asText(list)] : []),
  z.array(z.string()),
)

/** Ours: what was left out, decided or doubted, and stops nothing. */
const warnings = z.array(z.string()).optional().catch(undefined)

export const fileValidationSchema = z.object({ valid: z.boolean(), errors: errorList.default([]), warnings })

export type FileValidation = z.infer<typeof fileValidationSchema>

const sheetResultSchema = z.object({
  created: count,
  updated: count,
  errors: errorList.default([]),
  /** Ours: how many there are in all, since `errors` is cut at a limit. */
  error_count: z.number().optional(),
})

/** By `ENTITIES[entity].key`. */
const sheetResults = z.record(z.string(), sheetResultSchema)

export const importSummarySchema = z.object({
  stats: z
    .object({ total_processed: count, total_created: count, total_updated: count, total_errors: count })
    .optional(),
  details: sheetResults.optional().catch(undefined),
  sheet_errors: z.array(z.object({ sheet: z.string().catch(''), message: z.string() })).catch([]),
})

export const importTaskSchema = z.object({
  id: z.union([z.string(), z.number()]),
  status: z.enum(['processing', 'completed', 'failed']).catch('processing'),
  import_summary: importSummarySchema.nullish(),
  summary: z
    .object({ totals: z.object({ created: count, updated: count, errors: count }) })
    .nullish()
    .catch(null),
  results: sheetResults.nullish().catch(null),
  warnings,
})

export type ImportTask = z.infer<typeof importTaskSchema>
