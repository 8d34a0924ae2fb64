import { accessSync, closeSync, constants, existsSync, mkdirSync, openSync } from 'node:fs'
import Sqlite from 'better-sqlite3'
import { liveFile, mainFile } from './connect.ts'
import { explainDatabaseFailure } from './failures.ts'
import { DatabaseRefusal } from './refusal.ts'
import { errorCode } from './store.ts'

export function isCorruption(error: unknown): boolean {
  return /^SQLITE_(NOTADB|CORRUPT)/.test(errorCode(error))
}

/** Looks at a SQLite file through a read-only connection, so that one we go on to refuse is left byte for byte. */
export function inspect<R>(path: string, look: (file: Sqlite.Database) => R): R {
  const file = new Sqlite(path, { readonly: true })
  try {
    return look(file)
  } catch (error) {
    throw isCorruption(error) ? new DatabaseRefusal('DATABASE_DAMAGED', { cause: error }) : error
  } finally {
    file.close()
  }
}

/** 0 for a file that no migration has touched. */
export function versionOf(file: Sqlite.Database, ledger = 'migrations'): number {
  if (!file.prepare('select 1 from sqlite_master where name = ?').get(ledger)) return 0
  return Number(file.prepare(`select max(version) from ${ledger}`).pluck().get())
}

export function databaseIdOf(file: Sqlite.Database): string {
  return String(file.prepare("select value ->> '$' from settings where key = 'database_id'").pluck().get())
}

/**
 * Reads every page. `integrity_check` also compares each index with its table, and takes several times as long. The
 * connection must be new: one that used the search index before another wrote to it reports damage that is not there.
 */
export function requireSound(file: Sqlite.Database, check: 'quick_check' | 'integrity_check'): void {
  const verdict = file.pragma(`${check}(1)`, { simple: true })
  if (verdict !== 'ok') throw new DatabaseRefusal('DATABASE_DAMAGED', { cause: verdict })
}

/** SQLite falls back to reading a file that it cannot write, and the server would then fail at each sign-in and save. */
export function ensureWritableFolder(dataDir: string): void {
  const files = [mainFile(dataDir), liveFile(dataDir)]
  try {
    mkdirSync(dataDir, { recursive: true, mode: 0o700 })
    for (const path of [dataDir, ...files]) if (existsSync(path)) accessSync(path, constants.W_OK)
    // There `access` ignores who may write. Elsewhere, closing a file would drop this process's locks on it.
    if (process.platform === 'win32')
      for (const path of files.filter(existsSync)) closeSync(openSync(path, 'r+'))
  } catch (error) {
    // A file that another program holds is waited for, or named, by whoever opens it next.
    if (errorCode(error) === 'EBUSY') return
    throw explainDatabaseFailure(error)
  }
}

/** Every open connection holds a shared lock on the live file, and the system drops it when its process dies. */
export function requireUnused(dataDir: string): void {
  if (!existsSync(liveFile(dataDir))) return
  let probe: Sqlite.Database | undefined
  try {
    probe = new Sqlite(liveFile(dataDir), { timeout: 1000 })
    probe.exec('pragma locking_mode = exclusive; begin exclusive; commit')
  } catch (error) {
    if (errorCode(error).startsWith('SQLITE_BUSY')) {
      throw new Error(
        'Este banco de dados está em uso. Feche o BIONABIO em todas as contas deste computador, ou pare o servidor, e tente novamente.',
        { cause: error },
      )
    }
    if (!isCorruption(error)) throw explainDatabaseFailure(error)
  } finally {
    probe?.close()
  }
}
