import { setTimeout as sleep } from 'node:timers/promises'
import type { ConnectionState } from '../../../preload/app-state.ts'
import type { FirstAdmin, LabChoice } from '../../../preload/channels/app.ts'
import { createApi } from '../../client/api.ts'
import { fetchServerInfo, type ServerInfo } from '../../client/session.ts'
import { memoryTokenStore } from '../../client/token-store.ts'
import { AppError, generalError, hasCode } from '../../domain/app-error.ts'
import { LAB_CAPABILITIES } from '../../domain/field/lab-only.ts'
import type { PairedLab } from '../../domain/session/paired-lab.ts'
import type { ServerStarted } from '../../domain/session/server-messages.ts'
import { TROUBLES } from '../../domain/session/server-trouble.ts'
import type { SharingStatus } from '../../domain/sharing/status.ts'
import { UPDATE_NEEDED } from '../../domain/sharing/versions.ts'
import type { DatabasePlace } from '../folders/database-place.ts'
import type { Settings } from '../settings.ts'
import { type Choice, describeChoice, describeLab } from './choice.ts'
import { DATABASE_KEY, noteDatabase } from './databases.ts'
import { EmbeddedServer } from './embedded-server.ts'
import { LabLink } from './lab-link.ts'
import { routeTo, type Route } from './network.ts'

const PROBE_INTERVAL_MS = 3000
/** Time for the news of the server's death to arrive, after a request has already noticed it. */
const EXIT_NOTICE_MS = 300

const UNSET: ConnectionState = {
  mode: null,
  url: null,
  status: 'unset',
  failure: null,
  lab: null,
  trouble: null,
  capabilities: [],
  mail: false,
}

/** One server. A client built on its route can never reach another, whatever is chosen later. */
export interface Endpoint {
  /** Who may be sent a sign-in's tokens: an address, a paired key, or the embedded database by its id. */
  key: string
  route: Route
}

interface Dependencies {
  database: DatabasePlace
  settings: Settings
  onChange(): void
  onChoice(choice: Choice | null): void
  onEndpoint(endpoint: Endpoint): void
  onSharing(status: SharingStatus | null): void
}

/** Waits through a start or a restart, and never reaches another database than the one that `key` names. */
function embeddedEndpoint(server: () => EmbeddedServer | null, key: string): Endpoint {
  async function url(): Promise<string> {
    const started = await server()
      ?.started()
      .catch(() => null)
    if (!started || DATABASE_KEY + started.databaseId !== key) throw generalError('SERVER_UNREACHABLE')
    return started.url
  }
  const recover = () => sleep(EXIT_NOTICE_MS).then(url).then(Boolean)
  return { key, route: { ...routeTo(url), recover } }
}

function labKey({ fingerprint }: PairedLab): string {
  return `lab:${fingerprint}`
}

/** Which server the app talks to, and how that server is doing. */
export class Connection {
  state = UNSET
  readonly #dependencies: Dependencies
  #choice: Choice | null = null
  #embedded: EmbeddedServer | null = null
  #link: LabLink | null = null
  #endpoint: Endpoint | null = null
  #probe: NodeJS.Timeout | undefined
  #opening = 0

  constructor(dependencies: Dependencies) {
    this.#dependencies = dependencies
  }

  get embedded(): EmbeddedServer | null {
    return this.#embedded
  }

  /** The embedded database's folder; null on a remote server. */
  get dataDir(): string | null {
    return this.#embedded?.dataDir ?? null
  }

  /** The id of the embedded database, once it is open. */
  get embeddedId(): string | null {
    return (this.#embedded && this.#endpoint?.key.slice(DATABASE_KEY.length)) ?? null
  }

  /** The server in use, where that is another computer. */
  get lab(): LabChoice | null {
    return this.#choice?.mode === 'remote' || this.#choice?.mode === 'lab' ? this.#choice : null
  }

  /** The id that the database of `lab` says it has. */
  get labId(): string | null {
    return (this.#endpoint && this.#dependencies.settings.get('databases')[this.#endpoint.key]) ?? null
  }

  /** False on the computer that a lab was moved from, whose records are already there. */
  get hasLocalRecords(): boolean {
    const { settings } = this.#dependencies
    const local = settings.get('localRecords')
    if (!local || this.state.mode !== 'remote' || !this.#endpoint) return false
    return settings.get('databases')[this.#endpoint.key] !== local.databaseId
  }

  /** `expected` is the server of a sign-in to resume, so that the window can be drawn while the database opens. */
  async open(choice: Choice | null, expected?: string): Promise<void> {
    const opening = ++this.#opening
    this.#choice = choice
    this.#dependencies.onChoice(choice)
    this.#update(choice ? { ...UNSET, ...describeChoice(choice), status: 'starting' } : UNSET)
    // With nothing to wait for, as at launch, the server's process starts before the window is made.
    if (this.#embedded || this.#endpoint) await this.close()
    if (opening !== this.#opening) return
    this.#embedded = null
    if (choice?.mode === 'lab') this.#openLab(choice)
    else if (choice?.mode === 'remote') this.#openRemote(choice.url)
    else if (choice) this.#openEmbedded(choice, expected)
  }

  async close(): Promise<void> {
    clearTimeout(this.#probe)
    this.#link?.stop()
    this.#link = null
    this.#endpoint = null
    await this.#embedded?.stop()
  }

  /** Takes a new address for the lab in use, with the sign-in undisturbed. False if its key is another. */
  async followTo(lab: PairedLab): Promise<boolean> {
    if (this.#link?.lab.fingerprint !== lab.fingerprint) return false
    await this.#link.moveTo(lab)
    return true
  }

  async retry(): Promise<void> {
    if (this.state.status === 'failed') await this.open(this.#choice)
    else await this.refreshServerInfo()
  }

  /**
   * Runs `work` while nothing has the embedded database open, then starts its server again. With `keepSignIn`, the
   * person stays at their screen if it is still the same database.
   */
  async withServerStopped<T>(work: (dataDir: string) => Promise<T>, { keepSignIn = false } = {}): Promise<T> {
    const endpoint = this.#endpoint
    const { dataDir } = this
    if (!dataDir) throw new AppError('NOT_EMBEDDED', 'Os dados estão em um servidor, não neste computador.')
    await this.close()
    try {
      return await work(dataDir)
    } finally {
      await this.open(this.#choice)
      if (keepSignIn) this.#endpoint ??= endpoint
    }
  }

  async createFirstAdmin(admin: FirstAdmin): Promise<void> {
    if (!this.#embedded || this.state.status !== 'needs-admin')
      throw new AppError('FORBIDDEN', 'Este banco de dados já tem um administrador.')
    await this.#embedded.ask({ type: 'create-admin', admin })
  }

  requireEmbeddedForRecovery(): EmbeddedServer {
    if (this.#embedded && this.state.mode !== 'field') return this.#embedded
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
    if (this.#link) return this.#link.check()
    const endpoint = this.#endpoint
    if (!endpoint) return
    const api = createApi({ ...endpoint.route, onReachability: undefined, tokens: memoryTokenStore() })
    let refusal: unknown
    const info = await fetchServerInfo(api).catch((error: unknown) => void (refusal = error))
    if (endpoint !== this.#endpoint) return
    if (info) this.#noteInfo(info)
    if (this.state.mode !== 'remote') return

    clearTimeout(this.#probe)
    if (info) noteDatabase(this.#dependencies.settings, endpoint.key, info.database_id)
    else this.#probe = setTimeout(() => void this.refreshServerInfo(), PROBE_INTERVAL_MS)
    const trouble = hasCode(refusal, UPDATE_NEEDED) ? TROUBLES.version(refusal.message) : null
    this.#update({ status: info ? 'ready' : 'unreachable', trouble })
  }

  #noteInfo({ capabilities: offered, mail }: ServerInfo): void {
    const capabilities = offered.filter(
      (name) => this.state.mode !== 'field' || !LAB_CAPABILITIES.includes(name),
    )
    this.#update({ capabilities, mail })
    this.#dependencies.settings.set('lastCapabilities', capabilities)
  }

  #openLab(paired: PairedLab): void {
    const { settings } = this.#dependencies
    const link = new LabLink(paired, () => {
      const { lab, info, trouble } = link
      this.#choice = lab
      settings.set('connection', lab)
      noteDatabase(settings, labKey(lab), lab.databaseId)
      if (info) this.#noteInfo(info)
      this.#update({ ...describeLab(lab), trouble, status: trouble ? 'unreachable' : 'ready' })
    })
    this.#link = link
    noteDatabase(settings, labKey(paired), paired.databaseId)
    this.#update({ capabilities: settings.get('lastCapabilities') })
    this.#adopt({ key: labKey(paired), route: link.route })
    void link.check()
  }

  #openRemote(url: string): void {
    const onReachability = (reachable: boolean) => {
      // One slow call is not an outage, so the state changes only on the word of a probe.
      if (this.state.status === (reachable ? 'unreachable' : 'ready')) void this.refreshServerInfo()
    }
    noteDatabase(this.#dependencies.settings, url, null)
    this.#update({ capabilities: this.#dependencies.settings.get('lastCapabilities') })
    this.#adopt({ key: url, route: { ...routeTo(url), onReachability } })
    void this.refreshServerInfo()
  }

  #openEmbedded(choice: Choice, expected?: string): void {
    const example = choice.mode === 'example'
    let dataDir: string
    try {
      dataDir = choice.mode === 'field' ? choice.dataDir : this.#dependencies.database.prepare(example)
    } catch (error) {
      if (!(error instanceof AppError)) throw error
      return this.#update({ status: 'failed', failure: error.toData() })
    }
    const server: EmbeddedServer = new EmbeddedServer(dataDir, example, {
      onStarted: (started) => void this.#embeddedStarted(server, started),
      onRestarting: () => this.#update({ status: 'restarting' }),
      onFailed: (error) => this.#update({ status: 'failed', failure: error.toData() }),
      onSharing: choice.mode === 'field' ? undefined : this.#dependencies.onSharing,
    })
    this.#embedded = server
    if (!expected?.startsWith(DATABASE_KEY)) return
    this.#update({ capabilities: this.#dependencies.settings.get('lastCapabilities') })
    this.#adopt(embeddedEndpoint(() => this.#embedded, expected))
  }

  async #embeddedStarted(server: EmbeddedServer, { databaseId, hasUsers }: ServerStarted): Promise<void> {
    const key = DATABASE_KEY + databaseId
    if (this.#endpoint?.key !== key) this.#adopt(embeddedEndpoint(() => this.#embedded, key))
    await this.refreshServerInfo()
    if (server === this.#embedded && this.#endpoint && this.state.status !== 'failed')
      this.#update({ status: hasUsers || this.state.mode === 'field' ? 'ready' : 'needs-admin' })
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
