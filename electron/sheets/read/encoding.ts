import { isUtf8 } from 'node:buffer'
import { SheetFileError } from './file-error.ts'

/** Bytes 0x80 to 0x9f, where Windows-1252 differs from Latin-1. Some Node versions decode them as Latin-1. */
const WINDOWS_1252 = '€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ'

function windows1252(data: Buffer): string {
  return data
    .toString('latin1')
    .replace(/[\x80-\x9f]/g, (byte) => WINDOWS_1252.charAt(byte.charCodeAt(0) - 0x80))
}

function utf16Order(data: Buffer): 'le' | 'be' | null {
  if (data[0] === 0xff && data[1] === 0xfe) return 'le'
  if (data[0] === 0xfe && data[1] === 0xff) return 'be'
  const head = data.subarray(0, 400)
  const zerosAt = (parity: number): number =>
    head.filter((byte, at) => byte === 0 && at % 2 === parity).length
  if (zerosAt(1) > head.length * 0.4 && zerosAt(0) === 0) return 'le'
  return zerosAt(0) > head.length * 0.4 && zerosAt(1) === 0 ? 'be' : null
}

/** Line by line, since files that were joined by hand mix the two encodings. */
function mixedText(data: Buffer): string {
  const lines: string[] = []
  for (let start = 0; start < data.length;) {
    const end = data.indexOf(0x0a, start) + 1 || data.length
    const line = data.subarray(start, end)
    lines.push(isUtf8(line) ? line.toString() : windows1252(line))
    start = end
  }
  return lines.join('')
}

/** The text of a UTF-8, UTF-16 or Windows-1252 file. Refuses bytes that are no text. */
export function decodeFile(data: Buffer): string {
  const order = utf16Order(data)
  if (order && data.length % 2 === 1) throw new SheetFileError('FILE_TRUNCATED')
  let text: string
  if (order) text = (order === 'le' ? data : Buffer.from(data).swap16()).toString('utf16le')
  else text = isUtf8(data) ? data.toString() : mixedText(data)

  const head = text.slice(0, 4096)
  const controls = head.match(/[^\P{Cc}\t\n\r\x80-\x9f]/gu)?.length ?? 0
  if (controls > 1 + head.length / 100) throw new SheetFileError('NOT_A_WORKBOOK')
  if (text.includes('\0')) throw new SheetFileError('FILE_DAMAGED')
  return text.replace(/^(?:\ufeff|ï»¿)+/, '')
}
