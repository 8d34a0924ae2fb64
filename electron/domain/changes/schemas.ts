import { z } from 'zod'
import { formatCount } from '../counts.ts'

/** Parents before children, which is the order that a change set is written in. */
export const RECORD_ENTITIES = ['host', 'sample', 'aliquot', 'diagnosis'] as const

export type RecordEntity = (typeof RECORD_ENTITIES)[number]

export const MAX_CHANGES = 100_000

/** The keys of `values` that name another row by its UUID. Each is that row's entity. */
export const REFERENCES: Record<RecordEntity, readonly RecordEntity[]> = {
  host: [],
  sample: ['host'],
  aliquot: ['sample'],
  diagnosis: ['sample', 'aliquot'],
}

export const RESULT_FIELD = 'sample_attribute'
export const REASON_MISSING = 'Informe o motivo: esta alteração muda um resultado já registrado.'

export const rowUuid = z.guid('Informe um UUID válido.').toLowerCase()
export const reasonSchema = z.string().trim().max(500, 'O motivo aceita até 500 caracteres.').nullish()

export const changeSchema = z.object({
  entity: z.enum(RECORD_ENTITIES, 'Use host, sample, aliquot ou diagnosis.'),
  uuid: rowUuid,
  version: z.int().nullish(),
  values: z.record(z.string(), z.unknown()),
  label: z
    .string()
    .max(200, 'O código lido é longo demais.')
    .nullish()
    .describe('For a new host: any of the codes that were printed ahead for it'),
})

export type RequestedChange = z.infer<typeof changeSchema>

export const changeRequestSchema = z.object({
  changes: z
    .array(changeSchema)
    .min(1, 'Envie pelo menos uma alteração.')
    .max(MAX_CHANGES, `Salve até ${formatCount(MAX_CHANGES)} linhas de cada vez.`),
  reason: reasonSchema,
  dry_run: z.boolean().nullish(),
})

export type ChangeRequest = z.infer<typeof changeRequestSchema>

export const storedValues = z.record(
  z.string(),
  z.union([
    z.string(),
    z.number(),
    z.boolean(),
    z.array(z.string()),
    z.record(z.string(), z.string()),
    z.null(),
  ]),
)

const byEntity = z.record(z.enum(RECORD_ENTITIES), z.number())

/** One row's part in a change set. A new row has no `before`, and a removed one no `after`. */
export const rowChangeSchema = z.object({
  entity: z.enum(RECORD_ENTITIES),
  label: z.string(),
  before: storedValues.nullable(),
  after: storedValues.nullable(),
  /** What happened to the row that no field shows, such as going to the bin. */
  note: z.string().optional(),
})

export type RowChange = z.infer<typeof rowChangeSchema>

export const changeReplySchema = z.object({
  /** The change set's UUID. Null for a dry run, and when every value was already so. */
  id: z.string().nullable(),
  created: byEntity,
  /** With the rows that followed, such as the samples that take their date from a corrected capture. */
  updated: byEntity,
  /** Each row's id, in the order of the request. Empty for a dry run. */
  ids: z.array(z.number()),
  needs_reason: z.boolean(),
  /** For a dry run, the first rows that would change. */
  changes: z.array(rowChangeSchema),
})

export type ChangeReply = z.infer<typeof changeReplySchema>

export const undoReplySchema = z.object({
  /** The undo's own change set. Null when nothing could be undone. */
  id: z.string().nullable(),
  undone: z.number(),
  kept_count: z.number(),
  /** The first of the rows that stay as they are, because they were changed or relied on since. */
  kept: z.array(z.object({ entity: z.string(), record: z.string(), reason: z.string() })),
})

export type UndoReply = z.infer<typeof undoReplySchema>

/** How often a window with a list on screen asks whether anything was saved. */
export const CURSOR_POLL_MS = 2000
