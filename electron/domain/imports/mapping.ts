import { z } from 'zod'
import { ENTITY_NAMES, sheetFieldsOf, type Entity } from '../catalogue/entities.ts'
import type { Field } from '../catalogue/field.ts'
import { parsed, refused, type Parsed } from '../parse/result.ts'

/** Version 2 only adds keys, so a file of version 1 reads as it is. */
export const MAPPING_VERSION = 2

/** A field that a column can fill. Its `id` is `entity.field`, such as `host.scientific_name`. */
export interface Target {
  id: string
  entity: Entity
  name: string
  field: Field
}

export const TARGETS: ReadonlyMap<string, Target> = new Map(
  ENTITY_NAMES.flatMap((entity) =>
    Object.entries(sheetFieldsOf(entity)).map(([name, field]) => {
      const id = `${entity}.${name}`
      return [id, { id, entity, name, field }] as const
    }),
  ),
)

const text = z.string().max(4000)
const column = z.number().int().min(0).max(1999)
const targetId = z.string().refine((id) => TARGETS.has(id), {
  error: ({ input }) => `o campo "${String(input)}" não existe`,
})

/** Values by target id, written as a person would type them in a cell. */
const fixedValues = z.record(z.string(), text).superRefine((values, context) => {
  for (const id of Object.keys(values)) {
    if (!TARGETS.has(id)) context.addIssue({ code: 'custom', message: `o campo "${id}" não existe` })
  }
})

/** A column is found by its header; its position only tells equal headers apart. */
const source = { header: text, column: column.default(0) }

const reading = {
  /** The lab's own words, whatever their case and accents, and what each means. `""` is a blank. */
  words: z.record(z.string(), text).optional(),
  /** Texts that are no value: the field stays blank, and the text goes to the notes. */
  toNotes: z.array(text).max(5000).optional(),
  /** What a lone `-` means in a result column. */
  dash: z.enum(['negativo', 'blank']).optional(),
}

/** One use of a column. A column may have several: a place name can also give the UF, through `words`. */
export const columnUseSchema = z.discriminatedUnion('as', [
  z.strictObject({
    ...source,
    ...reading,
    as: z.literal('field'),
    field: targetId,
    /** The unit of the column's bare numbers. */
    unit: z.string().max(20).optional(),
    dateOrder: z.enum(['dmy', 'mdy']).optional(),
    /** The order was chosen for another file: where this one proves none, the assistant asks again. */
    confirmOrder: z.boolean().optional(),
    /** What `2008/09` is, in a column that also has ranges of years. */
    shortRange: z.enum(['month', 'range']).optional(),
    /** Rows by columns of the boxes whose positions are plain numbers, such as `9x9`. */
    grid: z
      .string()
      .regex(/^(?:[1-9]|1\d|2[0-6])x[1-9]\d?$/, 'escreva linhas por colunas, como 9x9')
      .optional(),
    decimal: z.enum([',', '.']).optional(),
    /** The column holds only this part of the field: of a date, or the unit of a measurement. */
    part: z.enum(['day', 'month', 'year', 'unit']).optional(),
    /** For a diagnosis field: it belongs only to the test column that has this pathogen or this header. */
    pathogen: text.optional(),
  }),
  /** The results for one pathogen, or with `""` for the one that the row names. Each filled cell is a diagnosis. */
  z.strictObject({
    ...source,
    ...reading,
    as: z.literal('test'),
    pathogen: text,
    fixed: fixedValues.optional(),
  }),
  z.strictObject({ ...source, as: z.literal('notes'), entity: z.enum(ENTITY_NAMES) }),
  z.strictObject({ ...source, as: z.literal('extra'), entity: z.enum(ENTITY_NAMES), name: text.optional() }),
  z.strictObject({ ...source, as: z.literal('ignore') }),
])

export const sheetMappingSchema = z.strictObject({
  name: text,
  skip: z.boolean().default(false),
  /** As Excel numbers it. */
  headerRow: z.number().int().min(1).default(1),
  columns: z.array(columnUseSchema).max(6000),
  /** For fields that have no column, and for the blank cells of those that have. */
  fixed: fixedValues.default({}),
  /** With no column for the host's id, each row is an animal, named by the file and the row's number. */
  numberRows: z.boolean().optional(),
  /** Takes only the rows that have one of these values in this column. */
  only: z.strictObject({ ...source, values: z.array(text).max(5000) }).optional(),
})

export const mappingSchema = z.strictObject({
  version: z.literal([1, MAPPING_VERSION]).transform((): typeof MAPPING_VERSION => MAPPING_VERSION),
  name: z.string().max(200).optional(),
  sheets: z.array(sheetMappingSchema).max(1000),
})

export type ColumnUse = z.infer<typeof columnUseSchema>
export type FieldUse = Extract<ColumnUse, { as: 'field' }>
export type TestUse = Extract<ColumnUse, { as: 'test' }>
export type SheetMapping = z.infer<typeof sheetMappingSchema>
export type Mapping = z.infer<typeof mappingSchema>

/** The mapping in the text of a mapping file. */
export function parseMappingFile(content: string): Parsed<Mapping> {
  let json: unknown
  try {
    json = JSON.parse(content.replace(/^\ufeff/, ''))
  } catch {
    return refused('mapping_not_json', 'O arquivo de mapeamento não é um JSON válido.')
  }
  if (z.object({ version: z.number().gt(MAPPING_VERSION) }).safeParse(json).success) {
    return refused(
      'mapping_newer',
      'O mapeamento foi salvo por uma versão mais nova do BIONABIO. Atualize o aplicativo.',
    )
  }
  const result = mappingSchema.safeParse(json, { error: z.locales.pt().localeError })
  if (result.success) return parsed(result.data)
  const faults = result.error.issues
    .slice(0, 3)
    .map(({ path, message }) => `${path.join('.') || 'raiz'}: ${message}`)
  return refused('mapping_invalid', `O arquivo de mapeamento é inválido. ${faults.join('; ')}.`)
}

/** A sample's host comes before it, and so on down. */
export const RECORD_CHAIN = ['host', 'sample', 'aliquot', 'diagnosis'] as const satisfies Entity[]

/** The kinds of record that each row of the sheet can give, parents first. */
export function entitiesOf(sheet: SheetMapping): Entity[] {
  const fields = sheet.columns.flatMap((use) => (use.as === 'field' ? [use.field] : []))
  const found = new Set([...fields, ...Object.keys(sheet.fixed)].map((id) => TARGETS.get(id)?.entity))
  if (sheet.columns.some((use) => use.as === 'test')) found.add('diagnosis')
  if (found.has('host') && (found.has('aliquot') || found.has('diagnosis'))) found.add('sample')
  if (found.has('aliquot') && found.has('diagnosis') && !fields.includes('aliquot.material_sample_id')) {
    found.add('sample')
  }
  return IMPORT_ORDER.filter((entity) => found.has(entity))
}

export const IMPORT_ORDER: readonly Entity[] = [
  'institution',
  'pathogen',
  'laboratory',
  ...RECORD_CHAIN,
  'tube_event',
  'shipment',
  'shipment_item',
  'pool',
  'pool_member',
  'pool_result',
]
