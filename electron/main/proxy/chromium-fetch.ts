import { Readable, type Writable } from 'node:stream'
import type { ReadableStream as NodeStream } from 'node:stream/web'
import { type AuthInfo, net, session, type Session } from 'electron'
import { PROXY_NEEDS_PASSWORD } from '../../client/errors.ts'
import { FILE_SIZE_HEADER } from '../../domain/attachments/schemas.ts'
import type { ProxyLogin } from '../../domain/session/proxy.ts'

const WITHOUT_BODY = [204, 205, 304]

/** Answers the challenges of one request. Null gives up. */
export type AnswerProxy = (proxy: AuthInfo) => Promise<ProxyLogin | null>

/**
 * Chromium's network stack, which honours the system's proxy and certificates as Node's does not.
 * The partition lives in memory with no cache, so no reply reaches the disk.
 */
export function apiSession(): Session {
  return session.fromPartition('api', { cache: false })
}

/**
 * In place of `session.fetch`, which cancels a proxy's request for a password, and gathers a whole attachment in
 * memory before it sends any of it. It follows no redirect and sends no cookie.
 */
export async function chromiumFetch(request: Request, answerProxy: AnswerProxy): Promise<Response> {
  const { method, url, headers, body, signal } = request
  const source = body && headers.has(FILE_SIZE_HEADER) ? Readable.fromWeb(body as NodeStream) : null
  const whole = body && !source ? Buffer.from(await request.arrayBuffer()) : undefined
  signal.throwIfAborted()
  const outgoing = net.request({
    session: apiSession(),
    method,
    url,
    headers: Object.fromEntries(headers),
    redirect: 'error',
    credentials: 'omit',
  })
  const { promise, resolve, reject } = Promise.withResolvers<Response>()
  function end(): void {
    outgoing.abort()
    source?.destroy()
  }
  function fail(error: unknown): void {
    reject(error)
    end()
  }
  // Naming `request` here keeps it alive: once collected, its signal would no longer follow the caller's.
  signal.addEventListener('abort', () => fail(request.signal.reason), { once: true })
  outgoing.on('error', fail)
  outgoing.on('login', (asker, reply) => {
    if (!asker.isProxy) return reply()
    answerProxy(asker).then(
      (login) => (login ? reply(login.username, login.password) : fail(new Error(PROXY_NEEDS_PASSWORD))),
      fail,
    )
  })
  outgoing.on('response', (incoming) => {
    // Electron's types omit that its requests and replies are Node streams.
    const content = (incoming as unknown as Readable).once('close', end)
    try {
      const init = { status: incoming.statusCode, headers: new Headers() }
      for (const [name, value] of Object.entries(incoming.headers)) init.headers.set(name, String(value))
      const isEmpty = WITHOUT_BODY.includes(init.status)
      if (isEmpty) content.on('error', fail).resume()
      resolve(new Response(isEmpty ? null : (Readable.toWeb(content) as ReadableStream), init))
    } catch (error) {
      fail(error)
    }
  })
  if (source) {
    outgoing.chunkedEncoding = true
    source.on('error', fail).pipe(outgoing as unknown as Writable)
  } else outgoing.end(whole)
  return promise
}
