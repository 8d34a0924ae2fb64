import type { Database } from '../../platform/db/store.ts'
import { ApiError } from '../../platform/http/errors.ts'
import { digest, inSeconds } from './sessions.ts'

export interface Limit {
  key: string
  attempts: number
  seconds: number
}

/**
 * Counts an attempt against each limit, or refuses it with 429. It is counted before its outcome is known, so that
 * guesses made all at once gain nothing. Call the result when the attempt succeeded, to take it back.
 */
export async function countAttempt(
  db: Database,
  limits: readonly Limit[],
  detail: string,
): Promise<() => Promise<void>> {
  const ids = await db.live.write(async (tx) => {
    await tx.db.deleteFrom('attempts').where('expires_at', '<', inSeconds(0)).execute()
    for (const { key, attempts } of limits) {
      const earlier = await tx.db
        .selectFrom('attempts')
        .select('expires_at')
        .where('key', '=', digest(key))
        .orderBy('expires_at')
        .execute()
      if (earlier[0] && earlier.length >= attempts) {
        const wait = Math.ceil((Date.parse(earlier[0].expires_at) - Date.now()) / 1000)
        throw new ApiError(429, { detail, code: 'throttled' }, { 'retry-after': String(Math.max(1, wait)) })
      }
    }
    const rows = limits.map(({ key, seconds }) => ({ key: digest(key), expires_at: inSeconds(seconds) }))
    return (await tx.db.insertInto('attempts').values(rows).returning('id').execute()).map(({ id }) => id)
  })
  return async () => {
    await db.live.write((tx) => tx.db.deleteFrom('attempts').where('id', 'in', ids).execute())
  }
}
