import type { FastifyRequest } from 'fastify'
import { checkDocument, DOCUMENT_MAX_BYTES, type TemplateKind } from '../../../domain/accounts/documents.ts'
import type { UploadedFile } from '../../platform/files/files.ts'
import { ApiError } from '../../platform/http/errors.ts'

export interface Upload {
  texts: Record<string, unknown>
  files: Map<string, { name: string; content: Buffer }>
}

/** One byte more than is allowed is kept, so that a file which is too large is refused by its own name. */
export async function readUpload(request: FastifyRequest, maxFiles: number): Promise<Upload> {
  if (!request.isMultipart()) {
    throw new ApiError(415, {
      detail: 'Envie os documentos como multipart/form-data.',
      code: 'unsupported_media_type',
    })
  }
  const options = {
    throwFileSizeLimit: false,
    limits: { fileSize: DOCUMENT_MAX_BYTES + 1, files: maxFiles, fields: 10, fieldSize: 4096 },
  }
  const upload: Upload = { texts: {}, files: new Map() }
  for await (const part of request.parts(options)) {
    if (part.type === 'field') upload.texts[part.fieldname] = part.value
    else upload.files.set(part.fieldname, { name: part.filename ?? '', content: await part.toBuffer() })
  }
  return upload
}

/** The document in a part, or the message that refuses it. */
export function documentIn(upload: Upload, part: string, kind: TemplateKind): UploadedFile | string {
  const file = upload.files.get(part)
  if (!file) return 'Nenhum arquivo foi enviado.'
  const checked = checkDocument(kind, file.name, file.content)
  return 'code' in checked ? checked.message : checked
}
