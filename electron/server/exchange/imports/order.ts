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
  | { kind: 'undo'; importId: number }
  /** The base API's whole file: read, staged and previewed, and with `commit` its valid rows written. */
  | { kind: 'upload'; data: Uint8Array; commit: boolean }

/** What the request thread asks of an import thread. */
export type Order = Work & { jobId: string; runId: string | null; fileName: string; importer: Importer }

export type Ending = 'previewed' | 'data_changed' | 'completed' | 'undone'
