import { closeSync, fsyncSync, openSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { z } from 'zod'
import { inheritAccess } from '../../../disk/access.ts'
import { renameSync, retriedSync } from '../../../disk/retry.mjs'
import {
  type Backup,
  failedBackupSchema,
  backupSchema,
  type BackupSettings,
  backupSettingsSchema,
} from '../../../domain/backups/schemas.ts'

const stateSchema = backupSettingsSchema.extend({
  version: z.literal(1),
  second_disk_declined: z.boolean().default(false),
  failure: failedBackupSchema.nullable(),
})

type BackupState = z.infer<typeof stateSchema>

const NAME = /^bionabio-(\d{4}-\d\d-\d\d)T(\d\d)(\d\d)(\d\d)(\d{3})Z-([0-9a-f]{8})-([a-z]+)\.sqlite$/

/** Beside the database, not in it: the backups must be found when it is damaged, and a restore must not move them. */
function stateFile(dataDir: string): string {
  return join(dataDir, 'backups.json')
}

export function readBackupState(dataDir: string): BackupState {
  try {
    return stateSchema.parse(JSON.parse(readFileSync(stateFile(dataDir), 'utf8')))
  } catch {
    return { version: 1, folder: null, keep: 14, second_disk_declined: false, failure: null }
  }
}

export function updateBackupState(dataDir: string, changes: Partial<BackupState>): void {
  const temporary = `${stateFile(dataDir)}.partial`
  writeFileSync(temporary, JSON.stringify({ ...readBackupState(dataDir), ...changes }, null, 2))
  moveIntoPlace(temporary, stateFile(dataDir))
}

export function backupFolder(
  dataDir: string,
  { folder }: Pick<BackupSettings, 'folder'> = readBackupState(dataDir),
): string {
  return folder ?? join(dataDir, 'backups')
}

/** A folder that is out of reach is an unplugged disk or share, and so another one. */
export function isOnSameDisk(dataDir: string): boolean {
  const { folder } = readBackupState(dataDir)
  try {
    return statSync(folder ?? join(dataDir, 'backups')).dev === statSync(dataDir).dev
  } catch {
    return folder === null
  }
}

export function shortId(databaseId: string): string {
  return databaseId.slice(0, 8)
}

export function backupName(madeAt: Date, databaseId: string, reason: Backup['reason']): string {
  return `bionabio-${madeAt.toISOString().replace(/[:.]/g, '')}-${shortId(databaseId)}-${reason}.sqlite`
}

/** Newest first. A folder that is out of reach has none. */
export function backupsIn(folder: string): Backup[] {
  try {
    return readdirSync(folder)
      .sort()
      .reverse()
      .flatMap((name) => {
        const [, day, hour, minute, second, milli, database, reason] = NAME.exec(name) ?? []
        if (!day) return []
        const made_at = `${day}T${hour}:${minute}:${second}.${milli}Z`
        return (
          backupSchema.safeParse({ name, made_at, reason, database, size: statSync(join(folder, name)).size })
            .data ?? []
        )
      })
  } catch {
    return []
  }
}

/** Those in the chosen folder, and those left in the default one. */
export function listBackups(dataDir: string): (Backup & { path: string })[] {
  return [...new Set([backupFolder(dataDir), backupFolder(dataDir, { folder: null })])]
    .flatMap((folder) => backupsIn(folder).map((backup) => ({ ...backup, path: join(folder, backup.name) })))
    .sort((a, b) => b.made_at.localeCompare(a.made_at))
}

function flush(path: string, flags: string): void {
  const descriptor = openSync(path, flags)
  try {
    fsyncSync(descriptor)
  } finally {
    closeSync(descriptor)
  }
}

/** After a power cut, `to` is the old file or the whole new one. */
export function moveIntoPlace(from: string, to: string): void {
  inheritAccess(from)
  retriedSync(() => flush(from, 'r+'))
  renameSync(from, to)
  try {
    flush(dirname(to), 'r')
  } catch {
    // Windows and some network shares cannot flush a folder.
  }
}
