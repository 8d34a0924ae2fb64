import { randomBytes } from 'node:crypto'
import { sql } from 'kysely'
import type { Tx } from '../../../platform/db/store.ts'

/** How many UUIDs the counter's last three digits tell apart. */
const BLOCK = 0x1000
const RANDOM_BYTES = 6

/** The first of `count` row ids that the table has never given. The caller inserts them in this transaction. */
export async function reserveIds({ db, dialect }: Tx, table: string, count: number): Promise<number> {
  if (count === 0) return 0
  const sequence = sql`pg_get_serial_sequence(${table}, 'id')`
  const last =
    dialect === 'sqlite'
      ? sql<{ last: number }>`select seq + ${count} as last from sqlite_sequence where name = ${table}`
      : sql<{ last: number }>`select setval(${sequence}, nextval(${sequence}) + ${count - 1}) as last`
  return ((await last.execute(db)).rows[0]?.last ?? count) - count + 1
}

/** What makes `count` UUIDs random. */
export function uuidSeed(count: number): Uint8Array {
  return randomBytes(RANDOM_BYTES * count)
}

/**
 * Version 7 UUIDs (time, counter, 48 random bits), each greater than the last. They go at the end of their index,
 * where random ones would touch every page of it and slow each row as the table grows. The same arguments
 * give the same UUIDs.
 */
export function ascendingUuids(milliseconds: number, seed: Uint8Array): () => string {
  const time = milliseconds.toString(16).padStart(12, '0')
  const prefix = `${time.slice(0, 8)}-${time.slice(8)}-7`
  let counter = 0
  let head = ''
  let random = ''
  return () => {
    const low = counter % BLOCK
    if (low === 0) {
      head = `${prefix}${(counter / BLOCK).toString(16).padStart(3, '0')}-`
      random = Buffer.from(seed.subarray(RANDOM_BYTES * counter, RANDOM_BYTES * (counter + BLOCK))).toString(
        'hex',
      )
    }
    if (RANDOM_BYTES * ++counter > seed.length) throw new Error('The seed has no more UUIDs')
    return `${head}${(0x8000 + low).toString(16)}-${random.slice(12 * low, 12 * low + 12)}`
  }
}
