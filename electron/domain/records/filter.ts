import { z } from 'zod'
import { DETECTIONS } from '../diagnoses/detection.ts'
import { parseDate } from '../parse/date.ts'
import { OUTCOMES, STATUS_CODES } from './status.ts'

export const MAX_FILTER_TEXT = 200
export const MAX_SELECTION = 1000

const text = z.string().trim().max(MAX_FILTER_TEXT)
const flag = z.union([z.boolean(), z.stringbool()], 'Use true ou false.')

const date = text.transform((typed, context) => {
  const result = parseDate(typed, { today: '9999-12-31' })
  if (result.ok) return result.value
  context.addIssue({ code: 'custom', message: result.message })
  return z.NEVER
})

/** What the filter `missing` can name. */
export const MISSING_FIELDS = [
  'scientific_name',
  'genus',
  'family',
  'order',
  'uf',
  'municipality',
  'project',
  'year',
  'month',
  'sex',
  'life_stage',
  'material_sample',
  'technique',
] as const

export type MissingField = (typeof MISSING_FIELDS)[number]

const MISSING = `(${MISSING_FIELDS.join('|')})`

/** Joined by commas. */
const recordIds = z
  .string()
  .regex(
    new RegExp(`^\\d{1,9}(,\\d{1,9}){0,${MAX_SELECTION - 1}}$`),
    'Informe até 1.000 números separados por vírgula.',
  )

const DEGREES = String.raw`-?\d{1,3}(\.\d+)?`

/**
 * Which records a list, a map, a panel or an export covers. It reads a query string or JSON, and its output is valid
 * input. The base API's parameters come first.
 */
export const recordFilterSchema = z
  .object({
    search: text,
    scientific_name: text,
    material_sample: text,
    recorded_by: text,
    filtro_responsavel: z.enum(['todas', 'minhas']),
    status: z.enum(STATUS_CODES),
    event_date_after: date,
    event_date_before: date,
    has_aliquotas: flag,
    has_diagnostico: flag,
    tem_colecao: flag,

    project: text,
    pathogen: text,
    /** With `pathogen`, `technique` or `detection`, the result of those tests; otherwise the record's overall one. */
    result: z.enum(OUTCOMES),
    uf: text,
    municipality: text,
    technique: text,
    /** With `all`, any test that still stands. */
    detection: z.enum([...DETECTIONS, 'all'], 'Use direct, serology ou all.'),
    sex: text,
    life_stage: text,
    /** A class, an order, a family or a genus. */
    taxon: text,
    order: text,
    family: text,
    genus: text,
    /** A SISBio or CEUA number, of the host or of the sample, whatever its punctuation. */
    permit: text,
    /** Kept ex situ, donated or seized. */
    captive: flag,
    /** The fields that must be blank, joined by commas. */
    missing: z
      .string()
      .max(MAX_FILTER_TEXT)
      .regex(new RegExp(`^${MISSING}(,${MISSING})*$`), `Use ${MISSING_FIELDS.join(', ')}.`),
    /** `south,west,north,east`, edges included. */
    bbox: z.string().regex(new RegExp(`^${DEGREES}(,${DEGREES}){3}$`), 'Use sul,oeste,norte,leste em graus.'),
    ids: recordIds,
    /** Records that count as tested for `pathogen`, `technique` and `detection`: they are in an unresolved pool. */
    in_pools: recordIds,
  })
  .partial()

export type RecordFilter = z.output<typeof recordFilterSchema>

/** The parameters that a base server does not know. */
export const EXTRA_FILTERS = [
  'project',
  'pathogen',
  'result',
  'uf',
  'municipality',
  'technique',
  'detection',
  'sex',
  'life_stage',
  'taxon',
  'order',
  'family',
  'genus',
  'permit',
  'captive',
  'missing',
  'bbox',
  'ids',
  'in_pools',
] as const

export function missingFields({ missing }: Pick<RecordFilter, 'missing'>): MissingField[] {
  return MISSING_FIELDS.filter((field) => missing?.split(',').includes(field))
}

/** The filters that a link sets, and that no field of the window shows. */
export const LINKED_FILTERS: readonly string[] = [
  'order',
  'family',
  'genus',
  'missing',
  'bbox',
  'ids',
  'in_pools',
]

/** The names of the parameters that narrow the result. */
export function activeFilters(filter: RecordFilter): (keyof RecordFilter)[] {
  return recordFilterSchema
    .keyof()
    .options.filter((name) =>
      name === 'filtro_responsavel'
        ? filter[name] === 'minhas'
        : filter[name] !== undefined && filter[name] !== '',
    )
}

export const SORT_FIELDS = [
  'modified',
  'catalog_number',
  'scientific_name',
  'status',
  'recorded_by',
  'event_date',
] as const

export type SortField = (typeof SORT_FIELDS)[number]

export const orderingSchema = z.enum([...SORT_FIELDS, ...SORT_FIELDS.map((field) => `-${field}` as const)])

export type Ordering = z.infer<typeof orderingSchema>

export const DEFAULT_ORDERING = '-modified'
export const PAGE_SIZE = 50

export function splitOrdering(ordering: Ordering): { field: SortField; direction: 'asc' | 'desc' } {
  const field = SORT_FIELDS.find((name) => ordering.endsWith(name)) ?? 'modified'
  return { field, direction: ordering.startsWith('-') ? 'desc' : 'asc' }
}

/** A click on the sorted column turns it round; a new column starts ascending. */
export function nextOrdering(current: Ordering, clicked: SortField): Ordering {
  return current === clicked ? `-${clicked}` : clicked
}
