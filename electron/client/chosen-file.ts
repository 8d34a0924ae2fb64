import { readFile, stat } from 'node:fs/promises'
import { basename } from 'node:path'
import { AppError } from '../domain/app-error.ts'
import { FILE_TOO_LARGE, MAX_FILE_BYTES } from '../domain/imports/file-choice.ts'

function unreadable(): never {
  throw new AppError(
    'FILE_UNREADABLE',
    'Não foi possível ler o arquivo. Confira se ele foi movido, ou se está aberto em outro programa.',
  )
}

/** A file to upload, within an import's limit. */
export async function readChosenFile(path: string): Promise<File> {
  const { size } = await stat(path).catch(unreadable)
  if (size > MAX_FILE_BYTES) throw new AppError('FILE_TOO_LARGE', FILE_TOO_LARGE)
  return new File([await readFile(path).catch(unreadable)], basename(path))
}
