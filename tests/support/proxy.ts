import { once } from 'node:events'
import { createServer, request as forward } from 'node:http'
import { buffer } from 'node:stream/consumers'

export interface ProxiedRequest {
  method: string
  path: string
  at: number
  body: Buffer
  /** The `file` part of a multipart body. */
  file(): Promise<Buffer>
}

/**
 * Stands in front of a real server, to watch its requests, hold one back or answer in its place.
 * With `base`, the extras answer 404, which leaves a server with only the base API.
 */
export async function startProxy(target: string, { base = false } = {}) {
  const seen: ProxiedRequest[] = []
  const answers = new Map<RegExp, [status: number, body: unknown]>(base ? [[/^\/api\/ext\//, [404, {}]]] : [])
  const holds = new Map<RegExp, () => Promise<void>>()

  const server = createServer(async (incoming, response) => {
    const { method, url: path, headers } = incoming
    const body = await buffer(incoming)
    async function file() {
      const form = await new Response(body, {
        headers: { 'content-type': headers['content-type'] },
      }).formData()
      return Buffer.from(await form.get('file').arrayBuffer())
    }
    seen.push({ method, path, at: Date.now(), body, file })
    for (const [pattern, wait] of holds) if (pattern.test(path)) await wait()
    const answer = [...answers].find(([pattern]) => pattern.test(path))?.[1]
    if (answer)
      return response
        .writeHead(answer[0], { 'Content-Type': 'application/json' })
        .end(JSON.stringify(answer[1]))
    forward(target + path, { method, headers, agent: false }, (reply) =>
      reply.pipe(response.writeHead(reply.statusCode, reply.headers)),
    )
      .on('error', () => response.destroy())
      .end(body)
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')

  return {
    url: `http://127.0.0.1:${server.address().port}`,
    requestsTo: (pattern: RegExp) => seen.filter(({ path }) => pattern.test(path)),

    /** Returns the function that lets the real server answer again. */
    answer(pattern: RegExp, status: number, body: unknown) {
      answers.set(pattern, [status, body])
      return () => answers.delete(pattern)
    },

    /** Keeps matching requests waiting until `release`. `reached` resolves when the first arrives. */
    hold(pattern: RegExp) {
      let arrive, release
      const reached = new Promise((resolve) => (arrive = resolve))
      const released = new Promise<void>((resolve) => (release = resolve))
      holds.set(pattern, () => (arrive(), released))
      return { reached, release }
    },

    async close() {
      server.close()
      server.closeAllConnections()
      await once(server, 'close')
    },
  }
}
