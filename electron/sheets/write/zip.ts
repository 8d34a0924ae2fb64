import { Readable } from 'node:stream'
import { setImmediate as nextTurn } from 'node:timers/promises'
import { ZipFile } from 'yazl'

/** A file's content, made as it is read. */
export type Content = AsyncIterable<string | Uint8Array> | Iterable<string | Uint8Array>

export interface ZipEntry {
  name: string
  content: Content
  /** For content that is compressed already. */
  stored?: boolean
}

/** On a sheet's XML, a low level is much faster than the default for a slightly larger file. */
const COMPRESSION_LEVEL = 2

const READ_AHEAD_BYTES = 1024 * 1024

/** zlib works on another thread, but is handed each piece by the event loop, which a synchronous source would starve. */
async function* paced(content: Content): AsyncGenerator<string | Uint8Array> {
  for await (const piece of content) {
    yield piece
    await nextTurn()
  }
}

/** Reads one entry at a time, and only as fast as the result is read. An entry that fails makes the zip fail. */
export async function* zipped(entries: readonly ZipEntry[]): AsyncGenerator<Buffer> {
  const zip = new ZipFile()
  const output = zip.outputStream as Readable
  let reading: Readable | undefined
  for (const { name, content, stored } of entries) {
    zip.addReadStreamLazy(name, { compressionLevel: stored ? 0 : COMPRESSION_LEVEL }, (give) => {
      reading = Readable.from(paced(content), { objectMode: false, highWaterMark: READ_AHEAD_BYTES }).on(
        'error',
        (error) => output.destroy(error),
      )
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
