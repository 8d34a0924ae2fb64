import { z } from 'zod'
import { rowUuid } from '../changes/schemas.ts'
import type { Endpoints } from '../endpoint.ts'
import { pageOf, pageQuery } from '../page.ts'
import {
  carrierSchema,
  conflictSchema,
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
  'sync.outgoing': {
    route: 'POST /api/ext/sync/outgoing/',
    summary: 'On a field copy: the encrypted message for its lab; writes nothing',
    access: 'member',
    body: z.object({ by: carrierSchema }),
    returns: 'file',
    local: true,
  },
  'sync.incoming': {
    route: 'POST /api/ext/sync/incoming/',
    summary: "On a field copy: take the lab's answer",
    access: 'member',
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
