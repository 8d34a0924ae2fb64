import { paged } from '../../platform/http/paging.ts'
import { answerRequest, countMessages, listMessages, markRead, requireMessage } from './messages.ts'
import type { Routes } from '../../store/calls/routes.ts'

export const inboxRoutes = {
  'inbox.list': async ({ ctx: { db }, actor, query, request }) =>
    paged(request, query, await listMessages(db.read, actor, query), await countMessages(db.read, actor.id)),

  'inbox.unread': async ({ ctx, actor }) => ({
    unread: await countMessages(ctx.db.read, actor.id, { unreadOnly: true }),
  }),

  'inbox.readAll': ({ actor, write }) => write((writer) => markRead(writer, actor.id)),

  'inbox.read': ({ actor, params, write }) =>
    write(async (writer) =>
      markRead(writer, actor.id, (await requireMessage(writer.db, actor.id, params.id)).id),
    ),

  'inbox.answer': ({ actor, params, body, write }) =>
    write((writer) => answerRequest(writer, actor.id, params.id, body.body)),
} satisfies Routes
