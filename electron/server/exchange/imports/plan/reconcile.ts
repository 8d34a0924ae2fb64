/*
 * Compares a row with the stored record that it is. Against a stored host of 20 g: a blank weight changes nothing, 22 g
 * updates it, and 22 g is a conflict if a person had corrected the weight to 20 by hand. Another species always is one.
 */
import { type Entity, fieldsOf, type LooseValues } from '../../../../domain/catalogue/entities.ts'
import {
  type Field,
  type FieldValue,
  maxLength,
  otherCoordinate,
  REMARKS,
} from '../../../../domain/catalogue/field.ts'
import { formatField, labelWithUnit } from '../../../../domain/catalogue/format-field.ts'
import { isLocked, readOnlyMessage } from '../../../../domain/catalogue/origin.ts'
import { checkRules, sameValue } from '../../../../domain/catalogue/rules.ts'
import { checkWarnings } from '../../../../domain/catalogue/warnings.ts'
import { STRUCTURE, withCompanions } from '../../../../domain/catalogue/structure.ts'
import { type FieldChange, type Conflict } from '../../../../domain/imports/outcomes.ts'
import { isBlankMarker, quoted } from '../../../../domain/parse/clean.ts'
import { isDitto } from '../../../../domain/parse/ditto.ts'
import { findMunicipality } from '../../../../domain/places/municipalities.ts'
import { fromCell, fromRow, type Row, toCell } from '../../../store/rows/rows.ts'
import type { Cells } from '../../../store/rows/look-up.ts'
import type { Planning } from './planning.ts'
import { type StagedRow, warn } from './staged-row.ts'
import type { StoredRows } from './stored-rows.ts'
import { type Failure, type Match, refuse, refuseViolations, heldApart } from './row-result.ts'
import { conflictOver, removal } from './conflicts.ts'

export function parsedRow(entity: Entity, stored: Cells): LooseValues {
  return fromRow(entity, stored as Row<Entity>) as LooseValues
}

function valueToStore(field: Field, given: FieldValue, current: FieldValue, uf: unknown): FieldValue {
  if (field.type === 'extras' && current)
    return { ...(current as object), ...(given as Record<string, string>) }
  if (field.type === 'municipality' && typeof uf === 'string' && typeof given === 'string')
    return findMunicipality(uf, given)?.name ?? given
  return given
}

/** Text kept from other columns is no new version of the notes, so it goes after the stored ones. */
function notesToStore(given: FieldValue, current: FieldValue, labels: readonly string[]): FieldValue {
  if (typeof given !== 'string' || typeof current !== 'string') return given
  if (!labels.some((label) => given.startsWith(`${label}: `))) return given
  const lines = current.split('\n')
  return [...lines, ...given.split('\n').filter((line) => !lines.includes(line))].join('\n')
}

/** The row's filled fields that differ from the stored ones. A blank leaves a value alone. */
export function differences({ planned, values }: StagedRow, stored: Cells): LooseValues {
  const after: LooseValues = {}
  for (const [name, field] of planned.layout.fields) {
    const given = values[name]
    if (given === null || given === undefined || toCell(given) === stored[name]) continue
    // Our own records come back in a partner's export with our name on them.
    if (name === 'origin_lab') continue
    // An exported row's texts arrive as written. A "-" that is not the stored text was typed there for a blank.
    if (
      values.uuid &&
      (field.type === 'text' || field.type === 'id') &&
      typeof given === 'string' &&
      isBlankMarker(given)
    )
      continue
    const current = fromCell(field, stored[name])
    const uf = field.ufField && (values[field.ufField] ?? stored[field.ufField])
    const value =
      name === 'notes'
        ? notesToStore(given, current, planned.layout.noteLabels)
        : valueToStore(field, given, current, uf)
    if (!sameValue(value, current)) after[name] = value
  }
  return after
}

/** The fields whose stored value the row would replace, and not merely fill in. */
export function overwritten(row: StagedRow, stored: Cells): string[] {
  return Object.keys(differences(row, stored)).filter((name) => (stored[name] ?? null) !== null)
}

/** In an exported row "idem" may be the stored text, so the client leaves it. Any other was typed for the cell above. */
function refuseDitto({ values }: StagedRow, given: LooseValues): Failure | null {
  if (!values.uuid) return null
  const [name, text] =
    Object.entries(given).find(([, each]) => typeof each === 'string' && isDitto(each)) ?? []
  if (!name || typeof text !== 'string') return null
  return refuse(
    name,
    'ditto',
    `Numa linha exportada, ${quoted(text)} não repete a célula de cima. Digite o valor.`,
  )
}

/** The client judged only a row that has both the point and its UF. Here one of them is the stored one. */
function warnOfMixedPoint(row: StagedRow, merged: LooseValues, changed: readonly string[]): void {
  const { entity } = row.planned.layout
  for (const warning of checkWarnings(entity, merged)) {
    const { field: latitude } = warning
    const parts = [fieldsOf(entity)[latitude]?.ufField ?? '', latitude, otherCoordinate(latitude)]
    const field = parts.find((name) => changed.includes(name))
    if (field && parts.some((name) => (row.values[name] ?? null) === null)) warn(row, { ...warning, field })
  }
}

/** A change as a person reads it. A column that is no field, such as a link, gives none. */
export function describeChange(
  planning: Planning,
  entity: Entity,
  name: string,
  before: LooseValues[string],
  after: LooseValues[string],
): FieldChange[] {
  const field = fieldsOf(entity)[name]
  if (!field) return []
  const show = (value: LooseValues[string]): string =>
    formatField(field, value, planning.context.vocabularies)
  return [
    { field: name, label: labelWithUnit(field), before: show(before), after: show(after), conflict: null },
  ]
}

export interface StoredRecord {
  stored: Cells
  storedRows: StoredRows
  record: string
  /** Changes that the server adds because of the file's. */
  follow?(after: LooseValues): LooseValues
  /** Makes a conflict of any change. */
  doubt?: Conflict
}

/** What a row does to the stored record that it is. */
export function reconcile(planning: Planning, row: StagedRow, storedRecord: StoredRecord): Match | Failure {
  const { stored, storedRows, record, follow, doubt } = storedRecord
  const { entity } = row.planned.layout
  const given = differences(row, stored)
  const match: Match = {
    outcome: 'unchanged',
    stored,
    record,
    before: {},
    after: {},
    changes: [],
    decision: null,
  }
  if (Object.keys(given).length === 0 && !stored.deleted_at) return match

  const fields = fieldsOf(entity)
  const { permanentId } = STRUCTURE[entity]
  const renamed = Object.keys(given).find((name) => name === 'uuid' || name === permanentId)
  if (renamed) {
    const message = `Esta linha corresponde a ${record}, que tem outro ${fields[renamed]?.label}. Se for o mesmo registro, deixe esta célula em branco; se for outro, mude o seu ID.`
    return refuse(renamed, 'identity-mismatch', message)
  }

  const ditto = refuseDitto(row, given)
  if (ditto) return ditto

  if (typeof given.notes === 'string' && given.notes.length > maxLength(REMARKS.notes))
    return refuse(
      'notes',
      'too_long',
      `Somado às observações de ${record}, o texto guardado não cabe. Encurte-as antes.`,
    )

  const current = parsedRow(entity, stored)
  const locked = Object.keys(given).find((name) => isLocked(entity, current, name))
  if (locked) return refuse(locked, 'read-only', readOnlyMessage(current))
  const comparison = { current, past: storedRows.changes(stored), given }
  function describe([name, value]: [string, LooseValues[string]]): FieldChange[] {
    const conflict = name in given ? (doubt ?? conflictOver(planning, row, name, comparison)) : null
    return describeChange(planning, entity, name, current[name], value).map((change) => ({
      ...change,
      conflict,
    }))
  }

  match.changes = Object.entries(given).flatMap(describe)
  if (stored.deleted_at) {
    match.changes.unshift(removal(stored))
    match.decision = planning.decisionOn(row)
    if (match.decision !== 'accept') return heldApart(stored, match)
  }
  const disputed = match.changes.filter(({ conflict }) => conflict).map(({ field }) => field)
  if (disputed.length > 0) {
    match.decision = planning.decisionOn(row)
    if (!match.decision) return { ...match, outcome: 'conflict' }
  }
  const kept = withCompanions(entity, match.decision === 'keep' ? disputed : [])
  match.changes = match.changes.filter(({ field, conflict }) => conflict || !kept.has(field))
  const wanted = Object.fromEntries(Object.entries(given).filter(([name]) => !kept.has(name)))
  const added = Object.entries(follow?.(wanted) ?? {}).filter(
    ([name, value]) => value !== undefined && !sameValue(value, { ...current, ...wanted }[name]),
  )
  match.changes.push(...added.flatMap(describe))
  match.after = { ...wanted, ...Object.fromEntries(added), ...(stored.deleted_at && { deleted_at: null }) }

  const changed = Object.keys(match.after)
  if (changed.length === 0) return match
  match.before = Object.fromEntries(changed.map((name) => [name, current[name]]))
  const merged = { ...current, ...match.after }
  warnOfMixedPoint(row, merged, changed)
  const violations = checkRules(entity, merged, 'import', changed)
  return refuseViolations(violations) ?? { ...match, outcome: 'updated' }
}
