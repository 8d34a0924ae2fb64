import type { Kysely } from 'kysely'
import type { MessageKind } from '../../../domain/inbox/schemas.ts'
import type { Tables } from '../../platform/db/tables.ts'
import { hasMailServer } from '../../platform/mail/settings.ts'

export interface Delivery {
  userId: number
  kind: MessageKind
  subject: string
  /** Plain text. It is stored, so it must hold no password or code. */
  body: string
  /** A route of the app, such as `/registros`. */
  link?: string | null
  /** Who wrote it. An information request needs one, to be answered. */
  senderId?: number
  answersId?: number
}

export interface Transaction {
  db: Kysely<Tables>
  now: string
}

/**
 * Puts a message in someone's inbox. With SMTP set it is also marked as due for e-mail, which the outbox of any
 * server process sends once the transaction has committed.
 */
export async function deliver(writer: Transaction, delivery: Delivery): Promise<number> {
  const { id } = await writer.db
    .insertInto('inbox_messages')
    .values({
      user_id: delivery.userId,
      sender_id: delivery.senderId ?? null,
      answers_id: delivery.answersId ?? null,
      kind: delivery.kind,
      subject: delivery.subject,
      body: delivery.body,
      link: delivery.link ?? null,
      created_at: writer.now,
      mail_due_at: (await hasMailServer(writer.db)) ? writer.now : null,
    })
    .returning('id')
    .executeTakeFirstOrThrow()
  return id
}

export async function deliverToAdministrators(
  writer: Transaction,
  delivery: Omit<Delivery, 'userId'>,
): Promise<void> {
  const administrators = await writer.db
    .selectFrom('users')
    .select('id')
    .where('is_staff', '=', 1)
    .where('is_active', '=', 1)
    .execute()
  for (const { id } of administrators) await deliver(writer, { ...delivery, userId: id })
}

export async function countInformationRequests(db: Kysely<Tables>): Promise<number> {
  const { count } = await db
    .selectFrom('inbox_messages')
    .select((eb) => eb.fn.countAll().as('count'))
    .where('kind', '=', 'info-request')
    .executeTakeFirstOrThrow()
  return Number(count)
}

/** Someone who can still answer: the owner, or else a member of their work groups, or else an administrator. */
export async function recipientFor(db: Kysely<Tables>, ownerId: number): Promise<number> {
  const active = db.selectFrom('users').select('id').where('is_active', '=', 1).orderBy('id')
  const mates = db
    .selectFrom('work_group_members as theirs')
    .innerJoin('work_group_members as mate', 'mate.group_id', 'theirs.group_id')
    .select('mate.user_id')
    .where('theirs.user_id', '=', ownerId)
  const recipient =
    (await active.where('id', '=', ownerId).executeTakeFirst()) ??
    (await active.where('id', 'in', mates).executeTakeFirst()) ??
    (await active.where('is_staff', '=', 1).executeTakeFirst())
  return recipient?.id ?? ownerId
}

/** To `recipientFor` the owner. An administrator who stands in cannot open what it is about, and is told how to pass it on. */
export async function deliverDuty(
  tx: Transaction,
  ownerId: number,
  { body, ...delivery }: Omit<Delivery, 'userId'>,
): Promise<void> {
  const userId = await recipientFor(tx.db, ownerId)
  const standIn =
    'A conta do responsável está desativada. Para quem não é do grupo dele, isto só abre depois de Transferir registros, em Administração.'
  await deliver(tx, { ...delivery, userId, body: userId === ownerId ? body : `${body}\n\n${standIn}` })
}
