/* A tube's `sent_*` fields show its newest shipment that is awaited back, or else another. A sheet may also fill them itself. */
import { hasLeft, isAway } from '../../../domain/shipments/rules.ts'
import { isOut } from '../../../domain/tubes/whereabouts.ts'
import { applyChanges, insertEntity } from '../../store/changes/apply.ts'
import type { Change } from '../../store/changes/edit.ts'
import type { Writer } from '../../store/changes/writer.ts'
import { changed } from '../../store/undo/shipments.ts'
import type { Db } from '../../store/visibility/find.ts'
import type { Aliquot } from '../tubes/events.ts'
import { insertShipment } from './prepare.ts'
import { dispatchesOf, itemsWithShipments } from './read.ts'

export const UNNAMED_RECIPIENT = 'Destinatário não informado'

async function dispatchesByTube(db: Db, tubes: readonly { id: number }[]) {
  return Map.groupBy(
    await dispatchesOf(
      db,
      tubes.map(({ id }) => id),
    ),
    ({ tube_id }) => tube_id,
  )
}

export async function mirrorOnTubes(
  writer: Writer,
  tubes: readonly Pick<Aliquot, 'id' | 'uuid'>[],
): Promise<void> {
  const dispatches = await dispatchesByTube(writer.db, tubes)
  const changes = tubes.map(({ id, uuid }): Change => {
    const all = dispatches.get(id) ?? []
    const open = all.filter((item) => !item.returned_date)
    const awaited = open.findLast((item) => isAway(item) && item.kind !== 'transfer')
    const shown = open.findLast(({ whole }) => whole) ?? awaited ?? open.at(-1) ?? all.at(-1)
    const waived = shown?.state === 'closed' && !shown.returned_date
    const values = {
      sent_to: shown?.recipient ?? null,
      sent_date: shown?.sent_date ?? null,
      sent_amount: shown?.amount ?? null,
      return_due_date: waived ? null : (shown?.return_due_date ?? null),
      returned_date: shown?.returned_date ?? null,
    }
    return { entity: 'aliquot', uuid, values }
  })
  await applyChanges(writer, changes)
}

/** Old values are not enough: with two parts lent and returned, the undo of the first return makes that loan the one to show. */
export async function mirrorUndone(writer: Writer): Promise<void> {
  const { db, changeSet } = writer
  const items = []
  for (const [column, entity] of [
    ['item.id', 'shipment_item'],
    ['shipments.id', 'shipment'],
  ] as const)
    items.push(
      ...(await itemsWithShipments(db)
        .where(column, 'in', changed(db, changeSet.id ?? 0, entity))
        .execute()),
    )
  const tubes = new Map(items.filter(hasLeft).map((item) => [item.tube_id, item.aliquot_uuid]))
  if (tubes.size > 0)
    await mirrorOnTubes(
      writer,
      Array.from(tubes, ([id, uuid]) => ({ id, uuid })),
    )
}

/** The tubes whose fields tell of a dispatch that is in no shipment. */
export async function withLooseDispatch(db: Db, tubes: readonly Aliquot[]): Promise<Aliquot[]> {
  const dispatches = await dispatchesByTube(db, tubes)
  return tubes.filter((tube) => {
    const all = dispatches.get(tube.id) ?? []
    if (tube.tube_status === 'enviado') return !all.some((item) => item.whole && !item.returned_date)
    const known = all.some(
      (item) => item.sent_date === tube.sent_date && (!item.returned_date || !isOut(tube)),
    )
    return Boolean(tube.sent_date ?? tube.sent_to) && !known
  })
}

/** Gives each such dispatch a shipment, before the fields are written over. It subtracts nothing. Returns the items' UUIDs by their tubes'. */
export async function adoptLooseDispatches(
  writer: Writer,
  tubes: readonly Aliquot[],
): Promise<Map<string, string>> {
  const items = new Map<string, string>()
  for (const tube of await withLooseDispatch(writer.db, tubes)) {
    const returned_date = isOut(tube) ? null : tube.returned_date
    const shipment = await insertShipment(writer, {
      kind: 'loan',
      state: returned_date ? 'closed' : 'sent',
      recipient: tube.sent_to ?? UNNAMED_RECIPIENT,
      sent_date: tube.sent_date,
      return_due_date: tube.return_due_date,
      needs_review: true,
    })
    const item = await insertEntity(writer, 'shipment_item', {
      shipment_uuid: shipment.uuid,
      aliquot_uuid: tube.uuid,
      whole: tube.tube_status === 'enviado',
      amount: tube.sent_amount,
      returned_date,
    })
    items.set(tube.uuid, item.uuid)
  }
  return items
}
