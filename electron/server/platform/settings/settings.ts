import type { Kysely } from 'kysely'
import type { z } from 'zod'
import type { Tables } from '../db/tables.ts'

/** A server-wide setting, or undefined when it was never set. */
export async function readSetting<T>(
  db: Kysely<Tables>,
  key: string,
  schema: z.ZodType<T>,
): Promise<T | undefined> {
  const row = await db.selectFrom('settings').select('value').where('key', '=', key).executeTakeFirst()
  return row && schema.parse(JSON.parse(row.value))
}

/** `db` is a transaction's. */
export async function writeSetting(db: Kysely<Tables>, key: string, setting: unknown): Promise<void> {
  const value = JSON.stringify(setting)
  await db
    .insertInto('settings')
    .values({ key, value })
    .onConflict((conflict) => conflict.column('key').doUpdateSet({ value }))
    .execute()
}
