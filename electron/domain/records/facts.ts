import type { LooseValues } from '../catalogue/entities.ts'
import type { Fields } from '../catalogue/field.ts'
import { formatField, labelWithUnit } from '../catalogue/format-field.ts'
import type { Vocabularies } from '../catalogue/vocabularies.ts'

export type Fact = readonly [label: string, text: string]

/** Every filled field, under its label. For anyone but an owner, the names of people read 'Oculto'. */
export function factsOf(
  fields: Fields,
  values: object,
  isOwner: boolean,
  vocabularies: Vocabularies,
): Fact[] {
  const row = values as LooseValues
  const uuidLast = Object.entries(fields).sort(([a], [b]) => Number(a === 'uuid') - Number(b === 'uuid'))
  return uuidLast.flatMap(([name, field]) => {
    // A tube that was never sent has no recipient to hide.
    const hidden = field.person && !isOwner && (name !== 'sent_to' || row.sent_date)
    const text = hidden ? 'Oculto' : formatField(field, row[name], vocabularies)
    return text ? [[labelWithUnit(field), text] as const] : []
  })
}
