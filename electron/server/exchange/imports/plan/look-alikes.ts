/*
 * Labs edit one sheet and import it again, so a row that matches no key may still be a stored record. Say that a
 * sample has one stored test, with no date, which no other row of the file is:
 *
 *   the row adds a date                         it is that test, and the date is filled in
 *   it adds a date and changes the result       a question: the same test, corrected, or a new one?
 *   either, but the test was deleted by hand    a conflict: the row would bring it back
 *
 * If another row is that test, this one is a retest, and new. So such rows wait for their entity's last batch.
 *
 * A row for another pathogen is new too, unless the file is the sheet that brought the stored test, less that test.
 */
import { compareKeys } from '../../../../domain/catalogue/compare-keys.ts'
import { STRUCTURE } from '../../../../domain/catalogue/structure.ts'
import type { FieldChange } from '../../../../domain/imports/outcomes.ts'
import type { Cells } from '../../../store/rows/look-up.ts'
import { removal } from './conflicts.ts'
import type { Planning } from './planning.ts'
import { describeChange, differences, overwritten, parsedRow } from './reconcile.ts'
import { type Answered, heldApart, isFailure, type RowResult, type SeenKeys } from './row-result.ts'
import { keyOf } from './siblings.ts'
import type { StagedRow } from './staged-row.ts'
import type { StoredRows } from './stored-rows.ts'

export interface LookAlike {
  stored: Cells
  /** The row has the key that it had before a correction by hand, or the two only fill each other's blanks. */
  sure: boolean
  /** Lower is more alike. */
  distance: number
  /** The parts of the key that both have, with different values. */
  different: string[]
  /** What to show beside the fields that differ. */
  shown?: FieldChange
  /** It is alike only if the file repeats another record of this origin, and so has dropped this one. */
  origin?: string
}

/** The import that brought a record, with its type of sample or its pathogen: a lab may keep a sheet for each. */
export function originOf(stored: Cells, kind: string): string {
  return keyOf(stored, ['import_id', kind])
}

/** For a record that differs from the row in `kind` alone. */
export function ifDropped(alike: LookAlike, kind: string): LookAlike[] {
  const { stored, different } = alike
  const mayBe = different.length === 1 && stored.import_id && !stored.deleted_at
  return mayBe ? [{ ...alike, origin: originOf(stored, kind) }] : []
}

export function compareTo(
  row: StagedRow,
  stored: Cells,
  storedRows: StoredRows,
  key: readonly string[],
): LookAlike {
  const { different, onlyFirst, onlySecond } = compareKeys(row.values, stored, key)
  const own = keyOf(row.values, key)
  if (storedRows.versions(stored).some((version) => keyOf(version, key) === own))
    return { stored, sure: true, distance: 0, different: [] }
  const overwrites = overwritten(row, stored).length > 0
  const sure = different.length === 0 && !overwrites && (onlyFirst.length === 0 || onlySecond.length === 0)
  return { stored, sure, distance: sure ? 1 : 2 + 2 * different.length + Number(overwrites), different }
}

function recordOf({ planned }: StagedRow, stored: Cells): string {
  const { permanentId, name } = STRUCTURE[planned.layout.entity]
  return String(stored[permanentId ?? name])
}

function answered(result: RowResult, answer: Answered): RowResult {
  return isFailure(result) || result.outcome === 'conflict' ? result : { ...result, ...answer }
}

/** A row whose record was deleted by hand comes in only if the person says so. */
export function planRemoved(
  planning: Planning,
  row: StagedRow,
  stored: Cells,
  asNew: () => RowResult,
): RowResult {
  const conflict = {
    record: recordOf(row, stored),
    changes: [removal(stored)],
    decision: planning.decisionOn(row),
  }
  return conflict.decision === 'accept' ? answered(asNew(), conflict) : heldApart(stored, conflict)
}

interface Waiting {
  row: StagedRow
  found: LookAlike[]
  asNew(): RowResult
  asStored(stored: Cells): RowResult | Promise<RowResult>
  /** Adds the row to the plan. */
  done(result: RowResult): void
}

type Pair = LookAlike & { waiting: Waiting }

export class LookAlikes {
  readonly #planning: Planning
  readonly #seen: SeenKeys
  readonly #waiting: Waiting[] = []
  /** Of the stored records that the file repeats. */
  readonly origins = new Set<string>()

  /** `seen` holds, under 'id', the stored records that rows of the file are. */
  constructor(planning: Planning, seen: SeenKeys) {
    this.#planning = planning
    this.#seen = seen
  }

  isFree({ id }: Cells): boolean {
    return !this.#seen.rowWith('id', Number(id))
  }

  add(waiting: Waiting): void {
    if (waiting.found.length > 0) this.#waiting.push(waiting)
    else waiting.done(waiting.asNew())
  }

  async finish(): Promise<void> {
    const pairs = this.#waiting
      .flatMap((waiting) =>
        waiting.found
          .filter(({ stored, origin }) => this.isFree(stored) && (!origin || this.origins.has(origin)))
          .map((each) => ({ ...each, waiting })),
      )
      .sort((a, b) => a.distance - b.distance || Number(b.stored.id) - Number(a.stored.id))
    const ofRow = Map.groupBy(pairs, ({ waiting }) => waiting)
    const ofRecord = Map.groupBy(pairs, ({ stored }) => stored.id)

    // The most alike are paired first, whatever the answers, so that an answer is always about the record that was shown.
    const paired = new Map<Waiting, Pair>()
    const taken = new Set<unknown>()
    for (const pair of pairs) {
      if (paired.has(pair.waiting) || taken.has(pair.stored.id)) continue
      const rivals = [...(ofRow.get(pair.waiting) ?? []), ...(ofRecord.get(pair.stored.id) ?? [])]
      const tied = rivals.some((other) => other !== pair && other.distance === pair.distance)
      paired.set(pair.waiting, { ...pair, sure: pair.sure && !tied })
      taken.add(pair.stored.id)
    }
    // A row that is left over may yet be the correction. Once one row proves to be a record, the others are new.
    const leftOver = [...ofRow].flatMap(([waiting, [pair]]) =>
      pair && !paired.has(waiting) ? { ...pair, sure: false } : [],
    )
    const turn = ({ sure, waiting }: Pair): number =>
      sure ? 0 : this.#planning.answerOn(waiting.row) === 'same' ? 1 : 2
    const results = new Map<Waiting, RowResult>()
    for (const pair of [...paired.values(), ...leftOver].sort((a, b) => turn(a) - turn(b)))
      if (this.isFree(pair.stored)) results.set(pair.waiting, await this.#plan(pair))
    for (const waiting of this.#waiting) waiting.done(results.get(waiting) ?? waiting.asNew())
  }

  async #plan(pair: Pair): Promise<RowResult> {
    const { stored, sure, waiting } = pair
    const { row, asNew, asStored } = waiting
    if (stored.removed || (stored.deleted_at && !sure)) {
      if (sure) this.#seen.take(row, 'id', stored.id)
      return planRemoved(this.#planning, row, stored, asNew)
    }
    if (sure) return asStored(stored)
    const question = {
      record: recordOf(row, stored),
      changes: this.#describe(pair),
      decision: this.#planning.answerOn(row),
    }
    if (!question.decision) return heldApart(stored, question)
    row.confirmed = question.decision === 'same'
    return answered(row.confirmed ? await asStored(stored) : asNew(), question)
  }

  #describe({ stored, shown, waiting: { row } }: Pair): FieldChange[] {
    const { entity } = row.planned.layout
    const current = parsedRow(entity, stored)
    const blanks = compareKeys(row.values, stored, STRUCTURE[entity].key).onlySecond
    const given = { ...differences(row, stored), ...Object.fromEntries(blanks.map((name) => [name, null])) }
    return Object.entries(given)
      .flatMap(([name, value]) => describeChange(this.#planning, entity, name, current[name], value))
      .concat(shown ?? [])
      .map((change) => ({ ...change, conflict: 'similar' }))
  }
}
