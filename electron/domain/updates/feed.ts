import { isLoopback } from '../session/server-address.ts'

export const FEED_RULE =
  'O endereço das atualizações deve começar com https://. HTTP só é aceito neste próprio computador.'

/** Whoever can alter the feed can run code on the workstation, so it never travels in the clear. */
export function isSafeFeed(address: string): boolean {
  const url = URL.parse(address)
  return url?.protocol === 'https:' || (url?.protocol === 'http:' && isLoopback(url.hostname))
}
