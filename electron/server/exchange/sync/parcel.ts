/* What an envelope holds: the length of the message, the message as compressed JSON, and the bytes of its pieces. */
import { createReadStream } from 'node:fs'
import { Readable } from 'node:stream'
import { buffer } from 'node:stream/consumers'
import { gunzipSync, gzipSync } from 'node:zlib'
import type { FastifyReply, FastifyRequest } from 'fastify'
import type { z } from 'zod'
import { SYNC_FILE_EXTENSION } from '../../../domain/sync/schemas.ts'
import type { Database } from '../../platform/db/store.ts'
import { readPart, withReceived } from '../../platform/files/stored-content.ts'
import { sendDownload } from '../../platform/http/download.ts'
import { invalid } from '../../platform/http/errors.ts'
import { discardRest } from '../../specimens/attachments/upload.ts'
import { type Address, damaged, seal, unseal } from './envelope.ts'
import type { Piece } from './messages.ts'

const MAX_FILE_BYTES = 2 ** 31
const MAX_MESSAGE_BYTES = 500 * 2 ** 20

/** A message that is ready to go, as plain data that can leave a thread. */
export interface Packed {
  message: Uint8Array
  pieces: Piece[]
}

/** One that has arrived whole, and lies decrypted in a temporary file. */
export interface Parcel {
  name: string
  path: string
}

export function pack(message: { pieces: Piece[] }): Packed {
  return { message: gzipSync(JSON.stringify(message), { level: 1 }), pieces: message.pieces }
}

export function sendSealed(db: Database, reply: FastifyReply, address: Address, key: string, packed: Packed) {
  async function* content() {
    const length = Buffer.alloc(4)
    length.writeUInt32BE(packed.message.length)
    yield Buffer.concat([length, packed.message])
    for (const piece of packed.pieces) yield* readPart(db, piece)
  }
  const name = `${address.to === 'lab' ? 'para-o-laboratorio' : 'para-o-campo'}.${SYNC_FILE_EXTENSION}`
  const sealed = Readable.from(seal(address, key, content()), { objectMode: false })
  return sendDownload(reply, name, 'application/octet-stream', sealed)
}

/** `admit` sees the header before anything more is read. `use` runs only if all the rest is sound. */
export async function withParcel<Pair extends { key: string }, R>(
  db: Database,
  request: FastifyRequest,
  admit: (address: Address, name: string) => Promise<Pair>,
  use: (parcel: Parcel, pair: Pair) => Promise<R>,
): Promise<R> {
  try {
    const part =
      request.isMultipart() &&
      (await request.file({ limits: { fileSize: MAX_FILE_BYTES, fields: 0 } }).catch(() => undefined))
    if (!part) throw invalid({ file: ['Nenhum arquivo foi enviado.'] })
    const name = part.filename.slice(0, 200)
    const { address, open } = await unseal(name, part.file)
    const pair = await admit(address, name)
    return await withReceived(db.location, open(pair.key), ({ path }) => use({ name, path }, pair))
  } finally {
    discardRest(request)
  }
}

export type PieceReader = (piece: Piece) => AsyncIterable<Buffer>

export async function unpack<M extends { pieces: Piece[] }>({ name, path }: Parcel, schema: z.ZodType<M>) {
  const read = (start: number, length: number) => createReadStream(path, { start, end: start + length - 1 })
  let message: M
  let at = 4
  try {
    at += (await buffer(read(0, 4))).readUInt32BE()
    const json = gunzipSync(await buffer(read(4, at - 4)), { maxOutputLength: MAX_MESSAGE_BYTES })
    message = schema.parse(JSON.parse(json.toString()))
  } catch {
    throw damaged(name)
  }
  const starts = new Map(message.pieces.map((piece) => [piece, (at += piece.length) - piece.length]))
  const bytesOf: PieceReader = (piece) => read(starts.get(piece) ?? at, piece.length)
  return { message, bytesOf }
}
