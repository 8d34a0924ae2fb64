import type { Kysely } from 'kysely'
import { z } from 'zod'
import type { Tables } from '../db/tables.ts'
import { readSetting } from '../settings/settings.ts'

export async function canSendMail(db: Kysely<Tables>): Promise<boolean> {
  return Boolean(await readSetting(db, 'smtp', z.unknown()))
}
