import type { SessionState } from '../../../preload/app-state.ts'
import { createApi, type Api } from '../../client/api.ts'
import { fetchCurrentUser, INVALID_CREDENTIALS, revokeTokens, signIn } from '../../client/session.ts'
import { memoryTokenStore, type Tokens, type TokenStore } from '../../client/token-store.ts'
import { AppError, generalError, hasStatus } from '../../domain/app-error.ts'
import { idleTooLong } from '../../domain/session/idle.ts'
import { userKey, type SessionUser } from '../../domain/session/user.ts'
import type { Endpoint } from '../connection/connection.ts'
import { log } from '../log.ts'
import type { Settings } from '../settings.ts'
import { clearCopied } from './clipboard.ts'
import type { Keychain } from './keychain.ts'
import type { ServerTrust } from './server-trust.ts'

const ACTIVITY_SAVE_MS = 30_000

/** One person's stay. Its client holds that person's tokens and can never pick up the next one's. */
export interface SignedIn {
  user: SessionUser
  server: string
  api: Api
  /** Aborted when the person leaves. */
  signal: AbortSignal
}

interface Stay extends SignedIn {
  tokens: TokenStore
  end(): void
}

interface Dependencies {
  settings: Settings
  keychain: Keychain
  trust: ServerTrust
  idleMinutes(): number
  /** Whether the server has the routes beyond the base API. */
  hasExtras(): boolean
  onChange(): void
}

export class Session {
  readonly #dependencies: Dependencies
  #endpoint: Endpoint | null = null
  #visitor: Api | null = null
  #stay: Stay | null = null
  #locked = false
  #validating: boolean
  #expired = false
  #lastActiveAt = Date.now()
  #savedAt = 0

  constructor(dependencies: Dependencies) {
    this.#dependencies = dependencies
    this.#validating = dependencies.settings.get('session') !== null
  }

  get state(): SessionState {
    return {
      user: this.#stay?.user ?? null,
      locked: this.#locked,
      validating: this.#validating,
      expired: this.#expired,
      keychain: this.#dependencies.keychain.available,
    }
  }

  get current(): SignedIn | null {
    return this.#stay
  }

  /** Where someone was left signed in, unless they would come back to the lock screen. */
  get resumableServer(): string | undefined {
    const saved = this.#dependencies.settings.get('session')
    return saved && !this.#comesBackLocked(saved) ? saved.server : undefined
  }

  /** A client with no token. */
  get visitorApi(): Api {
    return (this.#visitor ??= createApi({
      baseUrl: () => Promise.reject(generalError('SERVER_UNREACHABLE')),
      ...this.#endpoint?.route,
      tokens: memoryTokenStore(),
    }))
  }

  /** Moves to a server, and picks up the sign-in that was left on that same server, if any. */
  async attach(endpoint: Endpoint): Promise<void> {
    const { settings, keychain, onChange } = this.#dependencies
    this.#stay?.end()
    this.#stay = null
    this.#locked = false
    this.#endpoint = endpoint
    this.#visitor = null
    const saved = settings.get('session')
    this.#validating = saved?.server === endpoint.key
    onChange()

    const tokens = this.#validating ? await keychain.read(endpoint.key) : null
    if (endpoint !== this.#endpoint) return
    this.#validating = false
    if (saved && tokens) {
      this.#stay = this.#begin(endpoint, saved.user, tokens)
      this.#locked = this.#comesBackLocked(saved)
      this.#lastActiveAt = saved.lastActiveAt
      this.#publish()
      await this.reloadUser().catch(() => undefined)
    } else if (!this.#stay) await this.#forget()
  }

  async signIn(email: string, password: string, confirmedServer?: string): Promise<void> {
    const { trust } = this.#dependencies
    const endpoint = this.#endpoint
    const api = this.visitorApi
    const taken = () => new AppError('SIGNED_IN', 'Já há uma sessão aberta. Saia dela antes de entrar.')
    if (this.#stay) throw taken()
    await trust.require({ email, password, confirmedServer })
    const { tokens, user } = await signIn(api, email, password)
    if (!endpoint || endpoint !== this.#endpoint) throw generalError('CANCELLED')
    if (this.#stay) throw taken()
    this.#stay = this.#begin(endpoint, user, tokens)
    this.#expired = false
    await Promise.all([this.#open(this.#stay, tokens), trust.remember({ email, password })])
  }

  async unlock(password: string, confirmedServer?: string): Promise<void> {
    const stay = this.#stay
    if (stay) await this.#dependencies.trust.require({ email: stay.user.email, password, confirmedServer })
    if (!stay || stay !== this.#stay) throw generalError('AUTH_ERROR', 401)
    await this.reauthenticate(password).catch((error: unknown) => {
      // The sign-in page's text would send the person to check a user name that is not on the screen.
      throw hasStatus(error, 400, 401) && error.message === INVALID_CREDENTIALS
        ? error.withMessage('Senha incorreta. Tente novamente.')
        : error
    })
  }

  /** Proves the same person again, to unlock or after a password change, and swaps in the new tokens. */
  async reauthenticate(password: string): Promise<void> {
    const stay = this.#stay
    if (!stay) throw generalError('AUTH_ERROR', 401)
    const { tokens, user } = await signIn(this.visitorApi, stay.user.email, password)
    const samePerson = stay === this.#stay && userKey(user) === userKey(stay.user)
    const unwanted = samePerson ? stay.tokens.read() : tokens
    if (samePerson) {
      stay.user = user
      await Promise.all([
        this.#open(stay, tokens),
        this.#dependencies.trust.remember({ email: user.email, password }),
      ])
    }
    void this.#revoke(unwanted)
    if (!samePerson) throw generalError('AUTH_ERROR', 401)
  }

  /** For a server that confirmed the change and then fell silent. */
  notePasswordChanged(): void {
    if (this.#stay) this.#stay.user = { ...this.#stay.user, must_change_password: false }
    this.#publish()
  }

  /** Picks up a changed name or role. */
  async reloadUser(): Promise<void> {
    const stay = this.#stay
    if (!stay) return
    stay.user = await fetchCurrentUser(stay.api)
    if (stay === this.#stay) this.#publish()
  }

  /** The workstation is cleared at once, whether or not the server can be told. */
  async signOut(): Promise<void> {
    const tokens = this.#stay?.tokens.read() ?? null
    this.#expired = false
    await Promise.all([this.#forget(), this.#revoke(tokens)])
  }

  lock(): void {
    if (!this.#stay || this.#locked) return
    this.#locked = true
    void clearCopied(this.#stay)
    this.#publish()
  }

  lockIfIdle(): void {
    if (idleTooLong(this.#lastActiveAt, Date.now(), this.#dependencies.idleMinutes())) this.lock()
  }

  /** Input that comes after the limit, as on waking a computer, locks instead of counting as activity. */
  noteActivity(): void {
    this.lockIfIdle()
    if (!this.#stay || this.#locked) return
    this.#lastActiveAt = Date.now()
    if (this.#lastActiveAt - this.#savedAt > ACTIVITY_SAVE_MS) this.save()
  }

  save(): void {
    if (!this.#stay) return
    const { server, user } = this.#stay
    this.#savedAt = Date.now()
    const saved = { server, user, locked: this.#locked, lastActiveAt: this.#lastActiveAt }
    this.#dependencies.settings.set('session', saved)
  }

  #comesBackLocked({ locked, lastActiveAt }: { locked: boolean; lastActiveAt: number }): boolean {
    return locked || idleTooLong(lastActiveAt, Date.now(), this.#dependencies.idleMinutes())
  }

  #begin(endpoint: Endpoint, user: SessionUser, initial: Tokens): Stay {
    const held = memoryTokenStore(initial)
    const ended = new AbortController()
    const tokens: TokenStore = {
      read: () => (ended.signal.aborted ? null : held.read()),
      write: (next) => {
        void held.write(next)
        if (next && !ended.signal.aborted) void this.#dependencies.keychain.write(endpoint.key, next)
      },
    }
    const onSessionExpired = () => {
      if (ended.signal.aborted) return
      this.#expired = true
      void this.#forget()
    }
    const api = createApi({ ...endpoint.route, tokens, onSessionExpired }).with({ signal: ended.signal })
    return { user, server: endpoint.key, api, signal: ended.signal, tokens, end: () => ended.abort() }
  }

  async #open(stay: Stay, tokens: Tokens): Promise<void> {
    await stay.tokens.write(tokens)
    this.#locked = false
    this.#lastActiveAt = Date.now()
    this.#publish()
  }

  async #revoke(tokens: Tokens | null): Promise<void> {
    if (!tokens || !this.#dependencies.hasExtras()) return
    await revokeTokens(this.visitorApi, tokens).catch((error: unknown) =>
      log.warn('The server could not be told to revoke a sign-in', error),
    )
  }

  async #forget(): Promise<void> {
    const { settings, keychain, onChange } = this.#dependencies
    this.#stay?.end()
    this.#stay = null
    this.#locked = false
    if (settings.get('session')) settings.set('session', null)
    const cleared = keychain.clear()
    onChange()
    await cleared
  }

  #publish(): void {
    this.save()
    this.#dependencies.onChange()
  }
}
