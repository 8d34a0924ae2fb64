import { sql } from 'kysely'
import { MIGRATIONS } from './migrations/index.ts'
import type { Migration, MigrationTx } from './migrations/migration.ts'
import { DatabaseRefusal } from './refusal.ts'
import type { Database, Store } from './store.ts'

export const LATEST_VERSION = MIGRATIONS.length

/** Another process may be migrating the same database. */
const WAIT = { waitMs: 30 * 60_000 }

async function versionOf<T>(
  { db, dialect }: Pick<MigrationTx<T>, 'db' | 'dialect'>,
  ledger: string,
): Promise<number> {
  // Not `to_regclass`: its cache would miss a table that another process made while this one waited for the writer.
  const exists =
    dialect === 'sqlite'
      ? sql`select 1 from sqlite_master where name = ${ledger}`
      : sql`select 1 from pg_tables where tablename = ${ledger} and schemaname = any (current_schemas(false))`
  if ((await exists.execute(db)).rows.length === 0) return 0
  const { rows } = await sql<{
    version: number | null
  }>`select max(version) as version from ${sql.table(ledger)}`.execute(db)
  return rows[0]?.version ?? 0
}

async function migrateStore<T>(
  store: Store<T>,
  ledger: string,
  part: keyof Migration,
  upTo: number,
): Promise<void> {
  const current = await versionOf({ db: store.read, dialect: store.dialect }, ledger)
  if (current > LATEST_VERSION) throw new DatabaseRefusal('DATABASE_NEWER')
  for (let version = current + 1; version <= upTo; version++) {
    await store.write(async (tx) => {
      if ((await versionOf(tx, ledger)) >= version) return
      await sql`create table if not exists ${sql.table(ledger)} (version integer primary key, applied_at text not null)`.execute(
        tx.db,
      )
      await MIGRATIONS[version - 1]?.[part]?.(tx as unknown as MigrationTx)
      await sql`insert into ${sql.table(ledger)} values (${version}, ${new Date().toISOString()})`.execute(
        tx.db,
      )
    }, WAIT)
  }
}

/** Applies each missing migration as one transaction with its version. */
export async function migrate(db: Database, upTo = LATEST_VERSION): Promise<void> {
  await migrateStore(db, 'migrations', 'main', upTo)
  await migrateStore(db.live, 'live_migrations', 'live', upTo)
}
