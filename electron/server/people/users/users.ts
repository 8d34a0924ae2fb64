import { randomUUID } from 'node:crypto'
import type { Kysely, Selectable } from 'kysely'
import { z } from 'zod'
import { addError, type FieldErrors } from '../../../domain/catalogue/parse-values.ts'
import { passwordProblems } from '../../../domain/passwords.ts'
import { userReplySchema } from '../../../domain/session/user.ts'
import type { User } from '../../store/visibility/actor.ts'
import { hashPassword } from './password-hash.ts'
import { temporaryPasswordExpiry } from './passwords.ts'
import type { Database } from '../../platform/db/store.ts'
import type { Tables } from '../../platform/db/tables.ts'
import { invalid, notFound } from '../../platform/http/errors.ts'

export type UserRow = Selectable<Tables['users']>

export type NewUser = Pick<User, 'email' | 'name'> &
  Partial<Pick<User, 'institution' | 'must_change_password' | 'is_staff' | 'is_researcher'>>

export const EMAIL_TAKEN = 'Já existe uma conta com este e-mail.'

export function normaliseEmail(email: string): string {
  return email.trim().toLowerCase()
}

export function toUser(row: UserRow): User {
  const { id, uuid, email, name, institution } = row
  return {
    id,
    uuid,
    email,
    name,
    institution,
    must_change_password: row.must_change_password === 1,
    is_staff: row.is_staff === 1,
    is_researcher: row.is_researcher === 1,
  }
}

export function presentUser(user: User): z.infer<typeof userReplySchema> {
  const { id, uuid, email, name, institution, must_change_password, is_staff, is_researcher } = user
  return {
    id,
    uuid,
    name,
    first_name: name.split(' ')[0] ?? name,
    username: email,
    email,
    institution,
    must_change_password,
    is_staff,
    profile: { is_researcher },
  }
}

export function findUserByEmail(db: Kysely<Tables>, email: string): Promise<UserRow | undefined> {
  return db.selectFrom('users').selectAll().where('email', '=', normaliseEmail(email)).executeTakeFirst()
}

export async function requireUser(db: Kysely<Tables>, id: number): Promise<UserRow> {
  const user = await db.selectFrom('users').selectAll().where('id', '=', id).executeTakeFirst()
  if (!user) throw notFound('Usuário não encontrado.')
  return user
}

export async function hasUsers(db: Database): Promise<boolean> {
  return (await db.read.selectFrom('users').select('id').limit(1).executeTakeFirst()) !== undefined
}

/** `db` is a transaction's. Hash before it begins: hashing is slow on purpose. */
export async function insertUser(db: Kysely<Tables>, user: NewUser, passwordHash: string): Promise<UserRow> {
  const email = normaliseEmail(user.email)
  const name = user.name.trim()
  const errors: FieldErrors = {}
  if (!z.email().max(254).safeParse(email).success)
    addError(errors, 'email', 'Por favor, digite um e-mail válido.')
  else if (await findUserByEmail(db, email)) addError(errors, 'email', EMAIL_TAKEN)
  if (!name) addError(errors, 'name', 'Nome é obrigatório')
  if (Object.keys(errors).length > 0) throw invalid(errors)
  return db
    .insertInto('users')
    .values({
      uuid: randomUUID(),
      email,
      name,
      institution: user.institution?.trim() || null,
      password_hash: passwordHash,
      must_change_password: Number(user.must_change_password ?? false),
      ...(user.must_change_password && { password_expires_at: temporaryPasswordExpiry() }),
      is_staff: Number(user.is_staff ?? false),
      is_researcher: Number(user.is_researcher ?? false),
      created_at: new Date().toISOString(),
    })
    .returningAll()
    .executeTakeFirstOrThrow()
}

/** Throws an `ApiError` whose body maps each bad field to its pt-BR messages. */
export async function createUser(db: Database, user: NewUser & { password: string }): Promise<UserRow> {
  const problems = passwordProblems(user.password)
  if (problems.length > 0) throw invalid({ password: problems })
  const hash = await hashPassword(user.password)
  return db.write((tx) => insertUser(tx.db, user, hash))
}
