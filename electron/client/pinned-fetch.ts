import { Agent } from 'undici'
import { codeMismatch, handshake } from './pairing.ts'

/** Speaks only to the holder of one key. Every connection is checked before its first byte, and none goes by a proxy. */
export function pinnedFetch(fingerprint: string): typeof fetch {
  const dispatcher = new Agent({
    // Each call has a deadline of its own.
    headersTimeout: 0,
    bodyTimeout: 0,
    connect({ hostname: host, port }, done) {
      handshake({ host, port: Number(port) || 443 }).then(
        (peer) => {
          if (peer.fingerprint === fingerprint) return done(null, peer.socket)
          peer.socket.destroy()
          done(codeMismatch(host), null)
        },
        (error: Error) => done(error, null),
      )
    },
  })
  return (input, init) => fetch(input, Object.assign({ dispatcher }, init))
}
