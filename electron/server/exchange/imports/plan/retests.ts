/*
 * A test may supersede one that comes later in the file: line 2 says "D-2 supersedes D-1", and D-1 is on line 900.
 * So such rows wait until the last batch, and then each follows the test that it supersedes.
 */
import { ENTITIES } from '../../../../domain/catalogue/entities.ts'
import type { Cells } from '../../../store/rows/look-up.ts'
import type { PlannedRow, StagedRow } from './staged-row.ts'
import type { Ref } from './steps.ts'
import { type SeenKeys, refuse, skipUnder, skipIfParentHeld, type RowResult, withLink } from './row-result.ts'

const FIELD = 'supersedes'
const CIRCULAR = refuse(
  FIELD,
  'circular',
  'Um diagnóstico não pode substituir a si mesmo, nem por meio de outros.',
)

interface Retest {
  row: StagedRow
  sample: PlannedRow
  /** On the row apart from what it supersedes. */
  result: RowResult
  /** The sample's stored diagnoses. */
  siblings: readonly Cells[]
}

type AddRow = (row: StagedRow, result: RowResult, sample: PlannedRow) => void

export class Retests {
  readonly #seen: SeenKeys
  readonly #addRow: AddRow
  readonly #pending = new Map<PlannedRow, Retest>()
  /** What each diagnosis supersedes, by this plan. */
  readonly #links = new Map<Ref | null, Ref>()
  readonly #superseded = new Set<Ref>()

  constructor(seen: SeenKeys, addRow: AddRow) {
    this.#seen = seen
    this.#addRow = addRow
  }

  add(retest: Retest): void {
    this.#pending.set(retest.row.planned, retest)
  }

  finish(): void {
    const waitingOn = Map.groupBy(this.#pending.values(), (retest) => {
      const target = this.#storedTarget(retest) ? undefined : this.#newTarget(retest)
      return target && this.#pending.has(target) ? target : null
    })
    const ready = new Set(waitingOn.get(null))
    for (const retest of ready) {
      const { row, sample } = retest
      const result = skipIfParentHeld(this.#planRow(retest), sample)
      this.#addRow(row, result, sample)
      const target =
        result.outcome === 'updated'
          ? result.after.supersedes_id
          : result.outcome === 'created' && row.values.supersedes_id
      if (typeof target === 'number') {
        this.#links.set(row.planned.ref, target)
        this.#superseded.add(target)
      }
      this.#pending.delete(row.planned)
      for (const next of waitingOn.get(row.planned) ?? []) ready.add(next)
    }
    for (const { row, sample } of this.#pending.values()) this.#addRow(row, CIRCULAR, sample)
  }

  #storedTarget({ row, siblings }: Retest): Cells | undefined {
    const name = row.values[FIELD]
    return siblings.find(({ diagnostico_id, uuid }) => diagnostico_id === name || uuid === name)
  }

  #newTarget({ row }: Retest): PlannedRow | undefined {
    const name = String(row.values[FIELD])
    return this.#seen.rowWith('diagnostico_id', name) ?? this.#seen.rowWith('uuid', name)
  }

  #planRow(retest: Retest): RowResult {
    const { row, sample, result, siblings } = retest
    const name = String(row.values[FIELD])
    const storedTarget = this.#storedTarget(retest)
    const inFile = storedTarget ? undefined : this.#newTarget(retest)
    if (inFile?.ref === null) return skipUnder(inFile)
    const target = storedTarget
      ? Number(storedTarget.id)
      : inFile && inFile.parentRef === sample.ref && inFile.ref
    if (!target)
      return refuse(
        FIELD,
        'unknown-parent',
        `Esta amostra não tem o diagnóstico "${name}", no arquivo nem nos registros.`,
      )

    const stored = 'stored' in result ? result.stored : null
    if (stored?.supersedes_id === target) return result
    if (stored?.supersedes_id)
      return refuse(FIELD, 'identity-mismatch', 'Este teste já substitui outro diagnóstico.')
    if (this.#superseded.has(target) || siblings.some(({ supersedes_id }) => supersedes_id === target))
      return refuse(
        FIELD,
        'already-superseded',
        `O diagnóstico "${name}" já foi substituído por outro teste.`,
      )
    if (!stored) {
      row.values.supersedes_id = target
      return result
    }
    const supersededBy = (ref: Ref): Ref =>
      this.#links.get(ref) ?? Number(siblings.find(({ id }) => id === ref)?.supersedes_id)
    for (let ref = target; ref; ref = supersededBy(ref)) if (ref === stored.id) return CIRCULAR
    const { label } = ENTITIES.diagnosis.references[FIELD]
    return withLink(result, 'supersedes_id', target, { field: FIELD, label, after: name })
  }
}
