import type { Selectable } from 'kysely'
import {
  type Entity,
  fieldEntries,
  type LooseValues,
  type Values,
} from '../../../domain/catalogue/entities.ts'
import type { Field, FieldValue } from '../../../domain/catalogue/field.ts'
import { boxKey, hostKey } from '../../../domain/catalogue/identifiers.ts'
import { fold } from '../../../domain/text.ts'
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
} as const satisfies Record<Entity, keyof Tables>

export type Row<E extends Entity> = Selectable<Tables[(typeof TABLE_OF)[E]]>

/** The columns that are not catalogue fields: the id, the parents, the version. */
export type Bookkeeping<E extends Entity> = Omit<Row<E>, keyof Values<E>>

/** A row with its fields as parsed values. */
export type Stored<E extends Entity> = Values<E> &
  Bookkeeping<E> & { id: number; uuid: string; version: number }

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

export function fromRow<E extends Entity>(entity: E, row: Row<E>): Stored<E> {
  const stored: Record<string, unknown> = { ...row }
  for (const [name, field] of fieldEntries(entity)) stored[name] = fromCell(field, stored[name])
  return stored as Stored<E>
}

/** The catalogue fields alone. */
export function valuesOf<E extends Entity>(entity: E, stored: Values<E>): Values<E> {
  return Object.fromEntries(
    fieldEntries(entity).map(([name]) => [name, (stored as LooseValues)[name] ?? null]),
  ) as Values<E>
}

/** The columns behind the unique indexes, which follow from a whole row. */
export function keyColumns(entity: Entity, row: LooseValues): Record<string, Cell> {
  switch (entity) {
    case 'host':
      return { lab_key: row.is_draft ? null : hostKey(row) }
    case 'aliquot':
      return { box_key: boxKey(row) }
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
