import { randomUUID } from 'node:crypto'
import type { Kysely } from 'kysely'
import { type Entity, fieldsOf, type LooseValues, type Values } from '../../../domain/catalogue/entities.ts'
import { changedFields } from '../../../domain/catalogue/rules.ts'
import type { Cell } from '../../platform/db/store.ts'
import type { Tables } from '../../platform/db/tables.ts'
import { invalid } from '../../platform/http/errors.ts'
import { declaredGrids, outsideGrid } from './declared-grids.ts'
import { type Event, recordEvent } from './history.ts'
import {
  type Bookkeeping,
  fromRow,
  keyColumns,
  type Row,
  type Stored,
  TABLE_OF,
  toCell,
} from '../rows/rows.ts'
import { requireUnique } from './uniqueness.ts'
import type { Writer } from './writer.ts'

export type Changes<E extends Entity> = Partial<Values<E>> & Partial<Bookkeeping<E>>

const PLACE_FIELDS = ['freezer', 'rack', 'box', 'box_position']

/** Kysely cannot type a query over a table chosen at run time. The exported signatures restore the types. */
export function anyTable(db: Kysely<Tables>): Kysely<Record<string, Record<string, Cell>>> {
  return db as unknown as Kysely<Record<string, Record<string, Cell>>>
}

function toCells(values: LooseValues): Record<string, Cell> {
  return Object.fromEntries(
    Object.entries(values)
      .filter(([, value]) => value !== undefined)
      .map(([name, value]) => [name, toCell(value)]),
  )
}

function pick(values: LooseValues, names: readonly string[]): LooseValues {
  return Object.fromEntries(names.map((name) => [name, values[name] ?? null]))
}

function filledFields(entity: Entity, row: LooseValues): LooseValues {
  return pick(
    row,
    Object.keys(fieldsOf(entity)).filter((name) => row[name] !== null),
  )
}

async function parentsOf(
  w: Writer,
  entity: Entity,
  row: LooseValues,
): Promise<Pick<Event, 'host_id' | 'sample_id'>> {
  if (entity === 'host') return { host_id: Number(row.id) }
  if (entity === 'sample') return { host_id: Number(row.host_id), sample_id: Number(row.id) }
  if (typeof row.sample_id !== 'number') return {}
  const { host_id } = await w.db
    .selectFrom('samples')
    .select('host_id')
    .where('id', '=', row.sample_id)
    .executeTakeFirstOrThrow()
  return { host_id, sample_id: row.sample_id }
}

/** Drafts are their author's scratch paper: they have no history and are in no list. */
async function track(
  w: Writer,
  entity: Entity,
  row: LooseValues,
  event: Pick<Event, 'action' | 'before' | 'after'>,
): Promise<void> {
  if (row.is_draft) return
  const parents = await parentsOf(w, entity, row)
  if (parents.host_id) w.touchedHosts.add(parents.host_id)
  await recordEvent(w, { entity, entity_id: Number(row.id), ...parents, ...event })
}

async function requireInGrid(w: Writer, tube: Record<string, unknown>): Promise<void> {
  const { box_key: key, box_position: position } = tube
  if (typeof key !== 'string' || !position) return
  const problem = outsideGrid((await declaredGrids(w.db, key)).get(key), tube)
  if (problem) throw invalid({ box_position: [problem] })
}

/** Finds drafts and rows in the bin too. */
export async function findEntity<E extends Entity>(
  db: Kysely<Tables>,
  entity: E,
  id: number,
): Promise<Stored<E> | undefined> {
  const row = await anyTable(db)
    .selectFrom(TABLE_OF[entity] as string)
    .selectAll()
    .where('id', '=', id)
    .executeTakeFirst()
  return row && fromRow(entity, row as Row<E>)
}

/** Inserts values that were already checked, with their history. A taken id, name or position is a 400. */
export async function insertEntity<E extends Entity>(
  w: Writer,
  entity: E,
  values: Changes<E>,
): Promise<Stored<E>> {
  const given = values as LooseValues
  const cells = {
    created_by_id: w.userId,
    ...toCells(given),
    ...keyColumns(entity, given),
    uuid: toCell(given.uuid) ?? randomUUID(),
    created_at: w.now,
    modified: w.now,
  }
  await requireUnique(anyTable(w.db), entity, cells)
  await requireInGrid(w, cells)
  const row = await anyTable(w.db)
    .insertInto(TABLE_OF[entity] as string)
    .values(cells)
    .returningAll()
    .executeTakeFirstOrThrow()
  const stored = fromRow(entity, row as Row<E>)
  await track(w, entity, stored as LooseValues, {
    action: 'create',
    after: filledFields(entity, stored as LooseValues),
  })
  return stored
}

/** Applies checked changes to a row read in this transaction. When nothing differs, nothing is written. */
export async function updateEntity<E extends Entity>(
  w: Writer,
  entity: E,
  stored: Stored<E>,
  changes: Changes<E>,
  action = 'update',
): Promise<Stored<E>> {
  const before = stored as LooseValues
  const changed = changedFields(before, changes as LooseValues)
  if (changed.length === 0) return stored
  const after = pick(changes as LooseValues, changed)
  const whole = { ...before, ...after }
  const keys = keyColumns(entity, whole)
  await requireUnique(anyTable(w.db), entity, { ...toCells(whole), ...keys })
  if (changed.some((name) => PLACE_FIELDS.includes(name))) await requireInGrid(w, { ...whole, ...keys })
  const row = await anyTable(w.db)
    .updateTable(TABLE_OF[entity] as string)
    .set({ ...toCells(after), ...keys, version: stored.version + 1, modified: w.now })
    .where('id', '=', stored.id)
    .returningAll()
    .executeTakeFirstOrThrow()
  await track(
    w,
    entity,
    whole,
    before.is_draft
      ? { action: 'create', after: filledFields(entity, whole) }
      : { action, before: pick(before, changed), after },
  )
  return fromRow(entity, row as Row<E>)
}

/** Removes a row for good; its history keeps what it held. Hosts and samples go to the bin instead, by `deleted_at`. */
export async function deleteEntity<E extends Entity>(w: Writer, entity: E, stored: Stored<E>): Promise<void> {
  await track(w, entity, stored as LooseValues, {
    action: 'delete',
    before: filledFields(entity, stored as LooseValues),
  })
  await anyTable(w.db)
    .deleteFrom(TABLE_OF[entity] as string)
    .where('id', '=', stored.id)
    .execute()
}
