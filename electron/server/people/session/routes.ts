import { forbidden, invalid, unauthorised } from '../../platform/http/errors.ts'
import { findUserByEmail, normaliseEmail, presentUser, toUser } from '../users/users.ts'
import { verifyPassword } from '../users/password-hash.ts'
import { hasExpiredPassword } from '../users/passwords.ts'
import { closeSession, openSession, refreshSession } from './sessions.ts'
import { countAttempt } from './throttle.ts'
import type { Routes } from '../../store/calls/routes.ts'

export const sessionRoutes = {
  async 'session.signIn'({ ctx, body, request }) {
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
    if (hasExpiredPassword(user))
      throw forbidden(
        'Esta senha temporária venceu. Use "Esqueceu sua senha?", ou peça outra à administração.',
        'password_expired',
      )
    return { ...(await openSession(ctx, user)), user: presentUser(toUser(user)) }
  },

  async 'session.refresh'({ ctx, body }) {
    const access = await refreshSession(ctx, body.refresh)
    if (!access) throw unauthorised()
    return { access }
  },

  'session.signOut': ({ ctx, body }) => closeSession(ctx.db, body.refresh),

  'session.me': async ({ actor }) => presentUser(actor),
} satisfies Routes
