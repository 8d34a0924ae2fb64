import { readdirSync, rmSync, statSync } from 'node:fs'
import { join } from 'node:path'
import Sqlite from 'better-sqlite3'
import { type Kysely, sql } from 'kysely'
import { columnsOfObjects } from '../../platform/db/columns.ts'
import { insertColumns, keepingStatements } from '../../platform/db/sqlite-statements.ts'
import { quoteNames } from '../../platform/db/store.ts'
import type { Tables } from '../../platform/db/tables.ts'
import type { FlatRecord } from './flatten.ts'
import { LIST_TABLES } from './list-schema.ts'
import { testColumns, touchRecords } from './refresh.ts'
import { indexedWords } from './search.ts'

/*
 * SQLite has one writer. So another thread puts flat rows in a scratch database, from which the writer copies them
 * several times faster than it would bind them. Into an empty table it copies the indexes too, without sorting.
 */

const PREFIX = 'import-scratch-'
const ABANDONED_AFTER_MS = 10 * 60_000

/** The statements that make the scratch database. */
export interface ListSchema {
  tables: string[]
  indexes: string[]
}

export function scratchFile(dataDir: string, runId: string): string {
  return join(dataDir, PREFIX + runId)
}

/** Those that a killed process left. */
export function removeAbandonedScratch(dataDir: string): void {
  for (const name of readdirSync(dataDir).filter((each) => each.startsWith(PREFIX))) {
    const file = join(dataDir, name)
    const touched = statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? Infinity
    if (Date.now() - touched > ABANDONED_AFTER_MS) rmSync(file, { force: true })
  }
}

/** Each row's `seq` is counted from 1. */
export class ScratchList {
  readonly #database: Sqlite.Database
  readonly #prepare: ReturnType<typeof keepingStatements>
  #rows = 0

  constructor(file: string) {
    this.#database = new Sqlite(file)
    this.#prepare = keepingStatements(this.#database)
  }

  begin({ tables }: ListSchema): void {
    const pragmas = [
      'page_size = 65536',
      'journal_mode = MEMORY',
      'synchronous = OFF',
      'temp_store = MEMORY',
      `cache_size = -${32 * 1024}`,
    ]
    for (const pragma of pragmas) this.#database.pragma(pragma)
    for (const statement of ['begin', ...tables]) this.#database.exec(statement)
  }

  add(records: FlatRecord[]): void {
    for (const { row } of records) row.seq = ++this.#rows
    insertColumns(this.#prepare, 'records', columnsOfObjects(records.map(({ row }) => row)))
    insertColumns(this.#prepare, 'record_tests', testColumns(records))
  }

  commit({ indexes }: ListSchema): void {
    for (const statement of [...indexes, 'commit']) this.#database.exec(statement)
  }

  close(): void {
    this.#database.close()
  }
}

/** The search index cannot be copied. `texts` are the `search_text` of the rows that follow `afterSeq`, as JSON. */
export async function insertWords(db: Kysely<Tables>, texts: string, afterSeq: number): Promise<void> {
  // Each word has a space on both sides, so none takes in the JSON around it.
  await sql`insert into record_search (rowid, words)
    select ${afterSeq} + key + 1, value from json_each(${indexedWords(texts)})`.execute(db)
}

/** Adds a scratch database's rows to the end of the list. It stays attached until `detachScratch`. */
export async function copyScratch(db: Kysely<Tables>, file: string, afterSeq: number): Promise<void> {
  await sql`attach ${file} as scratch`.execute(db)
  // Each page is read once, so a few buffers serve for all.
  await sql`pragma scratch.cache_size = 8`.execute(db)
  for (const table of LIST_TABLES) {
    const { rows } = await sql<{
      name: string
    }>`select name from pragma_table_info(${table}, 'main')`.execute(db)
    const others = quoteNames(rows.slice(1).map(({ name }) => name))
    // Only the plain form is copied as it is stored.
    const picks = afterSeq === 0 ? '*' : `seq + ${afterSeq}, ${others}`
    await sql.raw(`insert into main.${table} select ${picks} from scratch.${table}`).execute(db)
  }
  await touchRecords(db)
}

/** After the transaction has ended, whichever way. */
export async function detachScratch(db: Kysely<Tables>): Promise<void> {
  const { rows } = await sql`select 1 from pragma_database_list where name = 'scratch'`.execute(db)
  if (rows.length > 0) await sql`detach scratch`.execute(db)
}
