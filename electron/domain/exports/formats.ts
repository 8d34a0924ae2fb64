interface Format {
  label: string
  description: string
  extension: 'xlsx' | 'zip' | 'json' | 'csv'
  baseName: string
  /** The standard that a format meant for publication follows. A base server has none of these. */
  standard?: 'dwc' | 'wdds' | 'arctos'
}

const FORMATS = {
  excel: {
    label: 'Excel (.xlsx)',
    description: 'Uma aba por tipo de dado. Pode ser importado de novo.',
    extension: 'xlsx',
    baseName: 'bionabio_export',
  },
  csv: {
    label: 'CSV (.zip)',
    description: 'Um arquivo por tipo de dado, que abre no Excel em português.',
    extension: 'zip',
    baseName: 'bionabio_export',
  },
  json: {
    label: 'JSON (.json)',
    description: 'Para scripts e outros sistemas.',
    extension: 'json',
    baseName: 'bionabio_export',
  },
  dwca: {
    label: 'Darwin Core Archive (.zip)',
    description: 'Ocorrências, medidas e resultados, para o GBIF e o SiBBr.',
    extension: 'zip',
    baseName: 'bionabio_dwca',
    standard: 'dwc',
  },
  'wdds-csv': {
    label: 'WDDS em CSV (.zip)',
    description: 'Wildlife Disease Data Standard: uma linha por diagnóstico.',
    extension: 'zip',
    baseName: 'bionabio_wdds',
    standard: 'wdds',
  },
  'wdds-json': {
    label: 'WDDS em JSON (.json)',
    description: 'O mesmo padrão, com dados e metadados em um só arquivo.',
    extension: 'json',
    baseName: 'bionabio_wdds',
    standard: 'wdds',
  },
  arctos: {
    label: 'Arctos bulkloader (.csv)',
    description: 'Só o que está marcado para o Arctos, para você carregar lá.',
    extension: 'csv',
    baseName: 'bionabio_arctos',
    standard: 'arctos',
  },
} as const satisfies Record<string, Format>

export type ExportFormat = keyof typeof FORMATS
export type Standard = NonNullable<Format['standard']>
export type Extension = Format['extension']

export const EXPORT_FORMATS: Record<ExportFormat, Format> = FORMATS
export const EXPORT_FORMAT_NAMES = Object.keys(FORMATS) as [ExportFormat, ...ExportFormat[]]

export const CONTENT_TYPES: Record<Extension, string> = {
  xlsx: 'application/vnd.openxmlformats-officedocument.spreadsheetml.sheet',
  zip: 'application/zip',
  json: 'application/json; charset=utf-8',
  csv: 'text/csv; charset=utf-8',
}

export const TEMPLATE_FILE_NAME = 'template_importacao_bionabio.xlsx'
export const EXPORT_STARTED = 'Export iniciado! Você receberá um email quando estiver pronto.'

export function extensionOf({
  format,
  compressed,
}: {
  format: ExportFormat
  compressed: boolean
}): Extension {
  return compressed ? 'zip' : EXPORT_FORMATS[format].extension
}

/** A file's name without its extension. An export of the filtered list is named after the list. */
export function exportStem(
  { format, filters }: { format: ExportFormat; filters: object },
  day: string,
): string {
  const { baseName, standard } = EXPORT_FORMATS[format]
  return `${!standard && Object.keys(filters).length > 0 ? 'registros' : baseName}_${day}`
}
