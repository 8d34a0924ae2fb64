import { createHash, randomUUID } from 'node:crypto'
import type { z } from 'zod'
import { hasNextPage, listOf, parseReply, toDownload, type Download } from './replies.ts'
import { DEFAULT_TIMEOUT_MS, Requester, type ClientOptions, type Outgoing } from './requester.ts'
import type { Method, Query, Reply } from './transport.ts'

const DOWNLOAD_START_TIMEOUT_MS = 15 * 60_000

/** What every request of one action shares. */
export interface Scope {
  signal?: AbortSignal
  /** Repeating an action under the same key makes the server apply each of its writes once. */
  idempotencyKey?: string
  /** True while a write waits for an import to finish. */
  onWaiting?: (waiting: boolean) => void
}

export interface RequestOptions {
  /** Empty strings, null and undefined are left out. */
  query?: Query
  /** 'required' by default. 'optional' sends the token if there is one. */
  auth?: Outgoing['auth']
  headers?: Record<string, string>
  timeoutMs?: number
}

/** A deadline for sending a file: a minute for the server's work, plus the time on a 50 kB/s link. */
export function transferTimeoutMs(bytes: number): number {
  return 60_000 + Math.ceil(bytes / 50)
}

function writeKey(actionKey: string | undefined, method: Method, path: string, body: unknown): string {
  if (!actionKey) return randomUUID()
  const content =
    body instanceof FormData
      ? [...body].map(([name, part]) => [name, typeof part === 'string' ? part : [part.name, part.size]])
      : body
  return createHash('sha256')
    .update(JSON.stringify([actionKey, method, path, content]))
    .digest('hex')
}

/** Every method rejects with an `AppError`. A body is JSON, or `FormData` for multipart. */
export class Api {
  readonly #requester: Requester
  readonly #scope: Scope

  constructor(requester: Requester, scope: Scope = {}) {
    this.#requester = requester
    this.#scope = scope
  }

  with(scope: Scope): Api {
    return new Api(this.#requester, { ...this.#scope, ...scope })
  }

  async get<S extends z.ZodType>(path: string, schema: S, options?: RequestOptions) {
    return parseReply(schema, (await this.send('GET', path, undefined, options)).body)
  }

  /** Takes a bare array or `{results}`. */
  list<S extends z.ZodType>(path: string, item: S, options?: RequestOptions): Promise<z.output<S>[]> {
    return this.get(path, listOf(item), options)
  }

  /** Reads every page of a list. Each is asked for by number: `next` is an address that the token must not be sent to. */
  async listAll<S extends z.ZodType>(
    path: string,
    item: S,
    options: RequestOptions = {},
  ): Promise<z.output<S>[]> {
    const all = new Map<string, z.output<S>>()
    for (let page = 1; ; page += 1) {
      const query = { ...options.query, page: page > 1 ? page : undefined }
      const { body } = await this.send('GET', path, undefined, { ...options, query })
      const before = all.size
      for (const row of parseReply(listOf(item), body)) all.set(JSON.stringify(row), row)
      // A server that ignores `page` repeats itself.
      if (all.size === before || !hasNextPage(body)) return [...all.values()]
    }
  }

  async post<S extends z.ZodType>(path: string, body: unknown, schema: S, options?: RequestOptions) {
    return parseReply(schema, (await this.send('POST', path, body, options)).body)
  }

  async put<S extends z.ZodType>(path: string, body: unknown, schema: S, options?: RequestOptions) {
    return parseReply(schema, (await this.send('PUT', path, body, options)).body)
  }

  async patch<S extends z.ZodType>(path: string, body: unknown, schema: S, options?: RequestOptions) {
    return parseReply(schema, (await this.send('PATCH', path, body, options)).body)
  }

  async delete(path: string, options?: RequestOptions): Promise<void> {
    await this.send('DELETE', path, undefined, options)
  }

  /** A GET, or a POST when there is a body. The caller must read or abandon the stream. */
  async download(path: string, options: RequestOptions & { body?: unknown } = {}): Promise<Download> {
    const method = options.body === undefined ? 'GET' : 'POST'
    const request = this.#outgoing(method, path, options.body, {
      timeoutMs: DOWNLOAD_START_TIMEOUT_MS,
      ...options,
    })
    return toDownload(await this.#requester.send({ ...request, stream: true }), this.#scope.signal)
  }

  /** For a call whose body is not read, or whose status or headers matter. */
  send(method: Method, path: string, body?: unknown, options: RequestOptions = {}): Promise<Reply> {
    return this.#requester.send(this.#outgoing(method, path, body, options))
  }

  #outgoing(method: Method, path: string, body: unknown, options: RequestOptions): Outgoing {
    const { signal, idempotencyKey, onWaiting } = this.#scope
    const { query, auth = 'required', timeoutMs = DEFAULT_TIMEOUT_MS } = options
    const headers = { ...options.headers }
    if (method !== 'GET') headers['Idempotency-Key'] ??= writeKey(idempotencyKey, method, path, body)
    return { method, path, body, query, auth, headers, timeoutMs, signal, onWaiting }
  }
}

export function createApi(options: ClientOptions): Api {
  return new Api(new Requester(options))
}
