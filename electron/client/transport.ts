import axios, { type AxiosInstance } from 'axios'
import { generalError } from '../domain/app-error.ts'
import { transportError } from './errors.ts'
import type { Method } from '../domain/endpoint.ts'

type QueryValue = string | number | boolean | null | undefined
export type Query = Record<string, QueryValue | readonly QueryValue[]>

export interface Exchange {
  method: Method
  url: string
  query?: Query
  body?: unknown
  headers: Record<string, string>
  timeoutMs: number
  signal?: AbortSignal
  /** Hand over a successful reply's bytes as they arrive. */
  stream?: boolean
}

export interface Reply {
  status: number
  header(name: string): string | undefined
  /** Parsed JSON; undefined when the body is empty, is not JSON or is in `stream`. */
  body: unknown
  stream?: ReadableStream<Uint8Array>
}

export function createHttp(fetcher: typeof fetch): AxiosInstance {
  return axios.create({
    adapter: 'fetch',
    env: { fetch: fetcher },
    withCredentials: false,
    // A redirect would carry the token or the password to an address that nobody chose.
    fetchOptions: { redirect: 'error' },
    validateStatus: null,
    transformResponse: [],
  })
}

function searchParams(query: Query = {}): URLSearchParams {
  const params = new URLSearchParams()
  for (const [name, value] of Object.entries(query))
    for (const item of [value].flat())
      if (item !== undefined && item !== null && item !== '') params.append(name, String(item))
  return params
}

function parseJson(text: unknown): unknown {
  try {
    return typeof text === 'string' ? JSON.parse(text) : undefined
  } catch {
    return undefined
  }
}

/** One round trip. For a stream the deadline covers the wait for its headers only. */
export async function exchange(http: AxiosInstance, request: Exchange): Promise<Reply> {
  const deadline = new AbortController()
  const timer = setTimeout(() => deadline.abort(), request.timeoutMs)
  try {
    const response = await http.request<unknown>({
      method: request.method,
      url: request.url,
      params: searchParams(request.query),
      data: request.body,
      // With no body axios would still declare a form, which servers refuse.
      headers: request.body === undefined ? { ...request.headers, 'Content-Type': false } : request.headers,
      responseType: request.stream ? 'stream' : 'text',
      signal: request.signal ? AbortSignal.any([request.signal, deadline.signal]) : deadline.signal,
    })
    const { status, data } = response
    const header = (name: string) => {
      const value: unknown = response.headers[name]
      return typeof value === 'string' ? value : undefined
    }
    if (!(data instanceof ReadableStream)) return { status, header, body: parseJson(data) }
    if (status < 300) return { status, header, body: undefined, stream: data }
    return { status, header, body: parseJson(await new Response(data).text()) }
  } catch (error) {
    if (request.signal?.aborted) throw generalError('CANCELLED')
    throw deadline.signal.aborted ? generalError('TIMEOUT') : transportError(error)
  } finally {
    clearTimeout(timer)
  }
}
