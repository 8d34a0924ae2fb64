import { execFile, spawn } from 'node:child_process'
import { once } from 'node:events'
import { createInterface } from 'node:readline'
import { fileURLToPath } from 'node:url'

/** From the bundle, which the npm scripts keep current: it starts in a fraction of the time that the source takes. */
export const CLI = fileURLToPath(new URL('../../out/main/cli.js', import.meta.url))
const NODE = process.env.ELECTRON_EXEC_PATH ?? process.execPath
const ENV = { ...process.env, ELECTRON_RUN_AS_NODE: '1' }

export function databaseArgs(database) {
  return 'url' in database ? ['--database', database.url] : ['--data', database.dataDir]
}

/** Runs the real command to its end: `{ code, stdout, stderr }`. */
export function bionabio(args, env = {}): Promise<{ code: number; stdout: string; stderr: string }> {
  return new Promise((resolve) => {
    execFile(NODE, [CLI, ...args], { env: { ...ENV, ...env }, maxBuffer: 2 ** 28 }, (error, stdout, stderr) =>
      resolve({ code: error ? Number(error.code ?? 1) : 0, stdout, stderr }),
    )
  })
}

export function isListening(url) {
  return fetch(`${url}/`).then(
    () => true,
    () => false,
  )
}

/** The real `bionabio serve` in its own process. `stop` gives its exit code. `prefix` is a `Computer`'s, to run it there. */
export async function serve(database, args = ['--port', '0'], entry = CLI, prefix = [], env = {}) {
  const [command, ...rest] = [...prefix, NODE, entry, 'serve', ...databaseArgs(database), ...args]
  const child = spawn(command, rest, { env: { ...ENV, ...env } })
  const exited = once(child, 'exit')
  let errors = ''
  child.stderr.on('data', (chunk) => (errors += chunk))
  let url = ''
  let pairingCode: string | undefined
  await new Promise<void>((resolve, reject) => {
    child.once('close', () => reject(new Error(`The server did not start: ${errors}`)))
    createInterface(child.stdout).on('line', (line) => {
      url ||= /^listening on (.+)/.exec(line)?.[1] ?? ''
      pairingCode ??= /^pairing code (.+)/.exec(line)?.[1]
      if (args.includes('--share') ? pairingCode : url) resolve()
    })
  })
  return {
    url,
    pairingCode,
    pid: child.pid,
    errors: () => errors,
    async stop(signal = 'SIGKILL') {
      child.kill(signal)
      return (await exited)[0]
    },
  }
}
