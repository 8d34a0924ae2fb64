import { z } from 'zod'
import type { Endpoints } from '../endpoint.ts'
import { pageOf, pageQuery } from '../page.ts'
import { activitySchema } from './activity.ts'
import { changeReplySchema, changeRequestSchema, rowUuid, undoReplySchema } from './schemas.ts'

const LONG_WRITE_MS = 10 * 60_000

export const changesEndpoints = {
  'changes.save': {
    route: 'POST /api/ext/changes/',
    summary: 'Create and change hosts, samples, tubes and tests: all of them, or none',
    access: 'member',
    capability: 'changes',
    body: changeRequestSchema,
    bodyLimit: 128 * 1024 * 1024,
    returns: changeReplySchema,
    window: true,
    timeoutMs: LONG_WRITE_MS,
  },
  'changes.list': {
    route: 'GET /api/ext/changes/',
    summary: 'The change sets of the caller and their groups, in plain words, the newest first',
    access: 'member',
    query: pageQuery.extend({ page_size: z.coerce.number<number>().int().min(1).max(100).default(20) }),
    returns: pageOf(activitySchema),
    long: true,
    window: true,
  },
  'changes.latest': {
    route: 'GET /api/ext/changes/latest/',
    summary: 'The UUID of the newest change set. While it stays the same, no record or box has changed',
    access: 'member',
    capability: 'live',
    returns: z.object({ cursor: z.string().nullable() }),
    window: true,
  },
  'changes.undo': {
    route: 'POST /api/ext/changes/:id/undo/',
    summary: 'Undo a change set by a new one. What was changed or relied on since is kept, and listed',
    access: 'member',
    params: z.object({ id: rowUuid }),
    returns: undoReplySchema,
    window: true,
    timeoutMs: LONG_WRITE_MS,
  },
} as const satisfies Endpoints
