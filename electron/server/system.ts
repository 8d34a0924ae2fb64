import type { Endpoint } from '../domain/endpoint.ts'
import type { Routes } from './store/calls/routes.ts'
import manifest from '../../package.json' with { type: 'json' }
import { ENDPOINTS } from '../domain/api/table.ts'
import { requireHealthy } from './platform/http/health.ts'
import { canSendMail } from './platform/mail/settings.ts'
import { openApiDocument } from './platform/openapi/document.ts'

export const systemRoutes = {
  'system.capabilities': async ({ ctx }) => ({
    capabilities: Object.values<Endpoint>(ENDPOINTS).flatMap(({ capability }) => capability ?? []),
    routes: Object.values(ENDPOINTS)
      .map(({ route }) => route)
      .filter((route) => route.includes(' /api/ext/')),
    database_id: ctx.databaseId,
    version: manifest.version,
    mail: await canSendMail(ctx.db),
  }),

  async 'system.health'({ ctx }) {
    await requireHealthy(ctx.db)
    return { status: 'ok' }
  },

  'system.openApi': async () => openApiDocument(),
} satisfies Routes
