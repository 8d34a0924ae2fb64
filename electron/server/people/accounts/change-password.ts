import { WRONG_PASSWORD } from '../../../domain/accounts/schemas.ts'
import { hashPassword, verifyPassword } from '../users/password-hash.ts'
import { countAttempt } from '../session/throttle.ts'
import { invalid } from '../../platform/http/errors.ts'
import { setPassword } from '../users/passwords.ts'
import { requireUser } from '../users/users.ts'
import type { Routes } from '../../store/calls/routes.ts'

export const changePasswordRoutes = {
  async 'password.change'({ ctx, actor, body, write }) {
    const forgive = await countAttempt(
      ctx.db,
      [{ key: `change-password ${actor.uuid}`, attempts: 5, seconds: 300 }],
      'Muitas tentativas com a senha atual errada. Tente novamente em alguns minutos.',
    )
    const { password_hash } = await requireUser(ctx.db.read, actor.id)
    if (!(await verifyPassword(body.old_password, password_hash)))
      throw invalid({ old_password: [WRONG_PASSWORD] })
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
      return { detail: 'Senha alterada com sucesso.' }
    })
  },
} satisfies Routes
