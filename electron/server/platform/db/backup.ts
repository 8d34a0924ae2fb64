import { readdirSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { makeFolder } from '../../../disk/access.ts'
import { removeSync } from '../../../disk/retry.mjs'
import { expiredBackups } from '../../../domain/backups/rotation.ts'
import type { Backup, FailedBackup } from '../../../domain/backups/schemas.ts'
import { encryptPasswordInFile } from './clear-password.ts'
import { mainFile } from './connect.ts'
import { databaseIdOf, inspect, requireSound } from './inspect.ts'
import { fillPool, prunePool } from './pool.ts'
import { BackupFailure, DatabaseRefusal } from './refusal.ts'
import { errorCode } from './store.ts'
import {
  backupFolder,
  backupName,
  backupsIn,
  moveIntoPlace,
  readBackupState,
  shortId,
  updateBackupState,
} from './backup-folder.ts'

const ABANDONED_MS = 24 * 3_600_000

export function describeFailure(error: unknown, folder: string): string {
  const code = errorCode(error)
  if (error instanceof DatabaseRefusal)
    return 'A cópia não passou na verificação. O banco de dados ou o disco de destino pode estar danificado.'
  if (/^(SQLITE_FULL|ENOSPC|EDQUOT)$/.test(code))
    return `Não há espaço para a cópia de segurança em ${folder}.`
  if (/^(ENOENT|ENOTDIR|EEXIST)$/.test(code))
    return `A pasta ${folder} não foi encontrada. Se ela fica em um disco externo ou na rede, verifique a conexão.`
  if (/^(EACCES|EPERM|EROFS|SQLITE_CANTOPEN|SQLITE_READONLY)/.test(code))
    return `Sem permissão para gravar na pasta ${folder}.`
  return `Não foi possível gravar a cópia de segurança em ${folder} (${code || 'erro desconhecido'}).`
}

/** Writes a consistent copy while others go on writing. It gets a backup's name only once it is checked and has its attachments. */
export function copyDatabase(dataDir: string, folder: string, reason: Backup['reason']): string {
  const target = join(folder, backupName(new Date(), inspect(mainFile(dataDir), databaseIdOf), reason))
  const partial = `${target}.partial`
  try {
    // A chosen folder that is missing is an unplugged disk. Making it anew would put the backups on the wrong one.
    if (folder === backupFolder(dataDir, { folder: null })) makeFolder(folder)
    writeFileSync(partial, '', { mode: 0o600 })
  } catch (error) {
    throw new BackupFailure(describeFailure(error, folder))
  }
  try {
    inspect(mainFile(dataDir), (file) => file.prepare('vacuum into ?').run(partial))
    encryptPasswordInFile(dataDir, partial, { compact: true })
    inspect(partial, (file) => requireSound(file, 'integrity_check'))
    fillPool(dataDir, partial)
    moveIntoPlace(partial, target)
    return target
  } catch (error) {
    for (const suffix of ['', '-journal']) removeSync(partial + suffix)
    throw new BackupFailure(describeFailure(error, folder))
  }
}

function rotate(dataDir: string, folder: string): void {
  const id = shortId(inspect(mainFile(dataDir), databaseIdOf))
  const own = backupsIn(folder).filter(({ database }) => database === id)
  const abandoned = readdirSync(folder).filter(
    (name) =>
      name.includes(`-${id}-`) &&
      name.includes('.sqlite.partial') &&
      statSync(join(folder, name)).mtimeMs < Date.now() - ABANDONED_MS,
  )
  for (const name of [
    ...expiredBackups(own, readBackupState(dataDir).keep).map((backup) => backup.name),
    ...abandoned,
  ])
    removeSync(join(folder, name))
  prunePool(folder, id)
}

function recordOutcome(dataDir: string, failure: FailedBackup | null): void {
  try {
    if (failure || readBackupState(dataDir).failure) updateBackupState(dataDir, { failure })
  } catch {
    // The database's disk is full. That spoils no copy on another one, and a running server remembers a failure itself.
  }
}

/** Backs up to the administrator's folder, then drops the expired copies. Returns the new file's path. */
export function makeBackup(dataDir: string, reason: Backup['reason']): string {
  const folder = backupFolder(dataDir)
  try {
    const path = copyDatabase(dataDir, folder, reason)
    rotate(dataDir, folder)
    recordOutcome(dataDir, null)
    return path
  } catch (error) {
    const message = error instanceof BackupFailure ? error.message : describeFailure(error, folder)
    recordOutcome(dataDir, { at: new Date().toISOString(), message })
    throw error
  }
}

/** An unplugged backup disk must not keep the lab from starting, but no migration runs without a copy somewhere. */
export function backUpBeforeMigration(dataDir: string): void {
  try {
    makeBackup(dataDir, 'migracao')
  } catch {
    copyDatabase(dataDir, backupFolder(dataDir, { folder: null }), 'migracao')
  }
}
