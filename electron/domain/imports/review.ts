import { z } from 'zod'
import type { Entity } from '../catalogue/entities.ts'
import type { Mapping, SheetMapping } from './mapping.ts'

/** An `error` refuses its row; a `skipped` row is sound but its parent is not; a `warning` stops nothing. */
export type Severity = 'error' | 'skipped' | 'warning'

/** The problems of one cause in one column. */
export interface ProblemGroup {
  id: number
  severity: Severity
  code: string
  /** The cause in a few words, such as "Sexo: valor fora da lista". */
  title: string
  sheet: string
  entity: Entity
  /** The target id; null when the problem is of a whole row. */
  field: string | null
  /** Null when the field has no column: mend it with a fixed value. */
  column: number | null
  count: number
  /** The first problem's message. */
  example: string
  /** Whether the field may be left blank, with the original text kept in the notes. */
  optional: boolean
}

export interface Problem {
  row: number
  /** `Hospedeiros!F12` */
  place: string
  /** The cell's text, with the fixes so far. */
  found: string
  message: string
  suggestions: string[]
  /** The whole row, by column, with the fixes so far. */
  cells: string[]
}

/** A correction made in the review. The person's file is never altered. Fixes apply in order. */
export const fixSchema = z.object({
  sheet: z.string().max(4000),
  column: z.number().int().min(0).max(1999),
  /** Limits the fix to one of the fields that the column fills. */
  field: z.string().max(100).nullable(),
  /** These rows, or every cell of the column with this text. */
  where: z.union([z.object({ rows: z.array(z.number().int()) }), z.object({ found: z.string() })]),
  /** The new text; '' leaves the cell blank. */
  value: z.string().max(32_767),
  keepInNotes: z.boolean(),
  /** The text that was found, where the fix holds for it in later files too. It is then saved with the mapping. */
  ruleFor: z.string().max(4000).optional(),
})

export type Fix = z.infer<typeof fixSchema>

export type ColumnQuestionKind = 'dateOrder' | 'shortRange' | 'decimal' | 'dash' | 'grid'

/** What only the person can decide. Until then the cells concerned are errors. */
export type Question = { sheet: string; text: string } & (
  | { kind: ColumnQuestionKind; column: number; options: { value: string; label: string }[] }
  /** No column has the host's id; any answer has the rows numbered. */
  | { kind: 'numberRows'; column: null; options: { value: string; label: string }[] }
  /** A needed field has no column; the answer is a fixed value. */
  | { kind: 'fixed'; field: string }
)

function answerInSheet(sheet: SheetMapping, question: Question, answer: string): SheetMapping {
  if (question.kind === 'fixed') return { ...sheet, fixed: { ...sheet.fixed, [question.field]: answer } }
  if (!question.options.some(({ value }) => value === answer)) return sheet
  if (question.kind === 'numberRows') return { ...sheet, numberRows: true }
  const confirmed = question.kind === 'dateOrder' && { confirmOrder: undefined }
  const columns = sheet.columns.map((use) => {
    const applies = use.as === 'field' || (use.as === 'test' && question.kind === 'dash')
    return applies && use.column === question.column ? { ...use, ...confirmed, [question.kind]: answer } : use
  })
  return { ...sheet, columns }
}

/** The mapping with the answer in it, so that it is saved with it. */
export function answerQuestion(mapping: Mapping, question: Question, answer: string): Mapping {
  const sheets = mapping.sheets.map((sheet) =>
    sheet.name === question.sheet ? answerInSheet(sheet, question, answer) : sheet,
  )
  return { ...mapping, sheets }
}

/** Something decided or noticed for a whole column or sheet. */
export interface Note {
  sheet: string
  column: number | null
  code: string
  message: string
}

/** Filled rows below the header. `total` is the sum of the others. */
export interface RowCounts {
  total: number
  valid: number
  refused: number
  skipped: number
  /** Left out by the mapping's `only`. */
  filtered: number
}

export interface SheetReport {
  name: string
  entities: Entity[]
  headers: string[]
  rows: RowCounts
}

export interface CheckReport {
  sheets: SheetReport[]
  rows: RowCounts
  /** The records that the valid rows give, each counted once. */
  records: Record<Entity, number>
  /** Errors first, then skipped rows, then warnings; the larger first within each. */
  groups: ProblemGroup[]
  questions: Question[]
  notes: Note[]
  /** Filled columns, and whole sheets (`column` null), that will not be imported. */
  unmapped: { sheet: string; column: number | null; header: string }[]
}

/** The answers to what a lone `-` means in a result column. */
export const DASH_MEANINGS = { negativo: 'Resultado negativo', blank: 'Teste não realizado' }

/** The answers to how large the boxes are, as rows by columns. */
export const USUAL_GRIDS = {
  '9x9': '9 × 9',
  '10x10': '10 × 10',
  '8x12': '8 × 12',
  '5x10': '5 × 10',
  '5x5': '5 × 5',
}
