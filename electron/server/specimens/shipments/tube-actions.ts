/* The `send` and `return` of a single tube's action route. */
import type { ActionOf } from '../../../domain/tubes/schemas.ts'
import { badRequest } from '../../platform/http/errors.ts'
import { applyChanges } from '../../store/changes/apply.ts'
import type { Change } from '../../store/changes/edit.ts'
import { readValues } from '../../store/changes/input.ts'
import type { Writer } from '../../store/changes/writer.ts'
import type { Actor } from '../../store/visibility/actor.ts'
import type { Aliquot } from '../tubes/events.ts'
import { readDay } from './input.ts'
import { insertShipment, senderOf } from './prepare.ts'
import { listAway, takeBack } from './returns.ts'
import { sendShipment } from './send.ts'

/** The tubes go in one loan. An amount that cannot be read is kept as text, and subtracts nothing. */
export async function sendTubes(
  writer: Writer,
  actor: Actor,
  tubes: readonly Aliquot[],
  action: ActionOf<'send'>,
) {
  const { sent_to, sent_amount, return_due_date } = action
  const typed = { sent_to, sent_amount, return_due_date }
  const values = await readValues(writer.db, 'aliquot', typed, tubes[0])
  const shipment = await insertShipment(writer, {
    kind: 'loan',
    recipient: values.sent_to ?? sent_to,
    sender: senderOf(actor),
    return_due_date: values.return_due_date,
  })
  const item = { shipment_uuid: shipment.uuid, whole: action.whole, amount: values.sent_amount }
  await applyChanges(
    writer,
    tubes.map(({ uuid }): Change => ({ entity: 'shipment_item', values: { ...item, aliquot_uuid: uuid } })),
  )
  await sendShipment(writer, actor, shipment, await readDay(writer.db, 'sent_date', action.sent_date))
}

/** Takes back all of the dispatch that each tube's fields show. */
export async function returnTubes(
  writer: Writer,
  actor: Actor,
  tubes: readonly Aliquot[],
  action: ActionOf<'return'>,
) {
  const away = Map.groupBy(
    await listAway(
      writer.db,
      actor,
      tubes.map(({ id }) => id),
    ),
    (item) => item.tube_id,
  )
  const items = tubes.map((tube) => {
    const open = away.get(tube.id) ?? []
    const shown =
      open.findLast(({ whole }) => whole) ??
      open.findLast(({ recipient, amount }) => recipient === tube.sent_to && amount === tube.sent_amount) ??
      open.findLast(({ recipient }) => recipient === tube.sent_to) ??
      open.at(-1)
    if (!shown) throw badRequest(`O tubo ${tube.tube_id} não tem envio em aberto.`, 'not_sent')
    return { uuid: shown.uuid, amount: null, condition: 'intact' as const }
  })
  await takeBack(writer, actor, { returned_date: action.returned_date, items })
}
