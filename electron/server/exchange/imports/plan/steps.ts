/*
 * What a preview stores for the commit. A file's first new host is -1, and its sample has `host_id: -1`, until the commit
 * turns both into a real id.
 */
import type { Entity, LooseValues } from '../../../../domain/catalogue/entities.ts'
import type { Tally } from '../../../../domain/imports/outcomes.ts'
import { Dictionary, repeatsText } from '../../../../domain/imports/packing.ts'
import { type Columns, shortened } from '../../../platform/db/columns.ts'
import type { Cell } from '../../../platform/db/store.ts'
import type { StatedBox } from '../boxes.ts'

/** A stored row's id; or, for the nth row of its entity that the plan creates, -n. Ids are given only at the commit. */
export type Ref = number

export interface Update {
  uuid: string
  /** Only so that the plan's digest changes with it. */
  before: LooseValues
  after: LooseValues
}

export interface Step {
  entity: Entity
  /** The new rows. Their `id` is a `Ref`, and a null in another id's column is made at the commit. */
  inserts: Columns
  updates: Update[]
}

/** Part of a plan's stamp, so that a plan stored in another form is made again. */
export const STEP_FORMAT = 5

export type PackedStep = Step & { dictionaries: Record<string, Cell[]> }

export function packStep({ entity, inserts, updates }: Step): PackedStep {
  const cells: Columns['cells'] = {}
  const dictionaries: PackedStep['dictionaries'] = {}
  for (const [name, whole] of Object.entries(inserts.cells)) {
    const column = (cells[name] = shortened(whole))
    if (!repeatsText(column.length, (row) => column[row])) continue
    const dictionary = new Dictionary<Cell>()
    cells[name] = column.map((cell) => dictionary.indexOf(cell))
    dictionaries[name] = dictionary.values
  }
  return { entity, inserts: { rows: inserts.rows, cells }, updates, dictionaries }
}

export function unpackStep({ dictionaries, ...step }: PackedStep): Step {
  const { cells } = step.inserts
  for (const [name, dictionary] of Object.entries(dictionaries))
    cells[name] = (cells[name] ?? []).map(
      (index) => (typeof index === 'number' ? dictionary[index] : null) ?? null,
    )
  return step
}

export interface PlanHeader {
  /** `dataStamp` when the plan was made. */
  stamp: string
  digest: string
  counts: Tally
  steps: number
  /** The stored records that the file lists, as ranges of ids. */
  listed: Record<Entity, [first: number, last: number][]>
  movedTubes: number[]
  boxes: StatedBox[]
  /** The codes that new rows bring, and that this site could otherwise give to another row first. */
  ownCodes: Record<'host' | 'sample', string[]>
}
