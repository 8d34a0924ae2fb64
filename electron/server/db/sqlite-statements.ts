import type Sqlite from 'better-sqlite3'
import { type Cell, quoteNames } from './store.ts'

const KEPT_STATEMENTS = 150
/** A pragma may act as it is prepared, and a change of schema runs once. */
const REPEATABLE = /^(?:select|insert|update|delete) /
const ROWS_PER_INSERT = 40

export type Prepare = (sql: string) => Sqlite.Statement

/** Prepares a statement once for as long as it is among the latest. */
export function keepingStatements(database: Sqlite.Database): Prepare {
  const kept = new Map<string, Sqlite.Statement>()
  return (sql) => {
    const known = kept.get(sql)
    if (known && !known.busy) return known
    const statement = database.prepare(sql)
    if (kept.size >= KEPT_STATEMENTS) kept.clear()
    if (REPEATABLE.test(sql)) kept.set(sql, statement)
    return statement
  }
}

function marks(count: number): string {
  return `(${Array<string>(count).fill('?').join(', ')})`
}

/**
 * Binding a value and starting a statement cost SQLite more than storing the row. So many rows share a statement, and
 * a column that is the same in all of them is bound once.
 */
export function insertRows(
  prepare: Prepare,
  table: string,
  columns: readonly string[],
  rows: readonly (readonly Cell[])[],
): void {
  const into = `insert into ${quoteNames([table])} (${quoteNames(columns)})`
  const [first = []] = rows
  const varying = [...columns.keys()].filter((at) => rows.some((row) => row[at] !== first[at]))
  let done = 0
  if (rows.length >= 2 * ROWS_PER_INSERT && varying.length > 0) {
    const picks = columns.map((_, at) => (varying.includes(at) ? `column${varying.indexOf(at) + 1}` : '?'))
    const tuples = Array<string>(ROWS_PER_INSERT).fill(marks(varying.length))
    const insert = prepare(`${into} select ${picks.join(', ')} from (values ${tuples.join(', ')})`)
    const cells = first.filter((_, at) => !varying.includes(at))
    const shared = cells.length
    while (done + ROWS_PER_INSERT <= rows.length) {
      let next = shared
      for (const row of rows.slice(done, (done += ROWS_PER_INSERT)))
        for (const at of varying) cells[next++] = row[at] ?? null
      insert.run(...cells)
    }
  }
  if (done === rows.length) return
  const insert = prepare(`${into} values ${marks(columns.length)}`)
  for (const row of rows.slice(done)) insert.run(...row)
}
