import type { TextRun } from './struck-text.ts'
import { decodeEntities } from './xml.ts'

const ACCENTS = new Map(
  Object.entries({ acute: 0x301, grave: 0x300, circ: 0x302, tilde: 0x303, uml: 0x308, cedil: 0x327 }),
)
const SYMBOLS = new Map(
  Object.entries({
    deg: '°',
    ordm: 'º',
    ordf: 'ª',
    micro: 'µ',
    acute: '´',
    ndash: '–',
    mdash: '—',
    minus: '−',
  }),
)

/** SheetJS knows only a few HTML entities; this decodes those of Portuguese text, and leaves the markup's own. */
export function decodeHtmlLetters(html: string): string {
  return html.replace(/&(#?\w+);/g, (whole, name: string) => {
    if (name.startsWith('#')) return decodeEntities(whole).replace(/^[<>&]$/, whole)
    const accent = ACCENTS.get(name.slice(1))
    return accent ? name.charAt(0) + String.fromCharCode(accent) : (SYMBOLS.get(name) ?? whole)
  })
}

/** Characters for private use, which stand for the tags while SheetJS reads the table. */
const STRIKE_START = '\ue000'
const STRIKE_END = '\ue001'

/** SheetJS drops the tags inside a cell, and would join what is struck through to what replaced it. */
export function markStruck(html: string): string {
  return html.replace(/<(\/?)(?:s|strike|del)(?:\s[^<>]*)?>/gi, (_, closing) =>
    closing ? STRIKE_END : STRIKE_START,
  )
}

/** The runs of a cell's text from `markStruck`; undefined if nothing in it is struck. */
export function markedRuns(text: string): TextRun[] | undefined {
  if (!text.includes(STRIKE_START)) return undefined
  return text
    .split(/(?=[\ue000\ue001])/)
    .map((run) => ({ text: run.replace(/^[\ue000\ue001]/, ''), struck: run.startsWith(STRIKE_START) }))
}
