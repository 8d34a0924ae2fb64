import type { z } from 'zod'
import { counted } from '../../../domain/counts.ts'
import { hasLeft, isAway } from '../../../domain/shipments/rules.ts'
import type { newShipmentSchema, ShipmentAction } from '../../../domain/shipments/schemas.ts'
import { badRequest, invalid } from '../../platform/http/errors.ts'
import { applyChanges, updateEntity } from '../../store/changes/apply.ts'
import { requireVersion } from '../../store/changes/input.ts'
import type { Writer } from '../../store/changes/writer.ts'
import type { Actor } from '../../store/visibility/actor.ts'
import { readDay, readDetails, requireAfterDispatch } from './input.ts'
import { noticeOverdue } from './overdue.ts'
import {
  addTubes,
  insertShipment,
  itemChange,
  requireItems,
  requireNotSent,
  senderOf,
  settleCheck,
} from './prepare.ts'
import { itemsOf, readShipment, type ShipmentRow } from './read.ts'
import { rememberRecipient } from './recipients.ts'
import { recallShipment, sendShipment, withTubes } from './send.ts'
import { mirrorOnTubes } from './sent-fields.ts'

export async function createShipment(writer: Writer, actor: Actor, given: z.infer<typeof newShipmentSchema>) {
  const values = { ...(await readDetails(writer.db, given)), sender: senderOf(actor) }
  const shipment = await insertShipment(writer, values)
  await addTubes(writer, actor, shipment, given.tubes)
  if (given.remember) await rememberRecipient(writer, actor, given)
  if (given.send)
    await sendShipment(writer, actor, shipment, await readDay(writer.db, 'sent_date', values.sent_date))
  return shipment
}

export async function actOnShipment(
  writer: Writer,
  actor: Actor,
  shipment: ShipmentRow,
  action: ShipmentAction,
) {
  const { db } = writer
  const items = await itemsOf(db, shipment)
  // Once a colleague has left the group, or their records were transferred, each still takes out their own tubes.
  const affected = action.action === 'remove' ? requireItems(items, action.tubes) : items
  const tubes = (await withTubes(writer, actor, affected)).map(({ tube }) => tube)
  switch (action.action) {
    case 'edit': {
      await requireVersion(action.version, shipment, () => readShipment(db, actor, shipment.uuid))
      const values = await readDetails(db, action)
      if (hasLeft(shipment) && shipment.sent_date && !values.sent_date)
        throw invalid({ sent_date: ['Informe a data do envio.'] })
      for (const item of items) requireAfterDispatch('sent_date', item.returned_date, values.sent_date)
      await updateEntity(writer, 'shipment', shipment, values)
      if (hasLeft(shipment)) await mirrorOnTubes(writer, tubes)
      return noticeOverdue(writer)
    }
    case 'add':
      requireNotSent(shipment)
      return addTubes(writer, actor, shipment, action.tubes)
    case 'check':
    case 'remove': {
      requireNotSent(shipment)
      const chosen = requireItems(items, action.tubes)
      const values = action.action === 'check' ? { checked: true } : null
      if (!values && chosen.length === items.length)
        throw badRequest(
          'Uma remessa precisa de ao menos um tubo. Para desistir dela, exclua-a.',
          'last_tube',
        )
      await applyChanges(
        writer,
        chosen.map((item) => itemChange(item, values)),
      )
      return settleCheck(writer, shipment)
    }
    case 'send': {
      requireNotSent(shipment)
      const missing = items.filter((item) => !item.checked).length
      if (missing > 0 && !action.unchecked)
        throw badRequest(`Falta conferir ${counted(missing, 'tubo')} desta remessa.`, 'unchecked')
      const day = await readDay(db, 'sent_date', action.sent_date ?? shipment.sent_date)
      return sendShipment(writer, actor, shipment, day)
    }
    case 'recall':
      return recallShipment(writer, actor, shipment)
    case 'close':
      if (!isAway(shipment)) throw badRequest('Só se encerra uma remessa enviada e ainda aberta.', 'not_sent')
      await updateEntity(writer, 'shipment', shipment, { state: 'closed' })
      return mirrorOnTubes(writer, tubes)
    case 'reviewed':
      return updateEntity(writer, 'shipment', shipment, { needs_review: null })
  }
}
