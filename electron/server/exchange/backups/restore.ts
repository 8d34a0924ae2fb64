import { chmodSync, copyFileSync, existsSync } from 'node:fs'
import { dirname, join } from 'node:path'
import Sqlite from 'better-sqlite3'
import { makeFolder } from '../../../disk/access.ts'
import { removeSync } from '../../../disk/retry.mjs'
import { refuseUnsafeFolder } from '../../../disk/unsafe-folder.ts'
import type { RestoreOutcome } from '../../../domain/backups/recovery.ts'
import { mainFile } from '../../platform/db/connect.ts'
import {
  ensureWritableFolder,
  inspect,
  isCorruption,
  requireSound,
  versionOf,
} from '../../platform/db/inspect.ts'
import { LATEST_VERSION } from '../../platform/db/migrate.ts'
import { DatabaseRefusal } from '../../platform/db/refusal.ts'
import { errorCode } from '../../platform/db/store.ts'
import { moveIntoPlace } from '../../platform/db/backup-folder.ts'
import { checkReplaced } from '../../platform/db/replaced.ts'
import { keepNewestAccounts } from './newest-accounts.ts'
import { continueNumbering } from './numbering.ts'
import { listMissing, restoreAttachments } from './restore-attachments.ts'
import { requireReleased, swapIn } from './swap.ts'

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

function prepareCopy(backup: string, copy: string, dataDir: string): void {
  copyFileSync(backup, copy)
  chmodSync(copy, 0o600)
  // A database that an earlier restore set aside may have its last writes in a log.
  if (existsSync(`${backup}-wal`)) copyFileSync(`${backup}-wal`, `${copy}-wal`)
  const file = new Sqlite(copy)
  try {
    requireRestorable(file)
    continueNumbering(file, mainFile(dataDir))
  } finally {
    file.close()
  }
}

function completeCopy(copy: string, dataDir: string, backup: string) {
  const file = new Sqlite(copy)
  try {
    const accounts = keepNewestAccounts(file, dataDir, backup)
    return { accounts, lost: restoreAttachments(file, dataDir, backup) }
  } finally {
    file.close()
  }
}

function setAside(dataDir: string): string | null {
  const path = mainFile(dataDir)
  if (!existsSync(path)) return null
  const folder = join(dataDir, 'replaced', new Date().toISOString().replace(/[:.]/g, ''))
  makeFolder(folder)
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
 * Puts a checked backup in the place of a database that no server has open, and ends every sign-in. The replaced
 * database is kept, and can be restored in its turn.
 */
export function restoreBackup(dataDir: string, backup: string): RestoreOutcome {
  refuseUnsafeFolder(dataDir)
  ensureWritableFolder(dataDir)
  requireReleased(dataDir)
  const copy = `${mainFile(dataDir)}.restoring`
  const removeCopy = (): void =>
    ['', '-wal', '-shm', '-journal'].forEach((suffix) => removeSync(copy + suffix))
  let completed: ReturnType<typeof completeCopy>
  let replaced: RestoreOutcome['replaced']
  try {
    removeCopy()
    prepareCopy(backup, copy, dataDir)
    completed = completeCopy(copy, dataDir, backup)
    const kept = setAside(dataDir)
    replaced = kept ? { path: kept, sound: checkReplaced(kept) } : null
    swapIn(copy, dataDir, () => kept && removeSync(dirname(kept), { recursive: true }))
  } catch (error) {
    removeCopy()
    throw explain(error, backup)
  }
  return { accounts: completed.accounts, missing: listMissing(dataDir, completed.lost), replaced }
}
