/*
 * A record's values on their way to another laboratory. A term that an administrator added, such as "Pelo", goes by its
 * label, and joins the other laboratory's list when the record is stored there.
 */
import { fieldEntries, fieldsOf, type LooseValues } from '../../../domain/catalogue/entities.ts'
import { type Field, isHidden } from '../../../domain/catalogue/field.ts'
import { TRAVELLING, type Travelling } from '../../../domain/catalogue/origin.ts'
import type { ParseContext } from '../../../domain/catalogue/parse-field.ts'
import { parseValues } from '../../../domain/catalogue/parse-values.ts'
import { checkRules } from '../../../domain/catalogue/rules.ts'
import {
  BUILT_IN_VOCABULARIES,
  findTerm,
  termLabel,
  VOCABULARIES,
  type Vocabularies,
} from '../../../domain/catalogue/vocabularies.ts'
import type { SentRecord } from '../../../domain/packages/files.ts'
import { newTermSchema } from '../../../domain/vocabularies/schemas.ts'
import { addTerm } from '../../reference/vocabularies/edit-terms.ts'
import type { Writer } from '../../store/changes/writer.ts'
import { loadVocabularies } from '../../store/rows/vocabularies.ts'

export type SentValues = SentRecord['values']

/** A blank goes as null, so that it clears a value sent before. A name that is kept back is absent, and clears nothing. */
export function valuesToSend(
  entity: Travelling,
  row: LooseValues,
  vocabularies: Vocabularies,
  names = false,
): SentValues {
  const values: SentValues = {}
  for (const name of TRAVELLING[entity]) {
    const [field, value = null] = [fieldsOf(entity)[name], row[name]]
    if (!field || (isHidden(field) && !names)) continue
    const list = field.vocabulary
    const added = list && typeof value === 'string' && !findTerm(BUILT_IN_VOCABULARIES[list], value)
    values[name] = added ? termLabel(vocabularies[list], value) : value
  }
  return values
}

function isNewTerm({ vocabulary }: Field, value: unknown, vocabularies: Vocabularies): value is string {
  return (
    vocabulary !== undefined &&
    VOCABULARIES[vocabulary].extensible &&
    typeof value === 'string' &&
    !findTerm(vocabularies[vocabulary], value)
  )
}

/** Only the fields that travel are read, whatever else the file holds. */
export function readSentValues(entity: Travelling, sent: SentValues, context: ParseContext) {
  const [known, terms]: [SentValues, SentValues] = [{}, {}]
  for (const name of TRAVELLING[entity]) {
    const [field, value] = [fieldsOf(entity)[name], sent[name]]
    if (!field || value === undefined) continue
    const label =
      isNewTerm(field, value, context.vocabularies) && newTermSchema.shape.label.safeParse(value).data
    if (label) terms[name] = label
    else known[name] = value
  }
  const parsed = parseValues(entity, known, context)
  const values = { ...(parsed.values as SentValues), ...terms }
  const problem = Object.values(parsed.errors).flat()[0] ?? checkRules(entity, values, 'import')[0]?.message
  return { values, problem }
}

/** Turns each term's label into this laboratory's code for it, in place. */
export async function adoptTerms({ db }: Writer, entity: Travelling, rows: readonly LooseValues[]) {
  let vocabularies = await loadVocabularies(db)
  for (const [name, field] of fieldEntries(entity)) {
    if (!field.vocabulary) continue
    for (const row of rows) {
      const value = row[name]
      if (isNewTerm(field, value, vocabularies)) {
        await addTerm(db, field.vocabulary, value)
        vocabularies = await loadVocabularies(db)
      }
      if (typeof value === 'string')
        row[name] = findTerm(vocabularies[field.vocabulary], value)?.code ?? value
    }
  }
}
