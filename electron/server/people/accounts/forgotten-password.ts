import { setImmediate as nextTurn } from 'node:timers/promises'
import { RESET_CODE_MINUTES } from '../../../domain/accounts/schemas.ts'
import { squash } from '../../../domain/text.ts'
import { hashPassword } from '../users/password-hash.ts'
import { digest, inSeconds } from '../session/sessions.ts'
import { countAttempt } from '../session/throttle.ts'
import type { Context } from '../../platform/context.ts'
import { invalid } from '../../platform/http/errors.ts'
import { deliverToAdministrators } from '../../store/inbox/deliver.ts'
import { sendMail } from '../../platform/mail/send.ts'
import { canSendMail } from '../../platform/mail/settings.ts'
import { newResetCode, setPassword } from '../users/passwords.ts'
import { findUserByEmail, type UserRow } from '../users/users.ts'
import type { Routes } from '../../store/calls/routes.ts'

const TOO_MANY = 'Muitas tentativas. Tente novamente mais tarde.'
/** Nobody is waiting for the reply, so the request can outwait an import. */
const PATIENT = { waitMs: 30 * 60_000 }

/** Case, spaces and the hyphen do not count. */
function codeHash(code: string): string {
  return digest(squash(code))
}

async function mailCode(ctx: Context, user: UserRow): Promise<boolean> {
  const code = newResetCode()
  const row = {
    epoch: user.sign_in_epoch,
    code_hash: codeHash(code),
    expires_at: inSeconds(RESET_CODE_MINUTES * 60),
  }
  await ctx.db.live.write(({ db }) =>
    db
      .insertInto('reset_codes')
      .values({ user_uuid: user.uuid, ...row })
      .onConflict((conflict) => conflict.column('user_uuid').doUpdateSet(row))
      .execute(),
  )
  const { mailed } = await sendMail(ctx, {
    to: user.email,
    subject: 'Código para redefinir sua senha',
    text: [
      `Olá, ${user.name}.`,
      `Código: ${code}`,
      `Digite-o no aplicativo, em "Esqueceu sua senha?". Ele vale por ${RESET_CODE_MINUTES} minutos e só pode ser usado uma vez.`,
      'Se não foi você quem pediu, ignore esta mensagem: sua senha continua a mesma.',
    ].join('\n\n'),
  })
  return mailed
}

function askAdministrators(ctx: Context, user: UserRow): Promise<void> {
  return ctx.db.write(async ({ db }) => {
    const now = inSeconds(0)
    const added = await db
      .insertInto('password_requests')
      .values({ user_id: user.id, created_at: now })
      .onConflict((conflict) => conflict.column('user_id').doNothing())
      .returning('user_id')
      .executeTakeFirst()
    if (!added) return
    await deliverToAdministrators(
      { db, now },
      {
        kind: 'password-request',
        subject: `Pedido de nova senha para ${user.name}`,
        body: `Alguém pediu uma nova senha para a conta de ${user.name} (${user.email}). Confirme com a pessoa e entregue a ela uma senha temporária.`,
        link: '/administracao/usuarios',
      },
    )
  }, PATIENT)
}

/** A code that cannot be mailed becomes a request to the administrators, so that nobody waits for nothing. */
async function help(ctx: Context, email: string, byMail: boolean): Promise<void> {
  const user = await findUserByEmail(ctx.db.read, email)
  if (user?.is_active && !(byMail && (await mailCode(ctx, user)))) await askAdministrators(ctx, user)
}

export const forgottenPasswordRoutes = {
  async 'password.forgot'({ ctx, body: { email }, request }) {
    await countAttempt(
      ctx.db,
      [
        { key: `reset ${email}`, attempts: 3, seconds: 900 },
        { key: `reset from ${request.ip}`, attempts: 30, seconds: 900 },
      ],
      TOO_MANY,
    )
    const byMail = await canSendMail(ctx.db)
    // After the reply has gone, so that its timing does not tell whether there is an account.
    ctx.background(
      'password-reset',
      nextTurn().then(() => help(ctx, email, byMail)),
    )
    return { delivery: byMail ? 'mail' : 'administrator' }
  },

  async 'password.reset'({ ctx, body: { email, code, new_password }, request, write }) {
    const refusal = invalid({ code: ['Código inválido ou expirado. Confira o código ou peça outro.'] })
    const forgive = await countAttempt(
      ctx.db,
      [
        { key: `reset code ${email}`, attempts: 5, seconds: 900 },
        { key: `reset code from ${request.ip}`, attempts: 50, seconds: 900 },
      ],
      TOO_MANY,
    )
    const issued = await ctx.db.live.read
      .selectFrom('reset_codes')
      .selectAll()
      .where('code_hash', '=', codeHash(code))
      .where('expires_at', '>', inSeconds(0))
      .executeTakeFirst()
    if (!issued) throw refusal
    await forgive()
    const hash = await hashPassword(new_password)
    return write(async ({ db }) => {
      const user = await findUserByEmail(db, email)
      if (!user?.is_active || user.uuid !== issued.user_uuid || user.sign_in_epoch !== issued.epoch)
        throw refusal
      await setPassword(db, user.id, hash)
      return { detail: 'Senha redefinida com sucesso.' }
    })
  },
} satisfies Routes
