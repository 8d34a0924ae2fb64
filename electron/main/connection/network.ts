import { hostname } from 'node:os'
import { net } from 'electron'
import type { ClientOptions } from '../../client/requester.ts'
import { AppError } from '../../domain/app-error.ts'
import { isLoopback, parseServerAddress } from '../../domain/session/server-address.ts'
import { chromiumFetch } from '../proxy/chromium-fetch.ts'
import { proxyPassword } from '../proxy/proxy-password.ts'

const throughProxy: typeof fetch = (input, init) => {
  const request = input instanceof Request ? input : new Request(input, init)
  return chromiumFetch(request, proxyPassword.answerFor(request.url))
}

export type Route = Omit<ClientOptions, 'tokens'>

export function routeTo(baseUrl: Route['baseUrl']): Route {
  const remote = typeof baseUrl === 'string' && !isLoopback(new URL(baseUrl).hostname)
  return {
    baseUrl,
    fetch: throughProxy,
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
