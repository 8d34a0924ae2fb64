import Sqlite from 'better-sqlite3'
import { sql } from 'kysely'
import { mainFile } from './connect.ts'
import { requireUnused } from './inspect.ts'
import { openDatabase } from './open.ts'
import { type Cell, type DatabaseLocation, quoteNames, type Tx } from './store.ts'

/** Parents before the tables that refer to them. SQLite's full-text tables have no counterpart, and are left out. */
function tablesInOrder(source: Sqlite.Database): string[] {
  const names = source
    .prepare<[], string>(
      "select name from pragma_table_list where schema = 'main' and type = 'table' and name not like 'sqlite_%' and name <> 'migrations'",
    )
    .pluck()
    .all()
  const parents = source.prepare<[string], string>('select "table" from pragma_foreign_key_list(?)').pluck()
  const ordered = new Set<string>()
  const seen = new Set<string>()
  function visit(table: string): void {
    if (seen.has(table)) return
    seen.add(table)
    parents.all(table).forEach(visit)
    ordered.add(table)
  }
  names.forEach(visit)
  return [...ordered]
}

async function copyTable(
  source: Sqlite.Database,
  tx: Tx<Record<string, unknown>>,
  table: string,
): Promise<number> {
  const select = source.prepare<[], Cell[]>(`select * from ${quoteNames([table])}`).raw()
  await tx.insertMany(
    table,
    select.columns().map(({ name }) => name),
    select.iterate(),
  )
  const expected =
    source
      .prepare<[], number>(`select count(*) from ${quoteNames([table])}`)
      .pluck()
      .get() ?? 0
  const { rows } = await sql<{ copied: number }>`select count(*) as copied from ${sql.table(table)}`.execute(
    tx.db,
  )
  if (rows[0]?.copied !== expected)
    throw new Error(`A tabela ${table} não chegou inteira. Nada foi gravado no PostgreSQL.`)
  // History refers to deleted rows by id, so numbering goes on from the highest id ever given.
  const lastId = source
    .prepare<[string], number>('select seq from sqlite_sequence where name = ?')
    .pluck()
    .get(table)
  if (lastId) await sql`select setval(pg_get_serial_sequence(${table}, 'id'), ${lastId})`.execute(tx.db)
  return expected
}

/**
 * Copies a SQLite database, whole and in one transaction, to a PostgreSQL database that has no users yet. Sign-ins do
 * not travel. Returns the number of rows.
 */
export async function moveToPostgres(dataDir: string, location: DatabaseLocation): Promise<number> {
  requireUnused(dataDir)
  await (await openDatabase({ dataDir })).close()
  const target = await openDatabase(location)
  const source = new Sqlite(mainFile(dataDir))
  try {
    // Holding the writer's lock keeps a server started meanwhile from adding what the copy would miss.
    source.exec('begin immediate')
    return await target.write(async (tx) => {
      if (await tx.db.selectFrom('users').select('id').limit(1).executeTakeFirst()) {
        throw new Error('O banco PostgreSQL de destino já tem dados do BIONABIO. Use um banco vazio.')
      }
      const tables = tablesInOrder(source)
      await sql.raw(`truncate ${quoteNames(tables)} cascade`).execute(tx.db)
      let rows = 0
      for (const table of tables)
        rows += await copyTable(source, tx as unknown as Tx<Record<string, unknown>>, table)
      await sql`analyze`.execute(tx.db)
      return rows
    })
  } finally {
    source.close()
    await target.close()
  }
}
