import type { Context } from '../../platform/context.ts'
import type { Tx, WriteOptions } from '../../platform/db/store.ts'
import { refreshRecords } from '../list/refresh.ts'

export interface Author {
  userId: number | null
  workstation: string | null
}

/** A transaction, and who is behind it. */
export interface Writer extends Tx, Author {
  site: string
  /** One instant for all that the transaction writes. */
  now: string
  /** Hosts whose rows in the records list are rebuilt just before the commit. */
  touchedHosts: Set<number>
}

export function writeAs<R>(
  { db, site }: Pick<Context, 'db' | 'site'>,
  author: Author,
  work: (w: Writer) => Promise<R>,
  options?: WriteOptions,
): Promise<R> {
  return db.write(async (tx) => {
    const w: Writer = { ...tx, ...author, site, now: new Date().toISOString(), touchedHosts: new Set() }
    const result = await work(w)
    if (w.touchedHosts.size > 0) await refreshRecords(tx, [...w.touchedHosts])
    return result
  }, options)
}
