import { type LooseValues, type Values, withoutPeople } from '../../../domain/catalogue/entities.ts'
import type { DepositEntity } from '../../../domain/deposit/row.ts'
import { type Stored, valuesOf } from '../../store/rows/rows.ts'

/** A row's fields and version. Only an owner gets the names of people. */
export function presentRow<E extends DepositEntity>(entity: E, stored: Stored<E>, isOwner: boolean) {
  const values = valuesOf(entity, stored as LooseValues as Values<E>)
  const { created_at, modified } = stored as LooseValues
  return {
    ...(isOwner ? values : withoutPeople(entity, values)),
    id: stored.id,
    version: stored.version,
    created: created_at,
    modified,
    is_owner: isOwner,
  }
}
