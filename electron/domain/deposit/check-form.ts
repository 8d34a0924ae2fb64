import { fieldEntries, fieldsOf, type LooseValues } from '../catalogue/entities.ts'
import type { Field } from '../catalogue/field.ts'
import { CLINICAL_SIGNS } from '../catalogue/host.ts'
import { type FieldErrors, parseValues } from '../catalogue/parse-values.ts'
import { checkRules, withViolations } from '../catalogue/rules.ts'
import { COLLECTION_FIELDS } from '../catalogue/sample.ts'
import type { Vocabularies } from '../catalogue/vocabularies.ts'
import { checkWarnings, type Warning } from '../catalogue/warnings.ts'
import type { TypedForm, TypedValue } from './drafts.ts'
import type { DepositEntity } from './row.ts'
import type { SentValues } from './save.ts'
import { textOf, typedChanges } from './typed-form.ts'

export const SAME_INSTITUTION = 'Mesma instituição'

export const KNOWN_PLACE_FIELDS = ['decimal_latitude', 'decimal_longitude', 'in_situ', 'ex_situ'] as const

export const SIGNS_OF_THE_LIVING = [
  ...CLINICAL_SIGNS.filter((sign) => sign !== 'ectoparasitas'),
  'clinical_sign_body_score',
] as const

const when = (condition: unknown, ...names: string[]) => (condition ? names : [])

/** The fields that a form's other answers rule out. What was typed in them stays on screen, and is not saved. */
export function ruledOut(entity: DepositEntity, form: TypedForm): string[] {
  switch (entity) {
    case 'host': {
      const { locality, vitality, coletou_amostras: sampled } = form
      const state = sampled === false ? form.animal_state : ''
      return [
        ...when(locality && locality !== 'Conhecido', ...KNOWN_PLACE_FIELDS),
        ...when(vitality === 'morto', ...SIGNS_OF_THE_LIVING),
        ...when(vitality && vitality !== 'morto', 'decomposition_state'),
        ...when(vitality && vitality !== 'eutanasiado', 'euthanasia_protocol'),
        ...when(vitality !== 'eutanasiado' && state !== 'vivo_eutanasiado', 'euthanasia_protocol_detail'),
        ...when(sampled !== false, 'animal_state'),
        ...when(state !== 'vivo_eutanasiado' && state !== 'morto', 'carcass_destination'),
      ]
    }
    case 'sample':
      return when(form.depositado_colecao !== true, ...Object.keys(COLLECTION_FIELDS))
    case 'aliquot':
      return when(form.pathway !== 'outra_instituicao', 'locality')
    case 'diagnosis':
      return when(form.sample_attribute !== 'inconclusivo', 'inconclusive_reason')
  }
}

/** The form as it is saved. */
export function applied(entity: DepositEntity, form: TypedForm): TypedForm {
  const kept = { ...form, ...Object.fromEntries(ruledOut(entity, form).map((name) => [name, ''])) }
  return entity === 'aliquot' && form.pathway === 'mesma_instituicao'
    ? { ...kept, locality: SAME_INSTITUTION }
    : kept
}

/** In a Brazilian form "1,250" is never a thousand, and a trailing zero tells the parser so. "1.250" stays in doubt. */
function toInput(field: Field | undefined, value: TypedValue): unknown {
  if (field?.type === 'number' && typeof value === 'string')
    return value.replace(/^\s*\d+,\d{3}(?![\d.,])/, '$&0')
  if (!Array.isArray(value)) return value
  if (value.length === 0) return null
  if (value.every((item) => typeof item === 'string')) return value
  return Object.fromEntries(value.map((extra) => [extra.name, extra.value]))
}

/** An extra value that the parser would drop, or overwrite with another, without a word. */
function extrasProblem({ extras }: TypedForm): string | undefined {
  const pairs = Array.isArray(extras) ? extras.filter((extra) => typeof extra !== 'string') : []
  const named = pairs
    .map(({ name, value }) => ({ name: name.trim(), value: value.trim() }))
    .filter(({ name }) => name)
  const repeated = named.find(({ name }, index) => named.findIndex((other) => other.name === name) !== index)
  if (repeated) return `O nome "${repeated.name}" aparece duas vezes em outros dados.`
  const empty = named.find(({ value }) => !value)
  return empty && `Informe o valor de "${empty.name}", ou remova esse dado.`
}

/** What was typed, read by the same parsers as an import. */
export function parseForm(
  entity: DepositEntity,
  form: TypedForm,
  vocabularies: Vocabularies,
): { values: LooseValues; errors: FieldErrors } {
  const input = Object.entries(form).map(([name, value]) => [name, toInput(fieldsOf(entity)[name], value)])
  const { values, errors } = parseValues(entity, Object.fromEntries(input), { vocabularies })
  const problem = extrasProblem(form)
  if (problem) errors.extras = [problem]
  return { values: values as LooseValues, errors }
}

/**
 * The values to send and the errors to show. With the `original` it is an edit: old data may be incomplete, so only
 * what changed is checked and sent.
 */
export function checkForm(
  entity: DepositEntity,
  typed: TypedForm,
  vocabularies: Vocabularies,
  original?: TypedForm,
): { values: SentValues; errors: FieldErrors } {
  const form = applied(entity, typed)
  const { values, errors } = parseForm(entity, form, vocabularies)
  const names = original ? editedFields(entity, original, typed) : Object.keys(form)
  const unreadable = Object.entries(errors).filter(([name]) => names.includes(name))
  // A value that did not parse is there all the same, and must not make its partner look alone.
  const whole = {
    ...Object.fromEntries(Object.keys(errors).map((name) => [name, textOf(form[name])])),
    ...values,
  }
  const violations = checkRules(entity, whole, 'form', original && names).filter(
    ({ field }) => field !== 'sex' || whole.scientific_name,
  )
  const sent = names.filter((name) => name in fieldsOf(entity) && (original || values[name] != null))
  return {
    values: Object.fromEntries(sent.map((name) => [name, values[name] ?? null])),
    errors: withViolations(Object.fromEntries(unreadable), violations),
  }
}

/** What an edit changes: what was retyped, and what a changed answer has newly ruled in or out. */
export function editedFields(entity: DepositEntity, original: TypedForm, typed: TypedForm): string[] {
  return typedChanges(applied(entity, original), applied(entity, typed))
}

/** A year before this one is more often a slip in its last two digits than a museum piece. */
const OLD_YEAR = '1950'

export type FormWarning = Pick<Warning, 'field' | 'message'>

/** Dates that an old spreadsheet may well hold, but that a person seldom means: "2003" may be 20/03 with no slash. */
export function doubtfulDates(entity: DepositEntity, values: LooseValues): FormWarning[] {
  return fieldEntries(entity).flatMap(([name, { type, label }]) => {
    const date = values[name]
    if (type !== 'date' || typeof date !== 'string') return []
    const year = date.slice(0, 4)
    if (year < OLD_YEAR) return [{ field: name, message: `${label} em ${year}: confira o ano.` }]
    const missing = date === year ? `só com o ano (${year})` : date.length < 10 && 'sem o dia'
    return missing ? [{ field: name, message: `${label} ${missing}.` }] : []
  })
}

/** With the `original` it is an edit, and a date that was not retyped is not doubted. */
export function formWarnings(
  entity: DepositEntity,
  typed: TypedForm,
  vocabularies: Vocabularies,
  parentDate?: string | null,
  original: TypedForm = {},
): FormWarning[] {
  const { values } = parseForm(entity, applied(entity, typed), vocabularies)
  const doubts = doubtfulDates(entity, values).filter(({ field }) => typed[field] !== original[field])
  return [...checkWarnings(entity, values, parentDate), ...doubts]
}
