import type { FastifyInstance } from 'fastify'

const IDLE_SWEEP_MS = 100
/** Well under the 90 s after which systemd kills a service. */
const PATIENCE_MS = 30_000

/**
 * Fastify drops only the connections that are idle when it begins to close. One that was busy would hold the server
 * for its whole keep-alive time, and a stalled transfer for ever.
 */
export function drainOnClose(app: FastifyInstance, closing: AbortSignal): void {
  app.addHook('onSend', (_request, reply, _payload, done) => {
    if (closing.aborted) reply.header('connection', 'close')
    done()
  })
  app.addHook('preClose', (done) => {
    const timers = [
      setInterval(() => app.server.closeIdleConnections(), IDLE_SWEEP_MS).unref(),
      setTimeout(() => app.server.closeAllConnections(), PATIENCE_MS).unref(),
    ]
    app.server.once('close', () => timers.forEach(clearTimeout))
    done()
  })
}
