import type { Entity } from '../../domain/catalogue/entities.ts'
import { cellPlace, columnLetter } from '../../domain/imports/cell-place.ts'
import { IMPORT_ORDER } from '../../domain/imports/mapping.ts'
import type { CheckReport, Problem, ProblemGroup } from '../../domain/imports/review.ts'
import { MAX_BATCH_ROWS, ROW_HEAD, type ImportBatch, type ImportRow } from '../../domain/imports/rows.ts'
import { shownText } from '../mapping/table.ts'
import { rowIndexFrom } from '../read/sheet-builder.ts'
import type { Cell, Row } from '../read/workbook.ts'
import { ColumnSource } from './column-source.ts'
import type { Part, SheetPlan } from './plan.ts'
import type { LoggedGroup, ProblemLog } from './problem-log.ts'
import { rowNumber } from './record-merge.ts'
import type { Layout, SourceRecord } from './records.ts'

/** One problem with its group, without the row's cells. */
export interface Message {
  group: ProblemGroup
  row: number
  /** `Hospedeiros!F12` */
  place: string
  message: string
}

/** The records that this part was the first to give, and that will be sent. */
export function usedRecords(part: Part): SourceRecord[] {
  return part.records.filter(
    (record, index): record is SourceRecord =>
      record?.state === 'used' && record.part === part && record.index === index,
  )
}

/** One entity's records, once the rows that give them are settled. */
export function* batchesOf(
  plans: readonly SheetPlan[],
  entity: Entity,
  { names }: Layout,
  size = MAX_BATCH_ROWS,
): Generator<ImportBatch> {
  for (const part of plans.flatMap((plan) => plan.parts).filter((each) => each.entity === entity)) {
    const records = usedRecords(part)
    const slots = [...names.keys()].filter((slot) => records.some(({ values }) => values[slot] !== null))
    const fields = slots.map((slot) => names[slot] ?? '')
    const columns = fields
      .map((name) => part.columns.get(name))
      .map((column) => (column === undefined ? null : columnLetter(column)))
    const noteLabels = part.sheet.remarks.flatMap(({ as, name }) => (as === 'notes' && name ? [name] : []))
    const blank: ImportRow = [0, 0, null, ...slots.map(() => null)]
    const rowOf = (record: SourceRecord): ImportRow => {
      const row: ImportRow = [...blank]
      row[0] = record.key
      row[1] = rowNumber(record)
      row[2] = record.parent?.key ?? null
      let at = ROW_HEAD
      for (const slot of slots) row[at++] = record.values[slot] ?? null
      return row
    }
    for (let start = 0; start < records.length; start += size)
      yield {
        entity,
        sheet: part.sheet.name,
        fields,
        columns,
        ...(noteLabels.length > 0 && { noteLabels }),
        rows: records.slice(start, start + size).map(rowOf),
      }
  }
}

/** A row's cells with the person's fixes. */
export function fixedCells(plan: SheetPlan): (row: Row) => Cell[] {
  const columns = new Set(plan.fixes.map(({ column }) => column))
  const sources = Array.from(columns, (column) => new ColumnSource(column, null, plan.fixes))
  return (row) => {
    const cells = [...row.cells]
    for (const source of sources) cells[source.column] = source.fixed(row)
    return Array.from(cells)
  }
}

/** A file after its check: the report, the rows to send, and each problem on demand. */
export class CheckedImport {
  readonly report: CheckReport
  readonly plans: readonly SheetPlan[]
  private readonly layouts: Record<Entity, Layout>
  private readonly log: ProblemLog

  constructor(
    report: CheckReport,
    plans: readonly SheetPlan[],
    layouts: Record<Entity, Layout>,
    log: ProblemLog,
  ) {
    this.report = report
    this.plans = plans
    this.layouts = layouts
    this.log = log
  }

  /** The records of the valid rows, parents first, each once. Fields that no record of a sheet fills are left out. */
  *batches({
    size = MAX_BATCH_ROWS,
    entity: only,
  }: { size?: number; entity?: Entity } = {}): Generator<ImportBatch> {
    for (const entity of only ? [only] : IMPORT_ORDER)
      yield* batchesOf(this.plans, entity, this.layouts[entity], size)
  }

  /** A page of one group's problems, each with its whole row. */
  problems(groupId: number, offset: number, limit: number): Problem[] {
    const logged = this.log.groups[groupId]
    if (!logged) return []
    const { sheet, column } = logged.group
    const cellsOf = this.rowReader(logged.plan)
    return logged.rows.slice(offset, offset + limit).map((row, index) => {
      const cells = cellsOf(row)
      const { message = '', suggestions = [] } = logged.issues[offset + index] ?? {}
      return {
        row,
        place: cellPlace(sheet, column, row),
        found: (column === null ? '' : cells[column]) ?? '',
        message,
        suggestions,
        cells,
      }
    })
  }

  /** Every row of a group, for a fix of them all. */
  rowsOf(groupId: number): number[] {
    return [...(this.log.groups[groupId]?.rows ?? [])]
  }

  /** Any row of a sheet that is being imported, with the fixes so far. */
  sourceRow(sheet: string, row: number): string[] {
    const plan = this.plans.find(({ name }) => name === sheet)
    return plan ? this.rowReader(plan)(row) : []
  }

  /** Every problem, in the order of the report's groups. */
  *messages(): Generator<Message> {
    for (const logged of this.log.sorted()) yield* messagesOf(logged)
  }

  private rowReader(plan: SheetPlan): (number: number) => string[] {
    const withFixes = fixedCells(plan)
    return (number) => {
      // The table has the values that ditto marks stand for; only the sheet has the header.
      const row = [plan.table.rows, plan.source.rows]
        .map((rows) => rows[rowIndexFrom(rows, number)])
        .find((found) => found?.number === number)
      return row ? withFixes(row).map(shownText) : []
    }
  }
}

function* messagesOf({ group, rows, issues }: LoggedGroup): Generator<Message> {
  for (const [index, row] of rows.entries()) {
    yield {
      group,
      row,
      place: cellPlace(group.sheet, group.column, row),
      message: issues[index]?.message ?? '',
    }
  }
}
