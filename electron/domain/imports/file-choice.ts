import { AppError } from '../app-error.ts'

export const MAX_FILE_BYTES = 50 * 1024 * 1024
export const FILE_TOO_LARGE = 'Arquivo muito grande. O tamanho máximo permitido é 50MB.'

export const EXCEL_EXTENSIONS = ['xlsx', 'xls']
/** Read only by the mapping assistant and the command line. */
export const ASSISTANT_EXTENSIONS = ['ods', 'xlsm', 'xlsb', 'csv', 'tsv', 'txt', 'zip']

export function hasExtension(name: string, extensions: readonly string[]): boolean {
  return extensions.some((extension) => name.toLowerCase().endsWith(`.${extension}`))
}

/** Why a file is not taken, judged by its name and size alone. */
export function fileRefusal(file: { name: string; size: number }, assistant: boolean): AppError | null {
  const accepted = assistant ? [...EXCEL_EXTENSIONS, ...ASSISTANT_EXTENSIONS] : EXCEL_EXTENSIONS
  if (!hasExtension(file.name, accepted))
    return new AppError(
      'INVALID_FILE_TYPE',
      'Formato de arquivo inválido. Use arquivos Excel (.xlsx ou .xls)',
    )
  if (file.size > MAX_FILE_BYTES) return new AppError('FILE_TOO_LARGE', FILE_TOO_LARGE)
  return null
}
