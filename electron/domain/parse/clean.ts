import { fold } from '../text.ts'

/** Anything but printable ASCII and Latin letters that are already composed, or a space at an edge. */
const NEEDS_CLEANING = /[^\x20-\x7e\u00a1-\u00ac\u00ae-\u017f]|^ | $/
/** A joiner stays before an emoji, whose shape it changes. */
const INVISIBLE =
  /[\u00ad\u200b\u200c\u200e\u200f\u202a-\u202e\u2060\ufeff]|\u200d(?!\p{Extended_Pictographic})|[^\P{Cc}\t\n]/gu
const ODD_SPACE = /[\t\u00a0\u1680\u2000-\u200a\u202f\u205f\u3000]/g
/** Word breaks a line with a vertical tab. */
const ODD_BREAK = /\r\n?|[\v\f\u2028\u2029]/g

/** The text without invisible characters or edge spaces, with plain spaces and line feeds, in NFC. */
export function cleanText(text: string): string {
  if (!NEEDS_CLEANING.test(text)) return text
  const clean = text
    .replace(ODD_BREAK, '\n')
    .replace(INVISIBLE, '')
    .replace(ODD_SPACE, ' ')
    .trim()
    .normalize('NFC')
  // Composing can leave a joiner before what is no longer an emoji.
  return clean.includes('\u200d') && clean !== text ? cleanText(clean) : clean
}

const BLANK_WORDS = new Set([
  'na',
  'n/a',
  'n.a.',
  'n/i',
  'null',
  'nao informado',
  'nao informada',
  'nao se aplica',
  'sem informacao',
])
const DASHES = /^[-\u2010-\u2015\u2212]+$/
const MAY_BE_MARKER = /^(?:n[au/.ã]|sem i|[^a-z0-9])/i

export function isDash(text: string): boolean {
  return DASHES.test(text)
}

/** Whether the text is how people write "no value". Free text keeps such words: do not ask for it. */
export function isBlankMarker(text: string): boolean {
  if (text === '') return true
  if (!MAY_BE_MARKER.test(text)) return false
  const plain = fold(cleanText(text))
  return plain === '' || isDash(plain) || BLANK_WORDS.has(plain)
}

/** The text in quotes, shortened, for a message that says what was found. */
export function quoted(text: string): string {
  return `"${text.length > 60 ? `${text.slice(0, 57)}…` : text}"`
}
