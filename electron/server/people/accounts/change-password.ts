import { z } from 'zod'
import { passwordChangeSchema, WRONG_PASSWORD } from '../../../domain/accounts/schemas.ts'
import { hashPassword, verifyPassword } from '../session/password-hash.ts'
import { countAttempt } from '../session/throttle.ts'
import { invalid } from '../../platform/http/errors.ts'
import { defineRoute } from '../../platform/http/route.ts'
import { setPassword } from '../users/passwords.ts'
import { requireUser } from '../users/users.ts'

export const changePasswordRoute = defineRoute({
  method: 'POST',
  path: '/api/accounts/change-password/',
  summary: "Change the caller's password, which ends their other sign-ins",
  access: 'signed-in',
  body: passwordChangeSchema,
  returns: z.object({ detail: z.string() }),
  async handler({ ctx, actor, body, write }) {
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
})
