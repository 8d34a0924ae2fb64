import type { Selectable } from 'kysely'
import {
  type Entity,
  fieldEntries,
  fieldsOf,
  type LooseValues,
  type Values,
} from '../../../domain/catalogue/entities.ts'
import type { Field, FieldValue } from '../../../domain/catalogue/field.ts'
import { boxKey, hostKey } from '../../../domain/catalogue/identifiers.ts'
import { fold } from '../../../domain/text.ts'
import { remainingOf } from '../../../domain/tubes/amounts.ts'
import type { Cell } from '../../platform/db/store.ts'
import type { Tables } from '../../platform/db/tables.ts'

export const TABLE_OF = {
  institution: 'institutions',
  host: 'hosts',
  sample: 'samples',
  aliquot: 'aliquots',
  diagnosis: 'diagnoses',
  pathogen: 'pathogens',
  laboratory: 'laboratories',
  assay: 'assays',
  run: 'runs',
  box: 'boxes',
  box_check: 'box_checks',
  freezer_failure: 'freezer_failures',
  label_batch: 'label_batches',
  attachment: 'attachments',
  letterhead: 'letterheads',
  result_report: 'result_reports',
  reported_test: 'reported_tests',
  permit: 'permits',
  finding: 'findings',
  shipment: 'shipments',
  shipment_item: 'shipment_items',
  pool: 'pools',
  pool_member: 'pool_members',
  pool_result: 'pool_results',
  package: 'packages',
  package_tube: 'package_tubes',
  shipment_reply: 'shipment_replies',
  partner_result: 'partner_results',
  recipient: 'recipients',
  sample_request: 'sample_requests',
  requested_sample: 'requested_samples',
  tube_event: 'tube_events',
} as const satisfies Record<Kind, keyof Tables>

/** Rows that have no sheet or form of the catalogue's: the column that names one, and those that a person sees. */
export const OTHER_KINDS = {
  assay: { name: 'name', shown: ['name', 'rules'] },
  run: { name: 'name', shown: ['name', 'format', 'wells'] },
  box_check: { name: 'checked_at', shown: ['box_uuid', 'checked_at', 'right_count'] },
  freezer_failure: { name: 'freezer', shown: ['freezer', 'started_at', 'ended_at', 'temperature'] },
  label_batch: { name: 'kit_name', shown: ['kit_name', 'first_serial', 'animals'] },
  box: { name: 'box', shown: ['freezer', 'rack', 'box', 'row_count', 'column_count'] },
  attachment: { name: 'name', shown: ['name', 'size'] },
  letterhead: { name: 'name', shown: ['name', 'details'] },
  result_report: { name: 'number', shown: ['number', 'requester', 'released_by', 'replaces_uuid'] },
  reported_test: { name: 'test_uuid', shown: ['report_uuid', 'test_uuid'] },
  permit: {
    name: 'number',
    shown: ['kind', 'number', 'title', 'holder', 'issued_date', 'expiry_date', 'notes'],
  },
  finding: { name: 'subject', shown: ['test_uuid', 'subject', 'pathogen', 'state'] },
  package: { name: 'code', shown: ['code', 'lab', 'tube_count'] },
  package_tube: { name: 'code', shown: ['code', 'received_date', 'condition', 'notes'] },
  shipment_reply: { name: 'lab', shown: ['shipment_uuid', 'lab'] },
  partner_result: { name: 'pathogen', shown: ['shipment_uuid', 'pathogen', 'decision'] },
  recipient: { name: 'recipient', shown: ['recipient', 'contact', 'address', 'country'] },
  sample_request: { name: 'purpose', shown: ['kind', 'recipient', 'purpose', 'amount'] },
  requested_sample: { name: 'sample_uuid', shown: ['request_uuid', 'sample_uuid'] },
}

/** What change sets write. */
export type Kind = Entity | keyof typeof OTHER_KINDS

export function isEntity(kind: Kind): kind is Entity {
  return !(kind in OTHER_KINDS)
}

export type Row<E extends Kind> = Selectable<Tables[(typeof TABLE_OF)[E]]>

type FieldsAsValues<E extends Kind> = E extends Entity ? Values<E> : object

/** A row with its fields as parsed values. */
export type Stored<E extends Kind> = FieldsAsValues<E> &
  Omit<Row<E>, keyof FieldsAsValues<E>> & { id: number; uuid: string; version: number }

export type Changes<E extends Kind> = Partial<FieldsAsValues<E>> &
  Partial<Omit<Row<E>, keyof FieldsAsValues<E>>>

export function pick(values: LooseValues, names: readonly string[]): LooseValues {
  return Object.fromEntries(names.map((name) => [name, values[name] ?? null]))
}

/** What a person sees of a row. */
export function filledFields(entity: Kind, row: LooseValues): LooseValues {
  const names = isEntity(entity) ? Object.keys(fieldsOf(entity)) : OTHER_KINDS[entity].shown
  return pick(
    row,
    names.filter((name) => (row[name] ?? null) !== null),
  )
}

export function toCell(value: FieldValue | undefined): Cell {
  if (value === null || value === undefined) return null
  if (typeof value === 'boolean') return Number(value)
  return typeof value === 'object' ? JSON.stringify(value) : value
}

export function fromCell(field: Field, cell: unknown): FieldValue {
  if (cell === null || cell === undefined) return null
  if (field.type === 'boolean') return cell === 1
  return (field.type === 'list' || field.type === 'extras' ? JSON.parse(String(cell)) : cell) as FieldValue
}

export function formerIdsIn(cell: string | null): string[] {
  return cell ? (JSON.parse(cell) as string[]) : []
}

export function fromRow<E extends Kind>(entity: E, row: Row<E>): Stored<E> {
  const stored: Record<string, unknown> = { ...row }
  for (const [name, field] of isEntity(entity) ? fieldEntries(entity) : [])
    stored[name] = fromCell(field, stored[name])
  return stored as Stored<E>
}

/** The catalogue fields alone. */
export function valuesOf<E extends Entity>(entity: E, stored: Values<E>): Values<E> {
  return Object.fromEntries(
    fieldEntries(entity).map(([name]) => [name, (stored as LooseValues)[name] ?? null]),
  ) as Values<E>
}

/** The columns behind the indexes, which follow from a whole row. */
export function keyColumns(entity: Kind, row: LooseValues): Record<string, Cell> {
  switch (entity) {
    case 'host':
      return { lab_key: row.is_draft ? null : hostKey(row) }
    case 'aliquot':
      return { box_key: boxKey(row), ...remainingOf(row) }
    case 'box':
      return { box_key: boxKey(row) }
    case 'pool_result':
      return { pathogen_key: fold(String(row.patogeno_scientific_name)) }
    case 'institution':
      return { name_key: fold(String(row.institution_code)) }
    case 'pathogen':
      return { name_key: fold(String(row.scientific_name)) }
    case 'laboratory':
      return { name_key: fold(String(row.laboratorio)) }
    default:
      return {}
  }
}
