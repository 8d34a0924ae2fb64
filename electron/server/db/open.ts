import { existsSync, mkdirSync } from 'node:fs'
import Sqlite from 'better-sqlite3'
import { connect, mainFile } from './connect.ts'
import { LATEST_VERSION, migrate } from './migrate.ts'
import { DatabaseRefusal } from './refusal.ts'
import { type Database, type DatabaseLocation, errorCode } from './store.ts'

/** Read through a read-only connection, so that a file that we go on to refuse is left byte for byte. */
export function sqliteVersion(path: string): number {
  const file = new Sqlite(path, { readonly: true })
  try {
    if (!file.prepare("select 1 from sqlite_master where name = 'migrations'").get()) return 0
    return Number(file.prepare('select max(version) from migrations').pluck().get())
  } catch (error) {
    throw /^SQLITE_(NOTADB|CORRUPT)/.test(errorCode(error))
      ? new DatabaseRefusal('DATABASE_DAMAGED', { cause: error })
      : error
  } finally {
    file.close()
  }
}

/** Opens a database, creating or migrating it as needed. Throws `DatabaseRefusal` for one that must be left alone. */
export async function openDatabase(location: DatabaseLocation): Promise<Database> {
  if ('dataDir' in location) {
    mkdirSync(location.dataDir, { recursive: true, mode: 0o700 })
    const path = mainFile(location.dataDir)
    if (existsSync(path) && sqliteVersion(path) > LATEST_VERSION) throw new DatabaseRefusal('DATABASE_NEWER')
  }
  const db = await connect(location)
  try {
    await migrate(db)
    return db
  } catch (error) {
    await db.close()
    throw error
  }
}
