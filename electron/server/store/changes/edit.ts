import type { LooseValues } from '../../../domain/catalogue/entities.ts'
import type { FieldErrors } from '../../../domain/catalogue/parse-values.ts'
import type { Kind } from '../rows/rows.ts'
import type { Event } from './history.ts'

/** One row's part in a change set. */
export interface Change {
  entity: Kind
  /** Without one, or with one that no row has, the row is new. */
  uuid?: string | null
  /** The version that was read. A row that has moved on refuses the whole change set. */
  version?: number | null
  /** The columns to set, already checked: null clears one. A link or an owner is a UUID or an id. Null removes the row. */
  values: LooseValues | null
  /** For a new row, the code that was printed for it ahead. Unlike one in `values`, it leaves the row to be completed. */
  code?: string
  /** What the history says, where that is not simply the fields that changed. */
  event?: Partial<Pick<Event, 'action' | 'before' | 'after'>>
}

/** Told of a change that a key, a place or a missing parent forbids. Unless it throws, the other changes go ahead. */
export type OnRefused = (change: Change, errors: FieldErrors) => void

/** A change on its way to the tables. */
export interface Edit {
  change: Change
  uuid: string
  /** Whether the UUID was given, and so may be that of a removed row. */
  named: boolean
  stored?: LooseValues
  /** The change's values, which each stage completes. */
  values: LooseValues
  parent?: LooseValues
  /** New, or a draft that is being finished. */
  isNew: boolean
  /** It comes back from a tombstone or in another installation's export, with its UUID and its code. */
  arrived: boolean
  /** A draft is its author's scratch paper: it has no code and no history, and is in no list. */
  isDraft: boolean
}

/** The value that a column will have. */
export function valueOf({ values, stored }: Edit, name: string): LooseValues[string] {
  return values[name] === undefined ? stored?.[name] : values[name]
}
