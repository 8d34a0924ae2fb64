import { hostname } from 'node:os'
import { net, session, type Session } from 'electron'
import type { ClientOptions } from '../../client/requester.ts'
import { AppError } from '../../domain/app-error.ts'
import { FILE_SIZE_HEADER } from '../../domain/attachments/schemas.ts'
import { isLoopback, parseServerAddress } from '../../domain/session/server-address.ts'
import { streamedUpload } from './streamed-upload.ts'

/**
 * Chromium's network stack, which honours the system's proxy and certificates as Node's does not.
 * The partition lives in memory with no cache, so no reply reaches the disk.
 */
export function apiSession(): Session {
  return session.fromPartition('api', { cache: false })
}

const chromiumFetch: typeof fetch = (input, init) =>
  input instanceof Request && input.headers.has(FILE_SIZE_HEADER)
    ? streamedUpload(apiSession(), input)
    : apiSession().fetch(input instanceof URL ? input.href : input, init)

export type Route = Omit<ClientOptions, 'tokens'>

export function routeTo(baseUrl: Route['baseUrl']): Route {
  const remote = typeof baseUrl === 'string' && !isLoopback(new URL(baseUrl).hostname)
  return {
    baseUrl,
    fetch: chromiumFetch,
    workstation: hostname(),
    isOnline: remote ? () => net.isOnline() : undefined,
  }
}

export function checkedAddress(typed: string, allowInsecure: boolean): string {
  const address = parseServerAddress(typed)
  if (!address.ok) throw new AppError('INVALID_ADDRESS', address.message)
  if (address.insecure && !allowInsecure)
    throw new AppError(
      'INSECURE_ADDRESS',
      'Este endereço usa HTTP sem criptografia. Confirme que aceita o risco, ou use https://.',
    )
  return address.url
}
