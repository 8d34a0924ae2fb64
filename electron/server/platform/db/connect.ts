import { join } from 'node:path'
import { spendReserveIfFull } from './disk-space.ts'
import { openSqlite } from './sqlite.ts'
import type { Database, DatabaseLocation, Store } from './store.ts'
import type { LiveTables, Tables } from './tables.ts'

const MAIN_LOCK = 0x42494f01
const LIVE_LOCK = 0x42494f02
/** A large import is a tenth faster than with SQLite's 4 kB. An existing database keeps its size. */
const MAIN_PAGE_BYTES = 8192
/** Staged rows are long texts, which SQLite reads and writes a page at a time. */
const LIVE_PAGE_BYTES = 32_768

/**
 * No import holds the live writer, so its queue always moves. It is slow only while the processor is taken, as by a
 * burst of sign-ins, and giving up then would refuse a sign-in or a cancel for an import that does not exist.
 */
const LIVE_WAIT_MS = 60_000

export function mainFile(dataDir: string): string {
  return join(dataDir, 'bionabio.sqlite')
}

export function liveFile(dataDir: string): string {
  return join(dataDir, 'live.sqlite')
}

/** A SQLite file, and the two that lie beside it while it is open, or after a crash. */
export function withLogs(path: string): string[] {
  return [path, `${path}-wal`, `${path}-shm`]
}

export function databaseFiles(dataDir: string): string[] {
  return [mainFile(dataDir), liveFile(dataDir)].flatMap(withLogs)
}

async function openStores(location: DatabaseLocation): Promise<[Store<Tables>, Store<LiveTables>]> {
  if ('dataDir' in location) {
    return [
      openSqlite(mainFile(location.dataDir), { synchronous: 'FULL', pageSize: MAIN_PAGE_BYTES }),
      openSqlite(liveFile(location.dataDir), {
        synchronous: 'NORMAL',
        pageSize: LIVE_PAGE_BYTES,
        isShortOfSpace: () => spendReserveIfFull(location.dataDir),
      }),
    ]
  }
  const { openPostgres } = await import('./postgres.ts')
  return [openPostgres(location.url, MAIN_LOCK, 10), openPostgres(location.url, LIVE_LOCK, 4)]
}

/** Connects and nothing more. A server's threads use this; its start uses `openDatabase`. */
export async function connect(location: DatabaseLocation): Promise<Database> {
  const [main, live] = await openStores(location)
  return {
    ...main,
    location,
    live: { ...live, write: (work, options) => live.write(work, { waitMs: LIVE_WAIT_MS, ...options }) },
    async close() {
      await live.close()
      await main.close()
    },
  }
}
