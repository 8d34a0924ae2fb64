import { z } from 'zod'
import { remainingShape } from '../aliquots/schemas.ts'
import { COLLECTION_FIELDS } from '../catalogue/sample.ts'
import { fieldValueSchema, replyShape } from '../catalogue/schemas.ts'
import { diagnosisSchema } from '../diagnoses/schemas.ts'
import { DEFAULT_ORDERING, orderingSchema, recordFilterSchema } from './filter.ts'
import { OUTCOMES } from './status.ts'

const text = z.string().min(1).nullable().catch(null)
const total = z.coerce.number().int().min(0).catch(0)
const flag = z.boolean().catch(false)

const { event_date, tags } = replyShape('sample')

/** A row of the list. Lenient, because a base server may leave out all but the id. */
export const recordSchema = z.object({
  /** The sample's id; on the list of hosts with no sample, the host's. */
  id: z.coerce.number().int(),
  host_id: z.number().nullable().catch(null),
  /** The address of the animal's page. */
  host_uuid: text,
  /** The laboratory whose package brought the animal. */
  origin_lab: text,
  catalog_number: text,
  material_sample_id: text,
  other_catalog_numbers: text,
  material_sample: text,
  body_part: text,
  scientific_name: text,
  vernacular_name: text,
  event_date,
  modified: text,
  municipality: text,
  state_province: text,
  project: text,
  recorded_by: text,
  created_by: text,
  created_by_email: text,
  is_owner: z.boolean().nullable().catch(null),
  total_aliquotas: total,
  total_diagnosticos: total,
  tem_colecao: flag,
  colecao_tombada: flag,
  tags,
  result: text,
  /** The result for each pathogen tested, the most telling first. With a pathogen filter, the one that decides. */
  tests: z
    .array(z.object({ pathogen: z.string(), result: z.enum(OUTCOMES), pooled: z.boolean().optional() }))
    .catch([]),
  /** The positive pools for which the sample is still to be retested. */
  waiting: z
    .array(z.object({ pathogen: z.string(), pool_code: z.string() }))
    .optional()
    .catch(undefined),
})

export type RecordReply = z.infer<typeof recordSchema>

/** A row whose ownership is settled. */
export type ListedRecord = RecordReply & { is_owner: boolean }

export const listRequestSchema = z.object({
  filter: recordFilterSchema.default({}),
  page: z.number().int().min(1).default(1),
  ordering: orderingSchema.default(DEFAULT_ORDERING),
  /** The hosts that have no sample, in place of the records. */
  unsampled: z.boolean().default(false),
})

export type ListRequest = z.infer<typeof listRequestSchema>

export interface RecordPage {
  results: ListedRecord[]
  hasNext: boolean
}

export const summarySchema = z.object({
  total: z.number(),
  concluido: z.number(),
  aguardando_diagnostico: z.number(),
  aguardando_amostra: z.number(),
  especies: z.number(),
  /** Hosts with no sample that meet the filter. */
  sem_amostra: z.number(),
  /** What `total` would be with each choice of `filtro_responsavel`. */
  minhas: z.number(),
  todas: z.number(),
})

export type SummaryCount = keyof z.infer<typeof summarySchema>

/** `atLeast` names the counts of which a base server with many records gives only a lower bound. */
export type Summary = z.infer<typeof summarySchema> & { atLeast?: SummaryCount[] }

const option = z.union([z.string(), z.object({ value: z.string() }).transform(({ value }) => value)])
const options = z
  .array(option.nullable().catch(null))
  .transform((values) => [...new Set(values.flatMap((value) => value || []))])
  .catch([])

export const filterOptionsSchema = z.object({
  especies: options,
  tiposAmostra: options,
  responsaveis: options,
  statusWorkflow: options,
  projetos: options,
  /** What was tested, as the diagnoses name it. */
  patogenos: options,
  /** The same under their listed names, and every group above them. */
  gruposPatogenos: z.array(z.object({ name: z.string(), common: z.string().nullable() })).catch([]),
  /** Classes, orders, families and genera. */
  taxons: options,
  licencas: options,
})

export type FilterOptions = z.infer<typeof filterOptionsSchema>

const id = z.number().nullable().catch(null)

export const detailSchema = z.object({
  registro: recordSchema,
  hospedeiro: z.object(replyShape('host')).nullable().catch(null),
  amostra: z.object(replyShape('sample')).nullable().catch(null),
  aliquotas: z
    .array(z.object({ id, ...replyShape('aliquot'), ...remainingShape }))
    .nullish()
    .transform((list) => list ?? []),
  diagnosticos: z
    .array(diagnosisSchema)
    .nullish()
    .transform((list) => list ?? []),
  /** The sample's `colecao_*` fields, when it was deposited in a collection. */
  colecao: z.object(replyShape('sample')).nullable().catch(null),
})

export type RecordDetail = z.infer<typeof detailSchema> & { registro: ListedRecord }

/** A record, or a host on its own. */
export const subjectSchema = z.object({ kind: z.enum(['sample', 'host']), id: z.number().int().positive() })

export type Subject = z.infer<typeof subjectSchema>

const values = z.record(z.string(), fieldValueSchema)

export const historyEventSchema = z.object({
  at: z.string(),
  entity: z.string(),
  /** Tells one aliquot or diagnosis from another: its number or id. */
  name: z.string().nullable(),
  action: z.string(),
  user: z.string().nullable(),
  workstation: z.string().nullable(),
  import_id: z.number().nullable(),
  reason: z.string().nullish(),
  before: values.catch({}),
  after: values.catch({}),
})

export type HistoryEvent = z.infer<typeof historyEventSchema>

export const binItemSchema = subjectSchema.extend({
  code: z.string().nullable(),
  other_catalog_numbers: z.string().nullable(),
  scientific_name: z.string().nullable(),
  material_sample: z.string().nullable(),
  deleted_at: z.string(),
})

export type BinItem = z.infer<typeof binItemSchema>

export const binPageSchema = z.object({
  results: z.array(binItemSchema),
  count: z.number(),
  total_pages: z.number(),
})

export const REQUEST_MAX_LENGTH = 5000

export const infoRequestSchema = z.object({
  registro_id: z.coerce.number<number>().int().positive().max(2_147_483_647),
  message: z
    .string()
    .trim()
    .min(1, 'A mensagem não pode ficar em branco.')
    .max(REQUEST_MAX_LENGTH, 'A mensagem deve ter no máximo 5.000 caracteres.'),
})

export type InfoRequest = z.infer<typeof infoRequestSchema>

export function collectionPart<T>(sample: Record<string, T>): Record<string, T> {
  return Object.fromEntries(Object.entries(sample).filter(([name]) => name in COLLECTION_FIELDS))
}

/** The pathogens to filter by, each with its common names, so that typing "raiva" finds one. */
export function pathogenChoices({ gruposPatogenos }: FilterOptions): { value: string; label: string }[] {
  return gruposPatogenos.map(({ name, common }) => ({
    value: name,
    label: common ? `${name} · ${common}` : name,
  }))
}
