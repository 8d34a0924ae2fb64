import { sql } from 'kysely'
import { termLabel } from '../../../domain/catalogue/vocabularies.ts'
import { today } from '../../../domain/parse/date.ts'
import { AWAY_STATES, isOverdue } from '../../../domain/shipments/rules.ts'
import {
  type Item,
  type Shipment,
  type ShipmentDetail,
  type ShipmentQuery,
  shipmentSchema,
} from '../../../domain/shipments/schemas.ts'
import { fold } from '../../../domain/text.ts'
import { describeLocation } from '../../../domain/tubes/whereabouts.ts'
import { notFound } from '../../platform/http/errors.ts'
import { offsetOf } from '../../platform/http/paging.ts'
import { findLabel } from '../../store/identity/codes.ts'
import { listOf, slices } from '../../store/rows/look-up.ts'
import type { Row } from '../../store/rows/rows.ts'
import { loadVocabularies } from '../../store/rows/vocabularies.ts'
import type { Actor } from '../../store/visibility/actor.ts'
import { allTubes, type Db } from '../../store/visibility/find.ts'
import { presentTubes } from '../tubes/tubes.ts'

export type ShipmentRow = Row<'shipment'>
export type ItemRow = Row<'shipment_item'> & { tube_id: number }

export function itemsWithOwners(db: Db) {
  return db
    .selectFrom('shipment_items as item')
    .innerJoin('aliquots', 'aliquots.uuid', 'item.aliquot_uuid')
    .innerJoin('samples', 'samples.id', 'aliquots.sample_id')
    .innerJoin('hosts', 'hosts.id', 'samples.host_id')
}

export function itemRows(db: Db) {
  return itemsWithOwners(db).selectAll('item').select('aliquots.id as tube_id').orderBy('item.id')
}

export function itemsOf(db: Db, { uuid }: { uuid: string }): Promise<ItemRow[]> {
  return itemRows(db).where('shipment_uuid', '=', uuid).execute()
}

/** What these tubes sent out, returned or not, in the order of dispatch. */
export async function dispatchesOf(db: Db, tubeIds: readonly number[]) {
  const rows = await itemRows(db)
    .innerJoin('shipments', 'shipments.uuid', 'item.shipment_uuid')
    .select(['recipient', 'shipments.kind', 'state', 'shipments.sent_date', 'shipments.return_due_date'])
    .where('aliquots.id', 'in', listOf(db, [0, ...tubeIds]))
    .where('state', 'not in', ['prepared', 'checked'])
    .execute()
  return rows.sort((a, b) => (a.sent_date ?? '').localeCompare(b.sent_date ?? ''))
}

export function shipmentsOf(db: Db, actor: Actor) {
  // As a value, not a condition: a planner would otherwise start from all the owner's hosts.
  const owned = itemsWithOwners(db)
    .select(
      sql<number>`max(case when owner_id in (${sql.join(actor.ownerIds)}) then 1 else 0 end)`.as('owned'),
    )
    .where(sql<boolean>`item.shipment_uuid = shipments.uuid`)
  return db.selectFrom('shipments').where(owned, '=', 1)
}

/** Somebody else's shipment is answered like one that does not exist. */
export async function requireShipment(db: Db, actor: Actor, uuid: string): Promise<ShipmentRow> {
  const row = await shipmentsOf(db, actor).selectAll().where('uuid', '=', uuid).executeTakeFirst()
  if (!row) throw notFound('Remessa não encontrada.')
  return row
}

function waitingResults(db: Db) {
  return db.selectFrom('partner_results').select('shipment_uuid').where('decision', '=', 'pending')
}

async function presentShipments(db: Db, rows: readonly ShipmentRow[]): Promise<Shipment[]> {
  const uuids = listOf(db, ['', ...rows.map(({ uuid }) => uuid)])
  const waiting = await waitingResults(db).distinct().where('shipment_uuid', 'in', uuids).execute()
  const counts = await db
    .selectFrom('shipment_items')
    .select(['shipment_uuid', sql`count(*)`.as('tubes'), sql`count(returned_date)`.as('returned')])
    .where('shipment_uuid', 'in', uuids)
    .groupBy('shipment_uuid')
    .execute()
  const byUuid = new Map(counts.map((count) => [count.shipment_uuid, count]))
  return rows.map((row) =>
    shipmentSchema.parse({
      ...row,
      un3373: Boolean(row.un3373),
      needs_review: Boolean(row.needs_review),
      results_wait: waiting.some(({ shipment_uuid }) => shipment_uuid === row.uuid),
      overdue: isOverdue(row, today()),
      tube_count: Number(byUuid.get(row.uuid)?.tubes ?? 0),
      returned_count: Number(byUuid.get(row.uuid)?.returned ?? 0),
    }),
  )
}

type Listed = Pick<ItemRow, 'uuid' | 'tube_id' | 'whole' | 'amount'> &
  Partial<ItemRow> &
  Pick<Item, 'shipment_code' | 'recipient'>

export async function presentItems(db: Db, actor: Actor, rows: readonly Listed[]): Promise<Item[]> {
  const ids = listOf(db, [0, ...rows.map(({ tube_id }) => tube_id)])
  const chosen = allTubes(db).where('aliquots.id', 'in', ids)
  const tubes = new Map((await presentTubes(db, actor, chosen)).map((tube) => [tube.id, tube]))
  const origins = await chosen
    .select(['aliquots.id', 'aliquots.preparations', 'hosts.municipality', 'hosts.state_province'])
    .execute()
  const byId = new Map(origins.map((origin) => [origin.id, origin]))
  const { preparation } = await loadVocabularies(db)
  return rows.flatMap((row) => {
    const [tube, origin] = [tubes.get(row.tube_id), byId.get(row.tube_id)]
    if (!tube || !origin) return []
    return {
      uuid: row.uuid,
      shipment: row.shipment_uuid ?? '',
      shipment_code: row.shipment_code,
      recipient: row.recipient,
      tube_id: row.tube_id,
      record_id: tube.record_id,
      code: tube.code,
      lab_code: tube.lab_code ?? tube.host_code,
      scientific_name: tube.scientific_name,
      material: tube.material,
      preservation: origin.preparations && termLabel(preparation, origin.preparations),
      provenance: [origin.municipality, origin.state_province].filter(Boolean).join(', ') || null,
      location: describeLocation(tube.tube_status ? { ...tube, storage_location: null } : tube),
      whole: Boolean(row.whole),
      amount: row.amount,
      checked: Boolean(row.checked),
      returned_date: row.returned_date ?? null,
      returned_amount: row.returned_amount ?? null,
      condition: row.condition ?? null,
    }
  })
}

export function itemsWithShipments(db: Db) {
  return itemRows(db)
    .innerJoin('shipments', 'shipments.uuid', 'item.shipment_uuid')
    .select(['shipments.code as shipment_code', 'recipient', 'state', 'shipments.sent_date'])
}

export async function readShipment(db: Db, actor: Actor, uuid: string): Promise<ShipmentDetail> {
  await requireShipment(db, actor, uuid)
  return presentShipment(db, actor, uuid)
}

/** For a caller whose access was checked already. */
export async function presentShipment(db: Db, actor: Actor, uuid: string): Promise<ShipmentDetail> {
  const rows = await db.selectFrom('shipments').selectAll().where('uuid', '=', uuid).execute()
  const [shipment] = (await presentShipments(db, rows)) as [Shipment]
  const items = await itemsWithShipments(db).where('shipment_uuid', '=', uuid).execute()
  return { ...shipment, items: await presentItems(db, actor, items) }
}

export async function listShipments(db: Db, actor: Actor, { state, search = '', ...page }: ShipmentQuery) {
  let query = shipmentsOf(db, actor)
  if (state === 'open') query = query.where('state', '<>', 'closed')
  else if (state === 'overdue') query = query.where('state', 'in', AWAY_STATES)
  else if (state === 'to_review')
    query = query.where((eb) => eb('needs_review', '=', 1).or('uuid', 'in', waitingResults(db)))
  else if (state) query = query.where('state', '=', state)
  const all = await query
    .select(['id', 'uuid', 'code', 'recipient', 'tracking_code', 'state', 'return_due_date'])
    .orderBy('id', 'desc')
    .execute()
  const label = search ? await findLabel(db, search) : undefined
  const withTube = await db
    .selectFrom('shipment_items')
    .select('shipment_uuid')
    .where('aliquot_uuid', '=', label?.uuid ?? '')
    .execute()
  const [words, day] = [fold(search).split(' '), today()]
  // Neither database folds accents, and a laboratory's shipments are thousands at most.
  const found = all.filter((row) => {
    const text = fold(`${row.code} ${row.recipient} ${row.tracking_code ?? ''}`)
    const named = words.every((word) => text.includes(word))
    const matches = named || withTube.some(({ shipment_uuid }) => shipment_uuid === row.uuid)
    return matches && (state !== 'overdue' || isOverdue(row, day))
  })
  const [ids = [0]] = slices(
    found.slice(offsetOf(page)).map(({ id }) => id),
    page.page_size,
  )
  const rows = db.selectFrom('shipments').selectAll().where('id', 'in', listOf(db, ids)).orderBy('id', 'desc')
  return { results: await presentShipments(db, await rows.execute()), count: found.length }
}
