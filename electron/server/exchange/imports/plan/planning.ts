/*
 * Collects the planners' results. A created row becomes an insert, an updated one a change with its values before and
 * after; a conflict, a refusal or a warning becomes a report, such as "Amostras!B3: O hospedeiro M9 não está…".
 */
import type { Kysely } from 'kysely'
import type { LooseValues } from '../../../../domain/catalogue/entities.ts'
import type { ParseContext } from '../../../../domain/catalogue/parse-field.ts'
import type { Decisions } from '../../../../domain/imports/jobs.ts'
import {
  addToTally,
  emptyTally,
  type RowMessage,
  type RowReport,
  type Decision,
  perEntity,
} from '../../../../domain/imports/outcomes.ts'
import type { Cell } from '../../../platform/db/store.ts'
import type { Tables } from '../../../platform/db/tables.ts'
import { toCell } from '../../../store/rows/rows.ts'
import type { StatedBox } from '../boxes.ts'
import type { Importer } from '../run-input.ts'
import { type Layout, placeOf, type PlannedRow, type RowProblem, type StagedRow } from './staged-row.ts'
import type { PlanHeader, Ref, Step, Update } from './steps.ts'
import { isFailure, type RowResult } from './row-result.ts'
import { STRUCTURE } from '../../../../domain/catalogue/structure.ts'
import { heldReasons } from '../../../../domain/imports/wording.ts'
import { rowsWhere, textOf } from '../../../store/rows/look-up.ts'

/** Plans the batches of one entity. Every row is in the plan by the end of `finish`. */
export interface Planner {
  plan(rows: readonly StagedRow[]): Promise<void>
  finish?(): Promise<void>
}

function reportOf(row: StagedRow, result: RowResult): RowReport {
  const { planned } = row
  const match = isFailure(result) ? null : result
  const errors = isFailure(result)
    ? result.errors
    : result.outcome === 'conflict'
      ? heldReasons({ ...result, entity: planned.layout.entity })
      : []
  const placed = (problem: RowProblem): RowMessage => ({ ...problem, place: placeOf(planned, problem.field) })
  return {
    key: row.key,
    entity: planned.layout.entity,
    sheet: planned.layout.sheet,
    line: planned.line,
    outcome: result.outcome,
    record: match?.record ?? null,
    changes: match?.changes ?? [],
    decision: match?.decision ?? null,
    errors: errors.map(placed),
    warnings: isFailure(result) ? [] : (row.warnings ?? []).map(placed),
  }
}

function columnOf(rows: readonly LooseValues[], name: string): Cell[] {
  const column = Array<Cell>(rows.length)
  for (let row = 0; row < rows.length; row++) column[row] = toCell(rows[row]?.[name])
  return column
}

/** Which of two opposite sides each row is on. A listed key beats the other side's `all`. */
function choices(decisions: Decisions, sides: Decision[]): (key: number) => Decision | null {
  const listed = new Map(
    sides.flatMap((side) =>
      decisions[side] === 'all' ? [] : decisions[side].map((key) => [key, side] as const),
    ),
  )
  const otherwise = sides.findLast((side) => decisions[side] === 'all') ?? null
  return (key) => listed.get(key) ?? otherwise
}

interface StepDraft {
  refs: Ref[]
  created: LooseValues[]
  updates: Update[]
}

interface PlanningInput {
  db: Kysely<Tables>
  site: string
  importer: Importer
  context: ParseContext
}

/** A plan being made: what the planners of all entities read, and where their results go. */
export class Planning {
  readonly db: Kysely<Tables>
  readonly site: string
  readonly importer: Importer
  readonly context: ParseContext
  readonly counts = emptyTally()
  readonly movedTubes = new Set<number>()
  /** By key, the boxes whose grid the file states. */
  readonly boxes = new Map<string, StatedBox>()
  readonly ownCodes: PlanHeader['ownCodes'] = { host: [], sample: [] }
  warnings = 0
  /** The ids of the stored records that the file lists. */
  readonly listed = perEntity((): number[] => [])
  /** The change sets of this database that the file's stamps name. */
  readonly stamps = new Map<unknown, { id: number; at: string }>()
  readonly #conflicts: ReturnType<typeof choices>
  readonly #questions: ReturnType<typeof choices>
  #drafts = new Map<Layout, StepDraft>()
  #reports: RowReport[] = []

  constructor({ db, site, importer, context }: PlanningInput, decisions: Decisions) {
    this.db = db
    this.site = site
    this.importer = importer
    this.context = context
    this.#conflicts = choices(decisions, ['accept', 'keep'])
    this.#questions = choices(decisions, ['same', 'new'])
  }

  decisionOn(row: StagedRow): Decision | null {
    return row.confirmed ? 'accept' : this.#conflicts(row.key)
  }

  /** 'Accept all' is no answer to whether a row is a stored record: it would write a new test over an old one. */
  answerOn(row: StagedRow): Decision | null {
    return this.#questions(row.key)
  }

  async loadStamps(rows: readonly StagedRow[]): Promise<void> {
    const stamps = rows.map(({ values }) => textOf(values.export_stamp))
    for (const { uuid, id, at } of await rowsWhere(this.db, 'change_sets', 'uuid', stamps))
      this.stamps.set(uuid, { id: Number(id), at: String(at) })
  }

  owns(userId: Cell | undefined): boolean {
    return this.importer.ownerIds.includes(Number(userId))
  }

  /** Plans a new row. Its values are read at the next `takeSteps`. */
  create(layout: Layout, values: LooseValues): Ref {
    addToTally(this.counts, layout.entity, 'created')
    const ref = -this.counts.entities[layout.entity].created
    const { refs, created } = this.#draftOf(layout)
    refs.push(ref)
    created.push(values)
    return ref
  }

  /** Counts a row, plans its write, reports it, and leaves in `row.planned` what its children need. */
  addRow(row: StagedRow, result: RowResult, parent?: PlannedRow): void {
    const { planned } = row
    const { layout } = planned
    const { outcome } = result
    if (result.outcome === 'created') planned.ref = this.create(layout, row.values)
    else {
      addToTally(this.counts, layout.entity, outcome)
      if (isFailure(result)) planned.staysDeleted = result.errors[0]?.code === 'parent-deleted'
      else if (result.apart) planned.staysDeleted = outcome === 'unchanged'
      else this.listed[layout.entity].push((planned.ref = Number(result.stored.id)))
    }
    planned.parentRef = parent?.ref ?? null
    planned.heldBy =
      outcome === 'conflict' ? planned : outcome === 'refused' ? null : (parent?.heldBy ?? null)

    if (result.outcome === 'updated') {
      const { stored, before, after } = result
      this.#draftOf(layout).updates.push({ uuid: String(stored.uuid), before, after })
    }

    const plain = (result.outcome === 'created' || result.outcome === 'unchanged') && !result.decision
    if (plain && !row.warnings) return
    const report = reportOf(row, result)
    if (report.warnings.length > 0) this.warnings += 1
    this.#reports.push(report)
  }

  /** What was planned and reported since the last call. */
  takeSteps(): { steps: Step[]; reports: RowReport[] } {
    const steps = Array.from(this.#drafts, ([{ entity, columns }, { refs, created, updates }]): Step => {
      const named = Object.fromEntries(columns.map((name) => [name, columnOf(created, name)]))
      return { entity, inserts: { rows: refs.length, cells: { id: refs, ...named } }, updates }
    })
    // A name is listed before the rows that cite it.
    const rank = ({ entity }: Step): number => Object.keys(STRUCTURE[entity].cites).length
    steps.sort((a, b) => rank(a) - rank(b))
    const reports = this.#reports
    this.#drafts = new Map()
    this.#reports = []
    return { steps, reports }
  }

  #draftOf(layout: Layout): StepDraft {
    let draft = this.#drafts.get(layout)
    if (!draft) this.#drafts.set(layout, (draft = { refs: [], created: [], updates: [] }))
    return draft
  }
}
