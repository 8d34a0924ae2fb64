import { createHash, randomUUID } from 'node:crypto'
import type { z } from 'zod'
import { failure } from './errors.ts'
import { hasNextPage, listOf, parseReply, toDownload, type Download } from './replies.ts'
import { DEFAULT_TIMEOUT_MS, Requester, type ClientOptions, type Outgoing } from './requester.ts'
import type { Query, Reply } from './transport.ts'
import { SELECTION_PARAMETERS, selectionTwin } from '../domain/api/selection.ts'
import { hasStatus } from '../domain/app-error.ts'
import { ENDPOINTS, type EndpointArgs, type EndpointName, type EndpointValue } from '../domain/api/table.ts'
import { splitRoute, needsToken, type Endpoint } from '../domain/endpoint.ts'

const DOWNLOAD_START_TIMEOUT_MS = 15 * 60_000
/** In characters. With its commas encoded, it still fits the 2 KB that the strictest proxies allow a query. */
const LONGEST_SELECTION_IN_ADDRESS = 500

/** What every request of one action shares. */
export interface Scope {
  signal?: AbortSignal
  /** Repeating an action under the same key makes the server apply each of its writes once. */
  idempotencyKey?: string
  /** True while a write waits for an import to finish. */
  onWaiting?: (waiting: boolean) => void
}

export interface RequestOptions {
  /** Added to what the arguments give. Empty strings, null and undefined are left out. */
  query?: Query
  /** A body that is already encoded. */
  body?: ArrayBuffer
  /** By default the endpoint's access decides. 'optional' sends the token if there is one. */
  auth?: Outgoing['auth']
  headers?: Record<string, string>
  timeoutMs?: number
  stream?: boolean
}

type CallArguments<N extends EndpointName> = [EndpointArgs<N>] extends [void]
  ? [args?: undefined, options?: RequestOptions]
  : [args: EndpointArgs<N>, options?: RequestOptions]

/** A deadline for sending a file: a minute for the server's work, plus the time on a 50 kB/s link. */
export function transferTimeoutMs(bytes: number): number {
  return 60_000 + Math.ceil(bytes / 50)
}

function writeKey(actionKey: string | undefined, { method, path, body }: Outgoing): string {
  if (!actionKey) return randomUUID()
  const content =
    body instanceof FormData
      ? [...body].map(([name, part]) => [name, typeof part === 'string' ? part : [part.name, part.size]])
      : body
  return createHash('sha256')
    .update(JSON.stringify([actionKey, method, path, content]))
    .digest('hex')
}

function multipart(parts: object, values: Record<string, unknown>) {
  const body = new FormData()
  let bytes = 0
  for (const name of Object.keys(parts)) {
    const value = values[name]
    if (value instanceof File) bytes += value.size
    if (value) body.set(name, value instanceof File ? value : String(value))
  }
  return { body, timeoutMs: transferTimeoutMs(bytes) }
}

/** Deals the arguments out: first to the path, and the rest to the body or else the query. */
function place(endpoint: Endpoint, args: object): Pick<Outgoing, 'method' | 'path'> & Partial<Outgoing> {
  const { method, path: pattern } = splitRoute(endpoint)
  const rest: Record<string, unknown> = { ...args }
  const path = pattern.replace(/:(\w+)/g, (_, name: string) => {
    const value = String(rest[name])
    delete rest[name]
    return encodeURIComponent(value)
  })
  if (endpoint.multipart) return { method, path, ...multipart(endpoint.multipart, rest) }
  return endpoint.body ? { method, path, body: rest } : { method, path, query: rest as Query }
}

/** The same read with its selection in the body, when that is too long for an address. */
function withSelectionInBody(endpoint: Endpoint, request: Outgoing): Outgoing | undefined {
  const long = Object.entries(request.query ?? {}).filter(
    ([name, value]) =>
      SELECTION_PARAMETERS.includes(name) && String(value).length > LONGEST_SELECTION_IN_ADDRESS,
  )
  const twin = long.length > 0 && selectionTwin(endpoint)
  if (!twin) return undefined
  const query = { ...request.query }
  for (const [name] of long) delete query[name]
  return { ...request, ...splitRoute(twin), query, body: Object.fromEntries(long) }
}

function explained<T>({ failure: what }: Endpoint, work: Promise<T>): Promise<T> {
  return what ? work.catch(failure(what)) : work
}

/** Calls endpoints by name: `api.call('hosts.read', { id })`. Every method rejects with an `AppError`. */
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

  call<N extends EndpointName>(name: N, ...[args, options]: CallArguments<N>) {
    return this.forward(ENDPOINTS[name], args, options) as Promise<EndpointValue<N>>
  }

  /** `call`, for code that takes its endpoint from the table. */
  forward(endpoint: Endpoint, args: unknown, options?: RequestOptions): Promise<unknown> {
    const schema = endpoint.lists ? listOf(endpoint.lists) : endpoint.returns
    const read = ({ body }: Reply) => (typeof schema === 'object' ? parseReply(schema, body) : undefined)
    return explained(endpoint, this.#request(endpoint, args, options).then(read))
  }

  /** For a reply that a base server may shape otherwise than ours, and that `schema` reads either way. */
  async read<S extends z.ZodType, N extends EndpointName>(schema: S, name: N, ...call: CallArguments<N>) {
    return parseReply(schema, (await this.send(name, ...call)).body)
  }

  /** Leaves the reply unchecked. */
  send<N extends EndpointName>(name: N, ...[args, options]: CallArguments<N>): Promise<Reply> {
    return explained(ENDPOINTS[name], this.#request(ENDPOINTS[name], args, options))
  }

  /** Reads every page of a list. Each is asked for by number: `next` is an address that the token must not be sent to. */
  async listAll<S extends z.ZodType, N extends EndpointName>(
    item: S,
    name: N,
    ...[args, options]: CallArguments<N>
  ): Promise<z.output<S>[]> {
    const all = new Map<string, z.output<S>>()
    for (let page = 1; ; page += 1) {
      const query = { page: page > 1 ? page : undefined }
      const { body } = await this.#request(ENDPOINTS[name], args, { ...options, query })
      const before = all.size
      for (const row of parseReply(listOf(item), body)) all.set(JSON.stringify(row), row)
      // A server that ignores `page` repeats itself.
      if (all.size === before || !hasNextPage(body)) return [...all.values()]
    }
  }

  /** The caller must read or abandon the stream. */
  async download<N extends EndpointName>(name: N, ...[args, options]: CallArguments<N>): Promise<Download> {
    const streamed = { timeoutMs: DOWNLOAD_START_TIMEOUT_MS, ...options, stream: true }
    return toDownload(await this.#request(ENDPOINTS[name], args, streamed), this.#scope.signal)
  }

  #request(endpoint: Endpoint, args: unknown, options: RequestOptions = {}): Promise<Reply> {
    const { idempotencyKey, ...scope } = this.#scope
    const placed = place(endpoint, args ?? {})
    const request: Outgoing = {
      auth: needsToken(endpoint) ? 'required' : 'none',
      ...scope,
      ...placed,
      ...options,
      timeoutMs: options.timeoutMs ?? placed.timeoutMs ?? endpoint.timeoutMs ?? DEFAULT_TIMEOUT_MS,
      query: { ...placed.query, ...options.query },
      headers: { ...options.headers },
    }
    if (request.method !== 'GET') request.headers['Idempotency-Key'] ??= writeKey(idempotencyKey, request)
    const posted = withSelectionInBody(endpoint, request)
    if (!posted) return this.#requester.send(request)
    return this.#requester.send(posted).catch((error: unknown) => {
      // The lab's server may not have been updated yet.
      if (hasStatus(error, 404)) return this.#requester.send(request)
      throw error
    })
  }
}

export function createApi(options: ClientOptions): Api {
  return new Api(new Requester(options))
}
