import type { Kysely } from 'kysely'
import { type Table, tableOfRows } from '../../../sheets/write/table.ts'
import type { Tables } from '../../platform/db/tables.ts'
import { rowsWhere } from '../../store/rows/look-up.ts'
import { decodeRows } from './read-rows.ts'
import type { SelectedHost } from './selection.ts'
import { byId, linksUnder } from './tube-links.ts'

/** The shipments of these hosts' tubes, and only those tubes of them. No tables where there are none. */
export async function shipmentTables(db: Kysely<Tables>, hosts: readonly SelectedHost[]): Promise<Table[]> {
  const items = await linksUnder(db, 'shipment', hosts)
  if (items.length === 0) return []
  const shipments = await rowsWhere(
    db,
    'shipments',
    'uuid',
    items.map(({ shipment_uuid }) => String(shipment_uuid)),
  )
  return [
    tableOfRows('shipment', decodeRows('shipment', shipments.sort(byId))),
    tableOfRows('shipment_item', decodeRows('shipment_item', items)),
  ]
}
