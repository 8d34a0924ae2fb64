import { convertUnit } from '../parse/number.ts'
import type { Parsed } from '../parse/result.ts'
import { type Entity, fieldEntries, type LooseValues, type Values } from './entities.ts'
import type { Field, FieldValue } from './field.ts'
import { COORDINATES, type ParseContext, parseField } from './parse-field.ts'

/** Messages by field, as the API answers a 400. */
export type FieldErrors = Record<string, string[]>

export function addError(errors: FieldErrors, field: string, message: string): void {
  errors[field] = [...(errors[field] ?? []), message]
}

/**
 * Parses the fields that a form or a request body holds, under their wire or form names, and ignores other keys.
 * `stored` supplies the UF when an edit changes only the municipality.
 */
export function parseValues<E extends Entity>(
  entity: E,
  input: Record<string, unknown>,
  context: ParseContext,
  stored: Partial<Values<E>> = {},
): { values: Partial<Values<E>>; errors: FieldErrors } {
  const values: LooseValues = {}
  const errors: FieldErrors = {}
  for (const [name, field] of fieldEntries(entity)) {
    const raw = input[name] !== undefined ? input[name] : field.formName && input[field.formName]
    if (raw === undefined) continue
    const uf = field.ufField && { ...(stored as LooseValues), ...values }[field.ufField]
    const result = parseInUnitSent(field, raw, unitSent(name, input), {
      ...context,
      uf: typeof uf === 'string' ? uf : null,
    })
    if (result.ok) values[name] = result.value
    else addError(errors, name, messageOf(field, result))
  }
  return { values: values as Partial<Values<E>>, errors }
}

/** A coordinate out of range, or that is no number, has a fixed message. The parser's other hints say more. */
function messageOf({ type }: Field, { code, message }: { code: string; message: string }): string {
  const plain = code === 'coordinate_range' || code === 'coordinate_format'
  return plain && (type === 'latitude' || type === 'longitude') ? COORDINATES[type].message : message
}

/** The base API sends `measurement_unit_x` beside each `measurement_value_x`. */
function unitSent(name: string, input: Record<string, unknown>): string {
  const unit = name.startsWith('measurement_value_') && input[name.replace('_value_', '_unit_')]
  return typeof unit === 'string' ? unit : ''
}

function parseInUnitSent(
  field: Field,
  raw: unknown,
  unit: string,
  context: ParseContext,
): Parsed<FieldValue> {
  if (!unit || !field.unit || unit === field.unit) return parseField(field, raw, context)
  const bare = parseField({ ...field, unit: undefined }, raw, context)
  return bare.ok && typeof bare.value === 'number' ? convertUnit(bare.value, unit, field.unit) : bare
}
