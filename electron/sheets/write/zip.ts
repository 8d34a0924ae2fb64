import { Readable } from 'node:stream'
import { ZipFile } from 'yazl'

/** A file's content, made as it is read. */
export type Content = AsyncIterable<string | Uint8Array> | Iterable<string | Uint8Array>

export interface ZipEntry {
  name: string
  content: Content
  /** For content that is compressed already. */
  stored?: boolean
}

/** Level 4 takes about half the time of the default on a sheet's XML, for a slightly larger file. */
const COMPRESSION_LEVEL = 4

/** Reads one entry at a time, and only as fast as the result is read. An entry that fails makes the zip fail. */
export async function* zipped(entries: readonly ZipEntry[]): AsyncGenerator<Buffer> {
  const zip = new ZipFile()
  const output = zip.outputStream as Readable
  let reading: Readable | undefined
  for (const { name, content, stored } of entries) {
    zip.addReadStreamLazy(name, { compressionLevel: stored ? 0 : COMPRESSION_LEVEL }, (give) => {
      reading = Readable.from(content, { objectMode: false }).on('error', (error) => output.destroy(error))
      give(null, reading)
    })
  }
  zip.end()
  try {
    yield* output
  } finally {
    reading?.destroy()
  }
}
