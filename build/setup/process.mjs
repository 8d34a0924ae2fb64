import { spawn, spawnSync } from 'node:child_process'
import { existsSync } from 'node:fs'
import { constants } from 'node:os'
import { delimiter, join } from 'node:path'
import { fileURLToPath } from 'node:url'

export const ROOT = fileURLToPath(new URL('../..', import.meta.url))
export const IS_ROOT_USER = process.getuid?.() === 0

/** A set-up failure whose message says what to do. */
export class SetupError extends Error {}

/** Progress goes to standard error, which leaves standard output to the command itself. @param {string} message */
export function say(message) {
  console.error(`[bionabio] ${message}`)
}

/**
 * `fetch` says only 'fetch failed'. The name that was not found, or the certificate that was refused, is in the causes.
 * @param {unknown} error
 * @returns {string}
 */
export function reasonOf(error) {
  if (!(error instanceof Error)) return String(error)
  const causes = error instanceof AggregateError ? error.errors : error.cause ? [error.cause] : []
  return [error.message, ...causes.map(reasonOf)].filter(Boolean).join(': ')
}

/** @param {string} program */
export function isOnPath(program) {
  return (process.env.PATH ?? '').split(delimiter).some((folder) => existsSync(join(folder, program)))
}

/**
 * Runs a set-up step, and tells whether it succeeded.
 * @param {string} command
 * @param {string[]} args
 * @param {import('node:child_process').SpawnSyncOptions} [options]
 */
export function attempt(command, args, options) {
  return spawnSync(command, args, { cwd: ROOT, stdio: ['ignore', 2, 2], ...options }).status === 0
}

/**
 * Runs a command on this terminal, passes signals on to it, and resolves to its exit code.
 * @param {string[]} commandLine
 * @param {import('node:child_process').SpawnOptions} [options]
 * @returns {Promise<number>}
 */
export function run([command = '', ...args], options) {
  const child = spawn(command, args, { cwd: ROOT, stdio: 'inherit', ...options })
  const forward = (/** @type {NodeJS.Signals} */ signal) => void child.kill(signal)
  const signals = ['SIGINT', 'SIGTERM', 'SIGHUP']
  for (const signal of signals) process.on(signal, forward)
  return new Promise((resolve, reject) => {
    child.once('error', (error) => reject(new SetupError(`Could not run ${command}: ${error.message}`)))
    child.once('exit', (code, signal) => {
      for (const name of signals) process.off(name, forward)
      resolve(code ?? 128 + (signal ? constants.signals[signal] : 0))
    })
  })
}
