import { formatField } from '../../domain/catalogue/format-field.ts'
import { TARGETS, type ColumnUse, type SheetMapping } from '../../domain/imports/mapping.ts'
import type { DistinctValue } from '../../domain/imports/outline.ts'
import { shownText, tableOf } from '../mapping/table.ts'
import type { Cell, Workbook } from '../read/workbook.ts'
import { isNoCt } from './binding.ts'
import { Issue, readCell } from './cell-value.ts'
import { knowledgeOf, type CheckOptions } from './check.ts'
import { columnHabits } from './column-habits.ts'
import { ColumnSource } from './column-source.ts'
import { selectRows } from './plan.ts'

export const MAX_DISTINCT_VALUES = 1000

/**
 * The distinct values of a column, the commonest first, each with how `use` reads it now. A column with more than
 * `MAX_DISTINCT_VALUES` gives the first ones that it has.
 */
export function distinctValues(
  workbook: Workbook,
  mapping: SheetMapping,
  use: ColumnUse,
  options: CheckOptions = {},
): DistinctValue[] {
  const sheet = workbook.sheets.find(({ name }) => name === mapping.name)
  if (!sheet) return []
  const table = tableOf(sheet, mapping.headerRow)
  const reading = use.as === 'field' || use.as === 'test' ? use : null
  // Choosing which rows to take needs the values of all of them.
  const rows = reading ? selectRows(table, mapping) : table.rows

  const found = new Map<string, { cell: Cell; rows: number }>()
  for (const { cells } of rows) {
    const cell = cells[use.column]
    if (cell === undefined) continue
    const known = found.get(shownText(cell))
    if (known) known.rows++
    else if (found.size < MAX_DISTINCT_VALUES) found.set(shownText(cell), { cell, rows: 1 })
  }

  const field =
    reading && TARGETS.get(reading.as === 'test' ? 'diagnosis.sample_attribute' : reading.field)?.field
  const knowledge = knowledgeOf(workbook, options)
  const source = new ColumnSource(use.column, null, [], reading?.words)
  const habits = field
    ? columnHabits(field, source, reading, { sheet: sheet.name, rows, notes: [], questions: [] })
    : {}
  const values = Array.from(found, ([text, { cell, rows: count }]): DistinctValue => {
    const plain = { text, rows: count, understood: text, message: null, suggestions: [] }
    if (!field || (reading.as === 'field' && reading.part)) return plain
    const meant = source.translate(cell)
    if (reading.as === 'field' && reading.field === 'diagnosis.ct' && isNoCt(meant))
      return { ...plain, understood: '' }
    const outcome = readCell(field, meant, habits, knowledge)
    if (!(outcome instanceof Issue))
      return { ...plain, understood: formatField(field, outcome, knowledge.vocabularies) }
    const understood =
      outcome.value === null ? null : formatField(field, outcome.value, knowledge.vocabularies)
    return { ...plain, understood, message: outcome.message, suggestions: outcome.suggestions }
  })
  return values.sort((a, b) => b.rows - a.rows)
}
