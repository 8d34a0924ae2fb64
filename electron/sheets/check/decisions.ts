import type { FieldUse } from '../../domain/imports/mapping.ts'
import type { ColumnQuestionKind, Note, Question } from '../../domain/imports/review.ts'
import type { Row } from '../read/workbook.ts'

export type Choices = Omit<FieldUse, 'as' | 'field'>

/** Where the decisions about a sheet's columns are recorded. */
export interface Survey {
  sheet: string
  rows: readonly Row[]
  /** The decimal mark of our own CSV export, for a column that proves none. */
  decimal?: ','
  notes: Note[]
  questions: Question[]
}

export function note(survey: Survey, column: number, code: string, message: string): void {
  if (
    survey.notes.some(
      (other) => other.sheet === survey.sheet && other.column === column && other.code === code,
    )
  )
    return
  survey.notes.push({ sheet: survey.sheet, column, code, message })
}

export function ask(
  survey: Survey,
  column: number,
  kind: ColumnQuestionKind,
  text: string,
  options: Record<string, string>,
): void {
  if (
    survey.questions.some(
      (other) => other.sheet === survey.sheet && other.kind === kind && other.column === column,
    )
  )
    return
  const choices = Object.entries(options).map(([value, label]) => ({ value, label }))
  survey.questions.push({ sheet: survey.sheet, kind, column, text, options: choices })
}
