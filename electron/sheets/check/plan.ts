import { AMOUNT_UNITS } from '../../domain/catalogue/aliquot.ts'
import { ENTITIES, type Entity } from '../../domain/catalogue/entities.ts'
import { columnLetter } from '../../domain/imports/cell-place.ts'
import {
  entitiesOf,
  TARGETS,
  type FieldUse,
  type SheetMapping,
  type Target,
} from '../../domain/imports/mapping.ts'
import { isHostId, needsReference, OWN_HOST_ID } from '../../domain/imports/missing.ts'
import type { Fix, Note, Question } from '../../domain/imports/review.ts'
import { isBlankMarker, quoted } from '../../domain/parse/clean.ts'
import { fold } from '../../domain/text.ts'
import { shownText, tableOf, type Table } from '../mapping/table.ts'
import { cellText, type Row, type Sheet } from '../read/workbook.ts'
import { bindColumns, bindFixed, type BindingContext, type ColumnBinding, type Read } from './binding.ts'
import type { Knowledge } from './cell-value.ts'
import { ColumnSource, remembering } from './column-source.ts'
import type { Survey } from './decisions.ts'
import type { Layout, SourceRecord } from './records.ts'
import { isRemark, planRemarks, type Remark } from './remarks.ts'
import type { TextOf } from './row-context.ts'
import { nameRun, testsOf } from './test-columns.ts'
import { withWholePoints } from './whole-points.ts'

export interface Binding {
  target: Target
  slot: number
  column: ColumnBinding | null
  /** Fills the field where it has no column, or the cell is blank. */
  fixed: Read | null
  /** No other record of the row reads the column, so a value in it shows that this record is there. */
  own: boolean
}

/** One record that each row of a sheet can give. */
export interface Part {
  sheet: SheetPlan
  entity: Entity
  bindings: Binding[]
  /** The column of each mapped field, also of those that are empty. */
  columns: Map<string, number>
  /** The parent is named in a column, not described in the same row. */
  refers: boolean
  /** The record that each row gave, by the row's index. */
  records: (SourceRecord | undefined)[]
}

export interface SheetPlan {
  name: string
  source: Sheet
  mapping: SheetMapping
  table: Table
  /** The rows that the mapping's `only` lets through. */
  rows: Row[]
  fixes: Fix[]
  parts: Part[]
  remarks: Remark[]
  /** Faults of the mapping itself, which refuse every row. */
  faults: { code: string; target: Target; column: number; message: string }[]
}

export interface PlanContext {
  knowledge: Knowledge
  layouts: Record<Entity, Layout>
  fixes: readonly Fix[]
  decimal?: ','
  /** What the ids of a sheet's numbered rows start with. */
  idPrefix(sheet: Sheet): string
  notes: Note[]
  questions: Question[]
}

const isUnitField = ({ name }: Target): boolean => Object.values(AMOUNT_UNITS).includes(name)

/** Catalogue order puts a UF before its municipality; an aliquot's unit must also come before its amount. */
const READ_ORDER = [...TARGETS.values()].sort((a, b) => Number(isUnitField(b)) - Number(isUnitField(a)))

export function selectRows(table: Table, { only }: SheetMapping): Row[] {
  if (!only) return table.rows
  const wanted = new Set(only.values.map(fold))
  const isWanted = remembering((cell) => wanted.has(fold(shownText(cell))))
  // Under another header the filter's column may be elsewhere, so those rows stay, to be refused.
  return table.rows.filter((row) => isWanted(row.cells[only.column]) || table.underOtherHeader.has(row))
}

function findClash(plan: SheetPlan, target: Target, uses: readonly FieldUse[]): void {
  const kind = (use: FieldUse): string => (use.part === undefined || use.part === 'year' ? 'whole' : use.part)
  const second = uses.find((use, index) =>
    uses.slice(0, index).some((other) => kind(other) === kind(use) && other.column !== use.column),
  )
  const first = second && uses.find((use) => kind(use) === kind(second))
  if (!first || !second || plan.faults.some((fault) => fault.target === target)) return
  const name = (use: FieldUse): string => `${columnLetter(use.column)} (${quoted(use.header)})`
  const message = `As colunas ${name(first)} e ${name(second)} são ambas "${target.field.label}". Deixe só uma, ou dê outro uso à outra.`
  plan.faults.push({ code: 'two_headers', target, column: second.column, message })
}

function textsOf({ mapping, fixes }: SheetPlan): TextOf {
  return (id) => {
    const use = mapping.columns.filter((each) => each.as === 'field').find(({ field }) => field === id)
    const source = use && new ColumnSource(use.column, id, fixes, use.words)
    return (row) => {
      const text = cellText(source?.cell(row))
      return isBlankMarker(text) ? (mapping.fixed[id] ?? '') : text
    }
  }
}

/** A mapping's texts that go to the notes, as the fixes that they were. */
function savedFixes({ name, columns }: SheetMapping): Fix[] {
  return columns.flatMap((use) => {
    if (use.as !== 'field' && use.as !== 'test') return []
    const common = { sheet: name, column: use.column, field: use.as === 'field' ? use.field : null }
    return (use.toNotes ?? []).map((found) => ({ ...common, where: { found }, value: '', keepInNotes: true }))
  })
}

function planPart(
  plan: SheetPlan,
  entity: Entity,
  uses: readonly FieldUse[],
  fixed: Record<string, string>,
  context: PlanContext,
  survey: Survey,
): Part {
  const layout = context.layouts[entity]
  const uuidColumn = uses.find((use) => use.field === `${entity}.uuid`)?.column
  const bindingContext: BindingContext = {
    uuidColumn,
    knowledge: context.knowledge,
    survey,
    fixes: plan.fixes,
    textOf: textsOf(plan),
    slotOf: (name) => layout.add(name),
  }
  const refers = needsReference(entity, entitiesOf(plan.mapping))
  const part: Part = { sheet: plan, entity, bindings: [], columns: new Map(), refers, records: [] }

  for (const target of READ_ORDER) {
    if (target.entity !== entity || isRemark(target.id)) continue
    const own = uses.filter((use) => use.field === target.id)
    findClash(plan, target, own)
    const column = bindColumns(target, own, bindingContext)
    if (column) part.columns.set(target.name, column.source.column)
    const live = column && (column.source.hasFixes || own.some((use) => plan.table.filled[use.column]))
    const text = isHostId(target.id) && plan.rows.length > 1 ? '' : fixed[target.id]
    let fallback = text ? bindFixed(target, text, bindingContext) : null
    if (target.id === OWN_HOST_ID && plan.mapping.numberRows && !column) {
      const prefix = context.idPrefix(plan.source)
      fallback = ({ number }) => `${prefix}-${number}`
    }
    if (!live && !fallback) continue
    const slot = layout.add(target.name)
    part.bindings.push({
      target,
      slot,
      column: live ? column : null,
      fixed: fallback,
      own: true,
    })
  }
  if (entity === 'diagnosis') for (const name of Object.keys(ENTITIES.diagnosis.references)) layout.add(name)
  layout.add('notes')
  return part
}

function planDiagnoses(
  plan: SheetPlan,
  uses: readonly FieldUse[],
  context: PlanContext,
  survey: Survey,
): Part[] {
  return testsOf(plan.mapping, uses).map(({ uses: own, fixed, label }) => {
    const part = planPart(plan, 'diagnosis', own, fixed, context, survey)
    if (label) nameRun(part, label, context.layouts.diagnosis)
    return part
  })
}

/** Turns a sheet's mapping into readers, and takes the decisions that hold for whole columns. */
export function planSheet(source: Sheet, mapping: SheetMapping, context: PlanContext): SheetPlan {
  const { name } = source
  const table = tableOf(source, mapping.headerRow)
  const fixes = withWholePoints(
    [...savedFixes(mapping), ...context.fixes.filter((fix) => fix.sheet === name)],
    mapping,
  )
  const rows = selectRows(table, mapping)
  const plan: SheetPlan = { name, source, mapping, table, rows, fixes, parts: [], remarks: [], faults: [] }
  const survey: Survey = {
    sheet: name,
    rows: table.underOtherHeader.size > 0 ? rows.filter((row) => !table.underOtherHeader.has(row)) : rows,
    decimal: context.decimal,
    notes: context.notes,
    questions: context.questions,
  }
  const uses = mapping.columns.filter((use) => use.as === 'field')

  plan.parts = entitiesOf(mapping).flatMap((entity) =>
    entity === 'diagnosis'
      ? planDiagnoses(plan, uses, context, survey)
      : [planPart(plan, entity, uses, mapping.fixed, context, survey)],
  )
  for (const part of plan.parts) {
    const others = new Set(plan.parts.flatMap((other) => (other === part ? [] : [...other.columns.values()])))
    for (const binding of part.bindings)
      binding.own = binding.column !== null && !others.has(binding.column.source.column)
  }
  plan.remarks = planRemarks(plan)
  if (plan.remarks.some((remark) => remark.as !== 'notes'))
    for (const { entity } of plan.parts) context.layouts[entity].add('extras')
  return plan
}
