import { listOf, textOf } from '../../../store/rows/look-up.ts'
import { allTubes } from '../../../store/visibility/find.ts'
import type { Planning } from './planning.ts'
import {
  CREATED,
  type Failure,
  refuse,
  type RowResult,
  type SeenKeys,
  skipIfParentHeld,
  skipUnder,
} from './row-result.ts'
import type { StagedRow } from './staged-row.ts'

/** `ifNew` is what becomes of a new row under the tube, which may be held back by a conflict. */
export type NamedTube = Failure | { ifNew: RowResult }

/** For rows that name a tube by `aliquot_uuid`: it must be the importer's, or come in the file, where `tubes` has it by its code. */
export async function findNamedTubes(planning: Planning, tubes: SeenKeys, rows: readonly StagedRow[]) {
  const uuids = rows.map(({ values }) => textOf(values.aliquot_uuid) ?? '')
  const stored = await allTubes(planning.db)
    .select(['aliquots.uuid', 'owner_id'])
    .where('aliquots.uuid', 'in', listOf(planning.db, uuids))
    .execute()
  const owners = new Map<unknown, number>(stored.map(({ uuid, owner_id }) => [uuid, owner_id]))
  return ({ values }: StagedRow): NamedTube => {
    const ownerId = owners.get(values.aliquot_uuid)
    const labelled = tubes.rowWith('tube_id', String(values.tube_id))
    const inFile = labelled?.uuid === values.aliquot_uuid ? labelled : undefined
    if (ownerId === undefined && !inFile)
      return refuse('aliquot_uuid', 'unknown-parent', 'O tubo não está no arquivo nem nos registros.')
    if (ownerId === undefined && (inFile?.ref ?? 0) >= 0) return skipUnder(inFile)
    if (ownerId !== undefined && !planning.owns(ownerId))
      return refuse('aliquot_uuid', 'not-owner', 'O tubo é de outra pessoa.')
    return { ifNew: inFile ? skipIfParentHeld(CREATED, inFile) : CREATED }
  }
}
