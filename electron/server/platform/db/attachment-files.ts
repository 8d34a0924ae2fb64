/* Where the bytes of attachments are. Each file is stored once, under its SHA-256, and never changes. */
import { createHash } from 'node:crypto'
import { closeSync, createReadStream, existsSync, openSync, readSync } from 'node:fs'
import { join } from 'node:path'
import type Sqlite from 'better-sqlite3'
import type { Kysely } from 'kysely'
import type { Tables } from './tables.ts'

const CHUNK_BYTES = 2 ** 20

/** Beside a SQLite database. */
export function attachmentsFolder(dataDir: string): string {
  return join(dataDir, 'attachments')
}

/** In subfolders, because some file systems hold only so many files in one. */
export function fileIn(folder: string, sha256: string): string {
  return join(folder, sha256.slice(0, 2), sha256)
}

export function isSha256(text: unknown): text is string {
  return typeof text === 'string' && /^[0-9a-f]{64}$/.test(text)
}

/** Whether the file is there, and is what its name says. */
export function isIntact(path: string, sha256: string): boolean {
  if (!existsSync(path)) return false
  const hash = createHash('sha256')
  const buffer = Buffer.allocUnsafe(CHUNK_BYTES)
  const descriptor = openSync(path, 'r')
  try {
    for (let read; (read = readSync(descriptor, buffer)) > 0;) hash.update(buffer.subarray(0, read))
  } finally {
    closeSync(descriptor)
  }
  return hash.digest('hex') === sha256
}

/** The files that a SQLite database needs. Those of removed attachments count, since an undo brings them back. */
export function filesNamedBy(file: Sqlite.Database): Set<string> {
  if (!file.prepare("select 1 from sqlite_master where name = 'attachments'").get()) return new Set()
  const named = file.prepare(
    "select sha256 from attachments union select content ->> 'sha256' from tombstones where entity = 'attachment'",
  )
  return new Set(named.pluck().all().filter(isSha256))
}

/** On PostgreSQL a file is rows, so that every server process sees it and `pg_dump` holds it. */
export async function insertChunks(db: Kysely<Tables>, sha256: string, path: string): Promise<void> {
  let position = 0
  const chunks: AsyncIterable<Buffer> = createReadStream(path, { highWaterMark: CHUNK_BYTES })
  for await (const content of chunks) {
    await db.insertInto('attachment_chunks').values({ sha256, position, content }).execute()
    position += content.length
  }
}
