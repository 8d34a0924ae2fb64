/*
 * Choosing 'Usar este computador' makes a database at once, before its first administrator. One that never got any
 * holds nobody's work, and must not stand between a system account and the lab's real database.
 */
import { existsSync, readdirSync } from 'node:fs'
import { join } from 'node:path'
import Sqlite from 'better-sqlite3'
import { renameSync } from './retry.mjs'

function using<R>(path: string, readonly: boolean, work: (file: Sqlite.Database) => R): R {
  const file = new Sqlite(path, { readonly, fileMustExist: true, timeout: 0 })
  try {
    return work(file)
  } finally {
    file.close()
  }
}

/** Even a blank database is backed up before a migration. Any other backup is of one that was used, and then lost. */
function hasBackupOfWork(dataDir: string): boolean {
  const folder = join(dataDir, 'backups')
  return existsSync(folder) && readdirSync(folder).some((name) => /(?<!-migracao)\.sqlite$/.test(name))
}

/** The name under which a database's folder is kept once it is no longer used. */
export function retiredName(dataDir: string): string {
  return `${dataDir}-anterior-${new Date().toISOString().replace(/[:.]/g, '')}`
}

/** Renames the folder if its database has no user and nothing has it open. In any doubt, it stays. */
export function retireIfBlank(dataDir: string): void {
  const path = join(dataDir, 'bionabio.sqlite')
  try {
    if (using(path, true, (file) => file.prepare('select 1 from users').get()) || hasBackupOfWork(dataDir))
      return
    using(path, false, (file) => file.exec('pragma locking_mode = exclusive; begin exclusive; commit'))
    renameSync(dataDir, retiredName(dataDir))
  } catch {
    // It is missing, damaged, in use or another account's. Whoever opens it says so.
  }
}
