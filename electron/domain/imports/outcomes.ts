import { z } from 'zod'
import { type Entity, ENTITY_NAMES } from '../catalogue/entities.ts'

/** What an import does with a row. `conflict` is held back until decided; `skipped` waits on a parent that failed. */
export const OUTCOMES = ['created', 'updated', 'conflict', 'unchanged', 'refused', 'skipped'] as const

export type Outcome = (typeof OUTCOMES)[number]

export const countsSchema = z.record(z.enum(OUTCOMES), z.number())

export type Counts = z.infer<typeof countsSchema>

export const tallySchema = z.object({
  total: countsSchema,
  // An import of an earlier release has no counts of the entities that came later.
  entities: z.record(z.enum(ENTITY_NAMES), countsSchema.default(noCounts)),
})

export type Tally = z.infer<typeof tallySchema>

export function perEntity<T>(make: (entity: Entity) => T): Record<Entity, T> {
  return Object.fromEntries(ENTITY_NAMES.map((entity) => [entity, make(entity)])) as Record<Entity, T>
}

function noCounts(): Counts {
  return { created: 0, updated: 0, conflict: 0, unchanged: 0, refused: 0, skipped: 0 }
}

export function emptyTally(): Tally {
  return { total: noCounts(), entities: perEntity(noCounts) }
}

export function addToTally(tally: Tally, entity: Entity, outcome: Outcome, rows = 1): void {
  tally.total[outcome] += rows
  tally.entities[entity][outcome] += rows
}

export const rowMessageSchema = z.object({
  /** Stable, for grouping by cause. */
  code: z.string(),
  /** A name from `sheetFieldsOf(entity)`; null for the row as a whole. */
  field: z.string().nullable(),
  /** `Hospedeiros!F12`, or `Hospedeiros!12` where the field has no column. */
  place: z.string(),
  message: z.string(),
})

export type RowMessage = z.infer<typeof rowMessageSchema>

/** Why a change needs a person's word. */
export const CONFLICTS = {
  protected: 'dado essencial',
  corrected: 'corrigido à mão',
  newer: 'alterado depois da exportação',
  reused: 'o número era de outro tubo',
  shifted: 'a linha pode ser de outro animal',
  removed: 'excluído à mão',
  /** The row may be the stored record, corrected, or another one. */
  similar: 'registro parecido',
}

export type Conflict = keyof typeof CONFLICTS

/** A conflict is settled by `accept` or `keep`. A row that is only similar to a record is `same` or `new`. */
export const DECISIONS = ['accept', 'keep', 'same', 'new'] as const

export type Decision = (typeof DECISIONS)[number]

export const fieldChangeSchema = z.object({
  field: z.string(),
  label: z.string(),
  /** As a person reads them; a blank is ''. */
  before: z.string(),
  after: z.string(),
  conflict: z.enum(Object.keys(CONFLICTS) as [Conflict, ...Conflict[]]).nullable(),
})

export type FieldChange = z.infer<typeof fieldChangeSchema>

/** A staged row about which there is something to say. Plainly created and unchanged rows are only counted. */
export const rowReportSchema = z.object({
  key: z.number(),
  entity: z.enum(ENTITY_NAMES),
  sheet: z.string(),
  line: z.number(),
  outcome: z.enum(OUTCOMES),
  /** The id of the stored record that the row matched. */
  record: z.string().nullable(),
  changes: z.array(fieldChangeSchema),
  /** How its conflict was settled. */
  decision: z.enum(DECISIONS).nullable(),
  /** Why it is refused, skipped or held back. */
  errors: z.array(rowMessageSchema),
  warnings: z.array(rowMessageSchema),
})

export type RowReport = z.infer<typeof rowReportSchema>

export function isQuestion({ changes }: Pick<RowReport, 'changes'>): boolean {
  return changes.some(({ conflict }) => conflict === 'similar')
}

/** `errors` is refused and skipped rows; `conflicts` also has those already decided. */
export const ROW_LISTS = [
  'updated',
  'conflict',
  'refused',
  'skipped',
  'errors',
  'conflicts',
  'warnings',
] as const

export type RowList = (typeof ROW_LISTS)[number]
