import type { LeftOut } from '../../../domain/imports/jobs.ts'

export interface Importer {
  userId: number
  ownerIds: number[]
  isAdmin: boolean
  workstation: string | null
}

export type Work =
  | { kind: 'preview' }
  | { kind: 'commit'; digest: string; leftOut: LeftOut }
  | { kind: 'undo' | 'redo'; importId: number }
  /** The rows staged from the base API's file: previewed, and with `commit` the valid ones written. */
  | { kind: 'uploaded'; leftOut: LeftOut; commit: boolean }

/** The job that a thread works for. */
export interface RunJob {
  jobId: string
  runId: string | null
  fileName: string
  importer: Importer
}

/** What the request thread asks of an import thread. */
export type RunInput = Work & RunJob

/** From this many new or changed rows on, an import is worth a thread's start to get its result shown sooner. */
export const LARGE_IMPORT_ROWS = 20_000

export type Ending = 'previewed' | 'data_changed' | 'completed' | 'undone'

export interface Ended {
  state: Ending
  /** Whether what it wrote is still in SQLite's log alone. */
  leavesLog: boolean
}
