import type { CheckedDocument } from '../domain/accounts/documents.ts'
import { AppError } from '../domain/app-error.ts'
import { ATTACHMENTS, checkAttachment } from '../domain/content/attachments.ts'
import {
  type Content,
  contentSchema,
  type Item,
  type ItemFields,
  type ItemKind,
  itemSchema,
  type TextName,
} from '../domain/content/schemas.ts'
import { type Api, transferTimeoutMs } from './api.ts'
import { readDownload } from './replies.ts'

const PATH = '/api/ext/content/'

export type ItemFile = CheckedDocument<Buffer<ArrayBuffer>>

export function fetchContent(api: Api): Promise<Content> {
  return api.get(PATH, contentSchema, { auth: 'none' })
}

export async function saveText(
  api: Api,
  { name, ...change }: { name: TextName; text: string; replaces: string },
): Promise<void> {
  await api.send('PUT', `${PATH}texts/${name}/`, change)
}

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
    ? api.post(`${PATH}items/`, body, itemSchema, options)
    : api.put(`${PATH}items/${id}/`, body, itemSchema, options)
}

export function removeItem(api: Api, id: number): Promise<void> {
  return api.delete(`${PATH}items/${id}/`)
}

export async function moveItem(api: Api, id: number, direction: 'up' | 'down'): Promise<void> {
  await api.send('POST', `${PATH}items/${id}/move/`, { direction })
}

/** What a server sends is checked like any other file before it is shown or opened. */
export async function fetchItemFile(api: Api, id: number, kind: ItemKind): Promise<ItemFile> {
  const download = await api.download(`${PATH}items/${id}/file/`, { auth: 'none' })
  const file = checkAttachment(
    kind,
    download.fileName ?? '',
    await readDownload(download, ATTACHMENTS[kind].maxBytes),
  )
  if (typeof file === 'string') throw new AppError('INVALID_FILE_TYPE', file)
  return file
}
