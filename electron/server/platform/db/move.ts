import Sqlite from 'better-sqlite3'
import { sql } from 'kysely'
import { attachmentsFolder, fileIn, filesNamedBy, insertChunks, isIntact } from './attachment-files.ts'
import { liveFile, mainFile } from './connect.ts'
import { explainDatabaseFailure } from './failures.ts'
import { requireUnused } from './inspect.ts'
import { openDatabase } from './open.ts'
import { isServed } from './postgres.ts'
import { type Cell, type DatabaseLocation, quoteNames, type Tx } from './store.ts'
import { decryptSmtp, encryptSmtp, MAIL_SETTING, storedSmtpSchema } from './stored-smtp.ts'

/** Of the live tables, what people were told would be kept. The rest is sign-ins and the rows of unconfirmed imports. */
const KEPT_LIVE_TABLES = ['jobs', 'job_files']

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

/** PostgreSQL's text cannot hold a NUL character, and SQLite's can. */
function* withoutNul(rows: Iterable<Cell[]>): Generator<Cell[]> {
  for (const row of rows)
    yield row.map((cell) => (typeof cell === 'string' ? cell.replaceAll('\0', '') : cell))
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
    withoutNul(select.iterate()),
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

async function copyTables<T>(source: Sqlite.Database, tx: Tx<T>, tables: readonly string[]): Promise<number> {
  await sql.raw(`truncate ${quoteNames(tables)} cascade`).execute(tx.db)
  let rows = 0
  for (const table of tables)
    rows += await copyTable(source, tx as unknown as Tx<Record<string, unknown>>, table)
  return rows
}

/** Returns how many files the data folder has lost. Their attachments go on saying so. */
async function copyAttachments(source: Sqlite.Database, { db }: Tx, dataDir: string): Promise<number> {
  let lost = 0
  for (const sha256 of filesNamedBy(source)) {
    const path = fileIn(attachmentsFolder(dataDir), sha256)
    if (isIntact(path, sha256)) await insertChunks(db, sha256, path)
    else lost += 1
  }
  return lost
}

/** The key of the mail password stays behind in the data folder. */
async function changeMailKey({ db }: Tx, from: DatabaseLocation, to: DatabaseLocation): Promise<void> {
  const row = await db
    .selectFrom('settings')
    .select('value')
    .where('key', '=', MAIL_SETTING)
    .executeTakeFirst()
  const stored = storedSmtpSchema.nullable().parse(JSON.parse(row?.value ?? 'null'))
  if (!stored) return
  const value = JSON.stringify(encryptSmtp(to, decryptSmtp(from, stored)))
  await db.updateTable('settings').set({ value }).where('key', '=', MAIL_SETTING).execute()
}

/**
 * Copies a SQLite database, whole and in one transaction, to a PostgreSQL database that has no users yet. Sign-ins do
 * not travel. Returns the number of rows.
 */
export async function moveToPostgres(
  dataDir: string,
  location: DatabaseLocation,
  onLostFiles?: (count: number) => void,
): Promise<number> {
  requireUnused(dataDir)
  await (await openDatabase({ dataDir })).close()
  const target = await openDatabase(location)
  const source = new Sqlite(mainFile(dataDir))
  const live = new Sqlite(liveFile(dataDir))
  try {
    // Holding the writer's lock keeps a server started meanwhile from adding what the copy would miss.
    source.exec('begin immediate')
    return await target.write(async (tx) => {
      if (await tx.db.selectFrom('users').select('id').limit(1).executeTakeFirst()) {
        throw new Error('O banco PostgreSQL de destino já tem dados do BIONABIO. Use um banco vazio.')
      }
      // It would go on giving catalogue numbers under the site code that it read at its start.
      if (await isServed(tx.db))
        throw new Error('Há um servidor ligado ao banco PostgreSQL de destino. Pare-o e tente novamente.')
      const rows =
        (await copyTables(source, tx, tablesInOrder(source))) + (await copyTables(live, tx, KEPT_LIVE_TABLES))
      const lost = await copyAttachments(source, tx, dataDir)
      if (lost > 0) onLostFiles?.(lost)
      await changeMailKey(tx, { dataDir }, location)
      await sql`analyze`.execute(tx.db)
      return rows
    })
  } catch (error) {
    throw explainDatabaseFailure(error)
  } finally {
    live.close()
    source.close()
    await target.close()
  }
}
