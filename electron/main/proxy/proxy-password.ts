import type { AuthInfo } from 'electron'
import { PROXY_NEEDS_PASSWORD } from '../../client/errors.ts'
import { AppError } from '../../domain/app-error.ts'
import type { ProxyLogin, ProxyState } from '../../domain/session/proxy.ts'
import { type AnswerProxy, apiSession, chromiumFetch } from './chromium-fetch.ts'

const TRIAL_MS = 15_000

interface ProxyKeychain {
  readProxy(address: string): Promise<ProxyLogin | null>
  /** Null removes it. */
  writeProxy(address: string, login: ProxyLogin | null): Promise<void>
}

/**
 * A request never waits for a person: with no password to give it fails at once, and the window asks. A refused password
 * is dropped, because the app retries every 3 s and would soon get an institution's account blocked.
 */
class ProxyPassword {
  state: ProxyState = { asking: null, using: null }
  /** By address, read from the keychain at the first challenge. */
  readonly #logins = new Map<string, Promise<ProxyLogin | null>>()
  /** Where the request that was stopped was going. */
  #stoppedAt = ''
  #keychain: ProxyKeychain | undefined
  #onChange: (() => void) | undefined

  attach(keychain: ProxyKeychain, onChange: () => void): void {
    this.#keychain = keychain
    this.#onChange = onChange
  }

  /** For one request. Being asked again means that its first answer was refused. */
  answerFor(url: string, forUpdates = false): AnswerProxy {
    let sent: Promise<ProxyLogin | null> | undefined
    return async ({ host, port }: AuthInfo) => {
      const address = `${host}:${port}`
      const refused = sent !== undefined && sent === this.#logins.get(address)
      if (refused) void this.#drop(address)
      const known = this.#logins.get(address) ?? this.#keychain?.readProxy(address) ?? Promise.resolve(null)
      this.#logins.set(address, known)
      const login = await known
      if (login) {
        sent = known
        this.#update({ using: { address, username: login.username } })
      } else if (this.state.asking?.address !== address || (this.state.asking.forUpdates && !forUpdates)) {
        this.#stoppedAt = new URL(url).origin
        this.#update({ asking: { address, refused, forUpdates } })
      }
      return login
    }
  }

  /** Tries the password on a request that carries nothing else, and keeps it unless the proxy refuses it. */
  async signIn(address: string, login: ProxyLogin): Promise<void> {
    if (this.state.asking?.address !== address) return
    const unsent = [login]
    const trial = new Request(this.#stoppedAt, { signal: AbortSignal.timeout(TRIAL_MS) })
    const refused = await chromiumFetch(trial, async ({ host, port }) =>
      `${host}:${port}` === address ? (unsent.pop() ?? null) : null,
    ).then(
      (reply) => void reply.body?.cancel(),
      (error: unknown) => error instanceof Error && error.message === PROXY_NEEDS_PASSWORD,
    )
    if (refused) throw new AppError('PROXY_REFUSED', 'O proxy recusou o usuário ou a senha.')
    this.#logins.set(address, Promise.resolve(login))
    await this.#keychain?.writeProxy(address, login)
    this.#update({ asking: null, using: { address, username: login.username } })
  }

  /** Until the next challenge. */
  dismiss(): void {
    this.#update({ asking: null })
  }

  async forget(): Promise<void> {
    if (this.state.using) await this.#drop(this.state.using.address)
    // Chromium remembers the password too, and a tunnel that it opened needs none.
    await apiSession().clearAuthCache()
    await apiSession().closeAllConnections()
  }

  async #drop(address: string): Promise<void> {
    this.#logins.set(address, Promise.resolve(null))
    this.#update({ using: null })
    await this.#keychain?.writeProxy(address, null)
  }

  #update(change: Partial<ProxyState>): void {
    this.state = { ...this.state, ...change }
    this.#onChange?.()
  }
}

/** One for the process, as Chromium's network is. */
export const proxyPassword = new ProxyPassword()
