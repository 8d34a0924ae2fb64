import { z } from 'zod'
import { type Smtp, smtpSchema } from '../../../domain/admin/schemas.ts'
import { decryptSecret, encryptSecret } from './secrets.ts'
import { type DatabaseLocation, errorCode } from './store.ts'

export const MAIL_SETTING = 'mail_server'

export const storedSmtpSchema = smtpSchema
  .omit({ password: true })
  .extend({ encrypted_password: z.string().optional() })

type StoredSmtp = z.infer<typeof storedSmtpSchema>

/** Whoever edits the database to name their own server does not get the password sent there. */
function purposeOf({ host, port, security, username }: StoredSmtp): string {
  return JSON.stringify(['smtp', host, port, security, username])
}

/** The password is left out when there is no key, and no right to make one. */
export function encryptSmtp(location: DatabaseLocation, { password, ...server }: Smtp): StoredSmtp {
  try {
    return password
      ? { ...server, encrypted_password: encryptSecret(location, password, purposeOf(server)) }
      : server
  } catch (error) {
    if (/^(EACCES|EPERM|EROFS|ENOENT|ENOTDIR|EISDIR)$/.test(errorCode(error))) return server
    throw error
  }
}

/** The password is left out when its key is missing, as after a restore on another computer. */
export function decryptSmtp(location: DatabaseLocation, { encrypted_password, ...server }: StoredSmtp): Smtp {
  const password = encrypted_password && decryptSecret(location, encrypted_password, purposeOf(server))
  return password ? { ...server, password } : server
}
