/* Stored rows as a grid's text, and that text, once edited, as changes. A cell that was not touched is never sent. */
import { z } from 'zod'
import type { AppError } from '../../../electron/domain/app-error.ts'
import { fieldEntries, type LooseValues } from '../../../electron/domain/catalogue/entities.ts'
import type { FieldType } from '../../../electron/domain/catalogue/field.ts'
import { changedFields, checkRules } from '../../../electron/domain/catalogue/rules.ts'
import { withCompanions } from '../../../electron/domain/catalogue/structure.ts'
import { checkWarnings } from '../../../electron/domain/catalogue/warnings.ts'
import type { RecordEntity, RequestedChange } from '../../../electron/domain/changes/schemas.ts'
import type { RowsToCorrect } from '../../../electron/domain/corrections/endpoints.ts'
import { joinMessages } from '../../../electron/domain/text.ts'
import { catalogueColumns } from '../../ui/grid/columns.ts'
import type { Lists } from '../../ui/grid/lists.ts'
import { type GridColumn, type GridRow, perRow, type RowCheck, type TypedCell } from '../../ui/grid/model.ts'
import { addProblems, cellText, readCells } from '../../ui/grid/read-cells.ts'

type Stored = RowsToCorrect['results'][number]

/** By each edited row's UUID, the cells that differ from what is stored. */
export const editsSchema = z.record(z.string(), z.record(z.string(), z.string()))

export type Edits = z.infer<typeof editsSchema>

export function withCell(edits: Edits, cell: TypedCell | null): Edits {
  return cell ? { ...edits, [cell.rowKey]: { ...edits[cell.rowKey], [cell.column]: cell.text } } : edits
}

export interface Correction {
  rows: GridRow[]
  columns: GridColumn[]
  check: (row: GridRow) => RowCheck & { values?: LooseValues }
  changesIn(rows: readonly GridRow[]): RequestedChange[]
  editsIn(rows: readonly GridRow[]): Edits
}

const UNTOUCHED: RowCheck = { problems: {} }
const LABEL_WIDTHS: Record<RecordEntity, number> = { host: 310, sample: 310, aliquot: 330, diagnosis: 330 }
/** Stored values are read here, and not only typed. */
const LEAST_WIDTHS: Partial<Record<FieldType, number>> = { date: 104, enum: 140, text: 140 }
const MOST_WIDTH = 300
const MEASURED_ROWS = 200

/** Wide enough for what the first rows hold: two values may differ only at their end, as -20°C and -80°C do. */
function fitted(column: GridColumn, rows: readonly GridRow[]): GridColumn {
  const lengths = rows.slice(0, MEASURED_ROWS).map(({ cells }) => cells[column.key]?.length ?? 0)
  const needed = Math.min(Math.max(0, ...lengths) * 8 + 20, MOST_WIDTH)
  const least = LEAST_WIDTHS[column.field?.type ?? 'id'] ?? 0
  return { ...column, width: Math.max(column.width ?? 0, least, needed) }
}

export function startCorrection(entity: RecordEntity, stored: readonly Stored[], lists: Lists): Correction {
  const fields = fieldEntries(entity).filter(([, field]) => !field.generated && field.type !== 'extras')
  const filled = new Set<string>()
  const originals = new Map<string, Stored & GridRow>()
  for (const row of stored) {
    const cells: Record<string, string> = { '#label': row.label, '#host': row.host }
    for (const [name, field] of fields) {
      if (row.values[name] === undefined) continue
      cells[name] = cellText(field, row.values[name], lists.vocabularies)
      filled.add(name)
    }
    originals.set(row.uuid, { ...row, key: row.uuid, cells })
  }

  function editedCells({ key, cells }: GridRow): Record<string, string> {
    const before = originals.get(key)?.cells ?? {}
    if (cells === before) return {}
    const edited = fields.filter(([name]) => (cells[name] ?? '') !== (before[name] ?? ''))
    return Object.fromEntries(edited.map(([name]) => [name, cells[name] ?? '']))
  }

  const check = perRow((row): ReturnType<Correction['check']> => {
    const edits = editedCells(row)
    const before = originals.get(row.key)?.values
    if (!before || Object.keys(edits).length === 0) return UNTOUCHED
    const read = readCells(entity, edits, lists, before)
    const changed = changedFields(before, read.values)
    const whole = { ...before, ...read.values }
    const near = withCompanions(entity, changed)
    addProblems(read.problems, 'error', checkRules(entity, whole, 'service', changed))
    addProblems(
      read.problems,
      'warning',
      checkWarnings(entity, whole).filter(
        ({ field }) => near.has(field) || (field === 'ct' && near.has('sample_attribute')),
      ),
    )
    const values = Object.fromEntries(changed.map((name) => [name, read.values[name]]))
    return { ...read, values, marked: new Set(changed) }
  })

  function editsIn(rows: readonly GridRow[]): Edits {
    const edited = rows.filter((row) => check(row) !== UNTOUCHED)
    return Object.fromEntries(edited.map((row) => [row.key, editedCells(row)]))
  }

  function changesIn(rows: readonly GridRow[]): RequestedChange[] {
    return rows.flatMap((row) => {
      const { values = {} } = check(row)
      const version = originals.get(row.key)?.version
      return Object.keys(values).length > 0 ? [{ entity, uuid: row.key, version, values }] : []
    })
  }

  // Columns with something in them come first: most of a host's sixty are empty in any one study.
  const names = fields.map(([name]) => name).toSorted((a, b) => Number(filled.has(b)) - Number(filled.has(a)))
  const rows = Array.from(originals.values(), ({ key, cells }) => ({ key, cells }))
  const columns = [
    { key: '#label', label: 'Registro', width: LABEL_WIDTHS[entity], readOnly: true, frozen: true },
    ...(entity === 'host' ? [] : [{ key: '#host', label: 'Hospedeiro', width: 210, readOnly: true }]),
    ...catalogueColumns(entity, names, lists),
  ].map((column) => fitted(column, rows))
  return { rows, columns, check, changesIn, editsIn }
}

/** The cells that a 400 names, as `changes.<index>.<field>`. */
export function refusedCells(error: AppError, changes: readonly RequestedChange[], rows: readonly GridRow[]) {
  const byKey = new Map(rows.map((row) => [row.key, row]))
  const refused = new Map<GridRow, RowCheck['problems']>()
  for (const [name, messages] of Object.entries(error.fields ?? {})) {
    const [, index, field = ''] = name.split('.')
    const row = byKey.get(changes[Number(index)]?.uuid ?? '')
    if (row)
      refused.set(row, { ...refused.get(row), [field]: { level: 'error', message: joinMessages(messages) } })
  }
  return refused
}
