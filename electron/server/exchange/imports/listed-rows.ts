/*
 * Remembers which stored records each file listed. A sheet of 3 rows is imported, grows to 6 and is imported again: the
 * second import vouches for the first 3 without writing them, so they stay when the first is undone.
 */
import type { Kysely } from 'kysely'
import { ENTITY_NAMES } from '../../../domain/catalogue/entities.ts'
import type { Tables } from '../../platform/db/tables.ts'
import type { Writer } from '../../store/changes/writer.ts'
import { rowsWhere } from '../../store/rows/look-up.ts'
import type { PlanHeader } from './plan/steps.ts'

/** Rows that came in together are numbered in a run, so a sheet of half a million takes a few ranges. */
export function asRanges(ids: readonly number[]): [first: number, last: number][] {
  const ranges: [number, number][] = []
  for (const id of Float64Array.from(ids).sort()) {
    const last = ranges.at(-1)
    if (last && id <= last[1] + 1) last[1] = id
    else ranges.push([id, id])
  }
  return ranges
}

export function storeListed(writer: Writer, { listed }: PlanHeader): Promise<void> {
  const importId = writer.changeSet.import_id ?? null
  const rows = ENTITY_NAMES.flatMap((entity) => listed[entity].map((range) => [importId, entity, ...range]))
  return writer.insertMany('import_rows', ['import_id', 'entity', 'first_id', 'last_id'], rows)
}

export async function listedBy(
  db: Kysely<Tables>,
  importIds: readonly number[],
): Promise<(entity: string, id: number) => boolean> {
  const flags = new Map<unknown, Uint8Array>()
  for (const [entity, ranges] of Map.groupBy(
    await rowsWhere(db, 'import_rows', 'import_id', importIds),
    (row) => row.entity,
  )) {
    const listed = new Uint8Array(
      ranges.reduce((highest, { last_id }) => Math.max(highest, Number(last_id)), 0) + 1,
    )
    for (const { first_id, last_id } of ranges) listed.fill(1, Number(first_id), Number(last_id) + 1)
    flags.set(entity, listed)
  }
  return (entity, id) => flags.get(entity)?.[id] === 1
}
