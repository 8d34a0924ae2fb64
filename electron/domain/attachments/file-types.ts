/* What the app does with a file. Any file can be saved; only the types listed here are shown or opened. */

const NAME_MAX_LENGTH = 255
/** At three bytes a character, this fits the 255 bytes that file systems allow. */
const DISK_NAME_MAX_LENGTH = 80

/** How many of a file's first bytes `isWhatItsNameSays` needs. */
export const HEAD_BYTES = 512

const JPEG = /^\xff\xd8\xff/

/** Drawn in the window. No SVG: it can hold scripts and links. */
const IMAGES: Record<string, RegExp> = {
  png: /^\x89PNG\r\n/,
  jpg: JPEG,
  jpeg: JPEG,
  gif: /^GIF8/,
  webp: /^RIFF.{4}WEBP/s,
  bmp: /^BM/,
}

/** A system may choose a program by content, so a text must not read as a script, a page, a shortcut or a binary. */
const TEXT = /^(?![\s\xef\xbb\xbf]*(#!|<))(?!.*\[Desktop Entry\])[^\0]*$/s
const TIFF = /^(II\*|MM.\*)/s
const OFFICE = /^PK/
const MEDIA = /^\0.{3}ftyp/s

/** No CSV and no older Office format: their formulas and macros can start programs. */
const OPENED: Record<string, RegExp> = {
  ...IMAGES,
  ...Object.fromEntries(['txt', 'fasta', 'fas', 'fa', 'fna', 'fastq', 'gb', 'seq'].map((it) => [it, TEXT])),
  pdf: /^\W{0,3}%PDF-/,
  tif: TIFF,
  tiff: TIFF,
  ab1: /^ABIF/,
  docx: OFFICE,
  xlsx: OFFICE,
  heic: MEDIA,
  mp4: MEDIA,
  mov: MEDIA,
  wav: /^RIFF.{4}WAVE/s,
}

/** In lower case, without the dot. Empty when there is none. */
export function extensionOf(name: string): string {
  return /\.([a-z0-9]{1,10})$/i.exec(name)?.[1]?.toLowerCase() ?? ''
}

export function isImage(name: string): boolean {
  return Object.hasOwn(IMAGES, extensionOf(name))
}

export function canOpen(name: string): boolean {
  return Object.hasOwn(OPENED, extensionOf(name))
}

/** False for a program renamed to `foto.jpg`, and for any type that is not opened. */
export function isWhatItsNameSays(name: string, head: Uint8Array): boolean {
  const start = String.fromCharCode(...head.subarray(0, HEAD_BYTES))
  return canOpen(name) && Boolean(OPENED[extensionOf(name)]?.test(start))
}

function shortened(name: string, length: number): string {
  if (name.length <= length) return name
  const end = name.slice(name.length - extensionOf(name).length - 1)
  return (name.slice(0, length - end.length) + end).toWellFormed()
}

/** The name that is stored: no folder, and no invisible character, such as one that shows `gpj.exe` as `exe.jpg`. */
export function attachmentName(given: string): string {
  const name = (given.split(/[\\/]/).pop() ?? '').normalize('NFC').replace(/\p{C}/gu, '_').trim()
  return shortened(name, NAME_MAX_LENGTH) || 'arquivo'
}

/** A name that Windows takes too, and reads as no device or stream. */
export function diskName(name: string): string {
  return shortened(attachmentName(name), DISK_NAME_MAX_LENGTH)
    .replace(/[:*?"<>|]|[. ]$/g, '_')
    .replace(/^(?=(con|prn|aux|nul|com\d|lpt\d) *(\.|$))/i, '_')
}
