const NOT_ASCII = /[^\x20-\x7e]/
const NEEDS_MORE_THAN_CASE = /[^\x20-\x7e]|^ | $| {2}/

/** Lower case, without accents, with single spaces: the form in which names are matched, searched and sorted. */
export function fold(text: string): string {
  if (!NEEDS_MORE_THAN_CASE.test(text)) return text.toLowerCase()
  const plain = NOT_ASCII.test(text) ? text.normalize('NFKD').replace(/\p{M}/gu, '') : text
  return plain.toLowerCase().replace(/\s+/g, ' ').trim()
}

/** `fold`, reduced to letters and digits, so that "RNA Later" and "rna_later" meet. */
export function squash(text: string): string {
  return fold(text).replace(/[^\p{L}\p{N}]/gu, '')
}

/** Several messages on one line. Many end with no stop, and would run into the next. */
export function joinMessages(messages: readonly string[]): string {
  if (messages.length === 1) return messages.join('')
  return messages.map((message) => (/[.!?…]$/.test(message) ? message : `${message}.`)).join(' ')
}
