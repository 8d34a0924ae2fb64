import { DIAGNOSIS_FIELDS } from '../catalogue/diagnosis.ts'
import { fieldsOf, type LooseValues } from '../catalogue/entities.ts'
import { maxLength } from '../catalogue/field.ts'
import { formatField } from '../catalogue/format-field.ts'
import type { Vocabularies } from '../catalogue/vocabularies.ts'
import { fold } from '../text.ts'
import type { ShownResult } from './schemas.ts'

const PLAIN = ['diagnostic_technique', 'event_date']
const LABELLED = [
  'ct',
  'gene',
  'agent_found',
  'genbank_accession',
  'inconclusive_reason',
  'pool_code',
  'preliminary_diagnosis',
  'notes',
  'extras',
]

function shown(values: LooseValues, name: string, vocabularies: Vocabularies): string {
  const field = fieldsOf('diagnosis')[name]
  return field ? formatField(field, values[name], vocabularies) : ''
}

function labelOf(name: string): string {
  return fieldsOf('diagnosis')[name]?.label ?? name
}

export function describeResult(values: LooseValues, vocabularies: Vocabularies): Omit<ShownResult, 'code'> {
  const details = [...PLAIN, ...LABELLED].flatMap((name) => {
    const text = shown(values, name, vocabularies)
    return !text ? [] : PLAIN.includes(name) ? text : `${labelOf(name)}: ${text}`
  })
  return {
    pathogen: String(values.patogeno_scientific_name),
    result: String(values.sample_attribute),
    details: details.join(' · '),
  }
}

/** "Resultado: Negativo → Positivo", for each value that differs. A name's spelling and a test's id may be ours. */
export function describeCorrections(
  stored: LooseValues,
  sent: LooseValues,
  vocabularies: Vocabularies,
): string[] {
  return Object.keys(sent).flatMap((name) => {
    const [before, after] = [shown(stored, name, vocabularies), shown(sent, name, vocabularies)]
    if (name === 'diagnostico_id' || fold(before) === fold(after)) return []
    return `${labelOf(name)}: ${before || 'em branco'} → ${after || 'em branco'}`
  })
}

/** A test's laboratory always names the partner: "Virologia (Instituto B)". */
export function creditedTo(lab: string, values: LooseValues): string {
  const typed = String(values.institution_name_input ?? '')
  if (fold(typed).includes(fold(lab))) return typed
  const room = maxLength(DIAGNOSIS_FIELDS.institution_name_input) - lab.length - ' ()'.length
  return typed ? `${typed.slice(0, room)} (${lab})` : lab
}
