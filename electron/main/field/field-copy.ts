import { isDeepStrictEqual } from 'node:util'
import { Mutex } from 'async-mutex'
import type { FieldState } from '../../../preload/app-state.ts'
import type { LabChoice } from '../../../preload/channels/app.ts'
import { type Api, createApi } from '../../client/api.ts'
import { revokeTokens, signIn } from '../../client/session.ts'
import { type LocalCopy, copyStatus, enrol, syncNow } from '../../client/sync.ts'
import { memoryTokenStore } from '../../client/token-store.ts'
import { AppError, errorMessage, generalError, hasCode, isConnectionError } from '../../domain/app-error.ts'
import type { Unsent } from '../../domain/field/unsent.ts'
import type { CopyStatus, SyncOutcome } from '../../domain/sync/schemas.ts'
import type { EmbeddedServer } from '../connection/embedded-server.ts'
import { type Route, routeTo } from '../connection/network.ts'
import { log } from '../log.ts'
import { withLab } from './reach-lab.ts'
import type { TripFolder } from './trip-folder.ts'

const LOOK_MS = 2000
/** From one try to the next: with something to send, and with only the lab's news to ask for. */
const EAGER_MS = 15_000
const IDLE_MS = 60_000

const NOT_ENROLLED =
  'E-mail ou senha incorretos. Quem ainda não usou esta cópia de campo, ou mudou de senha, precisa entrar uma vez com o laboratório ao alcance.'
const TEMPORARY_PASSWORD =
  'Sua senha é provisória. Troque-a em um computador do laboratório, e depois entre aqui com a nova.'

function visitorOn(route: Route, signal?: AbortSignal): Api {
  return createApi({ ...route, tokens: memoryTokenStore() }).with({ signal })
}

export async function copyOn(server: EmbeddedServer, signal?: AbortSignal): Promise<LocalCopy> {
  const { url, launchKey } = await server.started()
  return { api: visitorOn(routeTo(url), signal), key: launchKey }
}

interface Dependencies {
  folder: TripFolder
  /** The lab that IT has fixed, which comes before the one that the copy was taken from. */
  managedLab: LabChoice | null
  server(): EmbeddedServer | null
  unsavedDrafts(): number
  onChange(): void
}

/** The field copy while it is in use: it counts what waits, and syncs whenever the lab answers, whoever is signed in. */
export class FieldCopy {
  readonly folder: TripFolder
  readonly #dependencies: Dependencies
  readonly #turns = new Mutex()
  #watching: AbortController | null = null
  #status: CopyStatus | null = null
  #trouble: FieldState['trouble'] = null
  #syncing = false
  #tries = 0
  #triedAt = -Infinity

  constructor(dependencies: Dependencies) {
    this.#dependencies = dependencies
    this.folder = dependencies.folder
  }

  get lab(): LabChoice | null {
    return this.folder.trip && (this.#dependencies.managedLab ?? this.folder.trip.lab)
  }

  /** Anyone at the sign-in page sees it, so it holds counts and no names. */
  get state(): FieldState | null {
    const { trip } = this.folder
    const status = this.#status
    return (
      trip && {
        unsent: status
          ? { changes: status.waiting, files: status.files_to_send, drafts: status.drafts }
          : trip.unsent,
        lastSyncAt: status?.last_sync_at ?? null,
        revoked: status?.revoked ?? false,
        syncing: this.#syncing,
        trouble: this.#trouble,
      }
    )
  }

  start(): void {
    this.stop()
    const { signal } = (this.#watching = new AbortController())
    const timer = setInterval(() => void this.#look(), LOOK_MS)
    signal.addEventListener('abort', () => clearInterval(timer))
    void this.#look()
  }

  /** A sync that this cuts loses nothing. */
  stop(): void {
    this.#watching?.abort()
    this.#watching = this.#status = this.#trouble = null
    this.#triedAt = -Infinity
  }

  /** As of now, with what is typed and not saved. Null when the copy does not answer. */
  async unsent(): Promise<Unsent | null> {
    const status = await this.#readStatus()
    const drafts = this.#dependencies.unsavedDrafts()
    return status && { changes: status.waiting, files: status.files_to_send, drafts: status.drafts + drafts }
  }

  /** Does `work` on the copy, with no sync under way. */
  use<T>(work: (copy: LocalCopy) => Promise<T>): Promise<T> {
    return this.#turns.runExclusive(async () => work(await this.#copy())).finally(() => this.#readStatus())
  }

  /** With `retire`, the lab revokes the copy once it has everything. */
  async sync(retire = false): Promise<SyncOutcome> {
    const watching = this.#watching
    this.#tries += 1
    try {
      return await this.#withLab((route, copy) => this.#exchange(route, copy, retire))
    } catch (error) {
      if (watching === this.#watching) this.#noteTrouble(error)
      throw error
    } finally {
      this.#tries -= 1
      if (watching === this.#watching) this.#triedAt = performance.now()
    }
  }

  /** Proves a password at the lab, and syncs. Throws unless the person can now sign in to the copy with it. */
  async enrol(email: string, password: string): Promise<void> {
    const enrolAt = async (route: Route, copy: LocalCopy) => {
      const store = memoryTokenStore()
      const lab = createApi({ ...route, tokens: store })
      const { tokens, user } = await signIn(lab, email, password)
      await store.write(tokens)
      try {
        if (user.must_change_password) throw new AppError('FORBIDDEN', TEMPORARY_PASSWORD)
        const { name = '', projects = null } = (await copyStatus(copy)) ?? {}
        await enrol({ lab, copy, password, name, projects })
      } finally {
        await revokeTokens(lab, store.read() ?? tokens).catch(() => undefined)
      }
      // The person can work even if this is cut: the banner says so, and the next sync brings their records.
      await this.#exchange(route, copy).catch((error: unknown) => this.#noteTrouble(error))
    }
    await this.#withLab(enrolAt).catch((error: unknown) => {
      throw isConnectionError(error) ? error.withMessage(NOT_ENROLLED) : error
    })
  }

  #copy(): Promise<LocalCopy> {
    const server = this.#dependencies.server()
    if (!server || !this.#watching) throw generalError('CANCELLED')
    return copyOn(server, this.#watching.signal)
  }

  /** The search for the lab takes seconds, and holds up nothing else. */
  #withLab<T>(work: (route: Route, copy: LocalCopy) => Promise<T>): Promise<T> {
    const [{ lab }, watching] = [this, this.#watching]
    if (!lab || !watching) throw generalError('CANCELLED')
    return withLab(lab, async (route, found) => {
      // Asked first, so that the banner says nothing of a sync with a lab that is not there.
      await visitorOn(route, watching.signal).call('system.health')
      if (!isDeepStrictEqual(found, lab)) await this.folder.update({ lab: found })
      return this.use((copy) => work(route, copy))
    })
  }

  async #exchange(route: Route, copy: LocalCopy, retire = false): Promise<SyncOutcome> {
    this.#setSyncing(true)
    try {
      const outcome = await syncNow({ lab: visitorOn(route, this.#watching?.signal), copy, retire })
      this.#trouble = null
      return outcome
    } finally {
      this.#setSyncing(false)
    }
  }

  #setSyncing(syncing: boolean): void {
    this.#syncing = syncing
    this.#dependencies.onChange()
  }

  #noteTrouble(error: unknown): void {
    if (hasCode(error, 'CANCELLED') || !this.#watching) return
    if (!(error instanceof AppError)) log.error('A sync failed', error)
    this.#trouble = { outOfReach: isConnectionError(error), message: errorMessage(error) }
    this.#dependencies.onChange()
  }

  async #readStatus(): Promise<CopyStatus | null> {
    const watching = this.#watching
    try {
      const status = await copyStatus(await this.#copy())
      if (watching !== this.#watching) return null
      if (!isDeepStrictEqual(status, this.#status)) {
        this.#status = status
        this.#dependencies.onChange()
      }
      return status
    } catch {
      // The connection's own state says what became of the server.
      return null
    }
  }

  async #look(): Promise<void> {
    const status = await this.#readStatus()
    if (!status || this.#tries > 0) return
    const eager = status.waiting + status.files_to_send + status.files_to_receive > 0
    if (performance.now() - this.#triedAt >= (eager ? EAGER_MS : IDLE_MS))
      await this.sync().catch(() => undefined)
  }
}
