import { sql } from 'kysely'
import type { Routes } from './store/calls/routes.ts'
import manifest from '../../package.json' with { type: 'json' }
import { ENDPOINTS } from '../domain/api/table.ts'
import { DEPOSIT_EXTRAS } from '../domain/deposit/row.ts'
import { IMPORTS_CAPABILITY } from '../domain/imports/jobs.ts'
import { canSendMail } from './platform/mail/settings.ts'
import { openApiDocument } from './platform/openapi/document.ts'

/** The client shows or hides its extras by these names. Released clients read them, so none is ever renamed. */
const CAPABILITIES = [
  'admin',
  'backups',
  'checklists',
  'content',
  DEPOSIT_EXTRAS,
  'exports',
  IMPORTS_CAPABILITY,
  'inbox',
  'laboratory-admin',
  'logout',
  'map',
  'me',
  'password-reset',
  'records',
  'sign-up-templates',
  'storage',
  'surveillance',
  'taxonomy',
  'vocabularies',
]

export const systemRoutes = {
  'system.capabilities': async ({ ctx }) => ({
    capabilities: CAPABILITIES,
    routes: Object.values(ENDPOINTS)
      .map(({ route }) => route)
      .filter((route) => route.includes(' /api/ext/')),
    database_id: ctx.databaseId,
    version: manifest.version,
    mail: await canSendMail(ctx.db.read),
  }),

  async 'system.health'({ ctx }) {
    await sql`select 1 from settings limit 1`.execute(ctx.db.read)
    return { status: 'ok' }
  },

  'system.openApi': async () => openApiDocument(),
} satisfies Routes
