import { setDefaultCACertificates } from 'node:tls'
import { pair } from '../client/pairing.ts'
import { openSession } from '../client/session.ts'
import { hasCode, isConnectionError } from '../domain/app-error.ts'
import { parseServerAddress } from '../domain/session/server-address.ts'
import { DEFAULT_SHARING_PORT } from '../domain/sharing/announcement.ts'
import { joinMessages } from '../domain/text.ts'
import { trustedAuthorities } from '../server/platform/certificates.ts'
import { readPassword } from './password.ts'
import type { ServerFlags } from './server-options.ts'

function checkedUrl(typed: string): string {
  const address = parseServerAddress(typed)
  if (!address.ok) throw new Error(address.message)
  return address.url
}

/** A bare name, as the sharing screen shows it, means HTTPS on sharing's own port. */
async function pairedServer(typed: string, code: string): Promise<{ server: string; fetch: typeof fetch }> {
  const bare = !typed.includes('://')
  const url = new URL(checkedUrl(bare ? `https://${typed.trim()}` : typed))
  if (url.protocol !== 'https:') throw new Error('Com --pairing-code, o endereço deve começar com https://.')
  if (bare && !/:\d+/.test(typed)) url.port = String(DEFAULT_SHARING_PORT)
  const fingerprint = await pair({ host: url.hostname, port: Number(url.port) || 443 }, code)
  const { pinnedFetch } = await import('../client/pinned-fetch.ts')
  return { server: url.href, fetch: pinnedFetch(fingerprint) }
}

export interface Route {
  server: string
  fetch?: typeof fetch
}

export async function routeTo({ server, pairingCode }: ServerFlags): Promise<Route> {
  if (pairingCode !== undefined) return pairedServer(server, pairingCode)
  const url = checkedUrl(server)
  if (url.startsWith('https:')) setDefaultCACertificates(trustedAuthorities())
  return { server: url }
}

/** With a pairing code, the password is not even asked for until the code has matched. */
export async function signInTo(flags: ServerFlags): ReturnType<typeof openSession> {
  return signInAt(await routeTo(flags), flags, await readPassword())
}

export function signInAt(
  route: Route,
  { server, email, pairingCode }: ServerFlags,
  password: string,
): ReturnType<typeof openSession> {
  return openSession({ ...route, email, password }).catch((error: unknown) => {
    // Without the code, a sharing computer's bare name leads to another port, where nothing answers.
    const mayShare =
      hasCode(error, 'CERTIFICATE_ERROR') || (isConnectionError(error) && !server.includes('://'))
    throw mayShare && pairingCode === undefined
      ? error.withMessage(
          joinMessages([error.message, 'Se o servidor usa "Compartilhar na rede", informe --pairing-code.']),
        )
      : error
  })
}
