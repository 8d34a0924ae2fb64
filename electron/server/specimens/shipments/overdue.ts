/* Tells each owner, once for each deadline, of the loans that are late. */
import { formatDate, today } from '../../../domain/parse/date.ts'
import { AWAY_STATES, isOverdue, shipmentLink } from '../../../domain/shipments/rules.ts'
import { deliverDuty, recipientFor } from '../../store/inbox/deliver.ts'
import type { Context } from '../../platform/context.ts'
import { keepReminding } from '../../store/inbox/reminders.ts'
import type { Writer } from '../../store/changes/writer.ts'
import type { Db } from '../../store/visibility/find.ts'
import { itemsWithOwners } from './read.ts'

const LISTED = 50

async function unnoticed(db: Db) {
  const day = today()
  const rows = await itemsWithOwners(db)
    .innerJoin('shipments', 'shipments.uuid', 'item.shipment_uuid')
    .select(['item.shipment_uuid', 'shipments.code', 'recipient', 'state', 'hosts.owner_id'])
    .select('shipments.return_due_date')
    .distinct()
    .where('state', 'in', AWAY_STATES)
    .where('shipments.return_due_date', '<', day)
    .where('item.returned_date', 'is', null)
    .where(({ not, exists, selectFrom }) =>
      not(
        exists(
          selectFrom('overdue_notices as notice')
            .select('notice.owner_id')
            .whereRef('notice.shipment_uuid', '=', 'shipments.uuid')
            .whereRef('notice.owner_id', '=', 'hosts.owner_id')
            .whereRef('notice.due_date', '=', 'shipments.return_due_date'),
        ),
      ),
    )
    .orderBy('shipments.return_due_date')
    .execute()
  return rows
    .filter((row) => isOverdue(row, day))
    .map((row) => ({ ...row, due_date: String(row.return_due_date) }))
}

export async function noticeOverdue(writer: Pick<Writer, 'db' | 'now'>): Promise<void> {
  for (const [owner_id, late] of Map.groupBy(await unnoticed(writer.db), (row) => row.owner_id)) {
    const only = late.length === 1 ? late[0] : undefined
    // Whoever stands in for a deactivated owner may be an administrator, who is not told who has the tubes.
    const isToOwner = (await recipientFor(writer.db, owner_id)) === owner_id
    const lines = late.slice(0, LISTED).map(({ code, recipient, due_date }) => {
      const name = isToOwner ? `${code}, para ${recipient}` : code
      return `${name}: devolução prevista para ${formatDate(due_date)}.`
    })
    await deliverDuty(writer, owner_id, {
      kind: 'notice',
      subject: only
        ? `Devolução atrasada: remessa ${only.code}`
        : `Devolução atrasada: ${late.length} remessas`,
      body: `${lines.join('\n')}\n\nRegistre a devolução, altere o prazo ou encerre a remessa.`,
      link: only ? shipmentLink(only.shipment_uuid) : '/remessas?situacao=overdue',
    })
    for (const { shipment_uuid, due_date } of late)
      await writer.db.insertInto('overdue_notices').values({ shipment_uuid, owner_id, due_date }).execute()
  }
}

export function watchDeadlines(ctx: Context): Promise<void> {
  return keepReminding(ctx, { name: 'overdue loans', due: unnoticed, tell: noticeOverdue })
}
