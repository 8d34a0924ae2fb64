import type { Kysely } from 'kysely'
import type { Account, AccountChanges, NewAccount } from '../../../domain/admin/schemas.ts'
import type { LooseValues } from '../../../domain/catalogue/entities.ts'
import { changedFields } from '../../../domain/catalogue/rules.ts'
import type { Actor } from '../../store/visibility/actor.ts'
import { endSignIns, hasExpiredPassword } from '../users/passwords.ts'
import type { Tables } from '../../platform/db/tables.ts'
import { recordEvent } from '../../store/changes/history.ts'
import type { Writer } from '../../store/changes/writer.ts'
import { conflict, invalid } from '../../platform/http/errors.ts'
import { voidRecoveryCode } from '../users/recovery-codes.ts'
import { EMAIL_TAKEN, findUserByEmail, insertUser, requireUser, type UserRow } from '../users/users.ts'

export async function listAccounts(db: Kysely<Tables>): Promise<Account[]> {
  const rows = await db
    .selectFrom('users')
    .leftJoin('password_requests as request', 'request.user_id', 'users.id')
    .select(['users.id', 'name', 'email', 'institution', 'is_staff', 'is_researcher', 'is_active'])
    .select(['must_change_password', 'password_expires_at', 'request.created_at as password_requested_at'])
    .select((eb) =>
      eb
        .selectFrom('hosts')
        .select(eb.fn.countAll().as('count'))
        .whereRef('owner_id', '=', 'users.id')
        .as('hosts'),
    )
    .execute()
  return rows
    .map(({ password_expires_at, ...row }) => ({
      ...row,
      is_staff: row.is_staff === 1,
      is_researcher: row.is_researcher === 1,
      is_active: row.is_active === 1,
      must_change_password: row.must_change_password === 1,
      password_expired: hasExpiredPassword({ ...row, password_expires_at }),
      hosts: Number(row.hosts),
    }))
    .sort((a, b) => a.name.localeCompare(b.name, 'pt-BR'))
}

export async function createAccount(
  writer: Writer,
  account: NewAccount,
  passwordHash: string,
): Promise<UserRow> {
  const user = await insertUser(writer.db, { ...account, must_change_password: true }, passwordHash)
  await recordEvent(writer, { entity: 'user', entity_id: user.id, action: 'create', after: account })
  return user
}

async function requireAnAdministrator(db: Kysely<Tables>): Promise<void> {
  const left = await db
    .selectFrom('users')
    .select('id')
    .where('is_staff', '=', 1)
    .where('is_active', '=', 1)
    .executeTakeFirst()
  if (!left) {
    throw conflict(
      'Esta é a última conta de administrador ativa. Torne outra pessoa administradora antes.',
      'last_administrator',
    )
  }
}

export async function changeAccount(
  writer: Writer,
  actor: Actor,
  id: number,
  changes: AccountChanges,
): Promise<void> {
  const user = await requireUser(writer.db, id)
  const next = {
    name: changes.name ?? user.name,
    email: changes.email ?? user.email,
    institution: (changes.institution ?? user.institution) || null,
    is_staff: Number(changes.is_staff ?? user.is_staff),
    is_researcher: Number(changes.is_researcher ?? user.is_researcher),
    is_active: Number(changes.is_active ?? user.is_active),
  }
  const changed = changedFields(user, next)
  if (changed.length === 0) return
  if (next.email !== user.email && (await findUserByEmail(writer.db, next.email)))
    throw invalid({ email: [EMAIL_TAKEN] })
  await writer.db.updateTable('users').set(next).where('id', '=', id).execute()
  await requireAnAdministrator(writer.db)

  if (!next.is_active || !next.is_staff) await voidRecoveryCode(writer.db, user.uuid)
  if (!next.is_active) {
    await endSignIns(writer.db, id)
    await writer.db.deleteFrom('password_requests').where('user_id', '=', id).execute()
  } else if (next.email !== user.email) {
    // A locked workstation unlocks by address, and a code may have gone to the old one.
    await endSignIns(writer.db, id, id === actor.id ? actor.sessionId : undefined)
  }
  const only = (values: LooseValues) =>
    Object.fromEntries(changed.map((name) => [name, values[name] ?? null]))
  await recordEvent(writer, {
    entity: 'user',
    entity_id: id,
    action: 'update',
    before: only(user),
    after: only(next),
  })
}
