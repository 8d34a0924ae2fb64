import { createHash } from 'node:crypto'
import { Mutex } from 'async-mutex'
import type { Tokens } from '../../client/token-store.ts'
import { type ProxyLogin, proxyLoginSchema } from '../../domain/session/proxy.ts'
import { log } from '../log.ts'

type Keytar = typeof import('keytar')

const PATIENCE_MS = 8000
const KINDS = ['access', 'refresh'] as const

/**
 * Tokens in the system's keychain, one entry each because Windows limits an entry's size.
 * Where there is no keychain every operation does nothing: a token never goes to a file.
 */
export class Keychain {
  available = true
  readonly #service: string
  readonly #onChange: () => void
  readonly #turns = new Mutex()

  constructor(dataFolder: string, onChange: () => void) {
    this.#service = `BIONABIO ${createHash('sha256').update(dataFolder).digest('hex').slice(0, 12)}`
    this.#onChange = onChange
  }

  read(server: string): Promise<Tokens | null> {
    return this.#enqueue(async (keytar) => {
      const access = await keytar.getPassword(this.#service, `access ${server}`)
      const refresh = await keytar.getPassword(this.#service, `refresh ${server}`)
      return access ? { access, refresh: refresh ?? '' } : null
    })
  }

  async write(server: string, tokens: Tokens): Promise<void> {
    await this.#enqueue(async (keytar) => {
      for (const kind of KINDS) await keytar.setPassword(this.#service, `${kind} ${server}`, tokens[kind])
    })
  }

  /** Removes every token of this installation, whichever server it was for. */
  async clear(): Promise<void> {
    await this.#enqueue(async (keytar) => {
      for (const { account } of await keytar.findCredentials(this.#service))
        await keytar.deletePassword(this.#service, account)
    })
  }

  /** Under a service of its own, because it outlasts a sign-out: the next person needs it to sign in. */
  readProxy(address: string): Promise<ProxyLogin | null> {
    return this.#enqueue(async (keytar) => {
      const secret = await keytar.getPassword(`${this.#service} proxy`, address)
      return proxyLoginSchema.safeParse(JSON.parse(secret ?? 'null')).data ?? null
    })
  }

  async writeProxy(address: string, login: ProxyLogin | null): Promise<void> {
    await this.#enqueue(async (keytar) => {
      if (login) await keytar.setPassword(`${this.#service} proxy`, address, JSON.stringify(login))
      else await keytar.deletePassword(`${this.#service} proxy`, address)
    })
  }

  settled(): Promise<void> {
    return this.#turns.waitForUnlock()
  }

  /** In order, so that a slow write cannot land after the sign-out that followed it. */
  #enqueue<T>(operation: (keytar: Keytar) => Promise<T>): Promise<T | null> {
    return this.#turns.runExclusive(() => this.#attempt(operation))
  }

  async #attempt<T>(operation: (keytar: Keytar) => Promise<T>): Promise<T | null> {
    const timeout = Promise.withResolvers<never>()
    const timer = setTimeout(() => timeout.reject(new Error('No answer')), PATIENCE_MS)
    try {
      // Loaded here because the import itself fails where libsecret is missing.
      const work = import('keytar').then((module) => operation(module.default))
      const value = await Promise.race([work, timeout.promise])
      this.#report(true)
      return value
    } catch (error) {
      if (this.available) log.warn('The keychain is unavailable; tokens stay in memory', error)
      this.#report(false)
      return null
    } finally {
      clearTimeout(timer)
    }
  }

  #report(available: boolean): void {
    if (available === this.available) return
    this.available = available
    this.#onChange()
  }
}
