import { setTimeout as sleep } from 'node:timers/promises'
import Sqlite from 'better-sqlite3'
import { Kysely, SqliteDialect } from 'kysely'
import { columnsOfRows } from './columns.ts'
import { insertColumns, keepingStatements } from './sqlite-statements.ts'
import { BusyError, errorCode, type Store, type Tx, WRITE_WAIT_MS } from './store.ts'
import { createTurns } from './turns.ts'

const SLOWEST_RETRY_MS = 15

function wrap<T>(database: Sqlite.Database): Kysely<T> {
  const keeping = { prepare: keepingStatements(database), close: () => database.close() }
  return new Kysely<T>({ dialect: new SqliteDialect({ database: keeping }) })
}

function openReader(path: string): Sqlite.Database {
  const reader = new Sqlite(path, { fileMustExist: true })
  reader.pragma('query_only = ON')
  return reader
}

/** SQLite's own busy timeout would block the thread, so the wait for another thread's write is ours. */
async function begin(writer: Sqlite.Database, deadline: number): Promise<void> {
  for (let pause = 1; ; pause = Math.min(2 * pause, SLOWEST_RETRY_MS)) {
    try {
      writer.exec('BEGIN IMMEDIATE')
      return
    } catch (error) {
      if (!errorCode(error).startsWith('SQLITE_BUSY')) throw error
      if (Date.now() >= deadline) throw new BusyError()
      await sleep(pause)
    }
  }
}

interface SqliteOptions {
  /** With `FULL`, a committed write survives a power cut; `NORMAL` may lose the last ones, but never corrupts. */
  synchronous: 'FULL' | 'NORMAL'
  pageSize: number
  /** Asked before each write. While it is true, the log is written over from its start instead of growing. */
  isShortOfSpace?: () => boolean
}

export function openSqlite<T>(path: string, options: SqliteOptions): Store<T> {
  const { synchronous, pageSize, isShortOfSpace } = options
  const writer = new Sqlite(path)
  try {
    // It counts only for a new file.
    writer.pragma(`page_size = ${pageSize}`)
    writer.pragma('journal_mode = WAL')
    writer.pragma(`synchronous = ${synchronous}`)
    writer.pragma('foreign_keys = ON')
    writer.pragma(`journal_size_limit = ${64 * 1024 * 1024}`)
    writer.pragma('busy_timeout = 0')
    // Each insert of many rows keeps a journal of its own, which would go to a file.
    writer.pragma('temp_store = MEMORY')
  } catch (error) {
    writer.close()
    throw error
  }
  const reader = openReader(path)
  const takeTurn = createTurns()
  const prepare = keepingStatements(writer)
  const tx: Tx<T> = {
    db: wrap<T>(writer),
    dialect: 'sqlite',
    async insertMany(table, columns, rows) {
      insertColumns(prepare, table, columnsOfRows(columns, [...rows]))
    },
    async insertColumns(table, columns, onConflict) {
      insertColumns(prepare, table, columns, onConflict)
    },
  }

  return {
    dialect: 'sqlite',
    read: wrap<T>(reader),
    write(work, { waitMs = WRITE_WAIT_MS } = {}) {
      const deadline = Date.now() + waitMs
      return takeTurn(waitMs, async () => {
        if (isShortOfSpace?.()) writer.pragma('wal_checkpoint(passive)')
        await begin(writer, deadline)
        try {
          const result = await work(tx)
          writer.exec('COMMIT')
          return result
        } finally {
          // A full disk rolls back by itself.
          if (writer.inTransaction) writer.exec('ROLLBACK')
        }
      })
    },
    async snapshot(work) {
      const connection = openReader(path)
      try {
        connection.exec('BEGIN')
        return await work(wrap<T>(connection))
      } finally {
        connection.close()
      }
    },
    async close() {
      await takeTurn(60_000, async () => {
        reader.close()
        writer.close()
      })
    },
  }
}
