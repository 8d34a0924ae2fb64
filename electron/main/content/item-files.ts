import { readFile, stat } from 'node:fs/promises'
import { basename } from 'node:path'
import type { FileHandle } from '../../../preload/channel.ts'
import type { ItemFile } from '../../client/content.ts'
import { AppError } from '../../domain/app-error.ts'
import { ATTACHMENTS, checkAttachment, tooLargeFor } from '../../domain/content/attachments.ts'
import type { ItemKind } from '../../domain/content/schemas.ts'
import type { Files } from '../files.ts'

/** The size is checked first, so that a huge file is never read. */
export async function readItemFile(path: string, kind: ItemKind): Promise<ItemFile> {
  let file: ItemFile | string
  try {
    const fits = (await stat(path)).size <= ATTACHMENTS[kind].maxBytes
    file = fits ? checkAttachment(kind, basename(path), await readFile(path)) : tooLargeFor(kind)
  } catch {
    file = `Não foi possível ler "${basename(path)}". Escolha o arquivo de novo.`
  }
  if (typeof file === 'string') throw new AppError('VALIDATION_ERROR', file, { fields: { file: [file] } })
  return file
}

/** A file that will not do is refused as soon as it is chosen. */
export async function chooseItemFile(files: Files, kind: ItemKind): Promise<FileHandle | null> {
  const { formats, formatNames } = ATTACHMENTS[kind]
  const filters = [{ name: formatNames, extensions: formats.flatMap(({ extensions }) => extensions) }]
  const chosen = await files.open({ title: 'Escolher arquivo', filters })
  if (chosen) await readItemFile(files.pathOf(chosen.id), kind)
  return chosen
}
