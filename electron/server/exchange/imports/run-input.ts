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

export type Ending = 'previewed' | 'data_changed' | 'completed' | 'undone'
