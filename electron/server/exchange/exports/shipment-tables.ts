import type { Kysely } from 'kysely'
import { type Table, tableOfRows } from '../../../sheets/write/table.ts'
import type { Tables } from '../../platform/db/tables.ts'
import { rowsWhere } from '../../store/rows/look-up.ts'
import { decodeRows, inBatches, under } from './read-rows.ts'
import type { SelectedHost } from './selection.ts'

/** The shipments of these hosts' tubes, and only those tubes of them. No tables where there are none. */
export async function shipmentTables(db: Kysely<Tables>, hosts: readonly SelectedHost[]): Promise<Table[]> {
  if (!(await db.selectFrom('shipment_items').select('id').limit(1).executeTakeFirst())) return []
  const batches = []
  for (const batch of inBatches(hosts))
    batches.push(
      await db
        .selectFrom('aliquots as e')
        .innerJoin('shipment_items as item', 'item.aliquot_uuid', 'e.uuid')
        .innerJoin('shipments', 'shipments.uuid', 'item.shipment_uuid')
        .selectAll('item')
        .select(['e.tube_id', 'shipments.code as shipment_code'])
        .where(under('aliquot', batch))
        .execute(),
    )
  const items = batches.flat().sort((a, b) => a.id - b.id)
  if (items.length === 0) return []
  const shipments = await rowsWhere(
    db,
    'shipments',
    'uuid',
    items.map(({ shipment_uuid }) => shipment_uuid),
  )
  shipments.sort((a, b) => Number(a.id) - Number(b.id))
  return [
    tableOfRows('shipment', decodeRows('shipment', shipments)),
    tableOfRows('shipment_item', decodeRows('shipment_item', items)),
  ]
}
