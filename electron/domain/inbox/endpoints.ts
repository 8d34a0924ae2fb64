import { z } from 'zod'
import type { Endpoints } from '../endpoint.ts'
import { pageQuery } from '../page.ts'
import { answerSchema, messagePageSchema, unreadSchema } from './schemas.ts'

export const inboxEndpoints = {
  'inbox.list': {
    route: 'GET /api/ext/inbox/',
    summary: "The caller's messages, newest first",
    access: 'member',
    capability: 'inbox',
    query: pageQuery,
    returns: messagePageSchema,
    window: true,
  },
  'inbox.unread': {
    route: 'GET /api/ext/inbox/unread/',
    summary: 'How many messages the caller has not read',
    access: 'member',
    returns: unreadSchema,
    window: true,
  },
  'inbox.readAll': {
    route: 'POST /api/ext/inbox/read/',
    summary: "Mark all of the caller's messages as read",
    access: 'member',
    window: true,
  },
  'inbox.read': {
    route: 'POST /api/ext/inbox/:id/read/',
    summary: 'Mark a message as read',
    access: 'member',
    window: true,
  },
  'inbox.answer': {
    route: 'POST /api/ext/inbox/:id/answer/',
    summary: 'Answer an information request, without being named',
    access: 'member',
    body: answerSchema,
    returns: z.object({ id: z.number() }),
    status: 201,
    window: true,
  },
} as const satisfies Endpoints
