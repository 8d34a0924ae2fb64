import { z } from 'zod'
import type { Feature } from '../../platform/http/feature.ts'
import { invalid, unauthorised } from '../../platform/http/errors.ts'
import { defineRoute } from '../../platform/http/route.ts'
import { findUserByEmail, normaliseEmail, presentUser, toUser, userReplySchema } from '../users/users.ts'
import { verifyPassword } from './password-hash.ts'
import { closeSession, openSession, refreshSession } from './sessions.ts'
import { countAttempt } from './throttle.ts'

const refreshBody = z.object({ refresh: z.string().max(500) })

const signIn = defineRoute({
  method: 'POST',
  path: '/api/token/',
  summary: 'Sign in',
  access: 'public',
  body: z.object({
    email: z.string().max(254).optional(),
    username: z.string().max(254).optional(),
    password: z.string().min(1).max(1000),
  }),
  returns: z.object({ access: z.string(), refresh: z.string(), user: userReplySchema }),
  async handler({ ctx, body, request }) {
    const email = normaliseEmail(body.email ?? body.username ?? '')
    if (!email) throw invalid({ email: ['Este campo é obrigatório.'] })
    const user = await findUserByEmail(ctx.db.read, email)
    // A new password starts a new count, so that the failures which led to a reset do not keep the person out.
    const account = `${email} ${user?.sign_in_epoch ?? 0}`
    const forgive = await countAttempt(
      ctx.db,
      [
        { key: `sign-in ${account} ${request.ip}`, attempts: 5, seconds: 300 },
        { key: `sign-in ${account}`, attempts: 30, seconds: 900 },
        { key: `sign-in from ${request.ip}`, attempts: 100, seconds: 300 },
      ],
      'Muitas tentativas de login. Tente novamente mais tarde.',
    )
    if (!(await verifyPassword(body.password, user?.password_hash)) || !user?.is_active) {
      throw unauthorised('Credenciais inválidas. Verifique seu usuário e senha.', 'no_active_account')
    }
    await forgive()
    return { ...(await openSession(ctx, user)), user: presentUser(toUser(user)) }
  },
})

const refresh = defineRoute({
  method: 'POST',
  path: '/api/accounts/token/refresh/',
  summary: 'Get a new access token',
  access: 'public',
  body: refreshBody,
  returns: z.object({ access: z.string() }),
  async handler({ ctx, body }) {
    const access = await refreshSession(ctx, body.refresh)
    if (!access) throw unauthorised()
    return { access }
  },
})

const signOut = defineRoute({
  method: 'POST',
  path: '/api/ext/logout/',
  summary: 'Revoke a refresh token and its access tokens',
  access: 'public',
  body: refreshBody,
  handler: ({ ctx, body }) => closeSession(ctx.db, body.refresh),
})

const me = defineRoute({
  method: 'GET',
  path: '/api/ext/me/',
  summary: 'The signed-in user',
  access: 'signed-in',
  returns: userReplySchema,
  handler: async ({ actor }) => presentUser(actor),
})

export const authFeature: Feature = { capabilities: ['logout', 'me'], routes: [signIn, refresh, signOut, me] }
