import { hostname } from 'node:os'
import { domainToASCII } from 'node:url'
import type { MailOutcome, Smtp } from '../../../domain/admin/schemas.ts'
import { trustedAuthorities } from '../certificates.ts'
import type { Context } from '../context.ts'
import { errorCode } from '../db/store.ts'
import { lacksPassword, readSmtp } from './settings.ts'

const STEP_TIMEOUT_MS = 10_000
const REPLY_LENGTH = 400
const FOOTER = '-- \nMensagem automática do BIONABIO. Não responda a este e-mail.'
const PASSWORD_NEEDED = 'A senha do servidor de e-mail precisa ser digitada de novo, em "Envio de e-mails".'

export interface Letter {
  to: string
  subject: string
  text: string
}

/** The server's own words, which tell IT what to change, such as that an app password is needed. */
function replyIn(error: unknown): string {
  const reply = error instanceof Error && 'response' in error ? error.response : ''
  return typeof reply === 'string'
    ? reply
        .replace(/[\s\p{Cc}]+/gu, ' ')
        .trim()
        .slice(0, REPLY_LENGTH)
    : ''
}

/** Relays refuse a greeting that is no domain name, and a workstation's name seldom is one. */
export function greetingName(computer: string, from: string): string {
  const isDomain = computer.includes('.') && !/\.(local|localdomain|lan|home|\d+)$/i.test(computer)
  return (isDomain && domainToASCII(computer)) || domainToASCII(from.slice(from.lastIndexOf('@') + 1))
}

function explain(error: unknown, { host, port }: Smtp): string {
  const code = errorCode(error)
  const cause = error instanceof Error ? error.message : ''
  if (code === 'EAUTH') return 'O servidor de e-mail recusou o usuário ou a senha.'
  if (code === 'EDNS') return `O servidor de e-mail ${host} não foi encontrado. Confira o nome.`
  if (/certificate/i.test(cause))
    return 'O certificado do servidor de e-mail não é confiável ou não vale para este nome.'
  if (code === 'ETLS' || /ssl|tls/i.test(cause)) {
    return 'Não foi possível abrir uma conexão segura com o servidor de e-mail. Confira a porta e o tipo de segurança.'
  }
  if (code === 'EENVELOPE' || code === 'EMESSAGE') return 'O servidor de e-mail recusou a mensagem.'
  if (replyIn(error)) return 'O servidor de e-mail recusou a conexão.'
  return `Não foi possível conectar a ${host}, porta ${port}. Confira o endereço, a porta e o tipo de segurança.`
}

/** Null when the SMTP server took the letter; otherwise why not, in pt-BR. */
export async function sendThrough(smtp: Smtp, { to, subject, text }: Letter): Promise<string | null> {
  const { createTransport } = await import('nodemailer')
  const transport = createTransport({
    name: greetingName(hostname(), smtp.from),
    tls: smtp.security === 'none' ? undefined : { ca: trustedAuthorities() },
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
    const reply = replyIn(error)
    return `${explain(error, smtp)}${reply && ` Resposta do servidor: ${reply}`}`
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
