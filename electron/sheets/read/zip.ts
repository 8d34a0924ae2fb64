import { promisify } from 'node:util'
import { constants, crc32, createInflateRaw, inflateRawSync } from 'node:zlib'
import yauzl from 'yauzl'
import { MAX_INFLATED_BYTES, SheetFileError } from './file-error.ts'

const CHUNK_BYTES = 256 * 1024
/** Up to this size, a stream's machinery costs more than the inflating. */
const INFLATED_AT_ONCE_BYTES = 2 * 1024 * 1024
const STORED = 0
const DEFLATED = 8

export interface ZipEntry {
  name: string
  /** Inflated. An entry that turns out longer is refused as damaged, so the figure can be trusted. */
  size: number
  /** The content in pieces. Throws at the end if the checksum is wrong. */
  chunks(): AsyncGenerator<Buffer>
}

/** Entries by their name in lower case, since Office ignores the case of a part's name. */
export type Zip = Map<string, ZipEntry>

function* pieces(data: Buffer): Generator<Buffer> {
  for (let at = 0; at < data.length; at += CHUNK_BYTES) yield data.subarray(at, at + CHUNK_BYTES)
}

function unpack(packed: Buffer, entry: yauzl.Entry): AsyncIterable<Buffer> | Iterable<Buffer> {
  if (entry.compressionMethod === STORED) return pieces(packed)
  // yauzl's own stream inflates in 16 KB steps, which costs more than the scan itself.
  if (entry.uncompressedSize > INFLATED_AT_ONCE_BYTES)
    return createInflateRaw({ chunkSize: CHUNK_BYTES }).end(packed)
  const room = entry.uncompressedSize + constants.Z_MIN_CHUNK
  return pieces(inflateRawSync(packed, { chunkSize: room, maxOutputLength: room }))
}

async function* inflate(data: Buffer, file: yauzl.ZipFile, entry: yauzl.Entry): AsyncGenerator<Buffer> {
  let size = 0
  let checksum = 0
  try {
    const start = await new Promise<number>((resolve, reject) => {
      file.readLocalFileHeader(entry, { minimal: true }, (error, header) =>
        error ? reject(error) : resolve(header.fileDataStart),
      )
    })
    const packed = data.subarray(start, start + entry.compressedSize)
    for await (const chunk of unpack(packed, entry)) {
      if ((size += chunk.length) > entry.uncompressedSize) break
      checksum = crc32(chunk, checksum)
      yield chunk
    }
  } catch (cause) {
    throw new SheetFileError('FILE_DAMAGED', { cause })
  }
  if (size !== entry.uncompressedSize || checksum !== entry.crc32) throw new SheetFileError('FILE_DAMAGED')
}

async function listEntries(data: Buffer): Promise<[yauzl.ZipFile, yauzl.Entry[]]> {
  const file = await promisify<Buffer, yauzl.Options, yauzl.ZipFile>(yauzl.fromBuffer)(data, {
    decodeStrings: false,
  })
  const entries: yauzl.Entry[] = []
  await new Promise((resolve, reject) => {
    file.on('entry', (entry: yauzl.Entry) => entries.push(entry))
    file.on('end', resolve).on('error', reject)
  })
  return [file, entries]
}

export async function openZip(data: Buffer): Promise<Zip> {
  const [file, entries] = await listEntries(data).catch((cause: unknown) => {
    const hasDirectoryEnd = data.subarray(-66_000, -18).includes('PK\x05\x06')
    throw new SheetFileError(hasDirectoryEnd ? 'FILE_DAMAGED' : 'FILE_TRUNCATED', { cause })
  })

  const zip: Zip = new Map()
  let inflated = 0
  for (const entry of entries) {
    if (entry.isEncrypted()) throw new SheetFileError('FILE_PASSWORD')
    if (entry.compressionMethod !== STORED && entry.compressionMethod !== DEFLATED) {
      throw new SheetFileError('FILE_DAMAGED')
    }
    if ((inflated += entry.uncompressedSize) > MAX_INFLATED_BYTES) throw new SheetFileError('TOO_INFLATED')
    // No checksum covers the names, but each is stored twice; a part lost to a bad name would go unnoticed.
    const at = entry.relativeOffsetOfLocalHeader + 30
    if (!entry.fileNameRaw.equals(data.subarray(at, at + entry.fileNameRaw.length))) {
      throw new SheetFileError('FILE_DAMAGED')
    }
    const name = yauzl
      .getFileNameLowLevel(entry.generalPurposeBitFlag, entry.fileNameRaw, entry.extraFields, false)
      .replace(/^\//, '')
    zip.set(name.toLowerCase(), {
      name,
      size: entry.uncompressedSize,
      chunks: () => inflate(data, file, entry),
    })
  }
  return zip
}

export async function readEntry(entry: ZipEntry): Promise<Buffer> {
  const chunks: Buffer[] = []
  for await (const chunk of entry.chunks()) chunks.push(chunk)
  return Buffer.concat(chunks)
}
