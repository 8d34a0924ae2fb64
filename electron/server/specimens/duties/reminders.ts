/* Tells a permit's owner, once for each date, of its anniversary and of its expiry. */
import { describeReminder, permitLink, permitName, remindersOf } from '../../../domain/duties/permits.ts'
import { today } from '../../../domain/parse/date.ts'
import type { Context } from '../../platform/context.ts'
import { deliverDuty, type Transaction } from '../../store/inbox/deliver.ts'
import { keepReminding } from '../../store/inbox/reminders.ts'
import type { Db } from '../../store/visibility/find.ts'

const ADVICE = {
  anniversary:
    'Prepare o relatório anual: a folha de apoio está na página da licença. Confirme o prazo com o órgão emissor.',
  expiry: 'Se o trabalho continua, peça a renovação, e depois altere a validade na página da licença.',
}

async function dueReminders(db: Db) {
  const day = today()
  const permits = await db.selectFrom('permits').selectAll().orderBy('id').execute()
  const told = await db.selectFrom('permit_reminders').selectAll().execute()
  const keys = new Set(told.map(({ permit_uuid, kind, due_date }) => [permit_uuid, kind, due_date].join()))
  return permits.flatMap((permit) =>
    remindersOf(permit, day)
      .filter(({ kind, due_date }) => !keys.has([permit.uuid, kind, due_date].join()))
      .map((reminder) => ({ permit, reminder })),
  )
}

export async function remindOfPermits(tx: Transaction): Promise<void> {
  for (const { permit, reminder } of await dueReminders(tx.db)) {
    await deliverDuty(tx, Number(permit.created_by_id), {
      kind: 'permit',
      subject: `${permitName(permit)}: ${describeReminder(reminder).toLowerCase()}`,
      body: [permit.title, ADVICE[reminder.kind]].filter(Boolean).join('\n\n'),
      link: permitLink(permit.uuid),
    })
    await tx.db
      .insertInto('permit_reminders')
      .values({ permit_uuid: permit.uuid, ...reminder })
      .execute()
  }
}

export function watchPermits(ctx: Context): Promise<void> {
  return keepReminding(ctx, { name: 'permits', due: dueReminders, tell: remindOfPermits })
}
