import { sql } from 'kysely'
import type { TaskEnv } from '../../platform/threads/protocol.ts'

/**
 * Copies SQLite's log into the database's file. An import is safe and visible once it is in the log, so nobody waits
 * for this. If it fails, the next write does it.
 */
export default async function settleLog({ db }: TaskEnv): Promise<void> {
  await sql`pragma wal_checkpoint(passive)`.execute(db.read).catch(() => undefined)
}
