import { z } from 'zod'
import { DETECTIONS } from '../diagnoses/detection.ts'
import { type MissingField, missingFields, type RecordFilter, recordFilterSchema } from '../records/filter.ts'
import { firstDayOf, lastDayOf } from '../records/period.ts'
import { type Cell, cellSchema } from './cell.ts'

/** What a table can be grouped by, each with the filter of the records that stands for it. */
const FILTER_OF = {
  pathogen: 'pathogen',
  species: 'scientific_name',
  genus: 'genus',
  family: 'family',
  order: 'order',
  uf: 'uf',
  municipality: 'municipality',
  project: 'project',
  year: 'year',
  month: 'month',
  sex: 'sex',
  age_class: 'life_stage',
  material: 'material_sample',
  technique: 'technique',
} as const satisfies Record<string, MissingField | 'pathogen'>

export type Dimension = keyof typeof FILTER_OF

export const DIMENSIONS = Object.keys(FILTER_OF) as Dimension[]
export const PREVALENCE_UNITS = ['animal', 'test'] as const
export const MAX_CELLS = 50_000

export type PrevalenceUnit = (typeof PREVALENCE_UNITS)[number]

export function dimensionsIn(by = ''): Dimension[] {
  return [...new Set(by.split(',').flatMap((name) => DIMENSIONS.find((it) => it === name.trim()) ?? []))]
}

const { shape } = recordFilterSchema

export const prevalenceQuerySchema = recordFilterSchema.extend({
  by: z
    .string()
    .max(100)
    .refine(
      (by) => by.split(',').length <= 2 && dimensionsIn(by).length === by.split(',').length,
      `Use um ou dois destes, separados por vírgula: ${DIMENSIONS.join(', ')}.`,
    )
    .optional(),
  unit: z.enum(PREVALENCE_UNITS, 'Use animal ou test.').default('animal'),
  detection: shape.detection.describe('`all` adds serology and direct detection together'),
  captive: z
    .union([z.literal('all'), shape.captive.unwrap()], 'Use true, false ou all.')
    .optional()
    .describe('`all` adds captive and free-living animals together'),
  // Whatever names a row filters by it too.
  species: shape.scientific_name,
  material: shape.material_sample,
  age_class: shape.life_stage,
  year: z.coerce.number<number>('Informe o ano com quatro dígitos.').int().min(1000).max(9999).optional(),
  month: z
    .string()
    .regex(/^\d{4}-(0[1-9]|1[0-2])$/, 'Use aaaa-mm.')
    .optional(),
})

export type PrevalenceQuery = z.output<typeof prevalenceQuerySchema>

const name = z.string().nullish()

/** A row has the keys that `by` names, null where its records leave that blank. A municipality comes with its `uf`. */
const namesSchema = z.object({
  ...(Object.fromEntries(DIMENSIONS.map((it) => [it, name])) as Record<
    Exclude<Dimension, 'year'>,
    typeof name
  >),
  year: z.number().nullish(),
})

const rowSchema = namesSchema.extend({
  ...cellSchema.shape,
  targets: z
    .array(z.string())
    .optional()
    .describe('For a pathogen that includes others, those that were tested'),
})

const tableSchema = z.object({
  results: z.array(rowSchema),
  /** Each animal or test once, though rows may overlap. Null where it would add serology to direct detection. */
  total: cellSchema.nullable(),
  counted: z.object({
    unit: z.enum(PREVALENCE_UNITS),
    /** `by_technique` where the rows themselves keep the two apart. */
    detection: z.enum([...DETECTIONS, 'all', 'by_technique']),
    captive: z.union([z.boolean(), z.literal('all')]),
    targets: z.array(z.string()),
  }),
})

/** `apart` has the same table for the tests that `results` does not add in: serology, and captive animals. */
export const prevalenceSchema = tableSchema.extend({ apart: z.array(tableSchema) })

export type RowNames = z.infer<typeof namesSchema>
export type PrevalenceRow = z.infer<typeof rowSchema>
export type PrevalenceTable = z.infer<typeof tableSchema>
export type Counted = PrevalenceTable['counted']
export type Prevalence = z.infer<typeof prevalenceSchema>

/** The part of the filter's dates that lies in a year or a month. */
function within(
  { event_date_after: after, event_date_before: before }: RecordFilter,
  period: string,
): RecordFilter {
  return {
    event_date_after: [period, after || period].map(firstDayOf).sort()[1],
    event_date_before: [period, before || period].map(lastDayOf).sort()[0],
  }
}

function narrowed(
  given: RecordFilter,
  dimension: Dimension,
  value: string | number | null | undefined,
): RecordFilter {
  const field = FILTER_OF[dimension]
  if (value === undefined || value === '') return given
  if (value === null)
    return field === 'pathogen'
      ? given
      : { ...given, missing: [...new Set([...missingFields(given), field])].join(',') }
  if (field === 'year' || field === 'month') return { ...given, ...within(given, String(value)) }
  return { ...given, [field]: value }
}

/** The query as a filter of the records. */
export function filterOf(query: PrevalenceQuery): RecordFilter {
  const { by: _by, unit: _unit, captive, species, material, age_class, year, month, ...rest } = query
  const named: RowNames = { species, material, age_class, year, month }
  const filter: RecordFilter = { ...rest, captive: captive === 'all' ? undefined : captive }
  return DIMENSIONS.reduce((partial, dimension) => narrowed(partial, dimension, named[dimension]), filter)
}

/** The filter that lists the records that a row counts, those in unresolved pools too. With no row, those of the whole table. */
export function recordsOf(
  query: PrevalenceQuery,
  { detection, captive }: Counted,
  row: RowNames & Pick<Cell, 'pools'> = {},
): RecordFilter {
  const filter: RecordFilter = {
    ...filterOf(query),
    detection: detection === 'by_technique' ? 'all' : detection,
    captive: captive === 'all' ? undefined : captive,
    in_pools: row.pools?.records.join(','),
  }
  return DIMENSIONS.reduce((partial, dimension) => narrowed(partial, dimension, row[dimension]), filter)
}
