import { type UtilityProcess, utilityProcess } from 'electron'
import { workerEntry } from '../paths.ts'
import { AppError, generalError } from '../../domain/app-error.ts'
import type {
  FromServer,
  PrivateRequest,
  ServerStarted,
  ToServer,
} from '../../domain/session/server-messages.ts'
import type { SharingStatus } from '../../domain/sharing/status.ts'
import { log } from '../log.ts'

const MAX_DEATHS = 5
const DEATH_WINDOW_MS = 60_000
const STOP_PATIENCE_MS = 10_000

export interface ServerListener {
  onStarted(server: ServerStarted): void
  onRestarting(): void
  onFailed(error: AppError): void
  /** Without it, the database is never shared. Null says that the process has ended. */
  onSharing?(status: SharingStatus | null): void
}

/** For a server that is started for one task. */
export const UNWATCHED: ServerListener = { onStarted() {}, onRestarting() {}, onFailed() {} }

/** Keeps the server's process alive. It gives up on a refused database, or one that keeps killing it. */
export class EmbeddedServer {
  readonly dataDir: string
  readonly #example: boolean
  readonly #listener: ServerListener
  #child: UtilityProcess | null = null
  #started = Promise.withResolvers<ServerStarted>()
  #running = false
  #stopped = false
  #deaths: number[] = []
  #reply: ((error?: AppError) => void) | null = null

  constructor(dataDir: string, example: boolean, listener: ServerListener) {
    this.dataDir = dataDir
    this.#example = example
    this.#listener = listener
    this.#started.promise.catch(() => undefined)
    this.#spawn()
  }

  /** Waits through a start or a restart. The port changes each time. */
  started(): Promise<ServerStarted> {
    return this.#started.promise
  }

  async ask(request: PrivateRequest): Promise<void> {
    await this.started()
    if (this.#reply) throw new AppError('CONFLICT', 'O pedido anterior ainda está em andamento.')
    const error = await new Promise<AppError | undefined>((resolve) => {
      this.#reply = resolve
      this.#post(request)
    })
    this.#reply = null
    if (error) throw error
  }

  async stop(): Promise<void> {
    this.#stopped = true
    this.#expectRestart()
    this.#started.reject(generalError('SERVER_UNREACHABLE'))
    const child = this.#child
    if (!child) return
    const timer = setTimeout(() => child.kill(), STOP_PATIENCE_MS)
    const exited = new Promise((resolve) => child.once('exit', resolve))
    this.#post({ type: 'stop' })
    await exited
    clearTimeout(timer)
  }

  #post(message: ToServer): void {
    this.#child?.postMessage(message)
  }

  #spawn(): void {
    if (this.#stopped) return
    const child = utilityProcess.fork(workerEntry('server-process'), [], {
      serviceName: 'BIONABIO server',
      env: process.env,
    })
    this.#child = child
    child.on('message', (message: FromServer) => this.#receive(message))
    child.once('exit', (code) => this.#exited(code))
    const mayShare = !this.#example && this.#listener.onSharing !== undefined
    this.#post({ type: 'start', dataDir: this.dataDir, example: this.#example, mayShare })
  }

  #receive(message: FromServer): void {
    if (message.type === 'log') log[message.level](`[server] ${message.message}`)
    else if (message.type === 'answered')
      this.#reply?.(message.error && new AppError(message.error.code, message.error.message, message.error))
    else if (this.#stopped) return
    else if (message.type === 'sharing') this.#listener.onSharing?.(message.status)
    else if (message.type === 'refused') this.#fail(new AppError(message.error.code, message.error.message))
    else {
      this.#running = true
      this.#started.resolve(message)
      this.#listener.onStarted(message)
    }
  }

  #exited(code: number): void {
    this.#child = null
    this.#listener.onSharing?.(null)
    this.#reply?.(generalError('SERVER_UNREACHABLE'))
    if (this.#stopped) return
    log.error(`The embedded server exited with code ${code}`)
    const now = Date.now()
    this.#deaths = [...this.#deaths.filter((at) => now - at < DEATH_WINDOW_MS), now]
    if (this.#running) this.#listener.onRestarting()
    this.#expectRestart()
    if (this.#deaths.length < MAX_DEATHS) setTimeout(() => this.#spawn(), (this.#deaths.length - 1) * 300)
    else this.#fail(new AppError('SERVER_CRASHED', 'O servidor local parou várias vezes seguidas.'))
  }

  #expectRestart(): void {
    if (!this.#running) return
    this.#running = false
    this.#started = Promise.withResolvers()
    this.#started.promise.catch(() => undefined)
  }

  #fail(error: AppError): void {
    this.#started.reject(error)
    void this.stop()
    this.#listener.onFailed(error)
  }
}
