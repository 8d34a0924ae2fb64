import { FILE_TOO_LARGE } from '../../domain/imports/file-choice.ts'

export const MAX_INFLATED_BYTES = 1.5 * 1024 ** 3
export const MAX_ROWS = 2_000_000
export const MAX_COLUMNS = 2000
/** Counts the blanks between filled cells too: they take memory all the same. */
export const MAX_CELLS = 60_000_000
/** SheetJS holds a whole file in memory, with an object for each cell: these keep it under 1 GB. */
export const MAX_SHEETJS_CELLS = 2_000_000
export const MAX_HELD_BYTES = 64 * 1024 ** 2
/** Of the text files in one archive, which are each read whole. */
export const MAX_TEXT_BYTES = 400 * 1024 ** 2

const SAVE_AS_XLSX = 'Abra-o no Excel e salve-o como .xlsx, que comporta mais.'
const SPLIT = 'Divida os dados em arquivos menores.'

const MESSAGES = {
  FILE_NOT_FOUND: 'O arquivo não foi encontrado. Confira se ele foi movido ou renomeado.',
  FILE_UNREADABLE:
    'Não foi possível abrir o arquivo. Confira a permissão de leitura e feche-o em outros programas.',
  FILE_IS_FOLDER: 'O caminho indicado não é um arquivo. Escolha a planilha.',
  FILE_EMPTY: 'O arquivo está vazio: não há nenhuma célula preenchida.',
  FILE_TOO_LARGE,
  FILE_LOCK:
    'Este é o arquivo temporário (~$) que o Excel cria enquanto a planilha está aberta. Escolha o arquivo de mesmo nome sem "~$".',
  FILE_PASSWORD: 'O arquivo está protegido por senha. Abra-o no Excel, remova a senha e salve uma cópia.',
  FILE_TRUNCATED: 'O arquivo está incompleto: a cópia ou o download foi interrompido. Copie-o de novo.',
  FILE_DAMAGED:
    'O arquivo está corrompido. Abra-o no Excel e salve uma nova cópia, ou use uma cópia de segurança.',
  NOT_A_WORKBOOK:
    'O arquivo não é uma planilha. Use um arquivo Excel (.xlsx ou .xls), do LibreOffice (.ods) ou de texto (.csv ou .tsv).',
  TOO_INFLATED: `O conteúdo do arquivo passa de 1,5 GB depois de descompactado. ${SPLIT}`,
  TOO_MANY_ROWS: `O arquivo tem mais de 2 milhões de linhas preenchidas. ${SPLIT}`,
  TOO_MANY_COLUMNS: 'O arquivo tem uma aba com mais de 2.000 colunas. Apague as colunas que sobram.',
  TOO_MANY_CELLS: `O arquivo tem mais de 60 milhões de células. ${SPLIT}`,
  TOO_MANY_CELLS_FOR_FORMAT: `O arquivo tem mais de 2 milhões de células, o limite do formato em que foi salvo. ${SAVE_AS_XLSX}`,
  TOO_COMPLEX: `O conteúdo do arquivo passa de 64 MB descompactado, o limite do formato em que foi salvo. ${SAVE_AS_XLSX}`,
  TOO_MUCH_TEXT: `Os arquivos de texto passam de 400 MB depois de descompactados. ${SPLIT}`,
  TOO_MANY_TEXTS: `O arquivo tem mais de 15 milhões de textos diferentes. ${SPLIT}`,
  UNCLOSED_QUOTE: 'O arquivo tem aspas que abrem um texto e não o fecham. Feche ou apague as aspas.',
}

export type FileErrorCode = keyof typeof MESSAGES

/** Why a whole file cannot be read, in words for the person who chose it. */
export class SheetFileError extends Error {
  readonly code: FileErrorCode

  constructor(code: FileErrorCode, options: { detail?: string; cause?: unknown } = {}) {
    super(options.detail ? `${MESSAGES[code]} ${options.detail}` : MESSAGES[code], { cause: options.cause })
    this.name = 'SheetFileError'
    this.code = code
  }
}
