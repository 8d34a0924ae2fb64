import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { bionabio, serve } from './cli.ts'
import { declineSecondDisk } from './second-disk.ts'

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
  #process: Awaited<ReturnType<typeof serve>> | undefined

  /** After a `stop`, comes back at the same address. */
  async start() {
    const port = this.url ? new URL(this.url).port : '0'
    this.#process = await serve({ dataDir: this.dataDir }, ['--port', port])
    this.url = this.#process.url
    return this
  }

  async addUser({ name, email, password, institution, admin, researcher }: Account) {
    const args = ['user', 'add', '--data', this.dataDir, '--email', email, '--name', name]
    if (institution) args.push('--institution', institution)
    if (admin) args.push('--admin')
    if (researcher) args.push('--researcher')
    const { code, stderr } = await bionabio(args, { BIONABIO_PASSWORD: password })
    if (code !== 0) throw new Error(stderr)
  }

  async stop() {
    await this.#process?.stop()
  }

  async dispose() {
    await this.stop()
    rmSync(this.dataDir, { recursive: true, force: true })
  }
}

/** Call `dispose` when done, or take the `labServer` fixture, which does. */
export function startLabServer(): Promise<LabServer> {
  const server = new LabServer()
  declineSecondDisk(server.dataDir)
  return server.start()
}
