import { type Kysely, type RawBuilder, sql, SqliteAdapter } from 'kysely'
import type { Cell } from '../../platform/db/store.ts'
import type { Tables } from '../../platform/db/tables.ts'
import type { LooseValues } from '../../../domain/catalogue/entities.ts'
import { fromRow, type Kind, type Row, type Stored, TABLE_OF } from './rows.ts'

const VALUES_PER_QUERY = 2500

export type Cells = Record<string, Cell>

/** Kysely cannot type a query over a table chosen at run time. The exported signatures restore the types. */
export function anyTable(db: Kysely<Tables>): Kysely<Record<string, Cells>> {
  return db as unknown as Kysely<Record<string, Cells>>
}

export function* slices<T>(items: readonly T[], size = VALUES_PER_QUERY): Generator<T[]> {
  for (let from = 0; from < items.length; from += size) yield items.slice(from, from + size)
}

/** For SQLite, one JSON text: a placeholder for each value would cost more to compile than the query takes to run. */
export function listOf<T extends Cell>(
  db: Kysely<Tables>,
  values: readonly T[],
): readonly T[] | RawBuilder<T> {
  if (!(db.getExecutor().adapter instanceof SqliteAdapter)) return values
  const asStored = values.map((value) => (typeof value === 'string' ? value.toWellFormed() : value))
  return sql<T>`(select value from json_each(${JSON.stringify(asStored)}))`
}

/** The rows whose `column` has one of `values`, whole or with the given columns. */
export async function rowsWhere(
  db: Kysely<Tables>,
  table: keyof Tables,
  column: string,
  values: Iterable<Cell>,
  columns?: readonly string[],
): Promise<Cells[]> {
  const found: Cells[][] = []
  for (const slice of slices([...new Set(values)].filter((value) => value !== null))) {
    const query = anyTable(db)
      .selectFrom(table as string)
      .where(column, 'in', listOf(db, slice))
    found.push(await (columns ? query.select(columns) : query.selectAll()).execute())
  }
  return found.flat()
}

/** The same, with the fields as parsed values. */
export async function parsedRowsWhere(
  db: Kysely<Tables>,
  entity: Kind,
  column: string,
  values: Iterable<Cell>,
): Promise<LooseValues[]> {
  const rows = await rowsWhere(db, TABLE_OF[entity], column, values)
  return rows.map((row) => fromRow(entity, row as Row<Kind>) as LooseValues)
}

/** Finds drafts and rows in the bin too. */
export async function findEntity<E extends Kind>(
  db: Kysely<Tables>,
  entity: E,
  id: number,
): Promise<Stored<E> | undefined> {
  return (await parsedRowsWhere(db, entity, 'id', [id]))[0] as Stored<E> | undefined
}

/** Which of `values` some row has in `column`. */
export async function valuesInUse(
  db: Kysely<Tables>,
  table: keyof Tables,
  column: string,
  values: Iterable<Cell>,
): Promise<Set<Cell | undefined>> {
  return new Set((await rowsWhere(db, table, column, values, [column])).map((row) => row[column]))
}

export function textOf(value: unknown): string | null {
  return typeof value === 'string' ? value : null
}
