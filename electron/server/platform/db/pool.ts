/*
 * A backup names its attachments, and their bytes go once to a pool beside it, which all the backups of that database
 * in that folder share. So a year of daily copies costs one copy of each photograph.
 */
import { copyFileSync, existsSync, readdirSync, statSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { makeFolder } from '../../../disk/access.ts'
import { removeSync } from '../../../disk/retry.mjs'
import { attachmentsFolder, fileIn, filesNamedBy, isIntact, isSha256 } from './attachment-files.ts'
import { moveIntoPlace, shortId } from './backup-folder.ts'
import { databaseIdOf, inspect } from './inspect.ts'
import { DatabaseRefusal } from './refusal.ts'

export function poolIn(folder: string, databaseId: string): string {
  return join(folder, `bionabio-${shortId(databaseId)}-anexos`)
}

/** False when `from` has no sound copy. One that arrives damaged is a failure of the disk that it went to. */
export function copyStoredFile(sha256: string, from: string, to: string): boolean {
  const [source, target] = [fileIn(from, sha256), fileIn(to, sha256)]
  if (!isIntact(source, sha256)) return false
  const partial = `${target}.${process.pid}.partial`
  makeFolder(dirname(target))
  try {
    copyFileSync(source, partial)
    if (!isIntact(partial, sha256)) throw new DatabaseRefusal('DATABASE_DAMAGED')
    moveIntoPlace(partial, target)
  } finally {
    removeSync(partial)
  }
  return true
}

function sizeOf(path: string): number | undefined {
  return statSync(path, { throwIfNoEntry: false })?.size
}

/** Copies what the pool lacks. A file that the database itself has lost must not keep the records from being backed up. */
export function fillPool(dataDir: string, backup: string): void {
  const own = attachmentsFolder(dataDir)
  const pool = poolIn(dirname(backup), inspect(backup, databaseIdOf))
  for (const sha256 of inspect(backup, filesNamedBy))
    if (sizeOf(fileIn(pool, sha256)) !== sizeOf(fileIn(own, sha256))) copyStoredFile(sha256, own, pool)
}

/**
 * Deletes the files that no backup in the folder names. One that was renamed, or is still being made, counts too; and
 * while one cannot be read, nothing is deleted.
 */
export function prunePool(folder: string, databaseId: string): void {
  const pool = poolIn(folder, databaseId)
  if (!existsSync(pool)) return
  const stored = readdirSync(pool, { recursive: true, withFileTypes: true }).map(({ name }) => name)
  const unnamed = new Set(stored.filter(isSha256))
  const backups = readdirSync(folder).filter((name) => /\.sqlite(\.partial)?$/i.test(name))
  // The newest usually names them all, and no other is opened.
  for (const name of backups.sort().reverse()) {
    if (unnamed.size === 0) return
    try {
      for (const sha256 of inspect(join(folder, name), filesNamedBy)) unnamed.delete(sha256)
    } catch {
      return
    }
  }
  for (const sha256 of unnamed) removeSync(fileIn(pool, sha256))
}
