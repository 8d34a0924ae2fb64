import { type Credentials, TEMPORARY_PASSWORD_DAYS } from '../../../domain/admin/schemas.ts'
import { hashPassword } from '../users/password-hash.ts'
import type { Call } from '../../store/calls/routes.ts'
import { writeAs, type Writer } from '../../store/changes/writer.ts'
import { sendMail } from '../../platform/mail/send.ts'
import { newTemporaryPassword } from '../users/passwords.ts'
import type { UserRow } from '../users/users.ts'

/**
 * Makes a temporary password, has `store` give its hash to an account, and mails it where mail is set up. It takes no
 * idempotency key: a repeat would show a password that was never stored.
 */
export async function issueCredentials(
  { ctx, actor, workstation }: Call<'admin'>,
  news: string,
  store: (writer: Writer, passwordHash: string) => Promise<UserRow>,
): Promise<Credentials> {
  const password = newTemporaryPassword()
  const hash = await hashPassword(password)
  const { id, name, email } = await writeAs(ctx, { userId: actor.id, workstation }, (writer) =>
    store(writer, hash),
  )
  const outcome = await sendMail(ctx, {
    to: email,
    subject: 'Seus dados de acesso',
    text: [
      `Olá, ${name}.`,
      news,
      `E-mail: ${email}\nSenha temporária: ${password}`,
      `Ela vale por ${TEMPORARY_PASSWORD_DAYS} dias. Ao entrar no aplicativo BIONABIO, você escolherá uma senha só sua.`,
    ].join('\n\n'),
  })
  return { id, name, email, temporary_password: password, ...outcome }
}
