import type { Kysely } from 'kysely'
import type { Database } from '../../platform/db/store.ts'
import type { Tables } from '../../platform/db/tables.ts'

/**
 * Keeps what `build` makes of a list of names in memory. Any thread or process may change the table, so each use first
 * reads a stamp that changes with it.
 */
export function cachedList<T>(
  table: 'taxa' | 'pathogens',
  build: (db: Kysely<Tables>) => Promise<T>,
): (db: Database) => Promise<T> {
  const cache = new WeakMap<Database, { stamp: string; value: T }>()
  return async (db) => {
    const stamp = JSON.stringify(
      await db.read
        .selectFrom(table)
        .select(({ fn }) => [
          fn.countAll().as('rows'),
          fn.max('id').as('last'),
          fn.max('modified').as('modified'),
        ])
        .execute(),
    )
    const kept = cache.get(db)
    if (kept?.stamp === stamp) return kept.value
    const value = await build(db.read)
    cache.set(db, { stamp, value })
    return value
  }
}
