import type { Kysely } from 'kysely'
import { type Smtp, smtpSchema } from '../../../domain/admin/schemas.ts'
import type { Tables } from '../db/tables.ts'
import { readSetting, writeSetting } from '../settings/settings.ts'

export async function readSmtp(db: Kysely<Tables>): Promise<Smtp | null> {
  return (await readSetting(db, 'smtp', smtpSchema.nullable())) ?? null
}

export function writeSmtp(db: Kysely<Tables>, smtp: Smtp | null): Promise<void> {
  return writeSetting(db, 'smtp', smtp)
}

export async function canSendMail(db: Kysely<Tables>): Promise<boolean> {
  return (await readSmtp(db)) !== null
}
