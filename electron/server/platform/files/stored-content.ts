/* Receives, keeps and reads the bytes of attachments, on either database, with never a whole file in memory. */
import { createHash, randomUUID } from 'node:crypto'
import { createReadStream, createWriteStream } from 'node:fs'
import { readdir, stat } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { Readable } from 'node:stream'
import { pipeline } from 'node:stream/promises'
import type { Kysely } from 'kysely'
import { makeFolder } from '../../../disk/access.ts'
import { remove } from '../../../disk/retry.mjs'
import { attachmentsFolder, fileIn, insertChunks } from '../db/attachment-files.ts'
import { moveIntoPlace } from '../db/backup-folder.ts'
import type { Database, DatabaseLocation } from '../db/store.ts'
import type { Tables } from '../db/tables.ts'

const INCOMING = 'bionabio-incoming-'
const ABANDONED_MS = 3_600_000

export interface Content {
  sha256: string
  size: number
}

/** A file that has arrived whole, and waits in a temporary place. */
export interface Received extends Content {
  path: string
}

/** On SQLite it is on the disk of its final place, so that keeping it is a rename. */
function incomingFolder(location: DatabaseLocation): string {
  return 'dataDir' in location ? attachmentsFolder(location.dataDir) : tmpdir()
}

/** Writes `source` to a temporary file, outside any transaction: a slow sender must not hold the one writer. */
export async function withReceived<R>(
  location: DatabaseLocation,
  source: AsyncIterable<Uint8Array> | Iterable<Uint8Array>,
  use: (received: Received) => Promise<R>,
): Promise<R> {
  const path = join(incomingFolder(location), INCOMING + randomUUID())
  const hash = createHash('sha256')
  let size = 0
  async function* measured() {
    for await (const chunk of source) {
      hash.update(chunk)
      size += chunk.length
      yield chunk
    }
  }
  makeFolder(dirname(path))
  try {
    await pipeline(measured, createWriteStream(path, { flags: 'wx', mode: 0o600, flush: true }))
    return await use({ path, size, sha256: hash.digest('hex') })
  } finally {
    await remove(path)
  }
}

/** Removes what a server that died was receiving. */
export async function removeAbandonedUploads(location: DatabaseLocation): Promise<void> {
  const folder = incomingFolder(location)
  for (const name of await readdir(folder).catch(() => [])) {
    const found = name.startsWith(INCOMING) && (await stat(join(folder, name)).catch(() => null))
    if (found && found.mtimeMs < Date.now() - ABANDONED_MS) await remove(join(folder, name))
  }
}

function chunksOf(db: Kysely<Tables>, sha256: string) {
  return db.selectFrom('attachment_chunks').where('sha256', '=', sha256)
}

export async function hasContent(
  db: Kysely<Tables>,
  location: DatabaseLocation,
  { sha256, size }: Content,
): Promise<boolean> {
  if ('url' in location)
    return Boolean(await chunksOf(db, sha256).select('position').limit(1).executeTakeFirst())
  const found = await stat(fileIn(attachmentsFolder(location.dataDir), sha256)).catch(() => null)
  return found?.size === size
}

/** Call it in the transaction that names the file. On SQLite the new copy takes the place of any old one, which may be damaged. */
export async function keepContent(
  db: Kysely<Tables>,
  location: DatabaseLocation,
  received: Received,
): Promise<void> {
  if ('url' in location) {
    if (!(await hasContent(db, location, received))) await insertChunks(db, received.sha256, received.path)
    return
  }
  const path = fileIn(attachmentsFolder(location.dataDir), received.sha256)
  makeFolder(dirname(path))
  try {
    moveIntoPlace(received.path, path)
  } catch (error) {
    // Windows does not replace a file that is being read.
    if (!(await hasContent(db, location, received))) throw error
  }
}

async function* storedChunks(
  { read, location }: Database,
  { sha256, size }: Content,
): AsyncGenerator<Buffer> {
  if ('dataDir' in location)
    return yield* createReadStream(fileIn(attachmentsFolder(location.dataDir), sha256))
  for (let position = 0; position < size;) {
    const chunk = chunksOf(read, sha256).select('content').where('position', '=', position)
    const { content } = await chunk.executeTakeFirstOrThrow()
    position += content.length
    yield content
  }
}

/** Part of a file, unchecked: whoever puts the parts together checks the hash. */
export async function* readPart(
  { read, location }: Database,
  { sha256, from, length }: { sha256: string; from: number; length: number },
): AsyncGenerator<Buffer> {
  const end = from + length
  if ('dataDir' in location)
    return yield* createReadStream(fileIn(attachmentsFolder(location.dataDir), sha256), {
      start: from,
      end: end - 1,
    })
  for (let at = from; at < end;) {
    const { position, content } = await chunksOf(read, sha256)
      .select(['position', 'content'])
      .where('position', '<=', at)
      .orderBy('position', 'desc')
      .limit(1)
      .executeTakeFirstOrThrow()
    const part = content.subarray(at - position, end - position)
    if (part.length === 0) throw new Error(`The stored file ${sha256} is cut short`)
    at += part.length
    yield part
  }
}

/** The last chunk is held back until the hash is right, so that a damaged file never arrives as if it were whole. */
export function readContent(db: Database, content: Content, damaged: () => Error): Readable {
  async function* checked() {
    const hash = createHash('sha256')
    let held: Buffer | undefined
    for await (const chunk of storedChunks(db, content)) {
      if (held) yield held
      hash.update((held = chunk))
    }
    if (hash.digest('hex') !== content.sha256) throw damaged()
    yield held
  }
  return Readable.from(checked(), { objectMode: false })
}
