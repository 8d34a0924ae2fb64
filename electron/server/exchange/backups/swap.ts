/* The last step of a restore. Windows neither replaces nor deletes a file that another program has open. */
import { closeSync, constants, existsSync, openSync } from 'node:fs'
import { basename } from 'node:path'
import { isHeld, removeSync, renameSync, retriedSync } from '../../../disk/retry.mjs'
import { moveIntoPlace } from '../../platform/db/backup-folder.ts'
import { databaseFiles, mainFile } from '../../platform/db/connect.ts'
import { requireUnused } from '../../platform/db/inspect.ts'
import { suspectMarker } from '../../platform/db/open.ts'
import { errorCode } from '../../platform/db/store.ts'

/** libuv's UV_FS_O_EXLOCK, which Node does not name: on Windows, the open fails while anyone else has the file. */
const SOLE_USE = 0x10000000

function heldError(path: string, cause: unknown): Error {
  return new Error(
    `O arquivo ${basename(path)} está em uso por outro programa, como um antivírus, um programa de backup ou o BIONABIO em outra conta deste computador. Feche-o e tente novamente. Nada foi alterado.`,
    { cause },
  )
}

/** Asked before any work, since a database that is held may not even be read, and would pass for a damaged one. */
export function requireReleased(dataDir: string): void {
  for (const path of process.platform === 'win32' ? databaseFiles(dataDir) : []) {
    try {
      retriedSync(() => closeSync(openSync(path, constants.O_RDONLY | SOLE_USE)))
    } catch (error) {
      if (errorCode(error) === 'EBUSY') throw heldError(path, error)
    }
  }
  requireUnused(dataDir)
}

/**
 * Makes `copy` the database, or puts every file back and calls `onUndone`. What belongs to the old database is first
 * only renamed, its log last, and is deleted once the copy is in place.
 */
export function swapIn(copy: string, dataDir: string, onUndone?: () => void): void {
  const main = mainFile(dataDir)
  const outdated = [suspectMarker(dataDir), ...databaseFiles(dataDir).reverse()]
  const aside = (path: string) => `${path}.outdated`
  const moved: string[] = []
  let current = main
  try {
    for (current of outdated.filter((path) => path !== main && existsSync(path))) {
      renameSync(current, aside(current))
      moved.unshift(current)
    }
    current = main
    moveIntoPlace(copy, main)
  } catch (error) {
    for (const path of moved) renameSync(aside(path), path)
    onUndone?.()
    throw isHeld(error) ? heldError(current, error) : error
  }
  try {
    for (const path of moved) removeSync(aside(path))
  } catch {
    // The restore is done, and the next one writes over what is left.
  }
}
