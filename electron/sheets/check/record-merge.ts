import { ENTITIES } from '../../domain/catalogue/entities.ts'
import type { FieldValue } from '../../domain/catalogue/field.ts'
import { formatField } from '../../domain/catalogue/format-field.ts'
import { sameValue } from '../../domain/catalogue/rules.ts'
import type { Vocabularies } from '../../domain/catalogue/vocabularies.ts'
import { STRUCTURE } from '../../domain/catalogue/structure.ts'
import { cellPlace } from '../../domain/imports/cell-place.ts'
import { TARGETS } from '../../domain/imports/mapping.ts'
import { quoted } from '../../domain/parse/clean.ts'
import { fold } from '../../domain/text.ts'
import { Issue } from './cell-value.ts'
import type { ProblemLog } from './problem-log.ts'
import type { Origin, SourceRecord } from './records.ts'
import { joinExtras, joinNotes, report, type Draft } from './row-reader.ts'

export function rowNumber({ part, index }: Origin): number {
  return part.sheet.rows[index]?.number ?? 0
}

export function placeOf(origin: Origin, name: string | null): string {
  const column = name === null ? undefined : origin.part.columns.get(name)
  return cellPlace(origin.part.sheet.name, column ?? null, rowNumber(origin))
}

export interface Merge {
  /** The record's values with this row's added; the same array if the row adds nothing. */
  values: FieldValue[]
  /** The fields on which the row contradicts the record. */
  disputed: string[]
}

function agree(a: FieldValue, b: FieldValue): boolean {
  return sameValue(a, b) || (typeof a === 'string' && typeof b === 'string' && fold(a) === fold(b))
}

/** Compares a row with the record that earlier rows gave under the same key. A blank agrees with anything. */
export function merge(record: SourceRecord, draft: Draft, parent: SourceRecord | null): Merge {
  const { entity, sheet } = draft.part
  const parentField = STRUCTURE[entity].parent?.reference
  const disputed = parentField && record.parent !== parent ? [parentField] : []
  let { values } = record
  draft.values.forEach((value, slot) => {
    const known = record.values[slot] ?? null
    if (value === null || agree(known, value)) return
    const name = draft.layout.names[slot] ?? ''
    // Two rows may name one parent by different ids.
    if (
      (parent ?? record.parent) &&
      name in ENTITIES[entity].references &&
      (entity === 'sample' || name === parentField)
    )
      return

    // In a flat sheet each row of an animal may add its own remark.
    const joins = sheet.parts.length > 1
    let next: FieldValue = value
    if (known !== null && joins && name === 'notes' && typeof value === 'string')
      next = joinNotes(known, value)
    else if (
      known !== null &&
      joins &&
      name === 'extras' &&
      typeof value === 'object' &&
      !Array.isArray(value)
    )
      next = joinExtras(known, value)
    else if (known !== null) return void disputed.push(name)
    if (sameValue(known, next)) return
    if (values === record.values) values = values.slice()
    values[slot] = next
  })
  return { values, disputed }
}

/** Refuses both rows, each with a message that names the other: nothing tells which one is right. */
export function dispute(
  record: SourceRecord,
  draft: Draft,
  here: Origin,
  names: readonly string[],
  log: ProblemLog,
  vocabularies: Vocabularies,
): void {
  const { entity } = draft.part
  for (const name of names) {
    const field = TARGETS.get(`${entity}.${name}`)?.field
    if (!field) continue
    const slot = draft.layout.slot(name)
    const there = record.filledBy?.get(slot) ?? record
    const shown = (values: readonly FieldValue[]): string =>
      quoted(formatField(field, draft.layout.get(values, name), vocabularies))
    const issue = (own: readonly FieldValue[], other: readonly FieldValue[], origin: Origin): Issue => {
      const place = placeOf(origin, name)
      const difference =
        name === STRUCTURE[entity].parent?.reference
          ? `pertence aqui a ${entity === 'sample' ? 'um hospedeiro' : 'uma amostra'} e em ${place} a ${entity === 'sample' ? 'outro' : 'outra'}`
          : `tem "${field.label}" ${shown(own)} aqui e ${shown(other)} em ${place}`
      return new Issue(
        'disputed',
        `O mesmo registro (${ENTITIES[entity].label}) ${difference}. Corrija uma das linhas ou, se são dois registros, dê a cada um o seu ID.`,
      )
    }
    report(draft, name, issue(draft.values, record.values, there), 'error')
    if (record.state === 'disputed') continue
    const column = there.part.columns.get(name) ?? null
    log.add(there.part.sheet, rowNumber(there), {
      severity: 'error',
      entity,
      name,
      column,
      issue: issue(record.values, draft.values, here),
    })
  }
  record.state = 'disputed'
}
