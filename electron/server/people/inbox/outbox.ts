import { setTimeout as sleep } from 'node:timers/promises'
import { inSeconds } from '../session/sessions.ts'
import { type Context, describeError } from '../../platform/context.ts'
import { asApiError } from '../../platform/http/errors.ts'
import { sendMail } from '../../platform/mail/send.ts'

const POLL_MS = 2000
/** The waits before each new try. After the last, the message is in the inbox alone. */
const RETRY_SECONDS = [60, 600, 3600, 6 * 3600]

function nextDue(db: Context['db']['read']) {
  return db
    .selectFrom('inbox_messages as message')
    .innerJoin('users', 'users.id', 'message.user_id')
    .select(['message.id', 'subject', 'body', 'mail_attempts', 'email', 'is_active'])
    .where('mail_due_at', '<=', inSeconds(0))
    .orderBy('mail_due_at')
    .limit(1)
    .executeTakeFirst()
}

/** A message is claimed in a transaction before it is sent, so that two server processes never both send it. */
async function sendDueMail(ctx: Context): Promise<void> {
  while (!ctx.closing.aborted && (await nextDue(ctx.db.read))) {
    const message = await ctx.db.write(async ({ db }) => {
      const due = await nextDue(db)
      if (due)
        await db.updateTable('inbox_messages').set({ mail_due_at: null }).where('id', '=', due.id).execute()
      return due
    })
    if (!message?.is_active) continue
    const { mail_error } = await sendMail(ctx, {
      to: message.email,
      subject: message.subject,
      text: `${message.body}\n\nEsta mensagem também está na sua caixa de entrada, no aplicativo BIONABIO.`,
    })
    const wait = RETRY_SECONDS[message.mail_attempts]
    if (!mail_error || wait === undefined) continue
    await ctx.db.write(({ db }) =>
      db
        .updateTable('inbox_messages')
        .set({ mail_due_at: inSeconds(wait), mail_attempts: message.mail_attempts + 1 })
        .where('id', '=', message.id)
        .execute(),
    )
  }
}

/** Mails the inbox messages that are due, until the server closes. */
export async function runOutbox(ctx: Context): Promise<void> {
  while (await sleep(POLL_MS, true, { signal: ctx.closing }).catch(() => false)) {
    await sendDueMail(ctx).catch((error: unknown) => {
      // A writer that is busy importing, or a database that is away, only delays the mail.
      if (!asApiError(error)) ctx.log.error(`outbox: ${describeError(error)}`)
    })
  }
}
