import type { Kysely } from 'kysely'
import type { Group, GroupInput } from '../../../domain/admin/schemas.ts'
import { fold } from '../../../domain/text.ts'
import type { Tables } from '../../platform/db/tables.ts'
import type { Routes } from '../../store/calls/routes.ts'
import { recordEvent } from '../../store/changes/history.ts'
import type { Writer } from '../../store/changes/writer.ts'
import { invalid, notFound } from '../../platform/http/errors.ts'

async function listGroups(db: Kysely<Tables>): Promise<Group[]> {
  const groups = await db.selectFrom('work_groups').select(['id', 'name']).execute()
  const members = await db.selectFrom('work_group_members').selectAll().orderBy('user_id').execute()
  return groups
    .map((group) => ({
      ...group,
      member_ids: members.filter(({ group_id }) => group_id === group.id).map(({ user_id }) => user_id),
    }))
    .sort((a, b) => a.name.localeCompare(b.name, 'pt-BR'))
}

async function requireGroup(db: Kysely<Tables>, id: number): Promise<Group> {
  const group = (await listGroups(db)).find((candidate) => candidate.id === id)
  if (!group) throw notFound('Grupo não encontrado.')
  return group
}

function forHistory(group?: GroupInput) {
  return group && { name: group.name, member_ids: group.member_ids.join(',') }
}

async function saveGroup(writer: Writer, { name, member_ids }: GroupInput, before?: Group): Promise<Group> {
  if (
    (await listGroups(writer.db)).some((other) => other.id !== before?.id && fold(other.name) === fold(name))
  ) {
    throw invalid({ name: ['Já existe um grupo com este nome.'] })
  }
  const members = await writer.db
    .selectFrom('users')
    .select('id')
    .where('id', 'in', member_ids)
    .orderBy('id')
    .execute()
  if (members.length !== new Set(member_ids).size) throw invalid({ member_ids: ['Usuário não encontrado.'] })

  const { id } = await (
    before
      ? writer.db.updateTable('work_groups').set({ name }).where('id', '=', before.id).returning('id')
      : writer.db.insertInto('work_groups').values({ name, created_at: writer.now }).returning('id')
  ).executeTakeFirstOrThrow()
  await writer.db.deleteFrom('work_group_members').where('group_id', '=', id).execute()
  await writer.db
    .insertInto('work_group_members')
    .values(members.map((member) => ({ group_id: id, user_id: member.id })))
    .execute()
  const group = { id, name, member_ids: members.map((member) => member.id) }
  await recordEvent(writer, {
    entity: 'work_group',
    entity_id: id,
    action: before ? 'update' : 'create',
    before: forHistory(before),
    after: forHistory(group),
  })
  return group
}

export const groupRoutes = {
  'groups.list': async ({ ctx }) => ({ results: await listGroups(ctx.db.read) }),

  'groups.create': ({ body, write }) => write((writer) => saveGroup(writer, body)),

  'groups.update': ({ params, body, write }) =>
    write(async (writer) => saveGroup(writer, body, await requireGroup(writer.db, params.id))),

  'groups.dissolve': ({ params: { id }, write }) =>
    write(async (writer) => {
      const before = forHistory(await requireGroup(writer.db, id))
      await writer.db.deleteFrom('work_groups').where('id', '=', id).execute()
      await recordEvent(writer, { entity: 'work_group', entity_id: id, action: 'delete', before })
    }),
} satisfies Routes
