import type { Kysely } from 'kysely'
import type { Columns } from './columns.ts'
import type { LiveTables, Tables } from './tables.ts'

export type Dialect = 'sqlite' | 'postgres'

/** What both databases hold the same way: booleans are 0 or 1; dates, instants and JSON are text. */
export type Cell = string | number | Uint8Array | null

export interface Tx<T = Tables> {
  db: Kysely<T>
  dialect: Dialect
  /** Inserts many rows through one prepared statement, far faster than the query builder. */
  insertMany(
    table: keyof T & string,
    columns: readonly string[],
    rows: Iterable<readonly Cell[]>,
  ): Promise<void>
  /** The same, for rows that are already held by column. `onConflict` is that clause, in SQL. */
  insertColumns(table: keyof T & string, columns: Columns, onConflict?: string): Promise<void>
}

export interface WriteOptions {
  /** How long to queue for the writer's turn before failing with `BusyError`. */
  waitMs?: number
}

export interface Store<T> {
  dialect: Dialect
  /** Sees what is committed, and never waits for a writer. */
  read: Kysely<T>
  /**
   * Runs `work` as one transaction. There is one writer at a time across all threads and processes, on both
   * databases, so a check made inside `work` still holds when it commits.
   */
  write<R>(work: (tx: Tx<T>) => Promise<R>, options?: WriteOptions): Promise<R>
  /** Runs `work` on one unchanging view of the data, without holding up writers. */
  snapshot<R>(work: (db: Kysely<T>) => Promise<R>): Promise<R>
  close(): Promise<void>
}

export type DatabaseLocation = { dataDir: string } | { url: string }

export interface Database extends Store<Tables> {
  location: DatabaseLocation
  /**
   * Sign-ins, job progress and staged rows: what must stay writable while an import holds the main writer. On SQLite
   * it is a second file, which is never backed up and may be deleted; on PostgreSQL, more tables under another lock.
   */
  live: Store<LiveTables>
}

/** Shorter than the client's 10 s timeout, so that it hears the 503. */
export const WRITE_WAIT_MS = 5000

export class BusyError extends Error {
  constructor() {
    super('The database writer is busy')
  }
}

export function errorCode(error: unknown): string {
  return error instanceof Error && 'code' in error && typeof error.code === 'string' ? error.code : ''
}

export function quoteNames(names: readonly string[]): string {
  return names.map((name) => `"${name.replaceAll('"', '""')}"`).join(', ')
}
