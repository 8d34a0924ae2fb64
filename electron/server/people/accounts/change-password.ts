import { WRONG_PASSWORD } from '../../../domain/accounts/schemas.ts'
import type { Context } from '../../platform/context.ts'
import { invalid } from '../../platform/http/errors.ts'
import type { Routes } from '../../store/calls/routes.ts'
import { hashPassword, verifyPassword } from '../users/password-hash.ts'
import { countAttempt } from '../session/throttle.ts'
import { setPassword } from '../users/passwords.ts'
import { issueRecoveryCode } from '../users/recovery-codes.ts'
import { requireUser } from '../users/users.ts'

const CHANGED = { detail: 'Senha alterada com sucesso.' }

function countGuess(ctx: Context, userUuid: string): Promise<() => Promise<void>> {
  return countAttempt(
    ctx.db,
    [{ key: `change-password ${userUuid}`, attempts: 5, seconds: 300 }],
    'Muitas tentativas com a senha atual errada. Tente novamente em alguns minutos.',
  )
}

export const changePasswordRoutes = {
  async 'password.change'({ ctx, actor, body, write }) {
    const forgive = await countGuess(ctx, actor.uuid)
    const { password_hash, kept_session_id } = await requireUser(ctx.db.read, actor.id)
    if (!(await verifyPassword(body.old_password, password_hash))) {
      // This sign-in made the change and never heard the reply, so it asks again with the old password.
      const repeated =
        kept_session_id === actor.sessionId && (await verifyPassword(body.new_password, password_hash))
      if (!repeated) throw invalid({ old_password: [WRONG_PASSWORD] })
      await forgive()
      return CHANGED
    }
    await forgive()
    if (body.new_password.normalize('NFC') === body.old_password.normalize('NFC')) {
      throw invalid({ new_password: ['A nova senha deve ser diferente da atual'] })
    }
    const hash = await hashPassword(body.new_password)
    return write(async ({ db }) => {
      // An administrator may have reset the password while the old one was being checked.
      if ((await requireUser(db, actor.id)).password_hash !== password_hash) {
        throw invalid({ old_password: [WRONG_PASSWORD] })
      }
      await setPassword(db, actor.id, hash, { keepSessionId: actor.sessionId })
      return CHANGED
    })
  },

  async 'recoveryCode.create'({ ctx, actor, body }) {
    const forgive = await countGuess(ctx, actor.uuid)
    if (!(await verifyPassword(body.password, (await requireUser(ctx.db.read, actor.id)).password_hash)))
      throw invalid({ password: [WRONG_PASSWORD] })
    await forgive()
    // Not the call's own `write`, which would store the reply for a repeat.
    return { code: await ctx.db.write(({ db }) => issueRecoveryCode(db, actor.uuid)) }
  },
} satisfies Routes
