import { randomUUID } from 'node:crypto'
import { isMainThread } from 'node:worker_threads'
import { CompiledQuery, type DatabaseConnection, Kysely, PostgresDialect, sql } from 'kysely'
import pg from 'pg'
import { rowsOfColumns } from './columns.ts'
import { BusyError, type Cell, errorCode, quoteNames, type Store, type Tx, WRITE_WAIT_MS } from './store.ts'
import { createTurns } from './turns.ts'

const MAX_PARAMETERS = 30_000
/** PostgreSQL refuses a message over 1 GB, which a table of uploaded documents can reach. */
const MAX_STATEMENT_BYTES = 16 * 1024 * 1024
const LOCK_NOT_AVAILABLE = '55P03'

/** A writer's computer that stops answering, as in a power cut, loses the lock after this long. */
const DEAD_PEER_MS = 30_000
/**
 * So does a writer that says nothing for this long, though its connection stands: a frozen process, or a dead one behind
 * a pooler. An import's thread can be deep in one calculation, where it cannot speak, so it gets longer.
 */
const SILENCE_MS = isMainThread ? 60_000 : 300_000

const APPLICATION_NAME = `bionabio ${randomUUID().slice(0, 8)}`

/** `pg` would hand counts and sums over as strings. */
const types = new pg.TypeOverrides()
types.setTypeParser(pg.types.builtins.INT8, Number)
types.setTypeParser(pg.types.builtins.NUMERIC, Number)

async function insertRows<T>(
  db: Kysely<T>,
  table: string,
  columns: readonly string[],
  rows: Iterable<readonly Cell[]>,
  onConflict = '',
): Promise<void> {
  let tuples: string[] = []
  let parameters: Cell[] = []
  let bytes = 0
  async function flush(): Promise<void> {
    if (tuples.length === 0) return
    await db.executeQuery(
      CompiledQuery.raw(
        `insert into ${quoteNames([table])} (${quoteNames(columns)}) values ${tuples.join(', ')} ${onConflict}`,
        parameters,
      ),
    )
    tuples = []
    parameters = []
    bytes = 0
  }
  for (const row of rows) {
    tuples.push(`(${row.map((cell) => (cell === null ? 'null' : `$${parameters.push(cell)}`)).join(', ')})`)
    for (const cell of row) if (cell !== null && typeof cell !== 'number') bytes += cell.length
    if (parameters.length >= MAX_PARAMETERS || bytes >= MAX_STATEMENT_BYTES) await flush()
  }
  await flush()
}

function transactionOver<T>(db: Kysely<T>): Tx<T> {
  return {
    db,
    dialect: 'postgres',
    insertMany: (table, columns, rows) => insertRows(db, table, columns, rows),
    insertColumns: (table, columns, onConflict) =>
      insertRows(db, table, Object.keys(columns.cells), rowsOfColumns(columns), onConflict),
  }
}

/** Whether another process of ours is connected. A running server always is, since it polls its outbox. */
export async function isServed<T>(db: Kysely<T>): Promise<boolean> {
  const { rows } = await sql`select 1 from pg_stat_activity where datname = current_database()
    and application_name like 'bionabio %' and application_name <> ${APPLICATION_NAME}`.execute(db)
  return rows.length > 0
}

/** Set in the transaction and not at connection, because PgBouncer refuses start-up options. */
function lockStatement(lockKey: number, waitMs: number, silenceMs: number): string {
  return `set local tcp_keepalives_idle = 10; set local tcp_keepalives_interval = 5; set local tcp_keepalives_count = 4;
    set local tcp_user_timeout = ${DEAD_PEER_MS}; set local idle_in_transaction_session_timeout = ${silenceMs};
    set local lock_timeout = ${waitMs}; select pg_advisory_xact_lock(${lockKey}); set local lock_timeout = 0`
}

/** Tells PostgreSQL that the writer is alive while its work waits for something else, such as a file. */
async function withHeartbeat<T, R>(db: Kysely<T>, everyMs: number, work: () => Promise<R>): Promise<R> {
  let beat: Promise<unknown> | null = null
  const timer = setInterval(() => {
    // A lost connection also fails the work's next statement, or the commit.
    beat ??= sql`select 1`
      .execute(db)
      .catch(() => undefined)
      .finally(() => (beat = null))
  }, everyMs)
  try {
    return await work()
  } finally {
    clearInterval(timer)
    await beat
  }
}

/** PostgreSQL may compile for seconds a query of many subqueries that runs in milliseconds. A lost connection fails its next statement. */
async function switchOffJit(connection: DatabaseConnection): Promise<void> {
  await connection.executeQuery(CompiledQuery.raw('set jit = off')).catch(() => undefined)
}

/** Writers of every process queue on the advisory lock `lockKey`. */
export function openPostgres<T>(
  url: string,
  lockKey: number,
  maxConnections: number,
  silenceMs = SILENCE_MS,
): Store<T> {
  const pool = new pg.Pool({
    connectionString: url,
    application_name: APPLICATION_NAME,
    max: maxConnections,
    types,
    connectionTimeoutMillis: 8000,
    keepAlive: true,
    keepAliveInitialDelayMillis: 10_000,
  })
  // A dropped connection fails the query that uses it, and the pool replaces it. Unheard, it would end the process.
  pool.on('error', () => undefined)
  pool.on('connect', (client) => client.on('error', () => undefined))
  const db = new Kysely<T>({ dialect: new PostgresDialect({ pool, onCreateConnection: switchOffJit }) })
  const takeTurn = createTurns()

  return {
    dialect: 'postgres',
    read: db,
    write(work, { waitMs = WRITE_WAIT_MS } = {}) {
      const deadline = Date.now() + waitMs
      // Taking turns here first keeps waiting writers from using up the connections that readers need.
      return takeTurn(waitMs, () =>
        db.transaction().execute(async (transaction) => {
          const timeout = Math.max(1, Math.round(deadline - Date.now()))
          try {
            await sql.raw(lockStatement(lockKey, timeout, silenceMs)).execute(transaction)
          } catch (error) {
            throw errorCode(error) === LOCK_NOT_AVAILABLE ? new BusyError() : error
          }
          return withHeartbeat(transaction, silenceMs / 6, () => work(transactionOver(transaction)))
        }),
      )
    },
    snapshot: (work) =>
      db.transaction().setIsolationLevel('repeatable read').setAccessMode('read only').execute(work),
    close: () => db.destroy(),
  }
}
