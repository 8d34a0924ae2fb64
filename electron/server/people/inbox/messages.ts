import type { Kysely } from 'kysely'
import { noticeLink, PENDING_STATES } from '../../../domain/duties/findings.ts'
import type { Message } from '../../../domain/inbox/schemas.ts'
import type { PageQuery } from '../../../domain/page.ts'
import type { Tables } from '../../platform/db/tables.ts'
import type { Writer } from '../../store/changes/writer.ts'
import { badRequest, notFound } from '../../platform/http/errors.ts'
import { offsetOf } from '../../platform/http/paging.ts'
import { FINDING_OWNER, findingsWithHosts } from '../../store/findings/notices.ts'
import { deliver } from '../../store/inbox/deliver.ts'
import type { Actor } from '../../store/visibility/actor.ts'

function inboxOf(db: Kysely<Tables>, userId: number) {
  return db.selectFrom('inbox_messages as message').where('message.user_id', '=', userId)
}

export async function countMessages(
  db: Kysely<Tables>,
  userId: number,
  { unreadOnly = false } = {},
): Promise<number> {
  const { count } = await inboxOf(db, userId)
    .$if(unreadOnly, (query) => query.where('read_at', 'is', null))
    .select((eb) => eb.fn.countAll().as('count'))
    .executeTakeFirstOrThrow()
  return Number(count)
}

export async function listMessages(db: Kysely<Tables>, actor: Actor, page: PageQuery): Promise<Message[]> {
  const rows = await inboxOf(db, actor.id)
    .leftJoin('users as sender', 'sender.id', 'message.sender_id')
    .select(['message.id', 'kind', 'subject', 'body', 'link', 'message.created_at', 'read_at'])
    .select(['sender.name', 'sender.email', 'sender.institution'])
    .orderBy('message.id', 'desc')
    .limit(page.page_size)
    .offset(offsetOf(page))
    .execute()
  if (rows.length === 0) return []
  const answers = await db
    .selectFrom('inbox_messages')
    .select(['id', 'answers_id', 'body', 'created_at'])
    .where(
      'answers_id',
      'in',
      rows.map(({ id }) => id),
    )
    .orderBy('id')
    .execute()
  const pending = await findingsWithHosts(db)
    .select('notice_uuid')
    .distinct()
    .where('state', 'in', PENDING_STATES)
    .where(FINDING_OWNER, 'in', actor.ownerIds)
    .execute()
  const openLinks = new Set<string | null>(pending.map(({ notice_uuid }) => noticeLink(notice_uuid)))
  return rows.map(({ read_at, name, email, institution, ...message }) => ({
    ...message,
    read: read_at !== null,
    open: message.kind === 'finding' && openLinks.has(message.link),
    sender: message.kind === 'info-request' && name && email ? { name, email, institution } : null,
    answers: answers
      .filter(({ answers_id }) => answers_id === message.id)
      .map(({ id, body, created_at }) => ({ id, body, created_at })),
  }))
}

/** Someone else's message is as good as missing. */
export async function requireMessage(db: Kysely<Tables>, userId: number, id: number) {
  const message = await inboxOf(db, userId).selectAll().where('id', '=', id).executeTakeFirst()
  if (!message) throw notFound('Mensagem não encontrada.')
  return message
}

export async function markRead(writer: Writer, userId: number, id?: number): Promise<void> {
  const unread = writer.db
    .updateTable('inbox_messages')
    .set({ read_at: writer.now })
    .where('user_id', '=', userId)
    .where('read_at', 'is', null)
  await (id === undefined ? unread : unread.where('id', '=', id)).execute()
}

export async function answerRequest(
  writer: Writer,
  userId: number,
  id: number,
  body: string,
): Promise<{ id: number }> {
  const request = await requireMessage(writer.db, userId, id)
  if (request.kind !== 'info-request' || request.sender_id === null) {
    throw badRequest('Só é possível responder a uma solicitação de informações.')
  }
  await markRead(writer, userId, id)
  return {
    id: await deliver(writer, {
      userId: request.sender_id,
      senderId: userId,
      answersId: id,
      kind: 'info-answer',
      subject: `Resposta: ${request.subject}`,
      body,
      link: request.link,
    }),
  }
}
