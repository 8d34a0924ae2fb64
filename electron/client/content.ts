import type { CheckedDocument } from '../domain/accounts/documents.ts'
import { AppError } from '../domain/app-error.ts'
import { ATTACHMENTS, checkAttachment } from '../domain/content/attachments.ts'
import type { Item, ItemFields, ItemKind } from '../domain/content/schemas.ts'
import { type Api, transferTimeoutMs } from './api.ts'
import { readDownload } from './replies.ts'

export type ItemFile = CheckedDocument<Buffer<ArrayBuffer>>

/** Without `file` an item keeps the one it has; null removes it. */
export function saveItem(
  api: Api,
  { id, version, fields }: { id?: number; version?: number; fields: ItemFields },
  file?: ItemFile | null,
): Promise<Item> {
  const body = {
    ...fields,
    version,
    file: file && { name: file.name, base64: file.content.toString('base64') },
  }
  const options = file ? { timeoutMs: transferTimeoutMs(file.content.length) } : undefined
  return id === undefined
    ? api.call('content.addItem', body, options)
    : api.call('content.updateItem', { ...body, id }, options)
}

/** What a server sends is checked like any other file before it is shown or opened. */
export async function fetchItemFile(api: Api, id: number, kind: ItemKind): Promise<ItemFile> {
  const download = await api.download('content.file', { id })
  const file = checkAttachment(
    kind,
    download.fileName ?? '',
    await readDownload(download, ATTACHMENTS[kind].maxBytes),
  )
  if (typeof file === 'string') throw new AppError('INVALID_FILE_TYPE', file)
  return file
}
