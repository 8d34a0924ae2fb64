import { randomInt } from 'node:crypto'
import type { Kysely } from 'kysely'
import { TEMPORARY_PASSWORD_DAYS } from '../../../domain/admin/schemas.ts'
import { passwordProblems } from '../../../domain/passwords.ts'
import type { Tables } from '../../platform/db/tables.ts'

/** Nothing that is misread on paper or misheard: no 0, O, 1, I or L. */
const CAPITALS_AND_DIGITS = 'ABCDEFGHJKMNPQRSTUVWXYZ23456789'
const MIXED = `${CAPITALS_AND_DIGITS}abcdefghjkmnpqrstuvwxyz`

function randomText(alphabet: string, length: number): string {
  return Array.from({ length }, () => alphabet.charAt(randomInt(alphabet.length))).join('')
}

export function newTemporaryPassword(): string {
  for (;;) {
    const password = [1, 2, 3].map(() => randomText(MIXED, 4)).join('.')
    if (passwordProblems(password).length === 0) return password
  }
}

export function temporaryPasswordExpiry(): string {
  return new Date(Date.now() + TEMPORARY_PASSWORD_DAYS * 24 * 3_600_000).toISOString()
}

export function hasExpiredPassword(user: {
  must_change_password: number
  password_expires_at: string | null
}): boolean {
  const { must_change_password: temporary, password_expires_at: end } = user
  return temporary === 1 && end !== null && Date.parse(end) <= Date.now()
}

export function newResetCode(): string {
  return [1, 2].map(() => randomText(CAPITALS_AND_DIGITS, 5)).join('-')
}

export function newRecoveryCode(): string {
  return [1, 2, 3, 4].map(() => randomText(CAPITALS_AND_DIGITS, 5)).join('-')
}

/** Also ends the person's sign-ins, voids their reset code and settles their request for help. `db` is a transaction's. */
export async function setPassword(
  db: Kysely<Tables>,
  userId: number,
  hash: string,
  { temporary = false, keepSessionId }: { temporary?: boolean; keepSessionId?: number } = {},
): Promise<void> {
  await db
    .updateTable('users')
    .set({
      password_hash: hash,
      must_change_password: Number(temporary),
      password_expires_at: temporary ? temporaryPasswordExpiry() : null,
    })
    .where('id', '=', userId)
    .execute()
  await endSignIns(db, userId, keepSessionId)
  await db.deleteFrom('password_requests').where('user_id', '=', userId).execute()
}

/** Ends a person's sign-ins, save one, in the same transaction as the change that calls for it. */
export async function endSignIns(db: Kysely<Tables>, userId: number, keepSessionId?: number): Promise<void> {
  await db
    .updateTable('users')
    .set((eb) => ({ sign_in_epoch: eb('sign_in_epoch', '+', 1), kept_session_id: keepSessionId ?? null }))
    .where('id', '=', userId)
    .execute()
}
