/* A lab's field copies, and their people. */
import { randomBytes, randomUUID } from 'node:crypto'
import type { Selectable } from 'kysely'
import type { z } from 'zod'
import {
  COPY_REVOKED,
  type enrolmentSchema,
  type FieldCopy,
  type Grant,
  type Person,
  REVOKED_MESSAGE,
} from '../../../domain/sync/schemas.ts'
import { digest, ownerIdsOf } from '../../people/session/sessions.ts'
import { toUser } from '../../people/users/users.ts'
import type { Tables } from '../../platform/db/tables.ts'
import { forbidden, notFound } from '../../platform/http/errors.ts'
import { recordEvent } from '../../store/changes/history.ts'
import type { Writer } from '../../store/changes/writer.ts'
import { rowsWhere } from '../../store/rows/look-up.ts'
import type { User } from '../../store/visibility/actor.ts'
import type { Db } from '../../store/visibility/find.ts'

type CopyRow = Selectable<Tables['field_copies']>

export interface Member extends User {
  is_active: boolean
  /** Whose records they work on. */
  owners: { id: number; uuid: string }[]
}

export interface Copy extends CopyRow {
  members: Member[]
}

export function listIn(json: string): string[] {
  return JSON.parse(json) as string[]
}

export function projectsOf({ projects }: CopyRow): string[] | null {
  return projects === null ? null : listIn(projects)
}

export async function memberOf(db: Db, user: User, is_active = true): Promise<Member> {
  const owners = db
    .selectFrom('users')
    .select(['id', 'uuid'])
    .where('id', 'in', await ownerIdsOf(db, user.id))
  return { ...user, is_active, owners: await owners.execute() }
}

export function findCopyRow(db: Db, uuid: string): Promise<CopyRow | undefined> {
  return db.selectFrom('field_copies').selectAll().where('uuid', '=', uuid).executeTakeFirst()
}

export async function readCopy(db: Db, uuid: string): Promise<Copy> {
  const row = await findCopyRow(db, uuid)
  if (!row) throw notFound('Cópia de campo não encontrada.')
  const members: Member[] = []
  for (const user of await db
    .selectFrom('users')
    .selectAll()
    .where('uuid', 'in', listIn(row.people))
    .orderBy('id')
    .execute())
    members.push(await memberOf(db, toUser(user), user.is_active === 1))
  return { ...row, members }
}

export function asPerson(user: User, is_active = true): Person {
  const { uuid, name, email, institution, is_staff, is_researcher } = user
  return { uuid, name, account: { email, institution, is_staff, is_researcher, is_active } }
}

function noteInHistory(writer: Writer, action: string, name: string): Promise<void> {
  return recordEvent(writer, { entity: 'field_copy', entity_id: 0, action, after: { name } })
}

/** A copy that the lab does not know, because it is new or the lab was restored, gets a credential. No other does. */
export async function enrol(
  writer: Writer,
  user: User,
  asked: z.output<typeof enrolmentSchema>,
): Promise<Omit<Grant, 'lab_id'>> {
  const { db } = writer
  const uuid = asked.copy ?? randomUUID()
  const person = asPerson(user)
  const known = await findCopyRow(db, uuid)
  if (known) {
    if (known.revoked_at) throw forbidden(REVOKED_MESSAGE, COPY_REVOKED)
    if (!listIn(known.people).includes(user.uuid)) {
      const people = JSON.stringify([...listIn(known.people), user.uuid])
      await db.updateTable('field_copies').set({ people }).where('uuid', '=', uuid).execute()
      await noteInHistory(writer, 'enrol', known.name)
    }
    return { uuid, name: known.name, projects: projectsOf(known), credential: null, person }
  }
  const { name, projects } = asked
  const credential = {
    key: randomBytes(32).toString('base64url'),
    proof: randomBytes(32).toString('base64url'),
  }
  await db
    .insertInto('field_copies')
    .values({
      ...{ uuid, name, projects: projects && JSON.stringify(projects), people: JSON.stringify([user.uuid]) },
      ...{ sites: '[]', answered: '[]', pair_key: credential.key, proof_hash: digest(credential.proof) },
      created_at: writer.now,
    })
    .execute()
  await noteInHistory(writer, 'create', name)
  return { uuid, name, projects, credential, person }
}

function maySee(user: User, { people }: CopyRow): boolean {
  return user.is_staff || listIn(people).includes(user.uuid)
}

export async function listCopies(db: Db, user: User): Promise<FieldCopy[]> {
  const all = await db.selectFrom('field_copies').selectAll().orderBy('created_at', 'desc').execute()
  const rows = all.filter((row) => maySee(user, row))
  const users = await rowsWhere(
    db,
    'users',
    'uuid',
    rows.flatMap(({ people }) => listIn(people)),
    ['uuid', 'name'],
  )
  const names = new Map(users.map(({ uuid, name }) => [uuid, String(name)]))
  return rows.map((row) => {
    const { uuid, name, created_at, last_sync_at, revoked_at } = row
    const people = listIn(row.people).flatMap((each) => names.get(each) ?? [])
    return { uuid, name, projects: projectsOf(row), people, created_at, last_sync_at, revoked_at }
  })
}

/** Without a user, the copy itself is being given back. */
export async function revoke(writer: Writer, uuid: string, user?: User): Promise<void> {
  const row = await findCopyRow(writer.db, uuid)
  if (!row || (user && !maySee(user, row))) throw notFound('Cópia de campo não encontrada.')
  if (row.revoked_at) return
  await writer.db
    .updateTable('field_copies')
    .set({ revoked_at: writer.now })
    .where('uuid', '=', uuid)
    .execute()
  await noteInHistory(writer, 'revoke', row.name)
}
