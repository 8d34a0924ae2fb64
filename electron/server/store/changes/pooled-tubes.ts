import type { Kysely } from 'kysely'
import type { Tables } from '../../platform/db/tables.ts'
import { badRequest } from '../../platform/http/errors.ts'
import { valuesInUse } from '../rows/look-up.ts'
import type { Edit } from './edit.ts'

/** A tube that is deleted would take its animal out of a pool that was made with it. */
export async function refusePooled(db: Kysely<Tables>, removed: readonly Edit[]): Promise<void> {
  const pooled = await valuesInUse(
    db,
    'pool_members',
    'aliquot_uuid',
    removed.map(({ uuid }) => uuid),
  )
  const tube = removed.find(({ uuid }) => pooled.has(uuid))?.stored
  if (tube)
    throw badRequest(
      `O tubo ${tube.tube_id} está em um pool. Exclua o pool, ou marque o tubo como esgotado.`,
      'in_pool',
    )
}
