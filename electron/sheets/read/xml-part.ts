import { buffer } from 'node:stream/consumers'
import { MAX_HELD_BYTES, SheetFileError } from './file-error.ts'
import { UnrecognisedXml } from './xml.ts'
import type { XmlCursor } from './xml-cursor.ts'
import type { ZipEntry } from './zip.ts'

const LESS = 0x3c
const EXCLAMATION = 0x21
const MAX_CDATA = 1024 * 1024
/** Each runs to the end of the text if it does not close in it. */
const COMMENT_OR_CDATA = /<!--[^]*?(-->|$)|<!\[CDATA\[([^]*?)(\]\]>|$)|<(?:![-[A-Z]{0,6})?$/g

function assertUtf8(start: Buffer): void {
  const head = start.toString('latin1', 0, 100)
  if (head.includes('\0') || /encoding=["'](?!utf-?8)/i.test(head)) throw new UnrecognisedXml('not UTF-8')
}

function mayOpenComment(chunk: Buffer): boolean {
  for (let at = chunk.indexOf(EXCLAMATION); at >= 0; at = chunk.indexOf(EXCLAMATION, at + 1))
    if (chunk[at - 1] === LESS) return true
  return chunk.at(-1) === LESS
}

/** A part's bytes without comments, and with CDATA as ordinary text, so that every `<` in them opens a tag. */
async function* plainChunks(entry: ZipEntry, advance: (bytes: number) => void): AsyncGenerator<Buffer> {
  let unclosed = ''
  let first = true
  for await (const chunk of entry.chunks()) {
    if (first) assertUtf8(chunk)
    first = false
    if (unclosed === '' && !mayOpenComment(chunk)) yield chunk
    else {
      const text = unclosed + chunk.toString('latin1')
      unclosed = ''
      const plain = text.replace(COMMENT_OR_CDATA, (whole, end?: string, data?: string, dataEnd?: string) => {
        if (dataEnd) return data?.replaceAll('&', '&amp;').replaceAll('<', '&lt;') ?? ''
        // Of an open comment, only what may begin its end is needed.
        if (!end) unclosed = end === undefined ? whole : `<!--${whole.slice(4).slice(-2)}`
        return ''
      })
      if (unclosed.length > MAX_CDATA) throw new SheetFileError('FILE_DAMAGED')
      yield Buffer.from(plain, 'latin1')
    }
    advance(chunk.length)
  }
  if (unclosed !== '') throw new SheetFileError('FILE_DAMAGED')
}

/** The text of a part that is small enough to hold whole. */
export async function readSmallPart(entry: ZipEntry): Promise<string> {
  if (entry.size > MAX_HELD_BYTES) throw new SheetFileError('TOO_COMPLEX')
  const xml = (await buffer(plainChunks(entry, () => undefined))).toString()
  if (xml.includes('<!')) throw new UnrecognisedXml('DOCTYPE')
  return xml
}

/** Where the last element called `name` opens, with or without a prefix; 0 if none does after `from`. */
function lastStart(bytes: Buffer, name: string, from: number): number {
  const fresh = bytes.subarray(from)
  const opening = new RegExp(`<(?:\\w+:)?${name}[\\s/>]$`)
  for (let at = fresh.lastIndexOf(name); at > 0; at = fresh.lastIndexOf(name, at - 1)) {
    const start = Math.max(0, from + at - 16)
    const end = from + at + name.length + 1
    const match = end <= bytes.length ? opening.exec(bytes.toString('latin1', start, end)) : null
    if (match) return start + match.index
  }
  return 0
}

/** Feeds a part to `scan` in runs that stop before an `element`, so that only one run is in memory. */
export async function scanPart(
  entry: ZipEntry,
  element: string,
  xml: XmlCursor,
  scan: () => void,
  advance: (bytes: number) => void,
): Promise<void> {
  // The buffer of the part before, which has been read to its end.
  let held = xml.bytes
  let length = 0
  for await (const chunk of plainChunks(entry, advance)) {
    if (length + chunk.length > held.length) {
      if (length > MAX_HELD_BYTES) throw new SheetFileError('TOO_COMPLEX')
      held = Buffer.concat([held.subarray(0, length)], 2 * (length + chunk.length))
    }
    const from = length
    length += chunk.copy(held, length)
    const end = lastStart(held.subarray(0, length), element, from)
    xml.load(held, end)
    scan()
    held.copyWithin(0, end, length)
    length -= end
  }
  xml.load(held, length)
  scan()
}
