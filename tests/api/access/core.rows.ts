import { DIALECT, PASSWORD } from '../../support/server.ts'
import { ADMINS, EVERYONE, MEMBERS, SIGNED_IN } from './roles.ts'

const newRefreshToken = async ({ server }) => ({ body: { refresh: (await server.signIn()).refresh } })

/** On PostgreSQL an administrator gets past the guard, to be told that backups are not ours to make. */
const SQLITE_ADMINS = { allow: ADMINS, success: DIALECT === 'postgres' ? 400 : undefined }

export default [
  {
    route: 'POST /api/token/',
    allow: EVERYONE,
    request: ({ people }) => ({ body: { email: people.other.user.email, password: PASSWORD } }),
  },
  { route: 'POST /api/accounts/token/refresh/', allow: EVERYONE, request: newRefreshToken },
  { route: 'POST /api/ext/logout/', allow: EVERYONE, request: newRefreshToken },
  { route: 'GET /api/ext/me/', allow: SIGNED_IN },
  { route: 'GET /api/ext/vocabularies/', allow: MEMBERS },
  { route: 'GET /api/ext/capabilities/', allow: EVERYONE },
  { route: 'GET /api/ext/health/', allow: EVERYONE },
  { route: 'GET /api/ext/lab/', allow: EVERYONE },
  { route: 'GET /api/ext/openapi/', allow: EVERYONE },
  { route: 'GET /api/ext/backups/', allow: ADMINS },
  { route: 'POST /api/ext/backups/', ...SQLITE_ADMINS },
  { route: 'PATCH /api/ext/backups/settings/', ...SQLITE_ADMINS, request: () => ({ body: { keep: 5 } }) },
]
