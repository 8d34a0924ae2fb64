import { type Kysely, sql } from 'kysely'
import type { Tables } from '../../platform/db/tables.ts'

export const LIST_TABLES = ['records', 'record_tests']

interface Definition {
  name: string
  sql: string
}

/** The list's tables or indexes, each with the statement that makes it. For SQLite only. */
export async function listDefinitions(db: Kysely<Tables>, type: 'table' | 'index'): Promise<Definition[]> {
  const { rows } = await sql<Definition>`select name, sql from sqlite_master
    where type = ${type} and tbl_name in (${sql.join(LIST_TABLES)}) and sql is not null`.execute(db)
  return rows
}
