/* A tube's number may have been changed by hand, or freed and given to another tube, since the sheet was written. */
import type { Cells } from '../../../store/rows/look-up.ts'
import type { Ref } from './steps.ts'
import type { StoredRows } from './stored-rows.ts'

const NUMBER = 'material_entity'

/** The sample's tubes, also the deleted ones, that had this number and no longer hold it. */
export function formerHolders(tubes: StoredRows, sample: Ref | null, number: unknown): Cells[] {
  return [...tubes.all('sample_id', sample), ...tubes.removed(sample)].filter(
    (tube) =>
      (tube.removed || tube[NUMBER] !== number) &&
      tubes.versions(tube).some((version) => version[NUMBER] === number),
  )
}

/** Whether the tube took over by hand a number that a sheet may still use for another, with no import since. */
export function hasReusedNumber(tubes: StoredRows, tube: Cells): boolean {
  if (formerHolders(tubes, Number(tube.sample_id), tube[NUMBER]).length === 0) return false
  const last = tubes.changes(tube).findLast(({ importId, after }) => importId !== null || NUMBER in after)
  return (last ? last.importId : tube.import_id) === null
}
