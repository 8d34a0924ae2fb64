import type { FastifyRequest } from 'fastify'
import { attachmentName } from '../../../domain/attachments/file-types.ts'
import {
  ATTACHMENT_MAX_BYTES,
  EMPTY_FILE,
  FILE_SIZE_HEADER,
  TOO_LARGE,
} from '../../../domain/attachments/schemas.ts'
import { ApiError, badRequest, invalid } from '../../platform/http/errors.ts'

/** Room for the boundaries and headers around the file. */
const FRAME_BYTES = 64 * 1024

function tooLarge(): ApiError {
  return new ApiError(413, { detail: TOO_LARGE, code: 'file_too_large' })
}

/** The parser's own errors carry no status, and would be logged as faults of ours. */
function malformed(error: unknown): ApiError {
  return error instanceof ApiError
    ? error
    : badRequest('O envio foi interrompido ou está malformado. Nada foi anexado.', 'parse_error')
}

/** The one file of a multipart request, as it arrives. A declared size over the limit is refused before any of it is read. */
export async function readUpload(request: FastifyRequest) {
  const { headers } = request
  if (!request.isMultipart())
    throw new ApiError(415, {
      detail: 'Envie o arquivo como multipart/form-data.',
      code: 'unsupported_media_type',
    })
  const declared = [Number(headers[FILE_SIZE_HEADER]), Number(headers['content-length']) - FRAME_BYTES]
  if (declared.some((bytes) => bytes > ATTACHMENT_MAX_BYTES)) throw tooLarge()

  const limits = { fileSize: ATTACHMENT_MAX_BYTES + 1, fields: 10, fieldSize: 4096 }
  const parts = request.files({ limits, throwFileSizeLimit: false })
  const first = await parts.next().catch((error: unknown) => Promise.reject(malformed(error)))
  if (first.done) throw invalid({ file: ['Nenhum arquivo foi enviado.'] })
  const { file, filename = '' } = first.value

  async function* content(): AsyncGenerator<Buffer> {
    let size = 0
    try {
      for await (const chunk of file as AsyncIterable<Buffer>) {
        if ((size += chunk.length) > ATTACHMENT_MAX_BYTES) throw tooLarge()
        yield chunk
      }
      if (!(await parts.next()).done) throw invalid({ file: ['Envie um arquivo de cada vez.'] })
    } catch (error) {
      throw malformed(error)
    }
    if (size === 0) throw invalid({ file: [EMPTY_FILE] })
  }
  // Senders write a quotation mark so.
  return { name: attachmentName(filename.replaceAll('%22', '"')), content: content() }
}

/** Many senders read no answer until they have sent everything, so what is left of a refused upload is let through. */
export function discardRest({ raw }: FastifyRequest): void {
  raw.unpipe()
  raw.resume()
}
