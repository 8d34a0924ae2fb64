import { Readable, type Writable } from 'node:stream'
import { buffer } from 'node:stream/consumers'
import type { ReadableStream } from 'node:stream/web'
import { net, type Session } from 'electron'

/** `session.fetch` gathers a whole body in memory before it sends any of it. This sends it as it is read. */
export function streamedUpload(session: Session, request: Request): Promise<Response> {
  return new Promise((resolve, reject) => {
    const { method, url, headers, body, signal } = request
    signal.throwIfAborted()
    const outgoing = net.request({
      session,
      method,
      url,
      headers: Object.fromEntries(headers),
      redirect: 'error',
      credentials: 'omit',
    })
    outgoing.chunkedEncoding = true
    const source = Readable.fromWeb(body as ReadableStream)
    function fail(error: Error): void {
      reject(error)
      outgoing.abort()
      source.destroy()
    }
    signal.addEventListener('abort', () => fail(signal.reason as Error))
    outgoing.on('error', fail)
    source.on('error', fail)
    outgoing.on('response', (incoming) => {
      const init = { status: incoming.statusCode, headers: new Headers() }
      for (const [name, value] of Object.entries(incoming.headers)) init.headers.set(name, String(value))
      // Electron's types omit that its requests and replies are Node streams.
      buffer(incoming as unknown as Readable)
        .then((content) => resolve(new Response(new Uint8Array(content), init)))
        .catch(fail)
        .finally(() => source.destroy())
    })
    source.pipe(outgoing as unknown as Writable)
  })
}
