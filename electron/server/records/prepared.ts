import { sql } from 'kysely'
import { quoteNames, type Tx } from '../db/store.ts'
import type { FlatRecord } from './flatten.ts'
import { lastSeq, TEST_COLUMNS, testRows, touchRecords } from './refresh.ts'
import { indexedWords } from './search.ts'

type JsonBytes = Uint8Array<ArrayBuffer>

/**
 * Flat rows as JSON that SQLite reads by itself, so that one thread can make them and another insert them without
 * building them again. Each row starts with its `seq`, counted from 1.
 */
export interface PreparedRecords {
  columns: string[]
  rows: JsonBytes
  tests: JsonBytes
  words: JsonBytes
}

function encode(rows: unknown[][]): JsonBytes {
  return new TextEncoder().encode(JSON.stringify(rows))
}

export function prepareRecords(records: FlatRecord[]): PreparedRecords {
  for (const [index, { row }] of records.entries()) row.seq = index + 1
  return {
    columns: Object.keys(records[0]?.row ?? {}),
    rows: encode(records.map(({ row }) => Object.values<unknown>({ ...row }))),
    tests: encode(testRows(records)),
    words: encode(records.map(({ row }) => [row.seq, indexedWords(row.search_text)])),
  }
}

/** Adds the rows of hosts that have none yet to the end of the list. For SQLite only. */
export async function insertPrepared(
  { db }: Tx,
  { columns, rows, tests, words }: PreparedRecords,
): Promise<void> {
  const last = await lastSeq(db)
  const tables: [string, readonly string[], JsonBytes][] = [
    ['records', columns, rows],
    ['record_tests', TEST_COLUMNS, tests],
    ['record_search', ['rowid', 'words'], words],
  ]
  for (const [table, names, json] of tables) {
    const picks = names.map((_, at) => `value ->> '$[${at}]'`).join(', ')
    const bytes = Buffer.from(json.buffer)
    await sql`insert into ${sql.table(table)} (${sql.raw(quoteNames(names))})
      select ${last} + ${sql.raw(picks)} from jsonb_each(cast(${bytes} as text))`.execute(db)
  }
  await touchRecords(db)
}
