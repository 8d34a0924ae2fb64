import { z } from 'zod'
import { activeFilters, type RecordFilter, recordFilterSchema } from '../records/filter.ts'
import { EXPORT_FORMAT_NAMES } from './formats.ts'

export const exportFormatSchema = z.preprocess(
  (format) => (format === 'xlsx' ? 'excel' : format),
  z.enum(EXPORT_FORMAT_NAMES, `Formato desconhecido. Use: ${EXPORT_FORMAT_NAMES.join(', ')}.`),
)

/** The part of the list's filter that an export follows: whose records it holds has a rule of its own. */
export function exportFilter(filter: RecordFilter): RecordFilter {
  const names = activeFilters(filter).filter((name) => name !== 'filtro_responsavel')
  return Object.fromEntries(names.map((name) => [name, filter[name]]))
}

export const exportRequestSchema = z.object({
  format: exportFormatSchema.default('excel'),
  /** Without them, an export holds hosts and samples alone. */
  includeRelations: z.boolean().default(true),
  compressed: z.boolean().default(false),
  async: z.boolean().default(false),
  allData: z.boolean().default(false),
  filters: recordFilterSchema.transform(exportFilter).default({}),
})
export type ExportRequest = z.output<typeof exportRequestSchema>

/** `suffix` tells the files of one export apart, and is '' for the main or only one. */
export const exportFileSchema = z.object({ suffix: z.string().regex(/^\w*$/), size: z.number() })
export type ExportFile = z.infer<typeof exportFileSchema>

export const exportJobSchema = z.object({
  id: z.uuid(),
  status: z.enum(['queued', 'processing', 'completed', 'failed']),
  format: z.enum(EXPORT_FORMAT_NAMES),
  compressed: z.boolean(),
  allData: z.boolean(),
  /** The files' name, before suffix and extension. */
  stem: z.string(),
  /** From 0 to 1. */
  progress: z.number(),
  files: z.array(exportFileSchema),
  /** What the person should know about the result, in pt-BR. */
  notes: z.array(z.string()),
  error: z.string().nullable(),
  created_at: z.string(),
  expires_at: z.string(),
})
export type ExportJob = z.infer<typeof exportJobSchema>

/** How long the server keeps the files of an asynchronous export. */
export const KEPT_DAYS = 7

export function isUnfinished({ status }: Pick<ExportJob, 'status'>): boolean {
  return status === 'queued' || status === 'processing'
}

export const exportInfoSchema = z.object({
  formats: z.array(z.object({ format: z.string(), label: z.string(), extension: z.string() })),
  can_export_all: z.boolean(),
  /** What an export with the same options would hold, by the keys of the JSON export. */
  counts: z.object({
    hospedeiros: z.number(),
    amostras: z.number(),
    aliquotas: z.number(),
    diagnosticos: z.number(),
  }),
})
export type ExportCounts = z.infer<typeof exportInfoSchema>['counts']

const templateColumnSchema = z.object({
  name: z.string(),
  header: z.string(),
  type: z.string(),
  required: z.boolean(),
  hint: z.string(),
  options: z.array(z.string()).nullable(),
})
export type TemplateColumn = z.infer<typeof templateColumnSchema>

export const templateInfoSchema = z.object({
  sheets: z.array(z.object({ name: z.string(), key: z.string(), columns: z.array(templateColumnSchema) })),
})
export type TemplateInfo = z.infer<typeof templateInfoSchema>

export interface ExportProgress {
  stage: 'queued' | 'writing' | 'saving'
  /** From 0 to 1, or null where the server does not tell. */
  fraction: number | null
}

export const EXPORTS_PAGE = '/exportacoes'

/** Where the inbox sends a person to save a finished export. */
export function exportLink(id: string): string {
  return `${EXPORTS_PAGE}?id=${id}`
}
