import { existsSync, readdirSync, statSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import type { Copy } from '../../../domain/backups/schemas.ts'
import { mainFile } from './connect.ts'
import { databaseIdOf, inspect, requireSound } from './inspect.ts'

const FOLDER = /^(\d{4}-\d\d-\d\d)T(\d\d)(\d\d)(\d\d)(\d{3})Z$/

function damageMarker(path: string): string {
  return join(dirname(path), 'damaged')
}

/** The databases that restores set aside, newest first. `made_at` is when that happened. */
export function replacedDatabases(dataDir: string): (Copy & { path: string })[] {
  const parent = join(dataDir, 'replaced')
  return (existsSync(parent) ? readdirSync(parent) : [])
    .sort()
    .reverse()
    .flatMap((folder) => {
      const path = mainFile(join(parent, folder))
      if (!FOLDER.test(folder) || !existsSync(path)) return []
      const made_at = folder.replace(FOLDER, '$1T$2:$3:$4.$5Z')
      return { name: `replaced/${folder}`, made_at, reason: 'substituido', size: statSync(path).size, path }
    })
}

/** Checks a database that was just set aside, once, so that a damaged one is never offered. */
export function checkReplaced(path: string): boolean {
  try {
    inspect(path, (file) => {
      databaseIdOf(file)
      requireSound(file, 'quick_check')
    })
    return true
  } catch {
    writeFileSync(damageMarker(path), '')
    return false
  }
}

export function restorableReplaced(dataDir: string): (Copy & { path: string })[] {
  return replacedDatabases(dataDir).filter(({ path }) => !existsSync(damageMarker(path)))
}
