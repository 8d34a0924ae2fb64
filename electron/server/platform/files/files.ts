import { randomUUID } from 'node:crypto'
import type { FastifyReply } from 'fastify'
import type { Kysely } from 'kysely'
import type { Tables } from '../db/tables.ts'
import { sendDownload } from '../http/download.ts'
import { notFound } from '../http/errors.ts'

export interface UploadedFile {
  name: string
  content_type: string
  content: Buffer
}

/** Uploads live in the database, so that every server process sees them and every backup holds them. */
export async function storeFile(
  writer: { db: Kysely<Tables>; now: string },
  { name, content_type, content }: UploadedFile,
): Promise<string> {
  const id = randomUUID()
  await writer.db
    .insertInto('files')
    .values({ id, name, content_type, content, size: content.length, created_at: writer.now })
    .execute()
  return id
}

export async function sendStoredFile(
  db: Kysely<Tables>,
  id: string,
  reply: FastifyReply,
): Promise<FastifyReply> {
  const file = await db.selectFrom('files').selectAll().where('id', '=', id).executeTakeFirst()
  if (!file) throw notFound('Arquivo não encontrado.')
  return sendDownload(reply, file.name, file.content_type, file.content)
}
