/*
 * On Windows an antivirus, a search indexer or a backup agent opens each new file for a moment, and it cannot be
 * renamed or deleted meanwhile. This is JavaScript because set-up uses it too, on a Node that runs no TypeScript.
 */
import fs from 'node:fs'
import { setTimeout as sleep } from 'node:timers/promises'

/** About 2.5 s in all. A file held for longer is open in a program that will not let go by itself. */
const PAUSES_MS = [10, 20, 40, 80, 160, 320, 640, 1280]

/** Elsewhere, the last two mean a missing permission, which no wait mends. */
const HELD = process.platform === 'win32' ? ['EBUSY', 'EPERM', 'EACCES'] : ['EBUSY']

/** @param {unknown} error */
export const codeOf = (error) => (error instanceof Error && 'code' in error ? String(error.code) : '')

/**
 * Whether another program may be holding the file.
 * @param {unknown} error
 */
export function isHeld(error) {
  return HELD.includes(codeOf(error))
}

/**
 * @template T
 * @param {() => T} operation
 */
export function retriedSync(operation) {
  for (const pause of PAUSES_MS) {
    try {
      return operation()
    } catch (error) {
      if (!isHeld(error)) throw error
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, pause)
    }
  }
  return operation()
}

/**
 * @template T
 * @param {() => Promise<T>} operation
 */
export async function retried(operation) {
  for (const pause of PAUSES_MS) {
    try {
      return await operation()
    } catch (error) {
      if (!isHeld(error)) throw error
      await sleep(pause)
    }
  }
  return operation()
}

/** @param {string} from @param {string} to */
export function rename(from, to) {
  return retried(() => fs.promises.rename(from, to))
}

/** @param {string} from @param {string} to */
export function renameSync(from, to) {
  retriedSync(() => fs.renameSync(from, to))
}

/**
 * What is already gone is no failure.
 * @param {string} path
 * @param {{ recursive?: boolean }} [options]
 */
export function remove(path, options) {
  return retried(() => fs.promises.rm(path, { ...options, force: true }))
}

/**
 * What is already gone is no failure.
 * @param {string} path
 * @param {{ recursive?: boolean }} [options]
 */
export function removeSync(path, options) {
  retriedSync(() => fs.rmSync(path, { ...options, force: true }))
}
