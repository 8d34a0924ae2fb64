import { once } from 'node:events'
import { createServer, request as forward } from 'node:http'
import { buffer } from 'node:stream/consumers'
import { asBaseServer, type Habits, type Message } from './base-server.ts'

export interface ProxiedRequest {
  method: string
  path: string
  at: number
  body: Buffer
  /** The `file` part of a multipart body. */
  file(): Promise<Buffer>
  /** On a base server: the call that it was taken for, and the query parameters that were ignored. */
  route?: string
  unknown?: string[]
  status?: number
}

function send(url: string, method: string, { headers, body }: Message) {
  const { 'transfer-encoding': _chunked, ...kept } = headers
  const options = { method, headers: { ...kept, 'content-length': body.length }, agent: false }
  return once(forward(url, options).end(body), 'response').then(([reply]) => reply)
}

/**
 * Stands in front of a real server, to watch its requests, hold one back or answer in its place.
 * With `base` (true, or that server's habits) it shows only the base API: its calls, parameters, fields and headers.
 */
export async function startProxy(target: string, { base }: { base?: true | Habits } = {}) {
  const seen: ProxiedRequest[] = []
  const answers = new Map<RegExp, [status: number, body: unknown, method?: string]>()
  const holds = new Map<RegExp, () => Promise<void>>()

  async function relay(incoming, response) {
    const { method, url: path, headers } = incoming
    const body = await buffer(incoming)
    async function file() {
      const form = await new Response(body, { headers }).formData()
      return Buffer.from(await form.get('file').arrayBuffer())
    }
    const request: ProxiedRequest = { method, path, at: Date.now(), body, file }
    seen.push(request)
    const start = (status, replyHeaders) => response.writeHead((request.status = status), replyHeaders)
    const json = (status, value) =>
      start(status, { 'Content-Type': 'application/json' }).end(JSON.stringify(value))

    for (const [pattern, wait] of holds) if (pattern.test(path)) await wait()
    for (const [pattern, [status, value, only = method]] of answers)
      if (only === method && pattern.test(path)) return json(status, value)
    if (!base) {
      const reply = await send(target + path, method, { headers, body })
      return reply.pipe(start(reply.statusCode, reply.headers))
    }

    const call = await asBaseServer(base === true ? {} : base, method, path, { headers, body })
    if (!call) return json(404, { detail: 'Not found.' })
    Object.assign(request, { route: call.route, unknown: call.unknown })
    const reply = await send(target + call.path, method, call.request)
    const shown = call.narrowReply(reply.statusCode, { headers: reply.headers, body: await buffer(reply) })
    start(reply.statusCode, shown.headers).end(shown.body)
  }

  const server = createServer((incoming, response) =>
    relay(incoming, response).catch(() => response.destroy()),
  )
  await once(server.listen(0, '127.0.0.1').unref(), 'listening')

  return {
    url: `http://127.0.0.1:${server.address().port}`,
    seen,
    requestsTo: (pattern: RegExp) => seen.filter(({ path }) => pattern.test(path)),

    /** Answers one method, or all. Returns the function that lets the real server answer again. */
    answer(pattern: RegExp, status: number, body: unknown, method?: string) {
      answers.set(pattern, [status, body, method])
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
