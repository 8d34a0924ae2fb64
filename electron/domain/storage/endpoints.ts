import { z } from 'zod'
import type { Endpoints } from '../endpoint.ts'
import { MAX_FILTER_TEXT } from '../records/filter.ts'
import { boxAddressSchema } from '../tubes/schemas.ts'
import {
  boxCheckSchema,
  failurePeriodSchema,
  failureReachSchema,
  failureSchema,
  inventorySchema,
  newFailureSchema,
  placeSchema,
} from './schemas.ts'

export const storageEndpoints = {
  'storage.search': {
    route: 'GET /api/ext/storage/search/',
    summary: 'The first freezers and boxes whose names hold every word',
    access: 'member',
    capability: 'inventory',
    long: true,
    query: z.object({ search: z.string().trim().max(MAX_FILTER_TEXT) }),
    lists: placeSchema,
    window: true,
  },
  'storage.boxCode': {
    route: 'POST /api/ext/storage/boxes/code/',
    summary: "The code of a box's label. A box that only its tubes name is stored by this, with its grid",
    access: 'member',
    body: boxAddressSchema,
    returns: z.object({ code: z.string() }),
    window: true,
  },
  'storage.findBox': {
    route: 'GET /api/ext/storage/boxes/find/',
    summary: 'Where the box with this label is now',
    access: 'member',
    query: z.object({ code: z.string().trim().max(200, 'O código lido é longo demais.') }),
    returns: boxAddressSchema,
    window: true,
  },
  'storage.lastCheck': {
    route: 'GET /api/ext/storage/boxes/checks/last/',
    summary: "A box's last inventory, if it has had one",
    access: 'member',
    query: boxAddressSchema,
    returns: z.object({ check: boxCheckSchema.nullable() }),
    window: true,
  },
  'storage.check': {
    route: 'POST /api/ext/storage/boxes/checks/',
    summary: "Save a box's inventory: what was scanned at each position, and how each finding is settled",
    access: 'member',
    body: inventorySchema,
    returns: boxCheckSchema,
    status: 201,
    window: true,
  },
  'storage.failures': {
    route: 'GET /api/ext/storage/failures/',
    summary: 'Every freezer failure, newest first',
    access: 'member',
    lists: failureSchema,
    window: true,
  },
  'storage.failureReach': {
    route: 'GET /api/ext/storage/failures/reach/',
    summary: 'How many tubes were in a freezer during a period',
    access: 'member',
    long: true,
    query: failurePeriodSchema,
    returns: failureReachSchema,
    window: true,
  },
  'storage.recordFailure': {
    route: 'POST /api/ext/storage/failures/',
    summary: 'Record a freezer failure, and mark every tube that was in it then, whoever owns it',
    access: 'member',
    body: newFailureSchema,
    returns: failureSchema,
    status: 201,
    timeoutMs: 300_000,
    window: true,
  },
} as const satisfies Endpoints
