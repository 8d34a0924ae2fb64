export type ServerAddress = { ok: true; url: string; insecure: boolean } | { ok: false; message: string }

export function isLoopback(hostname: string): boolean {
  return hostname === 'localhost' || hostname === '[::1]' || /^127(\.\d{1,3}){3}$/.test(hostname)
}

/**
 * Reads an address as a person types it. With no scheme it means https, or http on this computer.
 * `insecure` marks plain HTTP to another machine, where passwords would cross the network unencrypted.
 */
export function parseServerAddress(typed: string): ServerAddress {
  const text = typed.trim()
  if (!text) return { ok: false, message: 'Digite o endereço do servidor.' }
  const hasScheme = /^[a-z][a-z\d+.-]*:\/\//i.test(text)
  const url = /\s/.test(text) ? null : URL.parse(hasScheme ? text : `https://${text}`)
  if (!url) return { ok: false, message: 'Endereço inválido. Exemplo: https://bionabio.exemplo.org' }
  if (url.protocol !== 'https:' && url.protocol !== 'http:')
    return { ok: false, message: 'O endereço deve começar com https:// ou http://.' }
  if (url.username || url.password)
    return { ok: false, message: 'O endereço não deve conter usuário nem senha.' }

  const local = isLoopback(url.hostname)
  const protocol = !hasScheme && local ? 'http:' : url.protocol
  const prefix = url.pathname.replace(/\/+$/, '').replace(/\/api$/, '')
  return { ok: true, url: `${protocol}//${url.host}${prefix}`, insecure: protocol === 'http:' && !local }
}
