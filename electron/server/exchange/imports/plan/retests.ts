import { ENTITIES } from '../../../../domain/catalogue/entities.ts'
import type { Cells } from '../look-up.ts'
import type { Mark, StagedRow } from './staged-row.ts'
import type { Ref } from './steps.ts'
import { type Claims, refuse, skipUnder, unlessHeld, type Verdict, withLink } from './verdict.ts'

const FIELD = 'supersedes'
const CIRCULAR = refuse(
  FIELD,
  'circular',
  'Um diagnóstico não pode substituir a si mesmo, nem por meio de outros.',
)

interface Retest {
  row: StagedRow
  sample: Mark
  /** On the row apart from what it supersedes. */
  verdict: Verdict
  /** The sample's stored diagnoses. */
  siblings: readonly Cells[]
}

type Settle = (row: StagedRow, verdict: Verdict, sample: Mark) => void

/** Diagnoses that supersede another. That one may come later in the file, so they are settled after the last batch. */
export class Retests {
  readonly #claims: Claims
  readonly #settle: Settle
  readonly #unsettled = new Map<Mark, Retest>()
  /** What each diagnosis supersedes, by this plan. */
  readonly #links = new Map<Ref | null, Ref>()
  readonly #superseded = new Set<Ref>()

  constructor(claims: Claims, settle: Settle) {
    this.#claims = claims
    this.#settle = settle
  }

  add(retest: Retest): void {
    this.#unsettled.set(retest.row.mark, retest)
  }

  finish(): void {
    const waitingOn = Map.groupBy(this.#unsettled.values(), (retest) => {
      const target = this.#storedTarget(retest) ? undefined : this.#newTarget(retest)
      return target && this.#unsettled.has(target) ? target : null
    })
    const ready = new Set(waitingOn.get(null))
    for (const retest of ready) {
      const { row, sample } = retest
      const verdict = unlessHeld(this.#judge(retest), sample)
      this.#settle(row, verdict, sample)
      const target =
        verdict.outcome === 'updated'
          ? verdict.after.supersedes_id
          : verdict.outcome === 'created' && row.values.supersedes_id
      if (typeof target === 'number') {
        this.#links.set(row.mark.ref, target)
        this.#superseded.add(target)
      }
      this.#unsettled.delete(row.mark)
      for (const next of waitingOn.get(row.mark) ?? []) ready.add(next)
    }
    for (const { row, sample } of this.#unsettled.values()) this.#settle(row, CIRCULAR, sample)
  }

  #storedTarget({ row, siblings }: Retest): Cells | undefined {
    const name = row.values[FIELD]
    return siblings.find(({ diagnostico_id, uuid }) => diagnostico_id === name || uuid === name)
  }

  #newTarget({ row }: Retest): Mark | undefined {
    const name = String(row.values[FIELD])
    return this.#claims.holder('diagnostico_id', name) ?? this.#claims.holder('uuid', name)
  }

  #judge(retest: Retest): Verdict {
    const { row, sample, verdict, siblings } = retest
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

    const stored = 'stored' in verdict ? verdict.stored : null
    if (stored?.supersedes_id === target) return verdict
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
      return verdict
    }
    const supersededBy = (ref: Ref): Ref =>
      this.#links.get(ref) ?? Number(siblings.find(({ id }) => id === ref)?.supersedes_id)
    for (let ref = target; ref; ref = supersededBy(ref)) if (ref === stored.id) return CIRCULAR
    const { label } = ENTITIES.diagnosis.references[FIELD]
    return withLink(verdict, 'supersedes_id', target, { field: FIELD, label, after: name })
  }
}
