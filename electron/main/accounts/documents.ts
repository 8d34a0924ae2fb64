import { rmSync } from 'node:fs'
import { mkdtemp, readFile, stat } from 'node:fs/promises'
import { basename, extname, join } from 'node:path'
import { app, shell } from 'electron'
import type { FileHandle } from '../../../preload/channel.ts'
import type { LocalDocument } from '../../client/accounts.ts'
import { writeFileAtomically } from '../../client/atomic-file.ts'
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
import { log } from '../log.ts'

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

const openedFolders = new Set<string>()

function removeOpenedCopies(): void {
  for (const folder of openedFolders) {
    try {
      rmSync(folder, { recursive: true, force: true })
      openedFolders.delete(folder)
    } catch (error) {
      log.warn('The copy of a document is still open, and was not removed', error)
    }
  }
}

/** Opens a copy in the system's own program. The copy goes when its reader signs out or the app quits. */
export async function openDocument({ name, content }: LocalDocument, reader?: AbortSignal): Promise<void> {
  const folder = await mkdtemp(join(app.getPath('temp'), 'bionabio-documento-'))
  openedFolders.add(folder)
  reader?.addEventListener('abort', removeOpenedCopies)
  app.off('quit', removeOpenedCopies).once('quit', removeOpenedCopies)
  const path = join(folder, name)
  await writeFileAtomically(path, content, { mode: 0o600 })
  if (await shell.openPath(path)) {
    throw new AppError(
      'NO_PROGRAM',
      `Nenhum programa deste computador abriu "${name}". Salve o arquivo para abri-lo em outro.`,
    )
  }
}
