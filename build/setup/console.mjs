// On Windows, Electron is a windowed program even when it runs as Node: it has no console to ask a password on or to
// write accents to, and a signal can only kill it. This process has one, and lends it. See electron/cli/launcher.ts.
import { spawn } from 'node:child_process'
import { constants } from 'node:os'
import { askHidden } from '../../electron/cli/hidden-input.mjs'
import { SetupError } from './process.mjs'

const INTERRUPTED = 128 + constants.signals.SIGINT
const SIGNALS = ['SIGINT', 'SIGBREAK', 'SIGHUP']

/**
 * Runs the `bionabio` command, and resolves to its exit code.
 * @param {string[]} commandLine
 * @param {import('node:child_process').SpawnOptions} options
 * @returns {Promise<number>}
 */
export function runOnLentConsole([command = '', ...args], options) {
  const child = spawn(command, args, {
    ...options,
    env: { ...options.env, BIONABIO_LAUNCHER: process.stderr.isTTY ? 'terminal' : 'pipe' },
    stdio: ['ignore', 'pipe', 'pipe', 'ipc'],
  })
  // A reader that has left, as `more` does, must not end the command halfway.
  child.stdout?.pipe(process.stdout).on('error', () => child.stdout?.resume())
  child.stderr?.pipe(process.stderr).on('error', () => child.stderr?.resume())

  /** @param {import('../../electron/cli/launcher.ts').FromLauncher} message */
  const send = (message) => child.send(message, () => undefined)
  let cancellable = false
  child.on('message', async (/** @type {import('../../electron/cli/launcher.ts').ToLauncher} */ message) => {
    if ('prompt' in message) send(await askHidden(message.prompt))
    else cancellable = message.cancellable
  })
  const interrupt = () => (cancellable ? send({ interrupted: true }) : child.kill())
  for (const signal of SIGNALS) process.on(signal, interrupt)

  return new Promise((resolve, reject) => {
    child.once('error', (error) => reject(new SetupError(`Could not run ${command}: ${error.message}`)))
    child.once('close', (code) => {
      for (const signal of SIGNALS) process.off(signal, interrupt)
      resolve(code ?? INTERRUPTED)
    })
  })
}
