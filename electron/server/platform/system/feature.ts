import { sql } from 'kysely'
import { z } from 'zod'
import manifest from '../../../../package.json' with { type: 'json' }
import type { Feature } from '../http/feature.ts'
import { defineRoute } from '../http/route.ts'
import { canSendMail } from '../mail/settings.ts'
import { openApiDocument } from '../openapi/document.ts'

export function systemFeature(features: readonly Feature[]): Feature {
  const system: Feature = {
    routes: [
      defineRoute({
        method: 'GET',
        path: '/api/ext/capabilities/',
        summary: 'What this server offers beyond the base API',
        access: 'public',
        returns: z.object({
          capabilities: z.array(z.string()),
          routes: z.array(z.string()),
          database_id: z.string(),
          version: z.string(),
          mail: z.boolean(),
        }),
        handler: async ({ ctx }) => ({
          capabilities: features.flatMap((feature) => feature.capabilities ?? []),
          routes: features.flatMap(({ routes }) =>
            routes
              .filter(({ path }) => path.startsWith('/api/ext/'))
              .map(({ method, path }) => `${method} ${path}`),
          ),
          database_id: ctx.databaseId,
          version: manifest.version,
          mail: await canSendMail(ctx.db.read),
        }),
      }),
      defineRoute({
        method: 'GET',
        path: '/api/ext/health/',
        summary: 'Answers 200 while the server can reach its database',
        access: 'public',
        returns: z.object({ status: z.literal('ok') }),
        async handler({ ctx }) {
          await sql`select 1 from settings limit 1`.execute(ctx.db.read)
          return { status: 'ok' }
        },
      }),
      defineRoute({
        method: 'GET',
        path: '/api/ext/openapi/',
        summary: 'This API as an OpenAPI document',
        access: 'public',
        returns: z.looseObject({ openapi: z.string() }),
        handler: async () => openApiDocument([...features, system].flatMap(({ routes }) => routes)),
      }),
    ],
  }
  return system
}
