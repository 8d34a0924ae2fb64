import { readFile, stat } from 'node:fs/promises'
import { basename, extname } from 'node:path'
import type { FileHandle } from '../../../preload/channel.ts'
import type { LocalDocument } from '../../client/accounts.ts'
import { type Download, readDownload } from '../../client/replies.ts'
import {
  checkDocument,
  DOCUMENT_MAX_BYTES,
  DOCUMENT_TYPES,
  type DocumentProblem,
  DOCUMENTS,
  type TemplateKind,
  tooLarge,
} from '../../domain/accounts/documents.ts'
import { AppError } from '../../domain/app-error.ts'
import type { Files } from '../files.ts'

export function chooseDocument(files: Files, kind: TemplateKind): Promise<FileHandle | null> {
  const filters = [{ name: 'PDF, DOC ou DOCX', extensions: Object.keys(DOCUMENT_TYPES) }]
  return files.open({ title: `Escolher o ${DOCUMENTS[kind].title}`, filters })
}

/** The size is checked first, so that a huge file is never read. */
export async function readDocument(
  path: string,
  kind: TemplateKind,
): Promise<LocalDocument | DocumentProblem> {
  try {
    if ((await stat(path)).size > DOCUMENT_MAX_BYTES) return tooLarge(kind)
    return checkDocument(kind, basename(path), await readFile(path))
  } catch {
    throw new AppError(
      'FILE_NOT_FOUND',
      `Não foi possível ler "${basename(path)}". Escolha o arquivo de novo.`,
    )
  }
}

export function accepted(checked: LocalDocument | DocumentProblem): LocalDocument {
  if ('code' in checked) throw new AppError(checked.code, checked.message)
  return checked
}

/** What a server sends is checked like any other file before a program is asked to open it. */
export async function receiveDocument(download: Download, kind: TemplateKind): Promise<LocalDocument> {
  const content = await readDownload(download, DOCUMENT_MAX_BYTES)
  return accepted(checkDocument(kind, download.fileName ?? '', content))
}

export function saveDocument(files: Files, { name, content }: LocalDocument): Promise<FileHandle | null> {
  const extension = extname(name).slice(1)
  const filters = [{ name: extension.toUpperCase(), extensions: [extension] }]
  return files.save({ title: 'Salvar documento', fileName: name, filters }, () => content)
}
