import { type GridRow, isBlankRow } from '../../ui/grid/model.ts'
import type { Settings } from './draft.ts'

/** The grid at one moment. An edit makes a new object of its row, or of the settings. */
export interface Typed {
  rows: readonly GridRow[]
  settings: Settings
}

/**
 * A save that got no answer may have been stored, and only sending the very same one tells. This gives the rows that
 * were typed since, or null if something that it carried was changed, and it no longer is what the person wants saved.
 */
export function typedSince(sent: Typed, now: Typed): GridRow[] | null {
  const carried = new Set(sent.rows.filter((row) => !isBlankRow(row)))
  const filled = now.rows.filter((row) => !isBlankRow(row))
  const added = filled.filter((row) => !carried.has(row))
  return sent.settings === now.settings && filled.length - added.length === carried.size ? added : null
}
