import { z } from 'zod'
import { AWAY_STATES, hasLeft, stateOf } from '../../../domain/shipments/rules.ts'
import { type Amount, describeRemaining, knownAmounts, parseAmount } from '../../../domain/tubes/amounts.ts'
import { NOWHERE, placeOf, standing } from '../../../domain/tubes/events.ts'
import { badRequest } from '../../platform/http/errors.ts'
import { applyChanges, updateEntity } from '../../store/changes/apply.ts'
import type { Change } from '../../store/changes/edit.ts'
import type { Writer } from '../../store/changes/writer.ts'
import { listOf } from '../../store/rows/look-up.ts'
import { eventsOfTubes, type TubeEvent } from '../../store/rows/tube-events.ts'
import type { Actor } from '../../store/visibility/actor.ts'
import type { Db } from '../../store/visibility/find.ts'
import {
  addTubeEvents,
  type Aliquot,
  type NewEvent,
  requireAtHand,
  requireOutsideBin,
  requireOwnTubes,
} from '../tubes/events.ts'
import { boxesOf, keepEmptied } from '../tubes/placing.ts'
import { requireAfterDispatch } from './input.ts'
import { noticeOverdue } from './overdue.ts'
import { itemChange, requireNotSent } from './prepare.ts'
import { type ItemRow, itemsOf, itemsWithShipments, type ShipmentRow } from './read.ts'
import { adoptLooseDispatches, mirrorOnTubes } from './sent-fields.ts'

export interface Packed {
  item: ItemRow
  tube: Aliquot
}

/** Refuses unless every tube is the person's. */
export async function withTubes(
  writer: { db: Db },
  actor: Actor,
  items: readonly ItemRow[],
): Promise<Packed[]> {
  const tubes = await requireOwnTubes(
    writer.db,
    actor,
    items.map(({ tube_id }) => tube_id),
  )
  const byId = new Map(tubes.map((tube) => [tube.id, tube]))
  return items.map((item) => ({ item, tube: byId.get(item.tube_id) as Aliquot }))
}

export function takenBy({ taken_ul, taken_mg }: ItemRow): Amount[] {
  return knownAmounts({ remaining_ul: taken_ul, remaining_mg: taken_mg })
}

/** Also one that was written off meanwhile, if it has no amount whose return would say that it is back. */
export function isWhollyAway({ item, tube }: Packed): boolean {
  const writtenOff = tube.tube_status === 'esgotado' && knownAmounts(tube).length === 0
  return Boolean(item.whole) && (tube.tube_status === 'enviado' || writtenOff)
}

function dispatchOf({ item, tube }: Packed, shipment: ShipmentRow, day: string): [NewEvent, Change] {
  requireAtHand(tube)
  const take = item.amount === null ? (item.whole ? 'all' : null) : parseAmount(item.amount)
  const taken = take === 'all' ? knownAmounts(tube) : [take ?? []].flat()
  const { freezer, rack, box, box_position } = tube
  const event: NewEvent = {
    tube,
    kind: 'loan',
    take,
    event_date: day,
    part_of: shipment.uuid,
    amount_text: take ? null : item.amount,
    ...(item.whole && { thawed: false, set: { ...NOWHERE, tube_status: 'enviado' } }),
  }
  const change = itemChange(item, {
    amount: item.amount ?? ((item.whole && describeRemaining(tube)) || null),
    taken_ul: taken.find(({ measure }) => measure === 'ul')?.value ?? null,
    taken_mg: taken.find(({ measure }) => measure === 'mg')?.value ?? null,
    taken_from: box ? JSON.stringify({ freezer, rack, box, box_position }) : null,
  })
  return [event, change]
}

/** A form or a sheet may call a tube stored while a shipment still has it. One that is to be reviewed may be the wrong one. */
async function requireNotLent(db: Db, tubes: readonly Aliquot[]): Promise<void> {
  const lent = await itemsWithShipments(db)
    .select('aliquots.tube_id as code')
    .where('aliquots.id', 'in', listOf(db, [0, ...tubes.map(({ id }) => id)]))
    .where('item.whole', '=', 1)
    .where('item.returned_date', 'is', null)
    .where('state', 'in', AWAY_STATES)
    .where((eb) => eb(eb.fn.coalesce('needs_review', eb.lit(0)), '=', 0))
    .executeTakeFirst()
  if (lent)
    throw badRequest(
      `O tubo ${lent.code} saiu inteiro na remessa ${lent.shipment_code}. Registre a devolução antes.`,
      'sent_out',
    )
}

/** One tube that cannot go stops them all. */
export async function sendShipment(writer: Writer, actor: Actor, shipment: ShipmentRow, day: string) {
  requireNotSent(shipment)
  requireAfterDispatch('return_due_date', shipment.return_due_date, day)
  const packed = await withTubes(writer, actor, await itemsOf(writer.db, shipment))
  const tubes = packed.map(({ tube }) => tube)
  const dispatches = packed.map((each) => dispatchOf(each, shipment, day))
  await requireOutsideBin(writer.db, tubes)
  await requireNotLent(writer.db, tubes)
  await adoptLooseDispatches(writer, tubes)
  const boxes = await boxesOf(writer.db, tubes)
  await addTubeEvents(
    writer,
    dispatches.map(([event]) => event),
  )
  await keepEmptied(writer, boxes)
  await applyChanges(
    writer,
    dispatches.map(([, change]) => change),
  )
  await updateEntity(writer, 'shipment', shipment, { state: 'sent', sent_date: day }, 'send')
  await mirrorOnTubes(writer, tubes)
  await noticeOverdue(writer)
}

const placeSchema = z.record(z.enum(['freezer', 'rack', 'box', 'box_position']), z.string().nullable())

/** Where a recalled tube goes. One that kept its place, and was moved or thrown away afterwards, does not go back to it. */
function placeToRestore({ item, tube }: Packed, life: readonly TubeEvent[]) {
  if (!item.taken_from || tube.box || tube.tube_status !== (item.whole ? 'enviado' : 'esgotado')) return null
  const place = placeSchema.parse(JSON.parse(item.taken_from))
  const left = life.findLast(({ from_place, to_place }) => from_place ?? to_place)
  return item.whole || (left?.kind === 'loan' && left.from_place === placeOf(place)) ? place : null
}

/** The shipment is prepared again, and its tubes get back what left them, its thaw, and their places where those are still free. */
export async function recallShipment(writer: Writer, actor: Actor, shipment: ShipmentRow): Promise<void> {
  if (!hasLeft(shipment)) throw badRequest('Esta remessa ainda não foi enviada.', 'not_sent')
  const packed = await withTubes(writer, actor, await itemsOf(writer.db, shipment))
  if (packed.some(({ item }) => item.returned_date))
    throw badRequest(
      'Esta remessa já tem devoluções, e por isso o envio não pode ser cancelado.',
      'has_returns',
    )
  const lives = await eventsOfTubes(
    writer.db,
    packed.map(({ tube }) => tube.id),
  )
  const lifeOf = ({ id }: Aliquot) => standing(lives.get(id) ?? [])
  const events = packed.map(({ item, tube }): NewEvent => {
    const add = takenBy(item)
    const loan = lifeOf(tube).findLast(({ kind, part_of }) => kind === 'loan' && part_of === shipment.uuid)
    return {
      tube,
      kind: 'return',
      add: add.length > 0 ? add : null,
      part_of: shipment.uuid,
      notes: 'Envio cancelado',
      thaws: loan?.thaws ? -1 : null,
      ...(isWhollyAway({ item, tube }) && { set: { tube_status: 'armazenado' } }),
    }
  })
  await addTubeEvents(writer, events)
  const moves = packed.flatMap((each): Change[] => {
    const values = placeToRestore(each, lifeOf(each.tube))
    return values ? [{ entity: 'aliquot', uuid: each.tube.uuid, values }] : []
  })
  // A tube whose place was taken meanwhile stays out of any box, and the shipment's page shows it so.
  await applyChanges(writer, moves, () => undefined)
  const unsent = { taken_ul: null, taken_mg: null, taken_from: null }
  await applyChanges(
    writer,
    packed.map(({ item }) => itemChange(item, { ...unsent, amount: item.whole ? null : item.amount })),
  )
  const state = stateOf(
    false,
    packed.map(({ item }) => item),
  )
  await updateEntity(writer, 'shipment', shipment, { state, sent_date: null }, 'recall')
  await mirrorOnTubes(
    writer,
    packed.map(({ tube }) => tube),
  )
}
