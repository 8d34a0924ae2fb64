import { AMOUNT_UNITS } from '../../domain/catalogue/aliquot.ts'
import { type FieldValue, inOneShape } from '../../domain/catalogue/field.ts'
import { parseField } from '../../domain/catalogue/parse-field.ts'
import type { FieldUse, Target } from '../../domain/imports/mapping.ts'
import type { Fix } from '../../domain/imports/review.ts'
import { cleanText, isBlankMarker, quoted } from '../../domain/parse/clean.ts'
import { meansNoCt } from '../../domain/parse/cycle-threshold.ts'
import { unitSymbol } from '../../domain/parse/number.ts'
import { findMunicipality, parseMunicipality } from '../../domain/places/municipalities.ts'
import { cellText, type Cell, type Row } from '../read/workbook.ts'
import {
  Issue,
  readCell,
  readPathogen,
  typedUnit,
  type Habits,
  type Knowledge,
  type Outcome,
} from './cell-value.ts'
import { columnHabits, habitsForFixes } from './column-habits.ts'
import { ColumnSource, remembering } from './column-source.ts'
import type { Survey } from './decisions.ts'
import { localDays, numberedPositions, withShownDecimals, type TextOf } from './row-context.ts'

/** Types whose cells seldom repeat, or cost less to read than to look up. */
const UNCACHED = new Set(['id', 'uuid', 'text', 'longtext', 'latitude', 'longitude'])

/** A row with a UUID is our own export: its project "NA" is no blank, and its species keeps the stored spelling. */
const VERBATIM = new Set(['id', 'text', 'list', 'taxon'])

const MAX_NEAR_SEARCHES = 300

/** How one field gets its value from a row. `values` are the record's so far. */
export type Read = (row: Row, values: FieldValue[]) => Outcome

export interface BindingContext {
  knowledge: Knowledge
  survey: Survey
  fixes: readonly Fix[]
  uuidColumn: number | undefined
  textOf: TextOf
  /** The place of a field of the same record in its values. */
  slotOf(name: string): number
}

export interface ColumnBinding {
  /** The column that a problem is placed in. */
  source: ColumnSource
  habits: Habits
  read: Read
}

function partText(source: ColumnSource | undefined, row: Row): string {
  const text = cellText(source?.cell(row))
  return isBlankMarker(text) ? '' : text
}

/** A date from its day, month and year columns, at the precision that they give. */
function joinedDate(row: Row, year: ColumnSource, month?: ColumnSource, day?: ColumnSource): Cell {
  const parts = [partText(day, row), partText(month, row), partText(year, row)]
  return parts.join('/').replace(/^\/+/, '') || undefined
}

/** Finding the nearest names takes milliseconds, and a column of the wrong kind would ask on every row. */
function unknownMunicipality(uf: string, name: string, misses: Map<string, Issue>): Issue {
  const key = `${uf}:${name}`
  let issue = misses.get(key)
  if (issue) return issue
  const result = misses.size < MAX_NEAR_SEARCHES ? parseMunicipality(uf, name) : null
  if (!result || result.ok) {
    return new Issue(
      'unknown_municipality',
      `${quoted(name)} não é um município de ${uf}. Confira a grafia e a UF.`,
    )
  }
  const offered = result.message
    .split('Você quis dizer')[1]
    ?.split('"')
    .filter((_, index) => index % 2 === 1)
  misses.set(key, (issue = new Issue(result.code, result.message, offered)))
  return issue
}

/** Whether a Ct's cell says, in words or with a 0, that nothing amplified. */
export function isNoCt(cell: Cell): boolean {
  if (typeof cell === 'number') return cell === 0 || cell === -1
  return typeof cell === 'string' && meansNoCt(cell) && !isBlankMarker(cell)
}

function cellReader(
  target: Target,
  habits: Habits,
  context: BindingContext,
): (cell: Cell, values: FieldValue[]) => Outcome {
  const field = inOneShape(target.field)
  const { knowledge } = context
  const direct = (cell: Cell): Outcome => readCell(field, cell, habits, knowledge)
  const read = UNCACHED.has(field.type) ? direct : remembering(direct)

  if (field.type === 'municipality' && field.ufField) {
    const ufSlot = context.slotOf(field.ufField)
    const misses = new Map<string, Issue>()
    return (cell, values) => {
      const name = read(cell)
      const uf = values[ufSlot]
      if (typeof name !== 'string' || typeof uf !== 'string') return name
      return findMunicipality(uf, name)?.name ?? unknownMunicipality(uf, name, misses)
    }
  }

  if (target.name === 'patogeno_scientific_name')
    return remembering((cell) => readPathogen(direct(cell), knowledge))

  if (target.id === 'diagnosis.ct') return (cell) => (isNoCt(cell) ? null : direct(cell))

  const unitField = AMOUNT_UNITS[target.name]
  if (!unitField)
    return field.type === 'number' ? (cell) => (typeof cell === 'number' ? direct(cell) : read(cell)) : read
  const unitSlot = context.slotOf(unitField)
  const base = target.name.endsWith('volume') ? 'mL' : 'g'
  return (cell, values) => {
    const own = typedUnit(cell) ?? habits.unit
    if (own === undefined) return direct(cell)
    const wrongUnit = readCell(field, `1 ${own}`, { unit: base }, knowledge)
    if (wrongUnit instanceof Issue) return wrongUnit
    const stated = values[unitSlot]
    const unit = typeof stated === 'string' ? stated : (unitSymbol(own) ?? base)
    const text = typeof cell === 'number' ? cellText(cell) : cell
    const typed = typedUnit(cell) || typeof text !== 'string' || isBlankMarker(text) ? text : `${text} ${own}`
    const amount = readCell(
      field,
      typed,
      { decimal: typeof cell === 'number' ? '.' : habits.decimal, unit },
      knowledge,
    )
    if (typeof amount === 'number') values[unitSlot] = unit
    return amount
  }
}

type Sources = { source: ColumnSource } & Record<'day' | 'month' | 'unit', ColumnSource | undefined>

function columnReader(
  target: Target,
  { source, day, month, unit }: Sources,
  use: FieldUse,
  habits: Habits,
  context: BindingContext,
): Read {
  const read = cellReader(target, habits, context)
  if (use.part === 'year' && (day || month))
    return (row, values) => read(joinedDate(row, source, month, day), values)
  if (unit) {
    return (row) =>
      readCell(
        target.field,
        source.cell(row),
        { ...habits, unit: partText(unit, row) || habits.unit },
        context.knowledge,
      )
  }
  const { uuidColumn, textOf } = context
  if (habits.hasUtcTimes) {
    const toDay = localDays(target.entity, textOf)
    return (row, values) => read(toDay(source.cell(row), row), values)
  }
  if (habits.showsDecimals)
    return (row, values) => read(withShownDecimals(source.cell(row), row, source.column), values)
  if (target.field.type === 'position') {
    const toPosition = numberedPositions(use, context.knowledge.grids, textOf, context.survey)
    return (row, values) => {
      const cell = toPosition(source.cell(row), row)
      return cell instanceof Issue ? cell : read(cell, values)
    }
  }
  if (uuidColumn === undefined || !VERBATIM.has(target.field.type)) {
    const { column } = source
    return source.isAsInFile
      ? (row, values) => read(row.cells[column], values)
      : (row, values) => read(source.cell(row), values)
  }
  return (row, values) => {
    const cell = source.cell(row)
    const outcome = read(cell, values)
    const value = outcome instanceof Issue ? outcome.value : outcome
    if (value === cell || typeof cell !== 'string' || row.cells[uuidColumn] === undefined) return outcome
    const verbatim = parseField(target.field, cell, context.knowledge)
    return verbatim.ok ? verbatim.value : outcome
  }
}

/** Binds a field to its column, or to the columns that hold its parts. */
export function bindColumns(
  target: Target,
  uses: readonly FieldUse[],
  context: BindingContext,
): ColumnBinding | null {
  const sourceOf = (use: FieldUse): ColumnSource =>
    new ColumnSource(use.column, target.id, context.fixes, use.words)
  const partOf = (part: FieldUse['part']): ColumnSource | undefined =>
    uses.filter((use) => use.part === part).map(sourceOf)[0]
  const main = uses.find((use) => use.part === undefined) ?? uses.find((use) => use.part === 'year')
  if (!main) return null
  const source = sourceOf(main)
  const [day, month, unit] = [partOf('day'), partOf('month'), partOf('unit')]
  const habits = columnHabits(target.field, source, main, context.survey)
  const reader = (its: Habits): Read => columnReader(target, { source, day, month, unit }, main, its, context)
  const read = reader(habits)
  if (!source.hasFixes) return { source, habits, read }
  const readFix = reader(habitsForFixes(habits))
  return { source, habits, read: (row, values) => (source.isFixed(row) ? readFix : read)(row, values) }
}

/** Binds a field to a value typed in the mapping. */
export function bindFixed(target: Target, text: string, context: BindingContext): Read {
  const read = cellReader(target, { decimal: ',', dash: 'blank' }, context)
  const cell = cleanText(text) || undefined
  return (_, values) => read(cell, values)
}
