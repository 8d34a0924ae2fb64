import { createHash } from 'node:crypto'
import type { Kysely } from 'kysely'
import { z } from 'zod'
import type { CodeRecovery } from '../../../domain/accounts/recovery-code.ts'
import { squash } from '../../../domain/text.ts'
import type { Database } from '../../platform/db/store.ts'
import type { Tables } from '../../platform/db/tables.ts'
import { invalid } from '../../platform/http/errors.ts'
import { readSetting, writeSetting } from '../../platform/settings/settings.ts'
import { hashPassword } from './password-hash.ts'
import { newRecoveryCode, setPassword } from './passwords.ts'
import { findUserByEmail } from './users.ts'

/** By the account's UUID. A setting, so that a restore can carry it into a backup of any version. */
const SETTING = 'recovery_codes'

/** A code holds 99 random bits, so a fast hash is enough, and guesses need no limit. */
function codeHash(code: string): string {
  return createHash('sha256').update(squash(code)).digest('base64url')
}

async function readCodes(db: Kysely<Tables>): Promise<Record<string, string>> {
  return (await readSetting(db, SETTING, z.record(z.string(), z.string()))) ?? {}
}

/** Voids the person's earlier code. `db` is a transaction's. */
export async function issueRecoveryCode(db: Kysely<Tables>, userUuid: string): Promise<string> {
  const code = newRecoveryCode()
  await writeSetting(db, SETTING, { ...(await readCodes(db)), [userUuid]: codeHash(code) })
  return code
}

export async function voidRecoveryCode(db: Kysely<Tables>, userUuid: string): Promise<void> {
  const codes = await readCodes(db)
  if (userUuid in codes) await writeSetting(db, SETTING, { ...codes, [userUuid]: undefined })
}

/** No route leads here: only the app that runs the database can ask, over its private port. */
export async function recoverWithCode(database: Database, recovery: CodeRecovery): Promise<void> {
  const hash = await hashPassword(recovery.new_password)
  await database.write(async ({ db }) => {
    const user = await findUserByEmail(db, recovery.email)
    if (!user?.is_active || !user.is_staff || (await readCodes(db))[user.uuid] !== codeHash(recovery.code)) {
      throw invalid({
        code: [
          'Este código não vale para este e-mail. Confira os dois: só o último código gerado vale, e uma só vez.',
        ],
      })
    }
    await setPassword(db, user.id, hash)
    await voidRecoveryCode(db, user.uuid)
  })
}
