import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import type { ConnectionState } from '../../../preload/app-state.ts'
import type { ConnectionChoice, FirstAdmin } from '../../../preload/channels/app.ts'
import { createApi } from '../../client/api.ts'
import { fetchServerInfo } from '../../client/session.ts'
import { memoryTokenStore } from '../../client/token-store.ts'
import { AppError, generalError } from '../../domain/app-error.ts'
import type { ServerStarted } from '../../domain/session/server-messages.ts'
import type { Settings } from '../settings.ts'
import { EmbeddedServer } from './embedded-server.ts'
import { routeTo, type Route } from './network.ts'

const PROBE_INTERVAL_MS = 3000
/** Time for the news of the server's death to arrive, after a request has already noticed it. */
const EXIT_NOTICE_MS = 300

const EMBEDDED_KEY = 'database:'

const UNSET: ConnectionState = {
  mode: null,
  url: null,
  status: 'unset',
  failure: null,
  capabilities: [],
  mail: false,
}

/** One server. A client built on its route can never reach another, whatever is chosen later. */
export interface Endpoint {
  /** What tokens and drafts are filed under: an address, or the embedded database's id. */
  key: string
  route: Route
}

interface Dependencies {
  dataFolder: string
  settings: Settings
  onChange(): void
  onChoice(choice: ConnectionChoice | null): void
  onEndpoint(endpoint: Endpoint): void
}

/** Waits through a start or a restart, and never reaches another database than the one that `key` names. */
function embeddedEndpoint(server: EmbeddedServer, key: string): Endpoint {
  async function url(): Promise<string> {
    const started = await server.started().catch(() => null)
    if (!started || EMBEDDED_KEY + started.databaseId !== key) throw generalError('SERVER_UNREACHABLE')
    return started.url
  }
  const recover = () => sleep(EXIT_NOTICE_MS).then(url).then(Boolean)
  return { key, route: { ...routeTo(url), recover } }
}

/** Which server the app talks to, and how that server is doing. */
export class Connection {
  state = UNSET
  readonly #dependencies: Dependencies
  #choice: ConnectionChoice | null = null
  #embedded: EmbeddedServer | null = null
  #endpoint: Endpoint | null = null
  #probe: NodeJS.Timeout | undefined
  #opening = 0

  constructor(dependencies: Dependencies) {
    this.#dependencies = dependencies
  }

  /** The embedded database's folder; null on a remote server. */
  get dataDir(): string | null {
    return this.#embedded?.dataDir ?? null
  }

  /** `expected` is the server of a sign-in to resume, so that the window can be drawn while the database opens. */
  async open(choice: ConnectionChoice | null, expected?: string): Promise<void> {
    const opening = ++this.#opening
    const url = choice?.mode === 'remote' ? choice.url : null
    this.#choice = choice
    this.#dependencies.onChoice(choice)
    this.#update(choice ? { ...UNSET, mode: choice.mode, url, status: 'starting' } : UNSET)
    // With nothing to wait for, as at launch, the server's process starts before the window is made.
    if (this.#embedded || this.#endpoint) await this.close()
    if (opening !== this.#opening) return
    this.#embedded = null
    if (url) this.#openRemote(url)
    else if (choice) this.#openEmbedded(choice.mode === 'example', expected)
  }

  async close(): Promise<void> {
    clearTimeout(this.#probe)
    this.#endpoint = null
    await this.#embedded?.stop()
  }

  async retry(): Promise<void> {
    if (this.state.status === 'failed') await this.open(this.#choice)
    else await this.refreshServerInfo()
  }

  /** Runs `work` while nothing has the embedded database open, then starts its server again. */
  async withServerStopped<T>(work: (dataDir: string) => Promise<T>): Promise<T> {
    const { dataDir } = this
    if (!dataDir) throw new AppError('NOT_EMBEDDED', 'Os dados estão em um servidor, não neste computador.')
    await this.close()
    try {
      return await work(dataDir)
    } finally {
      await this.open(this.#choice)
    }
  }

  async createFirstAdmin(admin: FirstAdmin): Promise<void> {
    if (!this.#embedded || this.state.status !== 'needs-admin')
      throw new AppError('FORBIDDEN', 'Este banco de dados já tem um administrador.')
    await this.#embedded.ask({ type: 'create-admin', admin })
  }

  requireEmbeddedForRecovery(): EmbeddedServer {
    if (this.#embedded) return this.#embedded
    throw new AppError(
      'NOT_EMBEDDED',
      'O código de recuperação só vale no computador que guarda o banco de dados.',
    )
  }

  markAdminCreated(): void {
    this.#update({ status: 'ready' })
  }

  /** Asks again what the server offers, and keeps asking while a remote one does not answer. */
  async refreshServerInfo(): Promise<void> {
    const endpoint = this.#endpoint
    if (!endpoint) return
    const api = createApi({ ...endpoint.route, onReachability: undefined, tokens: memoryTokenStore() })
    const info = await fetchServerInfo(api).catch(() => null)
    if (endpoint !== this.#endpoint) return
    if (info) {
      this.#update({ capabilities: info.capabilities, mail: info.mail })
      this.#dependencies.settings.set('lastCapabilities', info.capabilities)
    }
    if (this.state.mode !== 'remote') return

    clearTimeout(this.#probe)
    if (!info) this.#probe = setTimeout(() => void this.refreshServerInfo(), PROBE_INTERVAL_MS)
    this.#update({ status: info ? 'ready' : 'unreachable' })
  }

  #openRemote(url: string): void {
    const onReachability = (reachable: boolean) => {
      // One slow call is not an outage, so the state changes only on the word of a probe.
      if (this.state.status === (reachable ? 'unreachable' : 'ready')) void this.refreshServerInfo()
    }
    this.#update({ capabilities: this.#dependencies.settings.get('lastCapabilities') })
    this.#adopt({ key: url, route: { ...routeTo(url), onReachability } })
    void this.refreshServerInfo()
  }

  #openEmbedded(example: boolean, expected?: string): void {
    const dataDir = join(this.#dependencies.dataFolder, example ? 'example' : 'data')
    const server: EmbeddedServer = new EmbeddedServer(dataDir, example, {
      onStarted: (started) => void this.#embeddedStarted(server, started),
      onRestarting: () => this.#update({ status: 'restarting' }),
      onFailed: (error) => this.#update({ status: 'failed', failure: error.toData() }),
    })
    this.#embedded = server
    if (!expected?.startsWith(EMBEDDED_KEY)) return
    this.#update({ capabilities: this.#dependencies.settings.get('lastCapabilities') })
    this.#adopt(embeddedEndpoint(server, expected))
  }

  async #embeddedStarted(server: EmbeddedServer, { databaseId, hasUsers }: ServerStarted): Promise<void> {
    const key = EMBEDDED_KEY + databaseId
    if (this.#endpoint?.key !== key) this.#adopt(embeddedEndpoint(server, key))
    await this.refreshServerInfo()
    if (server === this.#embedded && this.#endpoint && this.state.status !== 'failed')
      this.#update({ status: hasUsers ? 'ready' : 'needs-admin' })
  }

  #adopt(endpoint: Endpoint): void {
    this.#endpoint = endpoint
    this.#dependencies.onEndpoint(endpoint)
  }

  #update(change: Partial<ConnectionState>): void {
    this.state = { ...this.state, ...change }
    this.#dependencies.onChange()
  }
}
