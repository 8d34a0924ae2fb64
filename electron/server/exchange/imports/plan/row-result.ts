/*
 * What becomes of a row. A host "M1" is `created`; `updated` if it is stored with another weight; `refused` if it has no
 * species, and then its samples are `skipped`.
 */
import type { LooseValues } from '../../../../domain/catalogue/entities.ts'
import type { Violation } from '../../../../domain/catalogue/rules.ts'
import type { FieldChange, RowReport } from '../../../../domain/imports/outcomes.ts'
import type { Cells } from '../../../store/rows/look-up.ts'
import { type RowProblem, type PlannedRow, placeOf, type StagedRow } from './staged-row.ts'

export interface Failure {
  outcome: 'refused' | 'skipped'
  errors: RowProblem[]
}

/** A row that is a stored record. */
export interface Match {
  outcome: 'updated' | 'unchanged' | 'conflict'
  stored: Cells
  /** The record's id, for people. */
  record: string
  /** The fields and links that would be written. */
  before: LooseValues
  after: LooseValues
  /** Also those that a decision to keep the stored value took out of `after`. */
  changes: FieldChange[]
  decision: RowReport['decision']
  /** The record was deleted, or may be another one, so nothing goes under this row. */
  apart?: boolean
}

/** What a person was asked about a row, and the answer. */
export type Answered = Pick<Match, 'record' | 'changes' | 'decision'>

export function heldApart(stored: Cells, asked: Answered): Match {
  return {
    ...asked,
    outcome: asked.decision ? 'unchanged' : 'conflict',
    stored,
    before: {},
    after: {},
    apart: true,
  }
}

export type RowResult = ({ outcome: 'created' } & Partial<Answered>) | Match | Failure

export const CREATED: RowResult = { outcome: 'created' }

export function isFailure(value: object): value is Failure {
  return 'errors' in value
}

export function refuse(field: string | null, code: string, message: string): Failure {
  return { outcome: 'refused', errors: [{ field, code, message }] }
}

export function refuseViolations(violations: readonly Violation[]): Failure | null {
  if (violations.length === 0) return null
  return {
    outcome: 'refused',
    errors: violations.map(({ field, code, message }) => ({ field, code, message })),
  }
}

/** What a new record may not lack or contradict. */
export function refuseIncomplete({ planned, values }: StagedRow): Failure | null {
  return refuseViolations(planned.layout.checkNew(values))
}

export function skipUnder(parent: PlannedRow | undefined): Failure {
  const row = parent ? `a linha ${placeOf(parent.heldBy ?? parent)}` : 'uma linha'
  const [code, why] = parent?.heldBy
    ? ['parent-in-conflict', 'que está em conflito. Decida o conflito']
    : parent?.staysDeleted
      ? ['parent-deleted', 'cujo registro continua excluído. Para importá-la, traga-o de volta']
      : ['parent-failed', 'que não será importada. Corrija-a']
  const message = `Linha ignorada: depende d${parent ? '' : 'e '}${row}, ${why} primeiro.`
  return { outcome: 'skipped', errors: [{ field: null, code, message }] }
}

/** A conflict may mean another animal under the same id, so nothing is written under one until it is decided. */
export function skipIfParentHeld(result: RowResult, parent: PlannedRow): RowResult {
  return parent.heldBy && (result.outcome === 'created' || result.outcome === 'updated')
    ? skipUnder(parent)
    : result
}

/** Says neither whose the record is nor what it holds. */
export function refuseForeign(field: string): Failure {
  return refuse(
    field,
    'not-owner',
    'Este ID já é de um registro de outra pessoa, que só ela ou o seu grupo pode alterar. Se for outro animal, use outro ID ou informe um projeto.',
  )
}

export function refuseBinned(field: string | null, record: string): Failure {
  return refuse(field, 'in-bin', `${record} está na lixeira. Restaure o registro e importe de novo.`)
}

/** The keys that earlier rows of the file have taken. */
export class SeenKeys {
  readonly #byKind = new Map<string, Map<string | number, PlannedRow>>()

  rowWith(kind: string, key: string | number): PlannedRow | undefined {
    return this.#byKind.get(kind)?.get(key)
  }

  /** Takes the key for the row, or gives the row that has it. */
  take(row: StagedRow, kind: string, key: unknown): PlannedRow | undefined {
    if (typeof key !== 'string' && typeof key !== 'number') return undefined
    let taken = this.#byKind.get(kind)
    if (!taken) this.#byKind.set(kind, (taken = new Map()))
    const earlier = taken.get(key)
    if (!earlier) taken.set(key, row.planned)
    return earlier
  }

  /** Takes a key that identifies a record. `field` is where a repeat is reported. */
  refuseRepeat(row: StagedRow, kind: string, key: unknown, field: string | null = kind): Failure | null {
    const earlier = this.take(row, kind, key)
    if (!earlier) return null
    const message = `Esta linha e ${placeOf(earlier, field)} são o mesmo registro. Junte as duas ou mude o ID de uma.`
    return refuse(field, 'duplicate', message)
  }
}

/** Adds a link to a stored record's changes. */
export function withLink(
  result: RowResult,
  column: string,
  ref: number,
  shown: Pick<FieldChange, 'field' | 'label' | 'after'>,
): RowResult {
  if (result.outcome !== 'updated' && result.outcome !== 'unchanged') return result
  return {
    ...result,
    outcome: 'updated',
    before: { ...result.before, [column]: Number(result.stored[column]) || null },
    after: { ...result.after, [column]: ref },
    changes: [...result.changes, { ...shown, before: '', conflict: null }],
  }
}
