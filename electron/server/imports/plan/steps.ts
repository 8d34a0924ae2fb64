import type { Entity, LooseValues } from '../../../domain/catalogue/entities.ts'
import type { Tally } from '../../../domain/imports/outcomes.ts'
import { type Dictionaries, packRows, unpackRows } from '../../../domain/imports/packing.ts'
import type { Cell } from '../../db/store.ts'

/** A stored row's id; or, for the nth row of its entity that the plan creates, -n. Ids are given only at the commit. */
export type Ref = number

/** The columns that hold a `Ref`, and to what. */
export const LINKS: Record<string, Entity> = {
  host_id: 'host',
  sample_id: 'sample',
  aliquot_id: 'aliquot',
  supersedes_id: 'diagnosis',
}

export interface Change {
  id: number
  host_id: number | null
  sample_id: number | null
  before: LooseValues
  after: LooseValues
}

export interface Step {
  entity: Entity
  /** Of each insert, after its `Ref`. A null in an id's column is made at the commit. */
  columns: readonly string[]
  inserts: Cell[][]
  updates: Change[]
}

export type PackedStep = Step & { dictionaries: Dictionaries<Cell> }

/** Uses up `step`, whose rows are packed in place. */
export function packStep(step: Step): PackedStep {
  return { ...step, dictionaries: packRows<Cell>(step.inserts, 1) }
}

export function unpackStep({ dictionaries, ...step }: PackedStep): Step {
  unpackRows(step.inserts, 1, dictionaries)
  return step
}

export interface PlanHeader {
  /** `dataStamp` when the plan was made. */
  stamp: string
  digest: string
  counts: Tally
  steps: number
  touchedHosts: Ref[]
  movedTubes: number[]
  /** The highest serial of this database among the catalogue numbers that the file brings. */
  highestSerial: number
  unnumberedHosts: number
  /** For hosts that get samples with no id and already have some: the highest serial taken. */
  sampleSerials: [host: Ref, serial: number][]
  /** The catalogue numbers of the stored hosts that get samples. */
  catalogNumbers: [host: Ref, catalogNumber: string | null][]
}
