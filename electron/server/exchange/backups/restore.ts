import { chmodSync, copyFileSync, existsSync, mkdirSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import Sqlite from 'better-sqlite3'
import { mainFile } from '../../platform/db/connect.ts'
import {
  databaseIdOf,
  ensureWritableFolder,
  inspect,
  isCorruption,
  requireSound,
  requireUnused,
  versionOf,
} from '../../platform/db/inspect.ts'
import { LATEST_VERSION } from '../../platform/db/migrate.ts'
import { siteCode } from '../../platform/db/migrations/0001-core.ts'
import { removeLiveFile, suspectMarker } from '../../platform/db/open.ts'
import { DatabaseRefusal } from '../../platform/db/refusal.ts'
import { errorCode } from '../../platform/db/store.ts'
import { moveIntoPlace } from '../../platform/db/backup-folder.ts'

/** More rows than a table can have gained since any backup. */
const ID_GAP = 1_000_000

interface Numbering {
  databaseId: string
  /** As stored: JSON. */
  site: unknown
  serial: unknown
  lastIds: Map<string, number>
}

function requireRestorable(file: Sqlite.Database): void {
  const version = versionOf(file)
  if (version === 0)
    throw new Error('Este arquivo não é uma cópia de segurança do BIONABIO. Nada foi alterado.')
  if (version > LATEST_VERSION)
    throw new Error(
      'Esta cópia foi feita por uma versão mais nova do BIONABIO. Atualize o aplicativo para restaurá-la. Nada foi alterado.',
    )
  requireSound(file, 'integrity_check')
}

function lastIdsOf(file: Sqlite.Database): Map<string, number> {
  return new Map(file.prepare<[], [string, number]>('select name, seq from sqlite_sequence').raw().all())
}

function currentNumbering(dataDir: string): Numbering | null {
  try {
    return inspect(mainFile(dataDir), (file) => ({
      databaseId: databaseIdOf(file),
      site: file.prepare("select value from settings where key = 'site_code'").pluck().get(),
      serial: file.prepare("select value from counters where name = 'catalog_serial'").pluck().get(),
      lastIds: lastIdsOf(file),
    }))
  } catch {
    return null
  }
}

/**
 * Catalogue numbers given after the backup may be on tubes already. The count goes on from the replaced database's;
 * where that cannot be read, or is another database's, a new site code keeps new numbers apart from those.
 */
function continueNumbering(file: Sqlite.Database, current: Numbering | null): void {
  const same = current?.databaseId === databaseIdOf(file)
  file
    .prepare("update settings set value = ? where key = 'site_code'")
    .run(same ? current.site : JSON.stringify(siteCode()))
  if (same)
    file
      .prepare("update counters set value = max(value, ?) where name = 'catalog_serial'")
      .run(current.serial)
}

/**
 * Drafts on the workstations name their host or sample by id. Were the ids given since the backup given again, such a
 * draft would be saved to another animal.
 */
function continueIds(file: Sqlite.Database, current: Numbering | null): void {
  const restored = lastIdsOf(file)
  const replaced = current?.databaseId === databaseIdOf(file) ? current.lastIds : null
  const tables = file
    .prepare<[], string>("select name from sqlite_master where type = 'table' and sql like '%autoincrement%'")
    .pluck()
    .all()
  file.exec('delete from sqlite_sequence')
  for (const table of tables) {
    const last = restored.get(table) ?? 0
    file
      .prepare('insert into sqlite_sequence (name, seq) values (?, cast(? as integer))')
      .run(table, replaced ? Math.max(last, replaced.get(table) ?? 0) : last + ID_GAP)
  }
}

function prepareCopy(backup: string, copy: string, current: Numbering | null): void {
  copyFileSync(backup, copy)
  chmodSync(copy, 0o600)
  // A database that an earlier restore set aside may have its last writes in a log.
  if (existsSync(`${backup}-wal`)) copyFileSync(`${backup}-wal`, `${copy}-wal`)
  const file = new Sqlite(copy)
  try {
    requireRestorable(file)
    file.transaction(() => {
      continueNumbering(file, current)
      continueIds(file, current)
    })()
  } finally {
    file.close()
  }
}

function setAside(dataDir: string): string | null {
  const path = mainFile(dataDir)
  if (!existsSync(path)) return null
  const folder = join(dataDir, 'replaced', new Date().toISOString().replace(/[:.]/g, ''))
  mkdirSync(folder, { recursive: true })
  for (const suffix of ['', '-wal'].filter((candidate) => existsSync(path + candidate))) {
    copyFileSync(path + suffix, `${mainFile(folder)}.partial`)
    moveIntoPlace(`${mainFile(folder)}.partial`, mainFile(folder) + suffix)
  }
  return mainFile(folder)
}

function explain(error: unknown, backup: string): unknown {
  const code = errorCode(error)
  const because = (message: string): Error => new Error(`${message} Nada foi alterado.`, { cause: error })
  if (error instanceof DatabaseRefusal || isCorruption(error))
    return because('Este arquivo está danificado ou não é uma cópia de segurança do BIONABIO.')
  if (/^(ENOENT|EISDIR|SQLITE_CANTOPEN)$/.test(code)) return because(`Arquivo não encontrado: ${backup}.`)
  if (/^(ENOSPC|EDQUOT|SQLITE_FULL)$/.test(code))
    return because('Não há espaço em disco para restaurar a cópia e guardar o banco atual.')
  if (/^(EACCES|EPERM|EROFS|SQLITE_READONLY)/.test(code))
    return because('Sem permissão para ler a cópia ou gravar na pasta de dados.')
  return error
}

/** Throws what `restoreBackup` would say of a file that cannot be restored. */
export function checkBackup(backup: string): void {
  try {
    inspect(backup, requireRestorable)
  } catch (error) {
    throw explain(error, backup)
  }
}

/**
 * Puts a checked backup in the place of a database that no server has open, and ends every sign-in. Returns where
 * the replaced database is kept; that file can be restored in its turn.
 */
export function restoreBackup(dataDir: string, backup: string): string | null {
  ensureWritableFolder(dataDir)
  requireUnused(dataDir)
  const path = mainFile(dataDir)
  const copy = `${path}.restoring`
  const removeCopy = (): void =>
    ['', '-wal', '-shm', '-journal'].forEach((suffix) => rmSync(copy + suffix, { force: true }))
  let kept: string | null
  try {
    removeCopy()
    prepareCopy(backup, copy, currentNumbering(dataDir))
    kept = setAside(dataDir)
  } catch (error) {
    removeCopy()
    throw explain(error, backup)
  }
  removeLiveFile(dataDir)
  for (const leftover of [`${path}-wal`, `${path}-shm`, suspectMarker(dataDir)])
    rmSync(leftover, { force: true })
  moveIntoPlace(copy, path)
  return kept
}
