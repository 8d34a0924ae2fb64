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
