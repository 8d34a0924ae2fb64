import { sql } from 'kysely'
import type { Tx } from '../../platform/db/store.ts'
import { columnsOfRows } from '../../platform/db/columns.ts'
import type { TallyKind } from './tables.ts'

const COLUMNS = ['kind', 'key', 'detail', 'owner_id', 'n']
const ADDED = 'on conflict (kind, key, detail, owner_id) do update set n = tallies.n + excluded.n'
/** Spelled out, so that its index is used. */
const IS_SPENT = sql<boolean>`n = 0`

function inner<K, V>(outer: Map<K, Map<string, V>>, key: K): Map<string, V> {
  let found = outer.get(key)
  if (!found) outer.set(key, (found = new Map()))
  return found
}

/** What a write adds to each row of `tallies`, or takes from it. */
export class Sums {
  /** By owner, kind, detail and key. */
  readonly #sums = new Map<number, Map<string, Map<string, Map<string, number>>>>()

  add(kind: TallyKind, key: string, n: number, detail = '', owner = 0): void {
    const byKey = inner(inner(inner(this.#sums, owner), kind), detail)
    byKey.set(key, (byKey.get(key) ?? 0) + n)
  }

  async write(tx: Tx): Promise<void> {
    const rows: [string, string, string, number, number][] = []
    for (const [owner, byKind] of this.#sums)
      for (const [kind, byDetail] of byKind)
        for (const [detail, byKey] of byDetail)
          for (const [key, n] of byKey) if (n !== 0) rows.push([kind, key, detail, owner, n])
    if (rows.length === 0) return
    await tx.insertColumns('tallies', columnsOfRows(COLUMNS, rows), ADDED)
    if (rows.some(({ 4: n }) => n < 0)) await tx.db.deleteFrom('tallies').where(IS_SPENT).execute()
  }
}
