import { z } from 'zod'
import { ENTITY_NAMES } from '../catalogue/entities.ts'
import { DECISIONS, tallySchema } from './outcomes.ts'

export const IMPORTS_CAPABILITY = 'imports'
export const MAX_BATCHES = 20_000
export const MAX_BATCH_BYTES = 32 * 1024 * 1024

export const RUNNING_STATES = ['previewing', 'committing', 'undoing', 'redoing'] as const
export const JOB_STATES = [
  ...RUNNING_STATES,
  'staging',
  'previewed',
  'completed',
  'undone',
  'cancelled',
  'failed',
] as const

export type JobState = (typeof JOB_STATES)[number]

export function isRunning(state: JobState): boolean {
  return RUNNING_STATES.some((running) => running === state)
}

export const STAGE_LABELS = {
  reading: 'Lendo o arquivo',
  comparing: 'Comparando com os registros',
  waiting: 'Aguardando outra gravação',
  writing: 'Gravando os registros',
  indexing: 'Atualizando a busca',
  undoing: 'Desfazendo a importação',
  redoing: 'Refazendo a importação',
}

export type ServerStage = keyof typeof STAGE_LABELS

export const serverProgressSchema = z.object({
  stage: z.enum(Object.keys(STAGE_LABELS) as [ServerStage, ...ServerStage[]]),
  /** Rows of this stage. */
  done: z.number(),
  total: z.number(),
  /** Of the whole preview, commit or undo. */
  fraction: z.number(),
  seconds_left: z.number().nullable(),
})

export type ServerProgress = z.infer<typeof serverProgressSchema>

export const previewSchema = tallySchema.extend({
  /** Names exactly what would be written. A commit must quote it. */
  digest: z.string(),
  warnings: z.number(),
})

export type ImportPreview = z.infer<typeof previewSchema>

const byEntity = z.record(z.enum(ENTITY_NAMES), z.number().default(0))

export const undoResultSchema = z.object({
  at: z.string(),
  by: z.string(),
  removed: byEntity,
  restored: byEntity,
  kept: byEntity,
})

export type UndoResult = z.infer<typeof undoResultSchema>

/** A committed import, as the history lists it. */
export const importEntrySchema = z.object({
  id: z.string(),
  file_name: z.string(),
  user_name: z.string(),
  workstation: z.string().nullable(),
  at: z.string(),
  counts: tallySchema,
  can_undo: z.boolean(),
  undo: undoResultSchema.nullable(),
  can_redo: z.boolean().default(false),
  /** What undoing its undo did, while that stands. */
  redo: undoResultSchema.nullable().default(null),
})

export type ImportEntry = z.infer<typeof importEntrySchema>

export const importJobSchema = z.object({
  id: z.string(),
  file_name: z.string(),
  state: z.enum(JOB_STATES),
  progress: serverProgressSchema.nullable(),
  preview: previewSchema.nullable(),
  /**
   * Why the last step did not happen. With `previewed` it is `data_changed`: the commit wrote nothing, and `preview` is
   * the new one. With `completed` or `undone` it is an undo or a redo that failed or was cancelled.
   */
  error: z.object({ code: z.string(), message: z.string() }).nullable(),
  /** Set once committed. */
  entry: importEntrySchema.nullable(),
})

export type ImportJob = z.infer<typeof importJobSchema>

/** Something that the last undo or redo left in place. */
export const keptRowSchema = z.object({
  entity: z.enum(ENTITY_NAMES),
  record: z.string(),
  reason: z.string(),
})

export const createImportSchema = z.object({ file_name: z.string().trim().min(1).max(255) })

const rowKeys = z.union([z.literal('all'), z.array(z.number().int())]).default([])

export const previewRequestSchema = z.object({
  /**
   * The import is batches 0 to `batches` - 1; any staged beyond them are dropped. With null the preview starts on
   * batches that are still to be sent, parents first; the same request with their number ends them.
   */
  batches: z.number().int().min(0).max(MAX_BATCHES).nullable(),
  /** Conflicts, by row key, in which the file's values win. A listed key beats the other side's `all`. */
  accept: rowKeys,
  /** Conflicts in which the stored values stay, and the rest of the row and its children go ahead. */
  keep: rowKeys,
  /** Rows that are only similar to a stored record: those that are that record, and those that are another. */
  same: rowKeys,
  new: rowKeys,
})

export type Decisions = Omit<z.output<typeof previewRequestSchema>, 'batches'>

export const UNDECIDED: Decisions = { accept: [], keep: [], same: [], new: [] }

export function hasDecisions(decisions: Decisions): boolean {
  return DECISIONS.some((side) => decisions[side].length > 0)
}

const rowCount = z.number().int().min(0).max(100_000_000)

export const commitRequestSchema = z.object({
  digest: z.string().max(100),
  /** Without it, an import with a refused row is not committed. */
  only_valid: z.boolean().default(false),
  /** Rows that the client's own check left out, for the history's counts. */
  left_out: z
    .partialRecord(z.enum(ENTITY_NAMES), z.object({ refused: rowCount, skipped: rowCount }))
    .default({}),
})

export type LeftOut = z.output<typeof commitRequestSchema>['left_out']

export const jobParams = z.object({ id: z.uuid() })
