import type { Smtp, SmtpView } from '../../../domain/admin/schemas.ts'
import type { Database } from '../../platform/db/store.ts'
import { badRequest, invalid } from '../../platform/http/errors.ts'
import { sendThrough } from '../../platform/mail/send.ts'
import { readSmtp, writeSmtp } from '../../platform/mail/settings.ts'
import type { Routes } from '../../store/calls/routes.ts'

function present(smtp: Smtp | null): SmtpView {
  if (!smtp) return { smtp }
  const { password, ...shown } = smtp
  return { smtp: { ...shown, has_password: Boolean(password) } }
}

/** The stored password goes only where it went before: otherwise an administrator could have it sent to themselves. */
async function withPassword(database: Pick<Database, 'read' | 'location'>, smtp: Smtp): Promise<Smtp> {
  if (!smtp.username) return { ...smtp, password: undefined }
  if (smtp.password) return smtp
  const stored = await readSmtp(database)
  if (!stored?.password) throw invalid({ password: ['Informe a senha deste usuário.'] })
  if ((['host', 'port', 'security', 'username'] as const).some((name) => stored[name] !== smtp[name])) {
    throw invalid({
      password: ['Digite a senha de novo ao mudar o servidor, a porta, a segurança ou o usuário.'],
    })
  }
  return { ...smtp, password: stored.password }
}

export const smtpRoutes = {
  'smtp.get': async ({ ctx }) => present(await readSmtp(ctx.db)),

  'smtp.save': ({
    ctx: {
      db: { location },
    },
    body,
    write,
  }) =>
    write(async ({ db }) => {
      const smtp = await withPassword({ read: db, location }, body)
      await writeSmtp(db, location, smtp)
      return present(smtp)
    }),

  'smtp.turnOff': ({ ctx, write }) => write(({ db }) => writeSmtp(db, ctx.db.location, null)),

  async 'smtp.test'({ ctx, actor, body }) {
    const failure = await sendThrough(await withPassword(ctx.db, body), {
      to: actor.email,
      subject: 'Mensagem de teste',
      text: 'Se você recebeu esta mensagem, o envio de e-mails do BIONABIO funciona com as configurações testadas.',
    })
    if (failure) throw badRequest(failure, 'mail_failed')
    return { sent_to: actor.email }
  },
} satisfies Routes
