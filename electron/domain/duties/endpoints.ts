import { z } from 'zod'
import { documentSchema } from '../documents/document.ts'
import type { Endpoints } from '../endpoint.ts'
import { pageOf } from '../page.ts'
import { uuidSchema } from '../shipments/schemas.ts'
import { findingQuerySchema, findingSchema, settlementSchema } from './findings.ts'
import { notifiableListSchema } from './notifiable.ts'
import { periodSchema, permitFormSchema, permitListSchema, permitSchema } from './permits.ts'

const params = z.object({ uuid: uuidSchema })
const member = { access: 'member', window: true } as const

export const dutiesEndpoints = {
  'permits.list': {
    ...member,
    route: 'GET /api/ext/permits/',
    summary: "The permits of the caller's groups, and the numbers on their records that have none yet",
    capability: 'duties',
    long: true,
    returns: permitListSchema,
  },
  'permits.create': {
    ...member,
    route: 'POST /api/ext/permits/',
    summary: 'Register a SISBio or CEUA permit',
    body: permitFormSchema,
    returns: permitSchema,
    status: 201,
  },
  'permits.read': {
    ...member,
    route: 'GET /api/ext/permits/:uuid/',
    summary: 'One permit',
    params,
    returns: permitSchema,
  },
  'permits.update': {
    ...member,
    route: 'PUT /api/ext/permits/:uuid/',
    summary: 'Change a permit',
    params,
    body: permitFormSchema,
    returns: permitSchema,
  },
  'permits.remove': {
    ...member,
    route: 'DELETE /api/ext/permits/:uuid/',
    summary: 'Delete a permit; records keep its number',
    params,
  },
  'permits.sheet': {
    ...member,
    route: 'GET /api/ext/permits/:uuid/sheet/',
    summary: "The support sheet of a permit's report for a period, by default the year that is next due",
    long: true,
    params,
    query: periodSchema,
    returns: z.object({ from: z.string(), to: z.string(), document: documentSchema }),
  },
  'findings.list': {
    ...member,
    route: 'GET /api/ext/findings/',
    summary: "The notifiable positives of the caller's groups: those that wait first, then the newest",
    long: true,
    query: findingQuerySchema,
    returns: pageOf(findingSchema),
  },
  'findings.pending': {
    ...member,
    route: 'GET /api/ext/findings/pending/',
    summary: 'How many of them wait for a person',
    returns: z.object({ count: z.number() }),
  },
  'findings.read': {
    ...member,
    route: 'GET /api/ext/findings/:uuid/',
    summary: 'One finding, with the support sheet for the ficha de epizootia',
    params,
    returns: findingSchema.extend({ document: documentSchema }),
  },
  'findings.settle': {
    ...member,
    route: 'POST /api/ext/findings/',
    summary: 'Record that findings were notified or rectified, dismiss them or reopen them; nothing is sent',
    body: settlementSchema,
    returns: z.object({ count: z.number() }),
    timeoutMs: 120_000,
  },
  'findings.notifiable': {
    ...member,
    route: 'GET /api/ext/findings/notifiable/',
    summary: 'The pathogens whose positives are notifiable',
    returns: notifiableListSchema,
  },
  'findings.saveNotifiable': {
    route: 'PUT /api/ext/findings/notifiable/',
    summary: 'Replace that list; it applies to later positives',
    access: 'admin',
    body: notifiableListSchema,
    window: true,
  },
} as const satisfies Endpoints
