/* A shipment before it leaves. It reserves nothing: what each tube holds is checked again when it is sent. */
import { v7 as newUuid } from 'uuid'
import { today } from '../../../domain/parse/date.ts'
import { hasLeft, shipmentCode, stateOf } from '../../../domain/shipments/rules.ts'
import { type ChosenTube, MAX_SHIPPED_TUBES } from '../../../domain/shipments/schemas.ts'
import { badRequest } from '../../platform/http/errors.ts'
import { applyChanges, deleteEntity, insertEntity, updateEntity } from '../../store/changes/apply.ts'
import type { Change } from '../../store/changes/edit.ts'
import type { Writer } from '../../store/changes/writer.ts'
import type { Changes } from '../../store/rows/rows.ts'
import type { Actor } from '../../store/visibility/actor.ts'
import {
  type Aliquot,
  requireAtHand,
  requireEnough,
  requireOutsideBin,
  requireOwnTubes,
} from '../tubes/events.ts'
import { readAmount } from './input.ts'
import { type ItemRow, itemsOf, type ShipmentRow } from './read.ts'

export function itemChange({ uuid }: { uuid: string }, values: Changes<'shipment_item'> | null): Change {
  return { entity: 'shipment_item', uuid, values }
}

export function senderOf({ name, institution }: Pick<Actor, 'name' | 'institution'>): string {
  return institution ? `${name} (${institution})` : name
}

export async function insertShipment(writer: Writer, values: Changes<'shipment'>): Promise<ShipmentRow> {
  const uuid = newUuid()
  await insertEntity(writer, 'shipment', {
    uuid,
    code: shipmentCode(today(), uuid),
    state: 'prepared',
    ...values,
  })
  return writer.db.selectFrom('shipments').selectAll().where('uuid', '=', uuid).executeTakeFirstOrThrow()
}

export function requireNotSent(shipment: ShipmentRow): void {
  if (hasLeft(shipment)) throw badRequest(`A remessa ${shipment.code} já foi enviada.`, 'already_sent')
}

/** Prepared, or checked once every tube is. */
export async function settleCheck(writer: Writer, shipment: ShipmentRow): Promise<void> {
  const state = stateOf(false, await itemsOf(writer.db, shipment))
  await updateEntity(writer, 'shipment', shipment, { state })
}

function requireSendable(tube: Aliquot, typed: string | null): void {
  requireAtHand(tube)
  if (typed === null) return
  const amount = readAmount(typed, tube.tube_id)
  if (amount.value === 0) throw badRequest(`A quantidade do tubo ${tube.tube_id} deve ser maior que zero.`)
  requireEnough(tube, amount)
}

/** A tube that is already there takes the new amount, and has to be checked again unless it is said to be. */
export async function addTubes(
  writer: Writer,
  actor: Actor,
  shipment: ShipmentRow,
  chosen: readonly ChosenTube[],
): Promise<void> {
  const tubes = await requireOwnTubes(
    writer.db,
    actor,
    chosen.map(({ id }) => id),
  )
  if (tubes.length < chosen.length) throw badRequest('Um tubo aparece mais de uma vez na remessa.')
  await requireOutsideBin(writer.db, tubes)
  const present = new Map((await itemsOf(writer.db, shipment)).map((item) => [item.tube_id, item.uuid]))
  if (new Set([...present.keys(), ...tubes.map(({ id }) => id)]).size > MAX_SHIPPED_TUBES)
    throw badRequest('Uma remessa leva até 2.000 tubos.')
  const changes = tubes.map((tube, index): Change => {
    const { amount = null, checked = false } = chosen[index] ?? {}
    requireSendable(tube, amount)
    const links = { shipment_uuid: shipment.uuid, aliquot_uuid: tube.uuid }
    const values = { ...links, whole: amount === null, amount, checked }
    return { entity: 'shipment_item', uuid: present.get(tube.id), values }
  })
  await applyChanges(writer, changes)
  return settleCheck(writer, shipment)
}

export function requireItems(items: readonly ItemRow[], tubeIds: readonly number[]): ItemRow[] {
  const byTube = new Map(items.map((item) => [item.tube_id, item]))
  return [...new Set(tubeIds)].map((id) => {
    const item = byTube.get(id)
    if (!item) throw badRequest(`O tubo ${id} não faz parte desta remessa.`, 'not_in_shipment')
    return item
  })
}

export async function deleteShipment(writer: Writer, shipment: ShipmentRow): Promise<void> {
  requireNotSent(shipment)
  const items = await itemsOf(writer.db, shipment)
  await applyChanges(
    writer,
    items.map((item) => itemChange(item, null)),
  )
  await deleteEntity(writer, 'shipment', shipment)
}
