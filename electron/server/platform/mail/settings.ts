import type { Kysely } from 'kysely'
import type { Smtp } from '../../../domain/admin/schemas.ts'
import { KEY_VARIABLE, keyFile } from '../db/secrets.ts'
import type { Database, DatabaseLocation } from '../db/store.ts'
import { decryptSmtp, encryptSmtp, MAIL_SETTING, storedSmtpSchema } from '../db/stored-smtp.ts'
import type { Tables } from '../db/tables.ts'
import { invalid } from '../http/errors.ts'
import { readSetting, writeSetting } from '../settings/settings.ts'

export async function readSmtp({
  read,
  location,
}: Pick<Database, 'read' | 'location'>): Promise<Smtp | null> {
  const stored = await readSetting(read, MAIL_SETTING, storedSmtpSchema.nullable())
  return stored ? decryptSmtp(location, stored) : null
}

/** `db` is a transaction's. */
export async function writeSmtp(
  db: Kysely<Tables>,
  location: DatabaseLocation,
  smtp: Smtp | null,
): Promise<void> {
  const stored = smtp && encryptSmtp(location, smtp)
  if (smtp?.password && !stored?.encrypted_password) {
    throw invalid({
      password: [
        `O servidor não pôde usar a chave que protege a senha, em ${keyFile(location)}. Dê a ele permissão nessa pasta, ou defina ${KEY_VARIABLE}.`,
      ],
    })
  }
  await writeSetting(db, MAIL_SETTING, stored)
}

export function lacksPassword({ username, password }: Smtp): boolean {
  return Boolean(username) && !password
}

export async function hasMailServer(db: Kysely<Tables>): Promise<boolean> {
  return Boolean(await readSetting(db, MAIL_SETTING, storedSmtpSchema.nullable()))
}

export async function canSendMail(database: Pick<Database, 'read' | 'location'>): Promise<boolean> {
  const smtp = await readSmtp(database)
  return smtp !== null && !lacksPassword(smtp)
}
