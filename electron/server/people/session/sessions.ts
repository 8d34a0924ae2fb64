import { createHash, randomBytes } from 'node:crypto'
import type { Kysely, Selectable } from 'kysely'
import type { Context } from '../../platform/context.ts'
import type { Database, Tx } from '../../platform/db/store.ts'
import type { LiveTables, Tables } from '../../platform/db/tables.ts'
import { toUser, type UserRow } from '../users/users.ts'
import type { Actor } from '../../store/visibility/actor.ts'

/** A sign-in ends after this long without a refresh. */
const SESSION_SECONDS = 14 * 24 * 3600

/** Tokens are random, and only their digests are stored: a copy of the database signs nobody in. */
function newToken(): string {
  return randomBytes(32).toString('base64url')
}

export function digest(token: string): string {
  return createHash('sha256').update(token).digest('base64url')
}

export function inSeconds(seconds: number): string {
  return new Date(Date.now() + seconds * 1000).toISOString()
}

async function issueAccess(ctx: Context, { db }: Tx<LiveTables>, sessionId: number): Promise<string> {
  const access = newToken()
  await db
    .deleteFrom('access_tokens')
    .where('session_id', '=', sessionId)
    .where('expires_at', '<', inSeconds(0))
    .execute()
  await db
    .insertInto('access_tokens')
    .values({ hash: digest(access), session_id: sessionId, expires_at: inSeconds(ctx.accessTokenSeconds) })
    .execute()
  return access
}

function userOf(
  db: Database,
  session: Pick<Selectable<LiveTables['sessions']>, 'id' | 'user_uuid' | 'epoch'>,
): Promise<UserRow | undefined> {
  return db.read
    .selectFrom('users')
    .selectAll()
    .where('uuid', '=', session.user_uuid)
    .where((eb) => eb('sign_in_epoch', '=', session.epoch).or('kept_session_id', '=', session.id))
    .where('is_active', '=', 1)
    .executeTakeFirst()
}

export function openSession(ctx: Context, user: UserRow): Promise<{ access: string; refresh: string }> {
  const refresh = newToken()
  return ctx.db.live.write(async (tx) => {
    await tx.db.deleteFrom('sessions').where('expires_at', '<', inSeconds(0)).execute()
    const { id } = await tx.db
      .insertInto('sessions')
      .values({
        user_uuid: user.uuid,
        epoch: user.sign_in_epoch,
        refresh_hash: digest(refresh),
        expires_at: inSeconds(SESSION_SECONDS),
      })
      .returning('id')
      .executeTakeFirstOrThrow()
    return { access: await issueAccess(ctx, tx, id), refresh }
  })
}

/** A new access token, or null when the sign-in has ended. */
export function refreshSession(ctx: Context, refresh: string): Promise<string | null> {
  return ctx.db.live.write(async (tx) => {
    const session = await tx.db
      .selectFrom('sessions')
      .selectAll()
      .where('refresh_hash', '=', digest(refresh))
      .where('expires_at', '>', inSeconds(0))
      .executeTakeFirst()
    if (!session || !(await userOf(ctx.db, session))) return null
    await tx.db
      .updateTable('sessions')
      .set({ expires_at: inSeconds(SESSION_SECONDS) })
      .where('id', '=', session.id)
      .execute()
    return issueAccess(ctx, tx, session.id)
  })
}

/** Ends a sign-in, and with it every access token that it was given. */
export async function closeSession(db: Database, refresh: string): Promise<void> {
  await db.live.write((tx) =>
    tx.db.deleteFrom('sessions').where('refresh_hash', '=', digest(refresh)).execute(),
  )
}

/** The user's own id and those of their work groups' members. */
export async function ownerIdsOf(db: Kysely<Tables>, userId: number): Promise<number[]> {
  const mates = await db
    .selectFrom('work_group_members as mine')
    .innerJoin('work_group_members as mate', 'mate.group_id', 'mine.group_id')
    .select('mate.user_id')
    .where('mine.user_id', '=', userId)
    .execute()
  return [...new Set([userId, ...mates.map((mate) => mate.user_id)])]
}

export async function authenticate(db: Database, access: string): Promise<Actor | null> {
  const session = await db.live.read
    .selectFrom('access_tokens')
    .innerJoin('sessions', 'sessions.id', 'access_tokens.session_id')
    .select(['sessions.id', 'user_uuid', 'epoch'])
    .where('hash', '=', digest(access))
    .where('access_tokens.expires_at', '>', inSeconds(0))
    .executeTakeFirst()
  const user = session && (await userOf(db, session))
  return user
    ? { ...toUser(user), sessionId: session.id, ownerIds: await ownerIdsOf(db.read, user.id) }
    : null
}
