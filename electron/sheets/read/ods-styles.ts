import { cellStyles, type CellStyle } from './number-format.ts'
import { decodeEntities } from './xml.ts'

const DATA_STYLE = /<number:(\w+)-style\b([^<>]*[^/<>])>([^]*?)(?:<\/number:\1-style>|$)/g
const PIECE = /<number:([\w-]+)([^<>]*)>([^<]*)/g
const TOKENS: Record<string, string> = {
  day: 'd',
  month: 'm',
  year: 'y',
  hours: 'h',
  minutes: 'm',
  seconds: 's',
  'scientific-number': '0.00E+00',
}

const attribute = (tag: string, name: string): string | undefined =>
  new RegExp(`:${name}="([^"]*)"`).exec(tag)?.[1]
const zeros = (count: string | undefined): string => '0'.repeat(Math.min(Number(count) || 0, 30))

/** A data style as the Excel format code that shows the same, so that one set of rules reads both. */
function formatCode(kind: string, body: string): string {
  if (kind === 'percentage') return '0%'
  const pieces = Array.from(body.matchAll(PIECE), ([, name = '', tag = '', text = '']) => {
    if (name === 'text') return `"${decodeEntities(text).replaceAll('"', '')}"`
    if (name !== 'number') return Object.hasOwn(TOKENS, name) ? TOKENS[name] : ''
    const places = attribute(tag, 'decimal-places')
    if (places === undefined) return 'General'
    const decimals = zeros(attribute(tag, 'min-decimal-places') ?? places)
    const optional = '#'.repeat(Math.max(0, zeros(places).length - decimals.length))
    return `${zeros(attribute(tag, 'min-integer-digits')) || '#'}${decimals || optional ? '.' : ''}${decimals}${optional}`
  })
  return pieces.join('')
}

interface NamedStyle {
  parent?: string
  format?: string
  struck?: boolean
  hidden: boolean
}

/** The styles of an OpenDocument spreadsheet, by name. */
export class OdsStyles {
  private readonly codes = new Map<string, string>()
  private readonly styles = new Map<string, NamedStyle>()
  private readonly resolved = new Map<string, CellStyle | null>()
  private readonly styleOf = cellStyles(false)

  add(xml: string): void {
    for (const [, kind = '', tag = '', body = ''] of xml.matchAll(DATA_STYLE)) {
      // A format in sections keeps the one for negative numbers, and points at the first.
      const first = this.codes.get(attribute(body, 'apply-style-name') ?? '')
      const own = formatCode(kind, body)
      this.codes.set(attribute(tag, 'name') ?? '', first ? `${first};${own}` : own)
    }
    for (const source of xml.split(/(?=<style:style\s)/).slice(1)) {
      const tag = source.slice(0, source.indexOf('>'))
      const body = tag.endsWith('/') ? '' : (source.split('</style:style>')[0] ?? '')
      // LibreOffice gives part of a cell only the line's type.
      const line = attribute(body, 'text-line-through-(?:style|type)')
      this.styles.set(attribute(tag, 'name') ?? '', {
        parent: attribute(tag, 'parent-style-name'),
        format: attribute(tag, 'data-style-name'),
        struck: line === undefined ? undefined : line !== 'none',
        hidden: body.includes('table:display="false"'),
      })
    }
  }

  /** `fallback` is the format of a style that has none. */
  cell(name: string, fallback = 'General'): CellStyle | null {
    const key = `${name}\t${fallback}`
    let style = this.resolved.get(key)
    if (style === undefined) {
      const code = this.codes.get(this.inherited(name, 'format') ?? '')
      style = this.styleOf(!code || code === 'General' ? fallback : code, this.isStruck(name) ?? false)
      this.resolved.set(key, style)
    }
    return style
  }

  isStruck(name: string): boolean | undefined {
    return this.inherited(name, 'struck')
  }

  hidesSheet(name: string): boolean {
    return this.styles.get(name)?.hidden ?? false
  }

  private inherited<K extends 'format' | 'struck'>(name: string, key: K): NamedStyle[K] | undefined {
    let style = this.styles.get(name)
    // The count ends a chain of parents that loops.
    for (let depth = 0; style && style[key] === undefined && depth < 20; depth++)
      style = this.styles.get(style.parent ?? '')
    return style?.[key]
  }
}
