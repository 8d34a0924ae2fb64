import { formatDate } from '../parse/date.ts'
import type { Field, FieldValue } from './field.ts'
import { termLabel, type Vocabularies } from './vocabularies.ts'

/** A number as a Brazilian types it: a decimal comma, every digit, and no grouping that could be misread. */
export function formatDecimal(value: number): string {
  return value.toLocaleString('en-US', { useGrouping: false, maximumSignificantDigits: 21 }).replace('.', ',')
}

/** A stored value as a person reads it, without its unit. A blank is ''. */
export function formatField(field: Field, value: FieldValue | undefined, vocabularies: Vocabularies): string {
  if (value === null || value === undefined) return ''
  if (typeof value === 'boolean') return value ? 'Sim' : 'Não'
  if (typeof value === 'number') return formatDecimal(value)
  if (Array.isArray(value)) return value.join('; ')
  if (typeof value === 'object')
    return Object.entries(value)
      .map(([name, text]) => `${name}: ${text}`)
      .join('; ')
  if (field.vocabulary) return termLabel(vocabularies[field.vocabulary], value)
  return field.type === 'date' ? formatDate(value) : value
}

/** The label with its unit, as forms and column headers show it: "Peso (g)". */
export function labelWithUnit(field: Field): string {
  return field.unit ? `${field.label} (${field.unit})` : field.label
}
