import type { Database } from './db/store.ts'

export interface Log {
  info(message: string): void
  warn(message: string): void
  error(message: string): void
}

/** What every route and feature of one running server shares. It holds no data: several processes may serve one database. */
export interface Context {
  db: Database
  log: Log
  databaseId: string
  /** The database's part of each catalogue number. */
  site: string
  /** Made at the start, and known only to the program that started the server. */
  launchKey: string
  accessTokenSeconds: number
  jobThreadEntry: string | URL
  /** Aborted when the server begins to close. */
  closing: AbortSignal
  /** Called when the running server finds its database damaged. */
  onDamage(): void
  /** Work that outlives its request. The server logs its failure, and waits for it before closing the database. */
  background(name: string, work: Promise<unknown>): void
}

/** The stack alone: an error's other fields may hold a request, and so a password or a token. */
export function describeError(error: unknown): string {
  return error instanceof Error ? (error.stack ?? error.message) : String(error)
}
