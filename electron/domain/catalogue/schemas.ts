import { z } from 'zod'
import { type Entity, fieldEntries, type Values } from './entities.ts'
import type { Field } from './field.ts'

/** Any parsed value of any field. */
export const fieldValueSchema = z.union([
  z.string(),
  z.number(),
  z.boolean(),
  z.array(z.string()),
  z.record(z.string(), z.string()),
  z.null(),
])

/** Other servers send decimals as strings, results as booleans and dates as instants, and leave fields out. */
function replyValue(field: Field): z.ZodType {
  switch (field.type) {
    case 'integer':
    case 'number':
    case 'latitude':
    case 'longitude':
      return z.union([
        z.number(),
        z
          .string()
          .regex(/^-?\d+(\.\d+)?$/)
          .transform(Number),
      ])
    case 'boolean':
      return z.boolean()
    case 'list':
      return z.array(z.string())
    case 'extras':
      return z.record(z.string(), z.string())
    case 'date':
      return z
        .string()
        .min(4)
        .transform((date) => date.slice(0, 10))
    default: {
      const text = z.union([z.string().min(1), z.number().transform(String)])
      return field.vocabulary === 'result'
        ? z.union([text, z.boolean().transform((found) => (found ? 'positivo' : 'negativo'))])
        : text
    }
  }
}

/** Fields of one kind share a schema: building one for each would slow the start of every process. */
const replyValues = new Map<string, z.ZodType>()

type ReplyShape<E extends Entity> = { [K in keyof Values<E>]: z.ZodType<Values<E>[K]> }

/** An entity's fields in a server's reply, to spread into a `z.object`. An absent or unreadable value is null. */
export function replyShape<E extends Entity>(entity: E): ReplyShape<E> {
  const entries = fieldEntries(entity).map(([name, field]) => {
    const kind = field.vocabulary === 'result' ? 'result' : field.type
    const schema = replyValues.get(kind) ?? replyValue(field).nullable().catch(null)
    replyValues.set(kind, schema)
    return [name, schema]
  })
  return Object.fromEntries(entries) as ReplyShape<E>
}

const ANYTHING = z.unknown().optional()

/**
 * An entity's fields in a request, to spread into a `z.looseObject`. It only documents them: `parseValues` reads
 * them, and words the errors.
 */
export function inputShape(entity: Entity): Record<string, z.ZodOptional<z.ZodUnknown>> {
  return Object.fromEntries(
    fieldEntries(entity).map(([name, field]) => [name, ANYTHING.describe(field.label)]),
  )
}
