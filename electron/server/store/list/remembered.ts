import type { Kysely } from 'kysely'
import { LRUCache } from 'lru-cache'
import type { Tables } from '../../platform/db/tables.ts'
import { lastSeq, recordsVersion } from './refresh.ts'

/** Below this, any read takes less time than a thread takes to start. */
export const FEW_RECORDS = 5000

export async function hasManyRecords(db: Kysely<Tables>): Promise<boolean> {
  return (await lastSeq(db)) >= FEW_RECORDS
}

/** Keeps the latest results of a read of many records. A write by any process outdates them. */
export function remembered<Input, Result extends object | number>(
  read: (db: Kysely<Tables>, input: Input) => Promise<Result>,
): typeof read {
  const kept = new WeakMap<Kysely<Tables>, LRUCache<string, Result>>()
  return async (db, input) => {
    if (!(await hasManyRecords(db))) return read(db, input)
    const results = kept.get(db) ?? new LRUCache<string, Result>({ max: 20 })
    kept.set(db, results)
    const key = JSON.stringify([await recordsVersion(db), input])
    const result = results.get(key) ?? (await read(db, input))
    results.set(key, result)
    return result
  }
}
