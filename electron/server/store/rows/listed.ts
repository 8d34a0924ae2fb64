import { type RawBuilder, sql, type SqlBool } from 'kysely'

/*
 * A host or sample is listed unless it is a draft, which only its author sees, or lies in the bin. A tube or a test is
 * listed with its sample. Lists, counts, searches and exports hold only what is listed.
 */

export function isListed(row: { is_draft?: unknown; deleted_at?: unknown }): boolean {
  return !row.is_draft && !row.deleted_at
}

/** The same in SQL, for the hosts or samples under this name. */
export function listed(table: string): RawBuilder<SqlBool> {
  return sql`(${sql.id(table, 'is_draft')} = 0 and ${sql.id(table, 'deleted_at')} is null)`
}
