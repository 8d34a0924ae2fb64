import { z } from 'zod'
import { rowUuid } from '../changes/schemas.ts'
import type { Endpoints } from '../endpoint.ts'
import { pageOf, pageQuery } from '../page.ts'
import {
  carrierSchema,
  conflictSchema,
  copyStatusSchema,
  decisionSchema,
  enrolmentSchema,
  fieldCopySchema,
  grantSchema,
  syncOutcomeSchema,
  syncStatusSchema,
} from './schemas.ts'

const params = z.object({ uuid: rowUuid })

export const syncEndpoints = {
  'sync.status': {
    route: 'GET /api/ext/sync/',
    summary: 'Whether this database is a field copy, what waits in it, and how many disputes are open',
    access: 'member',
    capability: 'sync',
    returns: syncStatusSchema,
    window: true,
  },
  'sync.enrol': {
    route: 'POST /api/ext/sync/copies/',
    summary: 'Register a field copy, or add the caller to the people of one',
    access: 'member',
    body: enrolmentSchema,
    returns: grantSchema,
    status: 201,
  },
  'sync.copies': {
    route: 'GET /api/ext/sync/copies/',
    summary: "The caller's field copies, or all of them for an administrator",
    access: 'member',
    lists: fieldCopySchema,
    window: true,
  },
  'sync.revoke': {
    route: 'POST /api/ext/sync/copies/:uuid/revoke/',
    summary: 'Revoke a field copy: it gets nothing more, and what it sends waits as disputes',
    access: 'member',
    params,
    window: true,
  },
  'sync.exchange': {
    route: 'POST /api/ext/sync/exchange/',
    summary: "Take a field copy's message and answer it. The message itself holds the copy's credential",
    access: 'public',
    multipart: { file: 'file' },
    returns: 'file',
  },
  // These four are for the program that started the server, which syncs while nobody is signed in.
  'sync.adopt': {
    route: 'POST /api/ext/sync/local/',
    summary:
      'Make an empty database a field copy, or let one more person sign in to it. Needs the launch key',
    access: 'public',
    body: z.object({ grant: grantSchema, password: z.string().min(1) }),
    local: true,
  },
  'sync.local': {
    route: 'GET /api/ext/sync/local/',
    summary: 'What waits in this field copy; null on a lab. Needs the launch key',
    access: 'public',
    returns: z.object({ copy: copyStatusSchema.nullable() }),
    local: true,
  },
  'sync.outgoing': {
    route: 'POST /api/ext/sync/local/outgoing/',
    summary: "A field copy's encrypted message for its lab; writes nothing. Needs the launch key",
    access: 'public',
    // With `retire`, the lab revokes the copy once it has all of its work.
    body: z.object({ by: carrierSchema, retire: z.boolean().default(false) }),
    returns: 'file',
    local: true,
  },
  'sync.incoming': {
    route: 'POST /api/ext/sync/local/incoming/',
    summary: "Give a field copy its lab's answer. Needs the launch key",
    access: 'public',
    multipart: { file: 'file' },
    returns: syncOutcomeSchema,
    local: true,
  },
  'sync.conflicts': {
    route: 'GET /api/ext/sync/conflicts/',
    summary: 'The open disputes, oldest first, with both values and their authors',
    access: 'member',
    query: pageQuery,
    returns: pageOf(conflictSchema),
    window: true,
  },
  'sync.settle': {
    route: 'POST /api/ext/sync/conflicts/:uuid/',
    summary: 'Settle a dispute. On a field copy the decision takes effect at the next sync',
    access: 'member',
    params,
    body: decisionSchema,
    window: true,
    timeoutMs: 120_000,
  },
} as const satisfies Endpoints
