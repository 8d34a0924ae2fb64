import type Sqlite from 'better-sqlite3'
import { LRUCache } from 'lru-cache'
import { cellAt, type Column, type Columns } from './columns.ts'
import { type Cell, quoteNames } from './store.ts'

/** A pragma may act as it is prepared, and a change of schema runs once. */
const REPEATABLE = /^(?:select|insert|update|delete) /
const ROWS_PER_INSERT = 40

export type Prepare = (sql: string) => Sqlite.Statement

/** Prepares a statement once for as long as it is among the latest. */
export function keepingStatements(database: Sqlite.Database): Prepare {
  const kept = new LRUCache<string, Sqlite.Statement>({ max: 150 })
  return (sql) => {
    const known = kept.get(sql)
    if (known && !known.busy) return known
    const statement = database.prepare(sql)
    if (REPEATABLE.test(sql)) kept.set(sql, statement)
    return statement
  }
}

function marks(count: number): string {
  return `(${Array<string>(count).fill('?').join(', ')})`
}

function fillTuples(values: Cell[], from: number, columns: readonly Column[], firstRow: number): void {
  columns.forEach((column, at) => {
    for (let row = 0; row < ROWS_PER_INSERT; row++)
      values[from + row * columns.length + at] = column[firstRow + row] ?? null
  })
}

/**
 * Binding a value and starting a statement cost SQLite more than storing the row. So many rows share a statement, and
 * a column that is the same in all of them is bound once.
 */
export function insertColumns(
  prepare: Prepare,
  table: string,
  { rows, cells }: Columns,
  onConflict = '',
): void {
  const columns = Object.values(cells)
  const into = `insert into ${quoteNames([table])} (${quoteNames(Object.keys(cells))})`
  const varying = columns.filter((column) => column.length > 1)
  let done = 0
  if (rows >= 2 * ROWS_PER_INSERT && varying.length > 0) {
    const picks = columns.map((column) => (column.length > 1 ? `column${varying.indexOf(column) + 1}` : '?'))
    const tuples = Array<string>(ROWS_PER_INSERT).fill(marks(varying.length))
    // Without the `where`, SQLite would read `on conflict` as part of a join.
    const source = `select ${picks.join(', ')} from (values ${tuples.join(', ')}) where true`
    const insert = prepare(`${into} ${source} ${onConflict}`)
    const shared = columns.filter((column) => column.length === 1).map((column) => cellAt(column, 0))
    const values = shared.concat(Array<Cell>(ROWS_PER_INSERT * varying.length).fill(null))
    for (; done + ROWS_PER_INSERT <= rows; done += ROWS_PER_INSERT) {
      fillTuples(values, shared.length, varying, done)
      insert.run(...values)
    }
  }
  if (done === rows) return
  const insert = prepare(`${into} values ${marks(columns.length)} ${onConflict}`)
  for (let row = done; row < rows; row++) insert.run(...columns.map((column) => cellAt(column, row)))
}
