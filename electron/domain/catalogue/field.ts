import type { VocabularyName } from './vocabularies.ts'

/** What each field type holds once parsed. A blank is always null. */
export interface FieldValues {
  uuid: string
  /** Text that Excel must not turn into a number or a date. */
  id: string
  text: string
  /** Free text: keeps line breaks, and "-" or "NA" in it are words, not blanks. */
  longtext: string
  taxon: string
  enum: string
  uf: string
  municipality: string
  /** A calendar date of year, month or day precision: 2009, 2009-04 or 2009-04-05. */
  date: string
  /** A place in a box: row letter and column number, such as B7. */
  position: string
  integer: number
  /** Not negative, unless `signed`; in the field's `unit`, where it has one. */
  number: number
  latitude: number
  longitude: number
  boolean: boolean
  list: string[]
  /** Named values from columns that have no field. */
  extras: Record<string, string>
}

export type FieldType = keyof FieldValues
export type FieldValue = FieldValues[FieldType] | null

/**
 * Who refuses a blank. Old data is incomplete, so an import insists only on `import` fields; the server adds the
 * `service` ones, and the forms the rest.
 */
export type Strictness = 'import' | 'service' | 'form'

export interface Field {
  type: FieldType
  /** The pt-BR label: on forms, in messages and as the header of a sheet's column. */
  label: string
  /** The name that the field has in the base API's web forms, accepted as a header and in a request body. */
  formName?: string
  /** Other accepted headers, Darwin Core terms among them. */
  headers?: readonly string[]
  unit?: 'mm' | 'g' | 'm'
  vocabulary?: VocabularyName
  /** For a municipality or a coordinate: the field that holds its UF. */
  ufField?: string
  /** In characters. See `maxLength` for the defaults. */
  max?: number
  required?: Strictness
  /** The message for a required field left blank, and the forms' own where it differs. */
  missing?: string
  missingInForm?: string
  /** The server makes the value when none is given; a form shows it read-only. */
  generated?: boolean
  /** A number that may be negative. */
  signed?: boolean
  /** A date that may lie ahead. */
  future?: boolean
  /** Names a person, so it is hidden from those who do not own the record. */
  person?: boolean
  /** Free remarks, which are hidden likewise: an import puts there the columns that have no field, names among them. */
  remark?: boolean
}

const NOTHING_SET: Record<keyof Field, undefined> = {
  type: undefined,
  label: undefined,
  formName: undefined,
  headers: undefined,
  unit: undefined,
  vocabulary: undefined,
  ufField: undefined,
  max: undefined,
  required: undefined,
  missing: undefined,
  missingInForm: undefined,
  generated: undefined,
  signed: undefined,
  future: undefined,
  person: undefined,
  remark: undefined,
}

/** For code that runs on every cell of a sheet: V8 reads objects of one shape much faster than those of dozens. */
export function inOneShape(field: Field): Field {
  return Object.assign({ ...NOTHING_SET }, field)
}

export type Fields = Record<string, Field>

/** The name of a latitude's longitude, or of a longitude's latitude. */
export function otherCoordinate(name: string): string {
  return name.replace(/latitude|longitude/, (half) => (half === 'latitude' ? 'longitude' : 'latitude'))
}

export function isHidden({ person, remark }: Field): boolean {
  return Boolean(person || remark)
}

export function maxLength(field: Field): number {
  return field.max ?? (field.type === 'longtext' ? 4000 : field.type === 'id' ? 100 : 200)
}

export const UUID = { type: 'uuid', label: 'UUID', generated: true } as const satisfies Field

/** The laboratory whose package brought the row. A row of our own has none. */
export const ORIGIN = {
  origin_lab: { type: 'text', label: 'Dados cedidos por', generated: true },
} as const satisfies Fields

/** Every entity ends with these. */
export const REMARKS = {
  notes: {
    type: 'longtext',
    label: 'Observações',
    headers: ['obs', 'observação', 'notas', 'comentários', 'remarks', 'occurrenceRemarks'],
    remark: true,
  },
  extras: { type: 'extras', label: 'Outros dados', remark: true },
} as const satisfies Fields

export const UF = {
  type: 'uf',
  label: 'UF',
  formName: 'uf',
  headers: ['estado', 'stateProvince'],
} as const satisfies Field

export const MUNICIPALITY = {
  type: 'municipality',
  label: 'Município',
  formName: 'municipio',
  headers: ['cidade', 'county'],
  ufField: 'state_province',
} as const satisfies Field

export const LATITUDE = {
  type: 'latitude',
  label: 'Latitude',
  headers: ['lat', 'decimalLatitude'],
  ufField: 'state_province',
} as const satisfies Field

export const LONGITUDE = {
  type: 'longitude',
  label: 'Longitude',
  headers: ['long', 'lon', 'lng', 'decimalLongitude'],
  ufField: 'state_province',
} as const satisfies Field

export const PUBLISH = { type: 'boolean', label: 'Publicar no Arctos' } as const satisfies Field

/** The last date that a date field accepts, where that is not today. */
export function lastDateOf(field: Field): string | undefined {
  return field.future ? '2999-12-31' : undefined
}
