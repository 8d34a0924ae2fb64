/* A lab goes to another computer as a backup with its attachments, and with the keys sealed beside it. */
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { removeSync } from '../../../disk/retry.mjs'
import type { RestoreOutcome } from '../../../domain/backups/recovery.ts'
import { moveIntoPlace } from '../../platform/db/backup-folder.ts'
import { copyDatabase, describeFailure } from '../../platform/db/backup.ts'
import { BackupFailure } from '../../platform/db/refusal.ts'
import { replacedDatabases } from '../../platform/db/replaced.ts'
import { keyFile } from '../../platform/db/secrets.ts'
import { sharingKeyFile } from '../../platform/sharing/key.ts'
import { readSharingState, writeSharingState } from '../../platform/sharing/state.ts'
import { checkBackup, restoreBackup } from './restore.ts'
import { type Keys, sealedKeysFile, sealKeys, unsealKeys } from './sealed-keys.ts'

function readKeys(dataDir: string): Keys {
  const read = (path: string) => (existsSync(path) ? readFileSync(path, 'utf8') : null)
  return {
    sharing_key: read(sharingKeyFile({ dataDir })),
    secret_key: read(keyFile({ dataDir })),
    sharing: readSharingState(dataDir),
  }
}

function writeKeys(dataDir: string, { sharing_key, secret_key, sharing }: Keys): void {
  function write(path: string, key: string | null): void {
    if (key === null) return
    writeFileSync(`${path}.partial`, key, { mode: 0o600 })
    moveIntoPlace(`${path}.partial`, path)
  }
  write(sharingKeyFile({ dataDir }), sharing_key)
  write(keyFile({ dataDir }), secret_key)
  writeSharingState(dataDir, sharing)
}

/** Makes a new folder in `parent`, whole or not at all, and returns the backup's path in it. */
export function packLab(dataDir: string, parent: string, passphrase: string): string {
  const folder = join(parent, `BIONABIO-mudanca-${new Date().toISOString().replace(/[:.]/g, '')}`)
  let made = false
  try {
    mkdirSync(folder)
    made = true
    const backup = copyDatabase(dataDir, folder, 'manual')
    const keys = readKeys(dataDir)
    sealKeys(backup, { ...keys, sharing: { ...keys.sharing, moved_at: null } }, passphrase)
    return backup
  } catch (error) {
    if (made) removeSync(folder, { recursive: true })
    throw error instanceof BackupFailure ? error : new BackupFailure(describeFailure(error, parent))
  }
}

/** False too for a file that is no backup, which the restore will say. */
export function hasSealedKeys(backup: string): boolean {
  try {
    return existsSync(sealedKeysFile(backup))
  } catch {
    return false
  }
}

/** Throws what `restoreLab` would say of the file or of the passphrase. */
export function checkLab(backup: string, passphrase?: string): void {
  checkBackup(backup)
  if (passphrase !== undefined) unsealKeys(backup, passphrase)
}

function keysFor(dataDir: string, backup: string, passphrase?: string): Keys | null {
  if (passphrase !== undefined) {
    if (!hasSealedKeys(backup)) checkBackup(backup)
    return unsealKeys(backup, passphrase)
  }
  const setAside = replacedDatabases(dataDir).some(({ path }) => path === backup)
  const keys = setAside ? readKeys(dirname(backup)) : null
  return keys?.sharing_key || keys?.secret_key ? keys : null
}

/**
 * Restores a backup and, with the passphrase, the keys beside it. The keys that they replace stay with the replaced
 * database, and come back with it.
 */
export function restoreLab(dataDir: string, backup: string, passphrase?: string): RestoreOutcome {
  const keys = keysFor(dataDir, backup, passphrase)
  const outcome = restoreBackup(dataDir, backup)
  if (!keys) return outcome
  try {
    if (outcome.replaced) writeKeys(dirname(outcome.replaced.path), readKeys(dataDir))
    writeKeys(dataDir, keys)
  } catch (cause) {
    throw new Error(
      `Os dados foram restaurados, mas não foi possível gravar as chaves em ${dataDir}. Restaure de novo.`,
      { cause },
    )
  }
  return outcome
}
