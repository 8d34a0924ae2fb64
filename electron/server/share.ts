import type { Socket } from 'node:net'
import { hostname } from 'node:os'
import { AppError } from '../domain/app-error.ts'
import { EXAMPLE_ACCOUNT, EXAMPLE_PARTNER_EMAIL } from '../domain/example.ts'
import { EXAMPLE_NOT_SHARED, LAB_MOVED, type Shared } from '../domain/sharing/status.ts'
import { OWN_VERSIONS } from '../domain/sharing/versions.ts'
import { addRoutes } from './dispatch.ts'
import { Presence } from './people/sharing/presence.ts'
import { findUserByEmail } from './people/users/users.ts'
import type { Context } from './platform/context.ts'
import { buildApp, listen } from './platform/http/app.ts'
import { Announcer } from './platform/sharing/announcer.ts'
import { loadSharingKey } from './platform/sharing/key.ts'
import { hasMoved } from './platform/sharing/state.ts'
import type { Readers } from './store/calls/readers.ts'

/** A workstation that was switched off never closes its connections, and must not keep the app from quitting. */
const CLOSE_PATIENCE_MS = 5000

export interface Share {
  url: string
  status(): Shared
  close(): Promise<void>
}

/** Told by its accounts, and not by its folder, so that a restored or copied one is refused too. */
async function refuseExample({ db }: Context): Promise<void> {
  for (const email of [EXAMPLE_ACCOUNT.email, EXAMPLE_PARTNER_EMAIL])
    if (await findUserByEmail(db.read, email)) throw new AppError('EXAMPLE_NOT_SHARED', EXAMPLE_NOT_SHARED)
}

/** The network's own listener. What may not come from the network is told by the listener, never by a caller's address. */
export async function shareOnNetwork(
  ctx: Context,
  readers: Readers,
  host: string,
  port: number,
): Promise<Share> {
  await refuseExample(ctx)
  if (hasMoved(ctx.db.location)) throw new AppError('LAB_MOVED', LAB_MOVED)
  const { pem, pairingCode } = await loadSharingKey(ctx.db.location)
  const closing = new AbortController()
  const app = await buildApp({ ...ctx, closing: closing.signal }, { tls: { key: pem, cert: pem } })
  const presence = new Presence()
  addRoutes(app, ctx, readers, presence)
  const sockets = new Set<Socket>()
  app.server.on('connection', (socket) => sockets.add(socket.once('close', () => sockets.delete(socket))))
  const listening = await listen(app, host, port)

  const computer = hostname()
  const txt = { id: ctx.databaseId, computer, version: OWN_VERSIONS.version }
  const announcer = new Announcer({ host, port: listening.port }, txt, ctx.log)
  await announcer.follow()
  return {
    url: listening.url,
    status: () => ({
      computer,
      addresses: announcer.addresses.length > 0 || host === '0.0.0.0' ? announcer.addresses : [host],
      port: listening.port,
      pairingCode,
      announced: announcer.announced,
      connected: presence.connected(),
    }),
    async close() {
      if (closing.signal.aborted) return
      closing.abort()
      const timer = setTimeout(() => sockets.forEach((socket) => socket.destroy()), CLOSE_PATIENCE_MS)
      await Promise.all([announcer.stop(), app.close()]).finally(() => clearTimeout(timer))
    },
  }
}
