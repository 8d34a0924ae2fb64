import type { FastifyRequest } from 'fastify'
import { FILE_TOO_LARGE, MAX_FILE_BYTES } from '../../../domain/imports/file-choice.ts'
import { cleanText } from '../../../domain/parse/clean.ts'
import { badRequest, invalid } from './errors.ts'

export interface Upload {
  name: string
  data: Buffer
}

/** A request's one file, within an import's limit. `checkName` may refuse it before its size does. */
export async function readUploadedFile(
  request: FastifyRequest,
  checkName?: (name: string) => void,
): Promise<Upload> {
  const options = { throwFileSizeLimit: false, limits: { fileSize: MAX_FILE_BYTES, files: 1, fields: 10 } }
  const part = request.isMultipart() ? await request.file(options) : undefined
  if (!part) throw invalid({ file: ['Nenhum arquivo foi enviado.'] })
  const data = await part.toBuffer()
  const name = cleanText(part.filename).slice(-255)
  checkName?.(name)
  if (part.file.truncated) throw badRequest(FILE_TOO_LARGE, 'FILE_TOO_LARGE')
  return { name, data }
}
