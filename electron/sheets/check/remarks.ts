import type { Entity } from '../../domain/catalogue/entities.ts'
import { columnLetter } from '../../domain/imports/cell-place.ts'
import { TARGETS, type ColumnUse } from '../../domain/imports/mapping.ts'
import { NO_CT_LABEL } from '../../domain/parse/cycle-threshold.ts'
import type { Cell, Row } from '../read/workbook.ts'
import { isNoCt } from './binding.ts'
import { ColumnSource } from './column-source.ts'
import type { Part, SheetPlan } from './plan.ts'

/** A column kept as text: in the notes, or as the extra value `name`. */
export interface Remark {
  entity: Entity
  as: 'notes' | 'extra' | 'extras'
  /** For notes, what goes before the text; '' in a column of notes proper. */
  name: string
  column: number | null
  /** The text of a Ct that is no number, and the one test of the row that it belongs to. */
  ctOf?: Part
  cell(row: Row): Cell
}

export const isRemark = (id: string): boolean => id.endsWith('.notes') || id.endsWith('.extras')

function remarkOf(use: ColumnUse, plan: SheetPlan): Remark[] {
  const target = use.as === 'field' && isRemark(use.field) ? TARGETS.get(use.field) : undefined
  const entity = use.as === 'notes' || use.as === 'extra' ? use.entity : target?.entity
  const source = new ColumnSource(use.column, null, plan.fixes)
  if (!entity || !(plan.table.filled[use.column] || source.hasFixes)) return []
  const header = use.header || `Coluna ${columnLetter(use.column)}`
  const common = { entity, column: use.column, cell: (row: Row) => source.fixed(row) }
  if (use.as === 'extra') return [{ ...common, as: 'extra', name: use.name || header }]
  if (target?.name === 'extras') return [{ ...common, as: 'extras', name: header }]
  return [{ ...common, as: 'notes', name: target ? '' : header }]
}

function ctRemarks(part: Part): Remark[] {
  const source = part.bindings.find(({ target }) => target.id === 'diagnosis.ct')?.column?.source
  if (!source || !part.sheet.rows.some((row) => isNoCt(source.cell(row)))) return []
  const cell = (row: Row): Cell => (isNoCt(source.cell(row)) ? source.cell(row) : undefined)
  return [{ entity: 'diagnosis', as: 'notes', name: NO_CT_LABEL, column: source.column, ctOf: part, cell }]
}

export function planRemarks(plan: SheetPlan): Remark[] {
  const kept = plan.parts.flatMap(({ entity, bindings }) =>
    bindings.flatMap(({ column }): Remark[] => {
      if (!column?.source.keepsText) return []
      const { source } = column
      const name = plan.table.headers[source.column] || `Coluna ${columnLetter(source.column)}`
      return [{ entity, as: 'notes', name, column: source.column, cell: (row) => source.keptText(row) }]
    }),
  )
  const fixed = Object.entries(plan.mapping.fixed).flatMap(([id, text]): Remark[] => {
    const target = TARGETS.get(id)
    return target?.name === 'notes'
      ? [{ entity: target.entity, as: 'notes', name: '', column: null, cell: () => text }]
      : []
  })
  return [
    ...plan.mapping.columns.flatMap((use) => remarkOf(use, plan)),
    ...fixed,
    ...kept,
    ...plan.parts.flatMap(ctRemarks),
  ]
}
