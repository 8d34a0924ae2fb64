import type { MailOutcome, Smtp } from '../../../domain/admin/schemas.ts'
import type { Context } from '../context.ts'
import { errorCode } from '../db/store.ts'
import { lacksPassword, readSmtp } from './settings.ts'

const STEP_TIMEOUT_MS = 10_000
const FOOTER = '-- \nMensagem automática do BIONABIO. Não responda a este e-mail.'
const PASSWORD_NEEDED = 'A senha do servidor de e-mail precisa ser digitada de novo, em "Envio de e-mails".'

export interface Letter {
  to: string
  subject: string
  text: string
}

function explain(error: unknown, { host, port }: Smtp): string {
  const code = errorCode(error)
  const cause = error instanceof Error ? error.message : ''
  const response =
    error instanceof Error && 'response' in error ? ` (${String(error.response).slice(0, 200)})` : ''
  if (code === 'EAUTH') return 'O servidor de e-mail recusou o usuário ou a senha.'
  if (code === 'EDNS') return `O servidor de e-mail ${host} não foi encontrado. Confira o nome.`
  if (/certificate/i.test(cause))
    return 'O certificado do servidor de e-mail não é confiável ou não vale para este nome.'
  if (code === 'ETLS' || /ssl|tls/i.test(cause)) {
    return 'Não foi possível abrir uma conexão segura com o servidor de e-mail. Confira a porta e o tipo de segurança.'
  }
  if (code === 'EENVELOPE' || code === 'EMESSAGE')
    return `O servidor de e-mail recusou a mensagem${response}.`
  return `Não foi possível conectar a ${host}, porta ${port}. Confira o endereço, a porta e o tipo de segurança.`
}

/** Null when the SMTP server took the letter; otherwise why not, in pt-BR. */
export async function sendThrough(smtp: Smtp, { to, subject, text }: Letter): Promise<string | null> {
  const { createTransport } = await import('nodemailer')
  const transport = createTransport({
    host: smtp.host,
    port: smtp.port,
    secure: smtp.security === 'tls',
    requireTLS: smtp.security === 'starttls',
    ignoreTLS: smtp.security === 'none',
    auth: smtp.username ? { user: smtp.username, pass: smtp.password } : undefined,
    dnsTimeout: STEP_TIMEOUT_MS,
    connectionTimeout: STEP_TIMEOUT_MS,
    greetingTimeout: STEP_TIMEOUT_MS,
    socketTimeout: STEP_TIMEOUT_MS,
  })
  try {
    await transport.sendMail({
      from: { name: 'BIONABIO', address: smtp.from },
      to,
      subject: `[BIONABIO] ${subject}`,
      text: `${text}\n\n${FOOTER}`,
      headers: { 'Auto-Submitted': 'auto-generated' },
    })
    return null
  } catch (error) {
    return explain(error, smtp)
  } finally {
    transport.close()
  }
}

/** Sends at once and stores nothing, so the letter may hold a password or a code. */
export async function sendMail(
  { db, log }: Pick<Context, 'db' | 'log'>,
  letter: Letter,
): Promise<MailOutcome> {
  const smtp = await readSmtp(db)
  if (!smtp) return { mailed: false, mail_error: null }
  const failure = lacksPassword(smtp) ? PASSWORD_NEEDED : await sendThrough(smtp, letter)
  if (failure) log.warn(`An e-mail was not sent: ${failure}`)
  return { mailed: !failure, mail_error: failure }
}
