import type { Field } from '../catalogue/field.ts'
import { findMunicipality } from '../places/municipalities.ts'
import { STATES } from '../places/states.ts'
import type { ColumnUse, Mapping } from './mapping.ts'
import type { Fix } from './review.ts'

/** Fields whose values are words, so that one word can stand for another in any row. */
const WORDED = new Set(['enum', 'taxon', 'uf', 'municipality', 'boolean', 'text'])

/**
 * Whether a repair says what a text means wherever it is found: "masc" is "Macho", and "sem data" is a blank. A
 * mistyped date, a `?` or a weight that slipped into the sex column was repaired for its own row alone.
 */
export function canBeRule(field: Field, found: string, value: string): boolean {
  const isCode = field.type === 'enum' && /^\d$/.test(found)
  if (!isCode && (!/\p{L}/u.test(found) || /[\d?#]/.test(found))) return false
  // A real municipality was refused for its row's UF, and is right beside another.
  if (field.type === 'municipality' && STATES.some(({ uf }) => findMunicipality(uf, found))) return false
  return value === '' ? field.type !== 'id' : WORDED.has(field.type)
}

function withRule(use: ColumnUse, { column, field, ruleFor, value, keepInNotes }: Fix): ColumnUse {
  if (ruleFor === undefined || use.column !== column || (use.as !== 'field' && use.as !== 'test')) return use
  if (field !== (use.as === 'test' ? 'diagnosis.sample_attribute' : use.field)) return use
  return keepInNotes
    ? { ...use, toNotes: [...new Set([...(use.toNotes ?? []), ruleFor])] }
    : { ...use, words: { ...use.words, [ruleFor]: value } }
}

/** The mapping as it is saved: with the repairs of the review that are rules. */
export function withRules(mapping: Mapping, fixes: readonly Fix[]): Mapping {
  const sheets = mapping.sheets.map((sheet) => {
    const own = fixes.filter((fix) => fix.sheet === sheet.name && fix.ruleFor !== undefined)
    return { ...sheet, columns: sheet.columns.map((use) => own.reduce(withRule, use)) }
  })
  return { ...mapping, sheets }
}

/** Whether it knows something of the lab's next file that the headers do not tell: a rule, or that the month comes first. */
export function hasHabits({ sheets }: Mapping): boolean {
  return sheets.some(({ columns }) =>
    columns.some(
      (use) =>
        ((use.as === 'field' || use.as === 'test') && (use.words ?? use.toNotes) !== undefined) ||
        (use.as === 'field' && use.dateOrder === 'mdy'),
    ),
  )
}
