import { PASSWORD } from '../../support/server.ts'
import { EVERYONE, MEMBERS, SIGNED_IN } from './roles.ts'

const newRefreshToken = async ({ server }) => ({ body: { refresh: (await server.signIn()).refresh } })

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
]
