import type { Kysely } from 'kysely'
import type { Tables } from '../../platform/db/tables.ts'
import { badRequest } from '../../platform/http/errors.ts'
import { valuesInUse } from '../rows/look-up.ts'
import type { Edit } from './edit.ts'

/** A tube that is deleted would drop out of its shipment's papers. */
export async function refuseShipped(db: Kysely<Tables>, removed: readonly Edit[]): Promise<void> {
  const shipped = await valuesInUse(
    db,
    'shipment_items',
    'aliquot_uuid',
    removed.map(({ uuid }) => uuid),
  )
  const tube = removed.find(({ uuid }) => shipped.has(uuid))?.stored
  if (tube)
    throw badRequest(
      `O tubo ${tube.tube_id} está em uma remessa. Tire-o dela, ou marque-o como esgotado.`,
      'in_shipment',
    )
}
