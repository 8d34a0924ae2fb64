import { type Entity, fieldEntries, type LooseValues } from '../catalogue/entities.ts'
import { type Field, type FieldValue, lastDateOf } from '../catalogue/field.ts'
import { formatDecimal } from '../catalogue/format-field.ts'
import { formatDate, parseDate, today } from '../parse/date.ts'
import type { TypedForm, TypedValue } from './drafts.ts'

/** A stored value as its input shows it. Null and false are both an empty box, so a blank boolean is ''. */
export function toTyped(field: Field, value: FieldValue | undefined): TypedValue {
  if (field.type === 'list') return Array.isArray(value) ? value : []
  if (value === null || value === undefined) return field.type === 'extras' ? [] : ''
  if (typeof value === 'number') return formatDecimal(value)
  if (typeof value === 'boolean') return value
  if (typeof value === 'object') return Object.entries(value).map(([name, text]) => ({ name, value: text }))
  return field.type === 'date' ? formatDate(value) : value
}

/** Every field of the entity, as a form shows `row`. */
export function toTypedForm(entity: Entity, row: object = {}): TypedForm {
  const values = row as LooseValues
  return Object.fromEntries(fieldEntries(entity).map(([name, field]) => [name, toTyped(field, values[name])]))
}

export function textOf(value: TypedValue | undefined): string {
  return typeof value === 'string' ? value.trim() : ''
}

export function isFilled(value: TypedValue | undefined): boolean {
  return Array.isArray(value) ? value.length > 0 : typeof value === 'boolean' || textOf(value) !== ''
}

export function sameTyped(a: TypedValue | undefined, b: TypedValue | undefined): boolean {
  return (!isFilled(a) && !isFilled(b)) || JSON.stringify(a) === JSON.stringify(b)
}

/** The names of the fields in which two forms differ, leaving out their identity. */
export function typedChanges(before: TypedForm, after: TypedForm): string[] {
  return Object.keys(after).filter((name) => name !== 'uuid' && !sameTyped(before[name], after[name]))
}

export function pickTyped(form: TypedForm, names: readonly string[]): TypedForm {
  return Object.fromEntries(Object.entries(form).filter(([name]) => names.includes(name)))
}

/** A typed date as it was understood. "h" or "hoje" is today, and six or eight digits need no slashes. */
export function tidyDate(text: string, field: Field): string {
  if (/^h(oje)?$/i.test(text.trim())) return formatDate(today())
  const date = parseDate(text.trim().replace(/^(\d\d)(\d\d)(\d{4}|\d\d)$/, '$1/$2/$3'), {
    today: lastDateOf(field),
  })
  return date.ok ? formatDate(date.value) : text
}
