/*
 * A database that the computer's system accounts share must stay usable by all of them, whichever wrote a file.
 * Windows hands a folder's permissions down by itself. Elsewhere these functions do: all that is inside is open, and
 * the folder around it decides who gets there. Anywhere else, what they make is its owner's alone.
 */
import { chmodSync, existsSync, lstatSync, mkdirSync, readdirSync, statSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'

/** The mode alone proves nothing: a backup must not become readable because its folder happens to be open. */
const MARKER = 'all-accounts'

function isShared(folder: string): boolean {
  if (process.platform === 'win32') return false
  if (((statSync(folder, { throwIfNoEntry: false })?.mode ?? 0) & 0o1777) !== 0o777) return false
  return existsSync(join(folder, MARKER)) || (dirname(folder) !== folder && isShared(dirname(folder)))
}

/** Only its owner can change a file's mode. A link is left alone, since it may lead out of the folder. */
function openUp(path: string): void {
  const found = lstatSync(path, { throwIfNoEntry: false })
  if (!found || found.isSymbolicLink() || found.uid !== process.getuid?.()) return
  const mode = found.isDirectory() ? 0o777 : 0o666
  if ((found.mode & 0o1777) !== mode) chmodSync(path, mode)
}

/** For a file that was just made. */
export function inheritAccess(path: string): void {
  if (isShared(dirname(path))) openUp(path)
}

/** With its parents, where they are missing. */
export function makeFolder(path: string): void {
  const parent = dirname(path)
  if (parent !== path && !existsSync(parent)) makeFolder(parent)
  if (mkdirSync(path, { recursive: true, mode: 0o700 })) inheritAccess(path)
}

/** Opens a database's folder, and all that it already holds, to every account that can reach it. */
export function shareFolder(folder: string): void {
  mkdirSync(folder, { recursive: true })
  if (process.platform === 'win32' || isShared(folder) || statSync(folder).uid !== process.getuid?.()) return
  for (const entry of readdirSync(folder, { recursive: true, withFileTypes: true }))
    openUp(join(entry.parentPath, entry.name))
  writeFileSync(join(folder, MARKER), '')
  chmodSync(folder, 0o777)
}
