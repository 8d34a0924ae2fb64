import type { Readable } from 'node:stream'
import type { FastifyReply } from 'fastify'
import { fold } from '../../../domain/text.ts'

/** Answers with a file to save. Return its result from the handler. */
export function sendDownload(
  reply: FastifyReply,
  name: string,
  contentType: string,
  content: Buffer | Readable,
): FastifyReply {
  const plain = fold(name).replace(/[^\w.-]/g, '_')
  const encoded = encodeURIComponent(name.toWellFormed()).replace(
    /['()*]/g,
    (mark) => `%${mark.charCodeAt(0).toString(16)}`,
  )
  return reply
    .type(contentType)
    .header('content-disposition', `attachment; filename="${plain}"; filename*=UTF-8''${encoded}`)
    .send(content)
}
