import { setImmediate } from 'node:timers/promises'
import { BUILT_IN_VOCABULARIES, type Vocabularies } from '../../domain/catalogue/vocabularies.ts'
import { entitiesOf, IMPORT_ORDER, type Mapping, type SheetMapping } from '../../domain/imports/mapping.ts'
import { perEntity } from '../../domain/imports/outcomes.ts'
import type { CheckReport, Fix, Note, Question, RowCounts } from '../../domain/imports/review.ts'
import type { ImportBatch } from '../../domain/imports/rows.ts'
import { cleanText } from '../../domain/parse/clean.ts'
import { today } from '../../domain/parse/date.ts'
import { createPathogenMatcher } from '../../domain/pathogens/match-pathogen.ts'
import type { ListedPathogen } from '../../domain/pathogens/schemas.ts'
import { createTaxonMatcher } from '../../domain/taxonomy/match-taxon.ts'
import type { ListedTaxon } from '../../domain/taxonomy/schemas.ts'
import type { Grid } from '../../domain/tubes/grid.ts'
import { isGuideSheet, isOwnHeader } from '../mapping/headers.ts'
import { resultsHeading } from '../mapping/results-heading.ts'
import type { Sheet, Workbook } from '../read/workbook.ts'
import { Issue, type Knowledge } from './cell-value.ts'
import { batchesOf, CheckedImport, usedRecords } from './checked-import.ts'
import { settleRows } from './outcomes.ts'
import { planSheet, type PlanContext, type SheetPlan } from './plan.ts'
import { ProblemLog } from './problem-log.ts'
import { Layout, RecordIndex } from './records.ts'
import { SheetChecker, type CheckState } from './sheet-checker.ts'
import { missingFieldQuestions, sheetNotes } from './sheet-notes.ts'

const ROWS_BETWEEN_PAUSES = 256
const ROWS_BETWEEN_REPORTS = 4096

export interface CheckOptions {
  fixes?: readonly Fix[]
  /** The server's own, with the terms that its administrator added. */
  vocabularies?: Vocabularies
  /** The species list. Without one, names are taken as typed, with no warning. */
  taxa?: readonly ListedTaxon[]
  pathogens?: readonly ListedPathogen[]
  /** By box key, the boxes whose size someone stated. */
  grids?: ReadonlyMap<string, Grid>
  today?: string
  onProgress?: (rows: number, total: number) => void
  /** Given each entity's batches, in the order of `batches()`, as soon as no sheet still to be checked can change them. */
  onSettled?: (batches: Iterable<ImportBatch>) => void
  signal?: AbortSignal
}

export function knowledgeOf(workbook: Workbook, options: CheckOptions): Knowledge {
  return {
    vocabularies: options.vocabularies ?? BUILT_IN_VOCABULARIES,
    today: options.today ?? today(),
    date1904: workbook.date1904,
    grids: options.grids ?? new Map(),
    matchTaxon: options.taxa?.length ? createTaxonMatcher(options.taxa) : null,
    matchPathogen: options.pathogens?.length ? createPathogenMatcher(options.pathogens) : null,
  }
}

/** The ids of one file's numbered rows must not be those of the next file that the same mapping reads. */
function idPrefix({ name, sheets }: Workbook, sheet: Sheet): string {
  return cleanText(`${name.slice(-55)}${sheet === sheets[0] ? '' : `-${sheet.name.slice(0, 31)}`}`)
}

function planSheets(workbook: Workbook, mapping: Mapping, context: PlanContext): SheetPlan[] {
  // A result in a shipment's workbook is the partner's, though its row may not say so.
  const lab = resultsHeading(workbook)?.lab
  const credited = (own: SheetMapping): SheetMapping =>
    lab ? { ...own, fixed: { 'diagnosis.institution_name_input': lab, ...own.fixed } } : own
  const plans = workbook.sheets.flatMap((sheet) => {
    const own = mapping.sheets.find(({ name }) => name === sheet.name)
    return own && !own.skip && entitiesOf(own).length > 0 ? [planSheet(sheet, credited(own), context)] : []
  })
  const rank = ({ parts }: SheetPlan): number => IMPORT_ORDER.indexOf(parts[0]?.entity ?? 'host')
  return plans.sort((a, b) => rank(a) - rank(b))
}

function unmappedOf(workbook: Workbook, plans: readonly SheetPlan[]): CheckReport['unmapped'] {
  return workbook.sheets.flatMap((sheet): CheckReport['unmapped'] => {
    const plan = plans.find(({ source }) => source === sheet)
    if (!plan)
      return sheet.rows.length === 0 || isGuideSheet(sheet.name)
        ? []
        : [{ sheet: sheet.name, column: null, header: '' }]
    const used = new Set(
      plan.mapping.columns.filter((use) => use.as !== 'ignore').map(({ column }) => column),
    )
    return plan.table.headers.flatMap((header, column) =>
      plan.table.filled[column] && !used.has(column) && !isOwnHeader(header)
        ? [{ sheet: sheet.name, column, header }]
        : [],
    )
  })
}

function sum(counts: readonly RowCounts[]): RowCounts {
  const of = (name: keyof RowCounts): number => counts.reduce((total, each) => total + each[name], 0)
  return {
    total: of('total'),
    valid: of('valid'),
    refused: of('refused'),
    skipped: of('skipped'),
    filtered: of('filtered'),
  }
}

/**
 * Reads every row through the mapping and checks all that needs no database. It changes neither argument:
 * after a fix or an answer, call it again.
 */
export async function checkWorkbook(
  workbook: Workbook,
  mapping: Mapping,
  options: CheckOptions = {},
): Promise<CheckedImport> {
  const knowledge = knowledgeOf(workbook, options)
  const layouts = perEntity(() => new Layout())
  const notes: Note[] = []
  const questions: Question[] = []
  const decimal = workbook.format === 'csv-zip' ? ',' : undefined
  const plans = planSheets(workbook, mapping, {
    knowledge,
    layouts,
    fixes: options.fixes ?? [],
    decimal,
    idPrefix: (sheet) => idPrefix(workbook, sheet),
    notes,
    questions,
  })

  const log = new ProblemLog()
  const indexes = perEntity((entity) => new RecordIndex(entity, layouts[entity]))
  const state: CheckState = {
    knowledge,
    layouts,
    indexes,
    log,
    delimited: workbook.reader === 'text',
    nextKey: 1,
  }
  const total = plans.reduce((rows, plan) => rows + plan.rows.length, 0)
  const sheets: CheckReport['sheets'] = []
  let released = 0

  /** A later sheet may dispute or add to a record of its own entities, and of no other. */
  function settle(checked: number): void {
    const toCome = new Set(plans.slice(checked).flatMap(({ parts }) => parts.map(({ entity }) => entity)))
    const unsettled = plans.slice(sheets.length, checked)
    if (unsettled.some(({ parts }) => parts.some(({ entity }) => toCome.has(entity)))) return
    for (const plan of unsettled) {
      const { name, table } = plan
      sheets.push({
        name,
        entities: entitiesOf(plan.mapping),
        headers: table.headers,
        rows: settleRows(plan, log),
      })
    }
    for (const entity of IMPORT_ORDER.slice(released)) {
      if (toCome.has(entity)) return
      options.onSettled?.(batchesOf(plans, entity, layouts[entity]))
      released += 1
    }
  }

  let done = 0
  for (const [position, plan] of plans.entries()) {
    for (const { code, target, column, message } of plan.faults) {
      log.add(plan, plan.mapping.headerRow, {
        severity: 'error',
        entity: target.entity,
        name: target.name,
        column,
        issue: new Issue(code, message),
      })
    }
    const checker = new SheetChecker(plan, state)
    for (const [index, row] of plan.rows.entries()) {
      checker.checkRow(row, index)
      if (++done % ROWS_BETWEEN_PAUSES !== 0) continue
      if (done % ROWS_BETWEEN_REPORTS === 0) options.onProgress?.(done, total)
      await setImmediate()
      options.signal?.throwIfAborted()
    }
    notes.push(...sheetNotes(plan), ...checker.notes())
    questions.push(...missingFieldQuestions(plan))
    settle(position + 1)
  }
  options.onProgress?.(total, total)

  const parts = plans.flatMap((plan) => plan.parts)
  const report: CheckReport = {
    sheets,
    rows: sum(sheets.map(({ rows }) => rows)),
    records: perEntity((entity) =>
      parts.reduce((count, part) => count + (part.entity === entity ? usedRecords(part).length : 0), 0),
    ),
    groups: log.sorted().map(({ group }) => group),
    questions,
    notes,
    unmapped: unmappedOf(workbook, plans),
  }
  return new CheckedImport(report, plans, layouts, log)
}
