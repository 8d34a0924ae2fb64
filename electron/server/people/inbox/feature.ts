import { z } from 'zod'
import { answerSchema, messagePageSchema, unreadSchema } from '../../../domain/inbox/schemas.ts'
import type { Feature } from '../../platform/http/feature.ts'
import { paged, pageQuery } from '../../platform/http/paging.ts'
import { defineRoute, idParams } from '../../platform/http/route.ts'
import { runOutbox } from './outbox.ts'
import { answerRequest, countMessages, listMessages, markRead, requireMessage } from './messages.ts'

export const inboxFeature: Feature = {
  capabilities: ['inbox'],
  start: async (ctx) => ctx.background('outbox', runOutbox(ctx)),
  routes: [
    defineRoute({
      method: 'GET',
      path: '/api/ext/inbox/',
      summary: "The caller's messages, newest first",
      access: 'member',
      query: pageQuery,
      returns: messagePageSchema,
      handler: async ({ ctx: { db }, actor, query, request }) =>
        paged(
          request,
          query,
          await listMessages(db.read, actor.id, query),
          await countMessages(db.read, actor.id),
        ),
    }),
    defineRoute({
      method: 'GET',
      path: '/api/ext/inbox/unread/',
      summary: 'How many messages the caller has not read',
      access: 'member',
      returns: unreadSchema,
      handler: async ({ ctx, actor }) => ({
        unread: await countMessages(ctx.db.read, actor.id, { unreadOnly: true }),
      }),
    }),
    defineRoute({
      method: 'POST',
      path: '/api/ext/inbox/read/',
      summary: "Mark all of the caller's messages as read",
      access: 'member',
      handler: ({ actor, write }) => write((w) => markRead(w, actor.id)),
    }),
    defineRoute({
      method: 'POST',
      path: '/api/ext/inbox/:id/read/',
      summary: 'Mark a message as read',
      access: 'member',
      params: idParams,
      handler: ({ actor, params, write }) =>
        write(async (w) => markRead(w, actor.id, (await requireMessage(w.db, actor.id, params.id)).id)),
    }),
    defineRoute({
      method: 'POST',
      path: '/api/ext/inbox/:id/answer/',
      summary: 'Answer an information request, without being named',
      access: 'member',
      params: idParams,
      body: answerSchema,
      returns: z.object({ id: z.number() }),
      status: 201,
      handler: ({ actor, params, body, write }) =>
        write((w) => answerRequest(w, actor.id, params.id, body.body)),
    }),
  ],
}
