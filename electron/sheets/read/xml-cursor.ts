import type { TextRun } from './struck-text.ts'
import { decodeText, isTrue, textCell, UnrecognisedXml } from './xml.ts'

const LESS = 0x3c
const GREATER = 0x3e
const SLASH = 0x2f
const COLON = 0x3a
const EQUALS = 0x3d
const SPACE = 0x20
const QUOTE = 0x22
const APOSTROPHE = 0x27
const CACHE_SIZE = 1 << 14

/** A number that stands for a tag's or an attribute's name, so that names are compared without making strings. */
export function nameCode(name: string): number {
  let code = 0
  for (let index = 0; index < name.length; index++)
    code = ((code << 7) - code + name.charCodeAt(index)) & 0x3fffffff
  return code
}

const TEXT = nameCode('t')
const PHONETIC = nameCode('rPh')
const RUN_FONT = nameCode('rPr')
const STRIKE = nameCode('strike')

/** Walks over the tags of UTF-8 XML. It is given whole elements only, so no token is ever cut in two. */
export class XmlCursor {
  bytes: Buffer = Buffer.alloc(0)
  view: DataView = new DataView(new ArrayBuffer(0))
  at = 0
  end = 0
  /** Of the current tag, without its prefix. */
  name = 0
  closing = false
  /** Known once the attributes have been read or skipped. */
  selfClosing = false
  valueStart = 0
  valueEnd = 0
  /** Sheets that hold their text inline repeat it endlessly; this keeps one copy of each recent string. */
  private readonly recent: string[] = Array<string>(CACHE_SIZE).fill('')

  load(bytes: Buffer, end: number): void {
    this.bytes = bytes
    this.view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length)
    this.at = 0
    this.end = end
  }

  /** Moves past the name of the next tag. False at the end of the bytes. */
  nextTag(): boolean {
    const { bytes, end } = this
    let at = this.at
    while (at < end && bytes[at] !== LESS) at++
    if (at >= end) return false
    let byte = bytes[++at] ?? 0
    if (byte === 0x21) throw new UnrecognisedXml('DOCTYPE')
    if ((this.closing = byte === SLASH)) byte = bytes[++at] ?? 0
    let name = 0
    while (byte > SPACE && byte !== GREATER && byte !== SLASH) {
      name = byte === COLON ? 0 : ((name << 7) - name + byte) & 0x3fffffff
      byte = bytes[++at] ?? 0
    }
    this.name = name
    this.at = at
    return true
  }

  /** The code of the next attribute's name, with its value marked; 0 once the tag has ended. */
  nextAttribute(): number {
    const { bytes, end } = this
    let at = this.at
    let name = 0
    for (; at < end; at++) {
      const byte = bytes[at] ?? 0
      if (byte === GREATER) {
        this.selfClosing = bytes[at - 1] === SLASH
        this.at = at + 1
        return 0
      }
      if (byte === QUOTE || byte === APOSTROPHE) {
        this.valueStart = ++at
        while (at < end && bytes[at] !== byte) at++
        this.valueEnd = at
        this.at = at + 1
        return name || 1
      }
      if (byte > SPACE && byte !== EQUALS) name = ((name << 7) - name + byte) & 0x3fffffff
    }
    throw new UnrecognisedXml('unfinished tag')
  }

  skipAttributes(): void {
    while (this.nextAttribute() !== 0);
  }

  /** Ends the current tag and marks its own text as the value. */
  markContent(): void {
    this.skipAttributes()
    if (this.selfClosing) this.valueStart = this.valueEnd = this.at
    else this.markText()
  }

  /** Marks the text from here to the next tag as the value. */
  markText(): void {
    const { bytes, end } = this
    let at = (this.valueStart = this.at)
    while (at < end && bytes[at] !== LESS) at++
    this.valueEnd = this.at = at
  }

  value(): string {
    return this.bytes.toString(undefined, this.valueStart, this.valueEnd)
  }

  /** The marked value as a number; NaN if it is none. */
  number(): number {
    const { bytes, valueEnd } = this
    let at = this.valueStart
    const negative = bytes[at] === 0x2d
    if (negative) at++
    // Up to fifteen digits and their power of ten are exact doubles, so one division rounds correctly.
    if (at < valueEnd && valueEnd - at <= 15) {
      let digits = 0
      let scale = 0
      for (; at < valueEnd; at++) {
        const digit = (bytes[at] ?? 0) - 0x30
        if (digit >= 0 && digit <= 9) {
          digits = digits * 10 + digit
          scale *= 10
        } else if (digit === -2 && scale === 0) scale = 1
        else break
      }
      if (at === valueEnd) {
        const size = scale > 1 ? digits / scale : digits
        return negative ? -size : size
      }
    }
    const text = this.value()
    return text.trim() === '' ? NaN : Number(text)
  }

  /** A string item, up to the closing tag named `container`: its text, or its runs if any has a font of its own. */
  richText(container: number): string | TextRun[] {
    let text = ''
    let runs: TextRun[] | undefined
    let struck: boolean | undefined
    let phonetic = false
    this.skipAttributes()
    if (this.selfClosing) return text
    while (this.nextTag()) {
      if (this.name === PHONETIC) phonetic = !this.closing
      else if (this.closing) {
        if (this.name !== container) continue
        this.skipAttributes()
        return runs ?? text
      } else if (this.name === RUN_FONT) {
        runs ??= [{ text }]
        struck = false
      } else if (this.name === STRIKE) struck = this.nextAttribute() === 0 || isTrue(this.value())
      else if (this.name === TEXT && !phonetic) {
        this.markContent()
        if (runs) runs.push({ text: decodeText(this.value()), struck })
        else text += decodeText(this.value())
        struck = undefined
      }
    }
    throw new UnrecognisedXml('unfinished text')
  }

  /** The text as a cell, sharing its memory with an equal text seen lately. */
  shared(text: string): string | undefined {
    let hash = text.length
    for (let index = 0; index < text.length; index++) hash = (hash * 31 + text.charCodeAt(index)) & 0xffffff
    const slot = hash & (CACHE_SIZE - 1)
    const known = this.recent[slot]
    if (known === text) return known || undefined
    const cell = textCell(text)
    this.recent[slot] = cell ?? ''
    return cell
  }
}
