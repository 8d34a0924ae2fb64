import { existsSync, statfsSync } from 'node:fs'
import { writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { remove, removeSync } from '../../../disk/retry.mjs'

/**
 * Signing in and exporting write to the disk, and a full disk is when people most need to. So a file of this size
 * holds space, and is deleted when the disk runs out.
 */
const RESERVE_BYTES = 8 * 2 ** 20
const EXHAUSTED_BYTES = 2 ** 20

function reserveFile(dataDir: string): string {
  return join(dataDir, 'reserve')
}

function freeBytes(dataDir: string): number {
  const { bavail, bsize } = statfsSync(dataDir)
  return bavail * bsize
}

/** The space that the reserve gave back does not count as free. */
export function isDiskFull(dataDir: string): boolean {
  return freeBytes(dataDir) < EXHAUSTED_BYTES + (existsSync(reserveFile(dataDir)) ? 0 : RESERVE_BYTES)
}

export async function keepReserve(dataDir: string): Promise<void> {
  const path = reserveFile(dataDir)
  if (existsSync(path) || freeBytes(dataDir) < 2 * RESERVE_BYTES) return
  await writeFile(path, Buffer.alloc(RESERVE_BYTES)).catch(() => remove(path))
}

/** True when the disk has run out, or is living on its reserve. */
export function spendReserveIfFull(dataDir: string): boolean {
  if (!isDiskFull(dataDir)) return false
  removeSync(reserveFile(dataDir))
  return true
}
