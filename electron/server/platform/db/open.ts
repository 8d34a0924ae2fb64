import { existsSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { sql } from 'kysely'
import { inheritAccess } from '../../../disk/access.ts'
import { removeSync } from '../../../disk/retry.mjs'
import { keyFromEnvironment } from './secrets.ts'
import { backUpBeforeMigration } from './backup.ts'
import { encryptPasswordInFolder } from './clear-password.ts'
import { spendReserveIfFull } from './disk-space.ts'
import { connect, databaseFiles, liveFile, mainFile, withLogs } from './connect.ts'
import { explainDatabaseFailure } from './failures.ts'
import { ensureWritableFolder, inspect, requireSound, requireUnused, versionOf } from './inspect.ts'
import { LATEST_VERSION, migrate } from './migrate.ts'
import { DatabaseRefusal } from './refusal.ts'
import type { Database, DatabaseLocation } from './store.ts'

/** A larger file would hold up the start, so the running server checks it in a thread instead. */
const CHECKED_AT_OPEN_BYTES = 32 * 1024 * 1024

/** Left by a check that found damage: the next open checks the whole file, whatever its size. */
export function suspectMarker(dataDir: string): string {
  return join(dataDir, 'suspect')
}

export function isCheckedAtOpen(dataDir: string): boolean {
  return statSync(mainFile(dataDir)).size <= CHECKED_AT_OPEN_BYTES
}

/** A damaged live file costs only sign-ins and unfinished jobs, so it is made anew. */
function liveVersion(dataDir: string): number {
  if (!existsSync(liveFile(dataDir))) return 0
  try {
    return inspect(liveFile(dataDir), (file) => {
      if (statSync(file.name).size <= CHECKED_AT_OPEN_BYTES) requireSound(file, 'quick_check')
      return versionOf(file, 'live_migrations')
    })
  } catch (error) {
    if (!(error instanceof DatabaseRefusal)) throw error
    for (const path of withLogs(liveFile(dataDir))) removeSync(path)
    return 0
  }
}

function prepareFolder(dataDir: string): void {
  ensureWritableFolder(dataDir)
  spendReserveIfFull(dataDir)
  const path = mainFile(dataDir)
  const version = existsSync(path) ? inspect(path, versionOf) : 0
  if (version > LATEST_VERSION) throw new DatabaseRefusal('DATABASE_NEWER')
  // The main file is migrated first. Empty or missing beside a live file, it was lost, and a new one would hide that.
  if (liveVersion(dataDir) > 0 && version === 0) throw new DatabaseRefusal('DATABASE_DAMAGED')
  if (version === 0) return
  // Each system account has its own install, and an older one may be running on these tables.
  if (version < LATEST_VERSION) requireUnused(dataDir)
  if (existsSync(suspectMarker(dataDir))) {
    inspect(path, (file) => requireSound(file, 'integrity_check'))
    removeSync(suspectMarker(dataDir))
  } else if (isCheckedAtOpen(dataDir) || version < LATEST_VERSION)
    inspect(path, (file) => requireSound(file, 'quick_check'))
  encryptPasswordInFolder(dataDir)
  if (version < LATEST_VERSION) backUpBeforeMigration(dataDir)
}

/** Any other encoding would refuse, or miscount, some of what people type. */
async function requireUtf8(db: Database): Promise<void> {
  const { rows } = await sql<{ server_encoding: string }>`show server_encoding`.execute(db.read)
  if (rows[0]?.server_encoding !== 'UTF8')
    throw new Error('O banco do PostgreSQL deve usar UTF-8. Crie-o com "createdb -E UTF8 -T template0".')
}

/** Opens a database, creating or migrating it as needed. Throws `DatabaseRefusal` for one that must be left alone. */
export async function openDatabase(location: DatabaseLocation): Promise<Database> {
  // A key that is too short is refused now, not on the day that a password is saved.
  keyFromEnvironment()
  let db: Database | undefined
  try {
    if ('dataDir' in location) prepareFolder(location.dataDir)
    db = await connect(location)
    if ('dataDir' in location) for (const path of databaseFiles(location.dataDir)) inheritAccess(path)
    else await requireUtf8(db)
    await migrate(db)
    return db
  } catch (error) {
    await db?.close()
    throw explainDatabaseFailure(error)
  }
}
