import { z } from 'zod'
import { idSchema } from '../endpoint.ts'
import { assayRulesSchema, MAX_TARGETS } from './assay.ts'
import { overruleSchema, readingSchema, resultSchema } from './calls.ts'
import { formatSchema, MAX_WELLS, SUBJECT_KINDS, wellSchema } from './layout.ts'

export const RUN_STATES = { planned: 'Planejada', read: 'A liberar', released: 'Liberada' } as const

const text = z.string().nullable()
const state = z.enum(['planned', 'read', 'released'])
export const uuidSchema = z.guid().transform((uuid) => uuid.toLowerCase())

function optionalText(max: number) {
  return z
    .string()
    .trim()
    .max(max, `Use até ${max} caracteres.`)
    .nullish()
    .transform((typed) => typed || null)
}

/** What a well can hold, as a person recognises it. */
export const subjectSchema = z.object({
  kind: z.enum(SUBJECT_KINDS),
  uuid: z.string(),
  /** What its label encodes. */
  code: z.string(),
  /** Short enough for a well. */
  label: z.string(),
  /** The lab's id of the animal, or a pool's size. */
  origin: z.string(),
  description: z.string(),
  place: text,
  record_id: z.number().nullable(),
  /** When its sample was taken; for a pool, the last of them. */
  collected: text,
  /** Why it can get no result from this person. */
  problem: text,
})

export type Subject = z.infer<typeof subjectSchema>

export const subjectRefSchema = z.object({ kind: z.enum(SUBJECT_KINDS), uuid: uuidSchema })

const MAX_SOUGHT = 5000

export const soughtSchema = z.object({
  codes: z.array(z.string().trim().max(200)).max(MAX_SOUGHT).default([]),
  subjects: z
    .array(z.union([subjectRefSchema, z.object({ kind: z.literal('tube'), id: idSchema })]))
    .max(MAX_SOUGHT)
    .default([]),
  /** Each gives its first tube that is at hand, or itself if it has no tubes. */
  record_ids: z.array(idSchema).max(MAX_SOUGHT).default([]),
})

export type Sought = z.input<typeof soughtSchema>

/** `refused` says why each of the others was left out. */
export const foundSchema = z.object({ results: z.array(subjectSchema), refused: z.array(z.string()) })

export const planSchema = z.object({
  /** Left blank, it is made from the date and the assay. */
  name: optionalText(100),
  assay: z.guid('Escolha o ensaio.'),
  format: formatSchema,
  wells: z.array(wellSchema).max(MAX_WELLS),
  /** What each well takes from its tube, such as "5 μL". It is withdrawn at the release. */
  amount: optionalText(50),
  notes: optionalText(4000),
})

export type RunPlan = z.infer<typeof planSchema>

/** The `readings` column. */
export const storedReadingsSchema = z.object({
  files: z.array(z.object({ name: z.string(), sha256: z.string() })),
  values: z.array(readingSchema),
})

export const runSchema = z.object({
  uuid: z.string(),
  version: z.number(),
  name: z.string(),
  state,
  format: formatSchema,
  assay: z.string(),
  rules: assayRulesSchema,
  wells: z.array(wellSchema),
  subjects: z.array(subjectSchema),
  amount: text,
  notes: text,
  event_date: text,
  files: z.array(z.string()),
  readings: z.array(readingSchema),
  overrules: z.array(overruleSchema),
  created_at: z.string(),
  created_by: text,
  released_at: text,
  released_by: text,
  /** False for someone who sees it only because they have come to own one of its tests. */
  can_change: z.boolean(),
})

export type Run = z.infer<typeof runSchema>

export const listedRunSchema = z.object({
  /** Null for tests that have only a run's name in common. */
  uuid: text,
  name: text,
  state,
  /** Null for a run whose results were typed or imported. */
  format: formatSchema.nullable(),
  /** The assay, or what was looked for. */
  assay: z.string(),
  date: text,
  samples: z.number(),
  tests: z.number(),
  positive: z.number(),
  inconclusive: z.number(),
  /** Those of several animals are in no test. */
  positive_pools: z.number().default(0),
})

export type ListedRun = z.input<typeof listedRunSchema>

export const runTestSchema = z.object({
  id: z.number(),
  record_id: z.number(),
  code: z.string(),
  host_label: z.string(),
  pathogen: text,
  gene: text,
  result: text,
  reason: text,
  ct: z.number().nullable(),
  event_date: text,
  pool_code: text,
  superseded: z.boolean(),
})

export const marksSchema = z
  .array(z.object({ well: z.string(), target: z.string(), seen: resultSchema }))
  .max(MAX_WELLS * MAX_TARGETS)

const column = z.coerce.number<number>().int().min(0).max(20_000).optional()
const flag = z.union([z.boolean(), z.stringbool()]).optional()

/** Where a file goes, and the answers to what it left open. */
export const loadSchema = z.object({
  run: uuidSchema.optional(),
  /** Without `run`, a run of this assay is made from the file's sample names. */
  assay: uuidSchema.optional(),
  name: z.string().trim().max(100).optional(),
  amount: z.string().trim().max(50).optional(),
  notes: z.string().trim().max(4000).optional(),
  well_column: column,
  target_column: column,
  cq_column: column,
  sample_column: column,
  /** For a file of one channel that does not say which. */
  target: z.string().max(100).optional(),
  /** When the file makes the plate: wells whose names are no codes are ignored. */
  skip_unknown: flag,
})

export type Load = z.infer<typeof loadSchema>

const questionSchema = z.discriminatedUnion('ask', [
  z.object({
    ask: z.literal('columns'),
    message: z.string(),
    columns: z.array(z.string()),
    preview: z.array(z.array(z.string())),
  }),
  z.object({ ask: z.literal('target'), targets: z.array(z.string()) }),
  z.object({ ask: z.literal('names'), message: z.string() }),
])

export type Question = z.infer<typeof questionSchema>

/** The run that took the file; or a question, and then nothing was stored. */
export const loadedSchema = z.object({ run: text, question: questionSchema.nullable() })

export type Loaded = z.infer<typeof loadedSchema>
