import { z } from 'zod'
import type { Endpoints } from '../endpoint.ts'
import { userReplySchema } from './user.ts'

const refreshBody = z.object({ refresh: z.string().max(500) })

export const sessionEndpoints = {
  'session.signIn': {
    route: 'POST /api/token/',
    summary: 'Sign in',
    access: 'public',
    body: z.object({
      email: z.string().max(254).optional(),
      username: z.string().max(254).optional(),
      password: z.string().min(1).max(1000),
    }),
    returns: z.object({ access: z.string(), refresh: z.string(), user: userReplySchema }),
  },
  'session.refresh': {
    route: 'POST /api/accounts/token/refresh/',
    summary: 'Get a new access token',
    access: 'public',
    body: refreshBody,
    returns: z.object({ access: z.string() }),
  },
  'session.signOut': {
    route: 'POST /api/ext/logout/',
    summary: 'Revoke a refresh token and its access tokens',
    access: 'public',
    capability: 'logout',
    anyVersion: true,
    body: refreshBody,
  },
  'session.me': {
    route: 'GET /api/ext/me/',
    summary: 'The signed-in user',
    access: 'signed-in',
    capability: 'me',
    returns: userReplySchema,
  },
} as const satisfies Endpoints
