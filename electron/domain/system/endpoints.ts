import { z } from 'zod'
import type { Endpoints } from '../endpoint.ts'

export const systemEndpoints = {
  'system.capabilities': {
    route: 'GET /api/ext/capabilities/',
    summary: 'What this server offers beyond the base API',
    access: 'public',
    anyVersion: true,
    returns: z.object({
      capabilities: z.array(z.string()),
      routes: z.array(z.string()),
      database_id: z.string(),
      version: z.string(),
      mail: z.boolean(),
    }),
  },
  'system.health': {
    route: 'GET /api/ext/health/',
    summary: 'Answers 200 while the server can read and write its database, and its disk has room',
    access: 'public',
    returns: z.object({ status: z.literal('ok') }),
  },
  'system.openApi': {
    route: 'GET /api/ext/openapi/',
    summary: 'This API as an OpenAPI document',
    access: 'public',
    returns: z.looseObject({ openapi: z.string() }),
  },
} as const satisfies Endpoints
