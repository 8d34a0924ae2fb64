import type { Kysely } from 'kysely'
import {
  type Entity,
  fieldEntries,
  type LooseValues,
  type Values,
} from '../../../domain/catalogue/entities.ts'
import { type FieldErrors, parseValues } from '../../../domain/catalogue/parse-values.ts'
import type { ParseContext } from '../../../domain/catalogue/parse-field.ts'
import { changedFields, checkRules, withViolations } from '../../../domain/catalogue/rules.ts'
import type { Tables } from '../../platform/db/tables.ts'
import { invalid, staleVersion } from '../../platform/http/errors.ts'
import { loadVocabularies } from '../rows/vocabularies.ts'
import { deriveValues } from '../../../domain/catalogue/derive.ts'

const EARLIEST_ZONE_MS = 14 * 3_600_000

/** On the wire a decimal mark is a point, and a date is not in the future until it is so in every time zone. */
export async function wireContext(db: Kysely<Tables>): Promise<ParseContext> {
  return {
    vocabularies: await loadVocabularies(db),
    today: new Date(Date.now() + EARLIEST_ZONE_MS).toISOString().slice(0, 10),
  }
}

const WIRE_DECIMAL = /^-?\d+\.\d+$/

/** Django sends decimals as strings, and "1.250" from a program is never a thousand. */
function withWireDecimals(entity: Entity, body: Record<string, unknown>): Record<string, unknown> {
  const decimals = fieldEntries(entity).flatMap(([name, { type }]) => {
    const raw = body[name]
    return type === 'number' && typeof raw === 'string' && WIRE_DECIMAL.test(raw)
      ? [[name, Number(raw)] as const]
      : []
  })
  return { ...body, ...Object.fromEntries(decimals) }
}

/** A program may name its own row and its own test. Every other generated value is the server's. */
const MAY_BE_GIVEN = ['uuid', 'diagnostico_id']

/**
 * The checked values of a request body, or a 400 that names every bad field. With `stored` it is an edit: absent
 * fields stay as they are, and only the changes are checked. A sample's `host` may fill what it leaves blank.
 */
export async function readValues<E extends Entity>(
  db: Kysely<Tables>,
  entity: E,
  body: Record<string, unknown>,
  stored?: Values<E>,
  host?: Values<'host'>,
): Promise<Partial<Values<E>>> {
  const context = await wireContext(db)
  const { values, errors } = checkValues(entity, body, context, stored as LooseValues, host)
  if (Object.keys(errors).length > 0) throw invalid(errors)
  return values as Partial<Values<E>>
}

/** `readValues` for a caller that has many bodies: it needs no query, and gives the errors back. */
export function checkValues(
  entity: Entity,
  body: Record<string, unknown>,
  context: ParseContext,
  stored?: LooseValues,
  host?: LooseValues,
): { values: LooseValues; errors: FieldErrors } {
  const parsed = parseValues(entity, withWireDecimals(entity, body), context, stored)
  const values = parsed.values as LooseValues
  for (const [name, { generated }] of fieldEntries(entity))
    if (generated && (stored || !MAY_BE_GIVEN.includes(name))) delete values[name]
  const whole = { ...stored, ...values, ...(host && deriveValues(entity, values, { host })) }
  const changed = stored && changedFields(stored, values)
  return { values, errors: withViolations(parsed.errors, checkRules(entity, whole, 'service', changed)) }
}

/** A client that sends the `version` it read is refused when the row has moved on. One that sends none is not. */
export async function requireVersion(
  sent: number | null | undefined,
  stored: { version: number },
  present: () => unknown,
): Promise<void> {
  if (typeof sent === 'number' && sent !== stored.version) throw staleVersion(await present())
}
