import { type Entity, type LooseValues, sheetFieldsOf } from '../../domain/catalogue/entities.ts'
import { extraHeader } from '../../domain/catalogue/extra-columns.ts'
import { type Field, type FieldValue, REMARKS } from '../../domain/catalogue/field.ts'
import { formatField, labelWithUnit } from '../../domain/catalogue/format-field.ts'
import type { Vocabularies } from '../../domain/catalogue/vocabularies.ts'

/** The rows of one sheet, under the names of `sheetFieldsOf(entity)`. They are read once, a batch at a time. */
export interface Table {
  entity: Entity
  rowCount: number
  /** Every name among the rows' extra values. Each becomes a column. */
  extraNames: readonly string[]
  /** Fields known to be blank in every row. They keep their columns. */
  blankFields?: ReadonlySet<string>
  /** Every row's `export_stamp`. */
  stamp?: string
  batches: AsyncIterable<readonly LooseValues[]> | Iterable<readonly LooseValues[]>
}

export interface Column {
  header: string
  field: Field
  blank: boolean
  valueIn(row: LooseValues): FieldValue | undefined
}

/** A row begins with what a person knows it by, so the UUID goes last. */
export function sheetFields(entity: Entity): [name: string, field: Field][] {
  const fields = Object.entries(sheetFieldsOf(entity)).filter(([, { type }]) => type !== 'extras')
  return fields.sort(([, a], [, b]) => Number(a.type === 'uuid') - Number(b.type === 'uuid'))
}

function extraValue({ extras }: LooseValues, name: string): string | undefined {
  const named = typeof extras === 'object' && extras !== null && !Array.isArray(extras)
  return named && Object.hasOwn(extras, name) ? extras[name] : undefined
}

export function columnsOf({ entity, extraNames, blankFields, stamp }: Table): Column[] {
  return [
    ...sheetFields(entity).map(([name, field]): Column => {
      return {
        header: labelWithUnit(field),
        field,
        blank: blankFields?.has(name) ?? false,
        valueIn: name === 'export_stamp' ? () => stamp : (row) => row[name],
      }
    }),
    ...extraNames.map((name): Column => {
      return {
        header: extraHeader(name),
        field: REMARKS.notes,
        blank: false,
        valueIn: (row) => extraValue(row, name),
      }
    }),
  ]
}

export function holdsNumbers({ type }: Field): boolean {
  return type === 'number' || type === 'integer' || type === 'latitude' || type === 'longitude'
}

/** Wraps `encode` to take a stored value as a person reads it. A column with few values encodes each only once. */
export function textEncoder(
  field: Field,
  vocabularies: Vocabularies,
  encode: (text: string) => string,
): (value: FieldValue) => string {
  const encodeValue = (value: FieldValue): string => encode(formatField(field, value, vocabularies))
  if (field.type !== 'enum' && field.type !== 'boolean') return encodeValue
  const known = new Map<FieldValue, string>()
  return (value) => {
    let encoded = known.get(value)
    if (encoded === undefined) known.set(value, (encoded = encodeValue(value)))
    return encoded
  }
}

export function tableOfRows(entity: Entity, rows: readonly LooseValues[]): Table {
  const extraNames = new Set(rows.flatMap(({ extras }) => Object.keys(extras ?? {})))
  const batches = Array.from({ length: Math.ceil(rows.length / 1000) }, (_, at) =>
    rows.slice(at * 1000, (at + 1) * 1000),
  )
  return { entity, rowCount: rows.length, extraNames: [...extraNames], batches }
}
