import type { Db, Parent } from '../../store/visibility/find.ts'
import { presentRow } from '../deposit/present-row.ts'
import { fromRow, type Stored } from '../../store/rows/rows.ts'

export function presentAliquot(aliquot: Stored<'aliquot'>, { material_sample_id, isOwner }: Parent) {
  return {
    ...presentRow('aliquot', aliquot, isOwner),
    amostra: aliquot.sample_id,
    material_sample_id,
    remaining_ul: aliquot.remaining_ul,
    remaining_mg: aliquot.remaining_mg,
    thaw_count: aliquot.thaw_count,
  }
}

/** A sample's aliquots by number, or only those that have no diagnosis. */
export async function presentAliquotsOf(db: Db, sampleId: number, parent: Parent, { untested = false } = {}) {
  const rows = await db
    .selectFrom('aliquots')
    .selectAll()
    .where('sample_id', '=', sampleId)
    .$if(untested, (query) =>
      query.where((eb) =>
        eb.not(eb.exists(eb.selectFrom('diagnoses').select('id').whereRef('aliquot_id', '=', 'aliquots.id'))),
      ),
    )
    .orderBy('material_entity')
    .execute()
  return rows.map((row) => presentAliquot(fromRow('aliquot', row), parent))
}
