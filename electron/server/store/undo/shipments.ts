/* What an undo may do to shipments, packages and requests. It never reverses a dispatch: a person recalls the shipment for that. */
import type { Kysely } from 'kysely'
import type { LooseValues } from '../../../domain/catalogue/entities.ts'
import { hasLeft, isAway, stateOf } from '../../../domain/shipments/rules.ts'
import type { Tables } from '../../platform/db/tables.ts'
import { updateEntity } from '../changes/apply.ts'
import { type Cells, rowsWhere, valuesInUse } from '../rows/look-up.ts'
import type { Kind } from '../rows/rows.ts'
import type { Undoing } from './undoing.ts'

type Db = Kysely<Tables>

/** Children first. */
export const SHIPMENT_ROWS = [
  'partner_result',
  'shipment_reply',
  'package_tube',
  'package',
  'requested_sample',
  'sample_request',
  'shipment_item',
  'shipment',
  'recipient',
] as const satisfies Kind[]

const NAMED_BY: Partial<Record<Kind, [keyof Tables, string, string]>> = {
  aliquot: ['shipment_items', 'aliquot_uuid', 'Está em uma remessa.'],
  shipment: ['shipment_items', 'shipment_uuid', 'Tem tubos que permanecem.'],
  package: ['package_tubes', 'package_uuid', 'Já tem tubos recebidos.'],
  sample_request: ['requested_samples', 'request_uuid', 'Já teve resposta.'],
}

/** Why rows that the change set made must stay, by their UUIDs. A tube and its place in a shipment, imported together, go or stay together. */
export async function keptForShipments(
  { writer: { db }, set }: Undoing,
  entity: Kind,
  rows: readonly LooseValues[],
) {
  const reasons = new Map<unknown, string>()
  const cameWithImport = ({ import_id }: Cells): boolean =>
    set.import_id !== null && import_id === set.import_id
  if (entity === 'shipment_item') {
    const tubes = await rowsWhere(
      db,
      'aliquots',
      'uuid',
      rows.map((row) => String(row.aliquot_uuid)),
      ['uuid', 'import_id'],
    )
    const staying = new Set<unknown>(tubes.filter(cameWithImport).map(({ uuid }) => uuid))
    for (const row of rows) if (staying.has(row.aliquot_uuid)) reasons.set(row.uuid, 'O tubo permanece.')
  }
  const [table, column, reason] = NAMED_BY[entity] ?? []
  if (!table || !column || !reason) return reasons
  for (const row of await rowsWhere(
    db,
    table,
    column,
    rows.map(({ uuid }) => String(uuid)),
  ))
    if (entity !== 'aliquot' || !cameWithImport(row)) reasons.set(row[column], reason)
  return reasons
}

/** A tube that is gone goes back into no shipment. */
export async function withPresentTubes(db: Db, items: readonly LooseValues[]): Promise<LooseValues[]> {
  const present = await valuesInUse(
    db,
    'aliquots',
    'uuid',
    items.map((item) => String(item.aliquot_uuid)),
  )
  return items.filter((item) => present.has(String(item.aliquot_uuid)))
}

export function changed(db: Db, setId: number, entity: Kind) {
  return db
    .selectFrom('history')
    .select('entity_id')
    .where('change_set_id', '=', setId)
    .where('entity', '=', entity)
}

async function shipmentsChanged(db: Db, setId: number) {
  const removed = await db
    .selectFrom('tombstones')
    .select('content')
    .where((eb) => eb.and({ change_set_id: setId, entity: 'shipment_item' }))
    .execute()
  const items = await db
    .selectFrom('shipment_items')
    .select('shipment_uuid')
    .where('id', 'in', changed(db, setId, 'shipment_item'))
    .execute()
  const own = await db
    .selectFrom('shipments')
    .select('uuid')
    .where('id', 'in', changed(db, setId, 'shipment'))
    .execute()
  const uuids = [
    ...[...items, ...removed.map(({ content }) => JSON.parse(content) as LooseValues)].map((item) =>
      String(item.shipment_uuid),
    ),
    ...own.map(({ uuid }) => uuid),
  ]
  return rowsWhere(db, 'shipments', 'uuid', uuids, ['id', 'uuid', 'code'])
}

/** Why a change set cannot be undone, where the reason is a shipment. */
export async function shipmentRefusal(db: Db, set: { id: number; at: string }, ownerIds: readonly number[]) {
  for (const { id, uuid, code } of await shipmentsChanged(db, set.id)) {
    const later = await db
      .selectFrom('history')
      .select(['action', 'change_set_id'])
      .where((eb) => eb.and({ entity: 'shipment', entity_id: Number(id) }))
      .orderBy('id', 'desc')
      .execute()
    const { action } =
      later.find(
        (event) => Number(event.change_set_id) >= set.id && ['send', 'recall'].includes(event.action),
      ) ?? {}
    if (action === 'send')
      return `A remessa ${code} foi enviada. Se foi engano, use Cancelar o envio, na página dela.`
    if (action === 'recall') return `O envio da remessa ${code} foi cancelado. Altere-a na página dela.`
    const foreign = await db
      .selectFrom('shipment_items')
      .innerJoin('aliquots', 'aliquots.uuid', 'aliquot_uuid')
      .innerJoin('samples', 'samples.id', 'aliquots.sample_id')
      .innerJoin('hosts', 'hosts.id', 'samples.host_id')
      .select('owner_id')
      .where('shipment_uuid', '=', String(uuid))
      .execute()
    if (foreign.some(({ owner_id }) => !ownerIds.includes(owner_id)))
      return `A remessa ${code} tem tubos de outra pessoa.`
  }
  // A dispatch from before there were shipments changed only the tube's fields, and has since become part of one.
  const absorbed = await db
    .selectFrom('shipment_items as item')
    .innerJoin('aliquots', 'aliquots.uuid', 'item.aliquot_uuid')
    .innerJoin('shipments', 'shipments.uuid', 'item.shipment_uuid')
    .select('code')
    .where(
      'aliquots.id',
      'in',
      changed(db, set.id, 'aliquot').where((eb) =>
        eb('before', 'like', '%"sent_%').or('before', 'like', '%"returned_date%'),
      ),
    )
    .where('item.created_at', '>', set.at)
    .where('state', 'not in', ['prepared', 'checked'])
    .orderBy('item.id', 'desc')
    .limit(1)
    .executeTakeFirst()
  return absorbed ? `O envio faz parte da remessa ${absorbed.code}. Altere-a na página dela.` : null
}

/** The shipments that a change set touched, each with the state that follows from its tubes. */
async function followingStates(db: Db, setId: number) {
  const found = []
  for (const { uuid } of await shipmentsChanged(db, setId)) {
    const row = await db
      .selectFrom('shipments')
      .select(['uuid', 'state'])
      .where('uuid', '=', String(uuid))
      .executeTakeFirstOrThrow()
    const items = await db
      .selectFrom('shipment_items')
      .selectAll()
      .where('shipment_uuid', '=', row.uuid)
      .execute()
    found.push({ ...row, follows: stateOf(hasLeft(row), items) })
  }
  return found
}

/**
 * Checks and returns may be undone in any order, so a state does not go back to its old value: it follows the tubes again.
 * Only one that a person closed stays, and the undo of that closing counts the tubes that came back since.
 */
export async function undoShipments(
  undoing: Undoing,
  undoRows: (entity: Kind, restore: boolean) => Promise<void>,
) {
  const { writer, set } = undoing
  const ofItems =
    !set.import_id && (await changed(writer.db, set.id, 'shipment_item').limit(1).executeTakeFirst())
  const before = ofItems ? await followingStates(writer.db, set.id) : []
  for (const entity of SHIPMENT_ROWS) await undoRows(entity, entity !== 'shipment' || !ofItems)
  if (set.import_id) return
  const closed = new Set(
    before.flatMap((row) => (row.state === 'closed' && row.follows !== 'closed' ? row.uuid : [])),
  )
  for (const row of await followingStates(writer.db, writer.changeSet.id ?? 0))
    if (ofItems ? !closed.has(row.uuid) : isAway(row))
      await updateEntity(writer, 'shipment', row, { state: row.follows })
}
