import { useState } from 'react'
import { type Growth, withSpareRows } from './edits.ts'
import { record, redo, startHistory, undo } from './history.ts'
import type { GridRow } from './model.ts'

export interface Sheet {
  rows: readonly GridRow[]
  growth?: Growth
  canUndo: boolean
  canRedo: boolean
  /** One step of undo. */
  change(rows: readonly GridRow[]): void
  undo(): void
  redo(): void
  /** Starts again, with nothing to undo. */
  reset(rows: readonly GridRow[]): void
}

/** The rows of a grid, and their history. With `growth`, blank rows always follow the last one in use. */
export function useSheet(initial: () => readonly GridRow[], growth?: Growth): Sheet {
  const padded = (rows: readonly GridRow[]) => (growth ? withSpareRows(rows, growth) : rows)
  const [history, setHistory] = useState(() => startHistory(padded(initial())))
  return {
    rows: history.rows,
    growth,
    canUndo: history.past.length > 0,
    canRedo: history.future.length > 0,
    change(rows) {
      const next = padded(rows)
      setHistory((before) => record(before, next))
    },
    undo: () => setHistory(undo),
    redo: () => setHistory(redo),
    reset: (rows) => setHistory(startHistory(padded(rows))),
  }
}
