import { type Actor, owns } from '../../store/visibility/actor.ts'
import { presentRow } from '../deposit/present-row.ts'
import type { Stored } from '../../store/rows/rows.ts'

export function presentSample(
  actor: Actor,
  sample: Stored<'sample'>,
  host: Pick<Stored<'host'>, 'owner_id' | 'catalog_number'>,
) {
  return {
    ...presentRow('sample', sample, owns(actor, host.owner_id)),
    is_draft: sample.is_draft === 1,
    hospedeiro: sample.host_id,
    hospedeiro_catalog_number: host.catalog_number,
    catalog_number: host.catalog_number,
  }
}
