import { execFile, spawn, type ChildProcess } from 'node:child_process'
import { once } from 'node:events'
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { fileURLToPath } from 'node:url'
import { promisify } from 'node:util'

const CLI = fileURLToPath(new URL('../../electron/cli/main.ts', import.meta.url))
const NODE = process.env.ELECTRON_EXEC_PATH ?? process.execPath
const ENV = { ...process.env, ELECTRON_RUN_AS_NODE: '1' }

export interface Account {
  name: string
  email: string
  password: string
  institution?: string
  admin?: boolean
  researcher?: boolean
}

/** The real `bionabio serve` in its own process, on a fresh SQLite database. */
export class LabServer {
  url = ''
  readonly dataDir = mkdtempSync(join(tmpdir(), 'bionabio-lab-'))
  #child: ChildProcess | null = null

  /** After a `stop`, comes back at the same address. */
  async start() {
    const port = this.url ? new URL(this.url).port : '0'
    const child = spawn(NODE, [CLI, 'serve', '--data', this.dataDir, '--port', port], { env: ENV })
    this.#child = child
    let errors = ''
    child.stderr.on('data', (chunk) => (errors += chunk))
    this.url = await new Promise((resolve, reject) => {
      child.once('exit', () => reject(new Error(`The server did not start: ${errors}`)))
      createInterface(child.stdout).on('line', (line) => {
        if (line.startsWith('listening on ')) resolve(line.slice('listening on '.length))
      })
    })
    return this
  }

  async addUser({ name, email, password, institution, admin, researcher }: Account) {
    const args = ['user', 'add', '--data', this.dataDir, '--email', email, '--name', name]
    if (institution) args.push('--institution', institution)
    if (admin) args.push('--admin')
    if (researcher) args.push('--researcher')
    await promisify(execFile)(NODE, [CLI, ...args], { env: { ...ENV, BIONABIO_PASSWORD: password } })
  }

  async stop() {
    const child = this.#child
    if (!child || child.exitCode !== null || child.signalCode !== null) return
    child.kill('SIGKILL')
    await once(child, 'exit')
  }

  async dispose() {
    await this.stop()
    rmSync(this.dataDir, { recursive: true, force: true })
  }
}

/** Call `dispose` when done, or take the `labServer` fixture, which does. */
export function startLabServer(): Promise<LabServer> {
  return new LabServer().start()
}
