import { sql } from 'kysely'
import { isDiskFull } from '../db/disk-space.ts'
import { BusyError, type Database } from '../db/store.ts'
import { ApiError, asApiError, diskFull } from './errors.ts'

/** A read alone succeeds on a disk that is full or has turned read-only, where nobody can sign in or save. */
export async function requireHealthy(database: Database): Promise<void> {
  await sql`select 1 from settings limit 1`.execute(database.read)
  if ('dataDir' in database.location && isDiskFull(database.location.dataDir)) throw diskFull()
  try {
    await database.live.write(
      async ({ db }) => {
        await db.deleteFrom('attempts').where('key', '=', 'health').execute()
        await db
          .insertInto('attempts')
          .values({ key: 'health', expires_at: new Date().toISOString() })
          .execute()
      },
      { waitMs: 200 },
    )
  } catch (error) {
    if (error instanceof BusyError) return
    throw (
      asApiError(error) ??
      new ApiError(503, {
        detail: 'O banco de dados do servidor não aceita gravações.',
        code: 'database_unavailable',
      })
    )
  }
}
