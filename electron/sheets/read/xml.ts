import { cleanText } from '../../domain/parse/clean.ts'

/** XML that the scanner does not know. The file then goes to SheetJS, so this never reaches a person. */
export class UnrecognisedXml extends Error {}

const ENTITIES: Record<string, string> = { amp: '&', lt: '<', gt: '>', quot: '"', apos: "'" }

export function decodeEntities(text: string): string {
  if (!text.includes('&')) return text
  return text.replace(
    /&(?:#x([\da-f]{1,6})|#(\d{1,7})|(\w+));/gi,
    (whole, hex?: string, decimal?: string, name?: string) => {
      if (name) return Object.hasOwn(ENTITIES, name) ? (ENTITIES[name] ?? whole) : whole
      const code = hex ? parseInt(hex, 16) : Number(decimal)
      return code <= 0x10ffff ? String.fromCodePoint(code) : whole
    },
  )
}

/** Also undoes Office's own escapes, such as `_x000D_`. */
export function decodeText(text: string): string {
  const plain = decodeEntities(text)
  if (!plain.includes('_x')) return plain
  return plain.replace(/_x([\da-fA-F]{4})_/g, (_, hex: string) => String.fromCharCode(parseInt(hex, 16)))
}

export function textCell(text: string): string | undefined {
  return cleanText(text) || undefined
}

export type Attributes = Map<string, string>

/** The attributes of each element called `name`, whatever its prefix. For the small parts of a workbook. */
export function elements(xml: string, name: string): Attributes[] {
  const tags = xml.matchAll(new RegExp(`<(?:\\w+:)?${name}(?=[\\s/>])((?:"[^"<]*"|'[^'<]*'|[^<>"'])*)>`, 'g'))
  return Array.from(tags, ([, body = '']) => {
    const pairs = body.matchAll(/\s(?:\w+:)?(\w+)\s*=\s*(?:"([^"]*)"|'([^']*)')/g)
    return new Map(
      Array.from(pairs, ([, key = '', double, single]) => [key, decodeEntities(double ?? single ?? '')]),
    )
  })
}

/** What lies between the tags of the first element called `name`. */
export function inside(xml: string, name: string): string {
  const start = xml.search(new RegExp(`<(?:\\w+:)?${name}[\\s>]`))
  const end = xml.search(new RegExp(`</(?:\\w+:)?${name}>`))
  return start >= 0 && end > start ? xml.slice(start, end) : ''
}

export function isTrue(value: string | undefined): boolean {
  return value === '1' || value === 'true'
}
