import type { Generated } from 'kysely'
import type { MessageKind } from '../../../domain/inbox/schemas.ts'

declare module '../../platform/db/tables.ts' {
  interface Tables {
    inbox_messages: {
      id: Generated<number>
      user_id: number
      sender_id: number | null
      answers_id: number | null
      kind: MessageKind
      subject: string
      body: string
      link: string | null
      created_at: string
      read_at: string | null
      /** When to send it by e-mail; null once that is done or given up, and where there is no SMTP server. */
      mail_due_at: string | null
      mail_attempts: Generated<number>
    }
  }
}
