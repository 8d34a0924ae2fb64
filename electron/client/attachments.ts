import { openAsBlob } from 'node:fs'
import { basename } from 'node:path'
import { AppError } from '../domain/app-error.ts'
import { type Attachment, FILE_SIZE_HEADER, type Holder, sizeProblem } from '../domain/attachments/schemas.ts'
import type { Api } from './api.ts'

/** The file is read from the disk as it is sent. */
export async function openToSend(path: string): Promise<Blob> {
  try {
    const content = await openAsBlob(path)
    // A file that cannot be read would otherwise fail later, as if the connection had.
    await content.slice(0, 1).arrayBuffer()
    return content
  } catch {
    throw new AppError(
      'FILE_NOT_FOUND',
      'Não foi possível ler o arquivo. Ele pode ter sido movido ou estar em uso.',
    )
  }
}

/** A file that is too large is refused before any request. */
export async function uploadAttachment(api: Api, holder: Holder, path: string): Promise<Attachment> {
  const content = await openToSend(path)
  const problem = sizeProblem(content.size)
  if (problem) throw new AppError('VALIDATION_ERROR', problem)
  return api.call(
    'attachments.upload',
    { file: new File([content], basename(path)) },
    { query: holder, headers: { [FILE_SIZE_HEADER]: String(content.size) } },
  )
}
