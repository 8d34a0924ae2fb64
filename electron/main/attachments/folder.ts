import { readdir } from 'node:fs/promises'
import { join } from 'node:path'
import { AppError } from '../../domain/app-error.ts'
import { FOLDER_MAX_FILES } from '../../domain/attachments/schemas.ts'
import { formatCount } from '../../domain/counts.ts'

/** What systems and Office leave in folders, unseen by the person who chose it. */
const HIDDEN = /^(\.|~\$|(thumbs\.db|desktop\.ini|__macosx|\$recycle\.bin|system volume information)$)/i

const byName = new Intl.Collator('pt-BR', { numeric: true }).compare

/** The files of a folder and of its subfolders, as paths within it. Links are not followed. */
export async function filesInFolder(root: string): Promise<string[]> {
  const files: string[] = []
  const folders = ['']
  for (const folder of folders) {
    const entries = await readdir(join(root, folder), { withFileTypes: true }).catch(() => {
      throw new AppError('FOLDER_NOT_FOUND', `Não foi possível ler a pasta ${folder || 'escolhida'}.`)
    })
    for (const entry of entries.filter(({ name }) => !HIDDEN.test(name))) {
      if (entry.isDirectory()) folders.push(`${folder}${entry.name}/`)
      else if (entry.isFile()) files.push(folder + entry.name)
    }
    if (Math.max(files.length, folders.length) > FOLDER_MAX_FILES)
      throw new AppError(
        'VALIDATION_ERROR',
        `A pasta tem mais de ${formatCount(FOLDER_MAX_FILES)} arquivos ou subpastas. Escolha uma pasta menor.`,
      )
  }
  return files.sort(byName)
}
