import type { GridRow } from './model.ts'

type Rows = readonly GridRow[]

/** States share their unchanged rows, so a step costs one list of pointers. */
export interface History {
  past: readonly Rows[]
  rows: Rows
  future: readonly Rows[]
}

const MAX_STEPS = 100

export function startHistory(rows: Rows): History {
  return { past: [], rows, future: [] }
}

export function record(history: History, rows: Rows): History {
  if (rows === history.rows) return history
  return { past: [...history.past.slice(1 - MAX_STEPS), history.rows], rows, future: [] }
}

export function undo(history: History): History {
  const rows = history.past.at(-1)
  return rows ? { past: history.past.slice(0, -1), rows, future: [history.rows, ...history.future] } : history
}

export function redo(history: History): History {
  const [rows, ...future] = history.future
  return rows ? { past: [...history.past, history.rows], rows, future } : history
}
