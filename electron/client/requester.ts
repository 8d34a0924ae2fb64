import { setTimeout as sleep } from 'node:timers/promises'
import type { AxiosInstance } from 'axios'
import { z } from 'zod'
import { ENDPOINTS } from '../domain/api/table.ts'
import { generalError, hasCode, isConnectionError } from '../domain/app-error.ts'
import { responseError } from './errors.ts'
import type { TokenStore, Tokens } from './token-store.ts'
import { createHttp, exchange, type Exchange, type Reply } from './transport.ts'
import { splitRoute } from '../domain/endpoint.ts'
import { OWN_VERSIONS, VERSION_HEADER } from '../domain/sharing/versions.ts'

export const DEFAULT_TIMEOUT_MS = 10_000
const BUSY_PATIENCE_MS = 30 * 60_000
const GATEWAY_STATUSES = [502, 503, 504]
const refreshedSchema = z.object({ access: z.string().min(1), refresh: z.string().min(1).nullish() })

export interface ClientOptions {
  /** A function is asked before every request, so the server may move or still be starting. */
  baseUrl: string | (() => Promise<string>)
  tokens: TokenStore
  fetch?: typeof fetch
  /** Recorded in the history of each change. */
  workstation?: string
  isOnline?: () => boolean
  /** Asked after a request got no answer; true repeats it. */
  recover?: () => Promise<boolean>
  onReachability?: (reachable: boolean) => void
  onSessionExpired?: () => void
}

export interface Outgoing extends Omit<Exchange, 'url'> {
  path: string
  auth: 'required' | 'optional' | 'none'
  onWaiting?: (waiting: boolean) => void
}

function retryDelayMs(reply: Reply): number | null {
  const header = reply.status === 503 ? reply.header('retry-after') : undefined
  return header === undefined ? null : Math.min(Math.max(Number(header) || 1, 0.1), 30) * 1000
}

/** Delivers a request: adds the token, renews it once, and waits out a server that is busy importing. */
export class Requester {
  readonly #options: ClientOptions
  readonly #http: AxiosInstance
  #refreshing: Promise<void> | null = null

  constructor(options: ClientOptions) {
    this.#options = options
    this.#http = createHttp(options.fetch ?? fetch)
  }

  async send(request: Outgoing): Promise<Reply> {
    const giveUpAt = Date.now() + BUSY_PATIENCE_MS
    let waiting = false
    try {
      for (;;) {
        const reply = await this.#authorised(request)
        if (reply.status < 300) return reply
        const delay = retryDelayMs(reply)
        if (delay === null || Date.now() > giveUpAt) throw responseError(reply.status, reply.body)
        if (!waiting) request.onWaiting?.(true)
        waiting = true
        await sleep(delay, undefined, { signal: request.signal }).catch(() => {
          throw generalError('CANCELLED')
        })
      }
    } finally {
      if (waiting) request.onWaiting?.(false)
    }
  }

  async #authorised(request: Outgoing): Promise<Reply> {
    const sent = request.auth === 'none' ? null : this.#options.tokens.read()
    if (!sent && request.auth === 'required') throw generalError('AUTH_ERROR', 401)
    const reply = await this.#deliver(request, sent)
    if (reply.status !== 401 || !sent) return reply

    // A 401 that arrives after another call has renewed the token needs only the replay.
    if (this.#options.tokens.read()?.access === sent.access)
      await (this.#refreshing ??= this.#refresh(sent).finally(() => (this.#refreshing = null)))
    const renewed = this.#options.tokens.read()
    if (!renewed) throw generalError('AUTH_ERROR', 401)
    const replayed = await this.#deliver(request, renewed)
    if (replayed.status === 401) throw generalError('AUTH_ERROR', 401)
    return replayed
  }

  /** Ends the session when the server refuses. An outage or a busy server says nothing about the token. */
  async #refresh(old: Tokens): Promise<void> {
    const { tokens, onSessionExpired } = this.#options
    const reply = await this.#deliver(
      {
        ...splitRoute(ENDPOINTS['session.refresh']),
        body: { refresh: old.refresh },
        headers: {},
        timeoutMs: DEFAULT_TIMEOUT_MS,
        auth: 'none',
      },
      null,
    )
    if (reply.status === 503) throw responseError(reply.status, reply.body)
    // The person left or signed in again meanwhile: this answer is about tokens that are gone.
    if (tokens.read()?.refresh !== old.refresh) return
    const fresh = reply.status < 300 ? refreshedSchema.safeParse(reply.body).data : undefined
    await tokens.write(fresh ? { access: fresh.access, refresh: fresh.refresh ?? old.refresh } : null)
    if (!fresh) onSessionExpired?.()
  }

  async #deliver(request: Outgoing, tokens: Tokens | null, repeats = 2): Promise<Reply> {
    const { baseUrl, workstation, isOnline, recover, onReachability } = this.#options
    const url = (typeof baseUrl === 'string' ? baseUrl.replace(/\/+$/, '') : await baseUrl()) + request.path
    const headers: Record<string, string> = { ...request.headers, [VERSION_HEADER]: OWN_VERSIONS.version }
    if (workstation) headers['X-Workstation'] = encodeURIComponent(workstation)
    if (tokens) headers.Authorization = `Bearer ${tokens.access}`
    try {
      if (isOnline?.() === false) throw generalError('NETWORK_ERROR')
      const reply = await exchange(this.#http, { ...request, url, headers })
      // A proxy answering for a server that is down.
      if (GATEWAY_STATUSES.includes(reply.status) && reply.body === undefined && retryDelayMs(reply) === null)
        throw generalError('SERVER_UNREACHABLE', reply.status)
      onReachability?.(true)
      return reply
    } catch (error) {
      if (repeats > 0 && hasCode(error, 'SERVER_UNREACHABLE') && (await recover?.()))
        return this.#deliver(request, tokens, repeats - 1)
      if (isConnectionError(error)) onReachability?.(false)
      throw error
    }
  }
}
