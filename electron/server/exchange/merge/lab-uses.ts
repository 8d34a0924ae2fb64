/*
 * What the lab has built on a row: a shipment, a pool, a plate, a report or a notification. A copy has none of these,
 * so whoever removes the row there, or undoes its result, does so without knowing. Such a change waits for a person.
 */
import { changedFields } from '../../../domain/catalogue/rules.ts'
import { onOpenRuns } from '../../store/changes/plated-tubes.ts'
import { listOf, rowsWhere, slices } from '../../store/rows/look-up.ts'
import type { RowChange } from '../../store/rows/portable.ts'
import type { Kind } from '../../store/rows/rows.ts'
import { reportsInForce, TOLD } from '../../store/undo/reported.ts'
import type { Db } from '../../store/visibility/find.ts'
import type { LabRows } from './lab-rows.ts'

export interface LabUse {
  /** Completes "o laboratório …". */
  words: string
  /** The row that relies on it. */
  entity: Kind
  id: number
}

/** By the UUID of a tube, a sample or a test. */
type Uses = Map<unknown, LabUse>

async function toldOf(db: Db, uuids: readonly string[]): Promise<Uses> {
  const uses: Uses = new Map()
  for (const column of ['test_uuid', 'sample_uuid'] as const) {
    for (const row of await rowsWhere(db, 'findings', column, uuids))
      if (row.state === 'notified')
        uses.set(row[column], { words: 'já notificou o seu positivo', entity: 'finding', id: Number(row.id) })
    for (const slice of slices(uuids))
      for (const row of await reportsInForce(db)
        .select('report.id')
        .where(column, 'in', listOf(db, slice))
        .execute())
        uses.set(row[column], {
          words: `o citou no laudo ${row.number}`,
          entity: 'result_report',
          id: row.id,
        })
  }
  return uses
}

async function atTheBench(db: Db, uuids: readonly string[]): Promise<Uses> {
  const uses: Uses = new Map()
  if (uuids.length === 0) return uses
  for (const [uuid, { id, name }] of await onOpenRuns(db))
    uses.set(uuid, { words: `o pôs na corrida "${name}"`, entity: 'run', id })
  for (const { id, aliquot_uuid } of await rowsWhere(db, 'pool_members', 'aliquot_uuid', uuids))
    uses.set(aliquot_uuid, { words: 'o pôs em um pool', entity: 'pool_member', id: Number(id) })
  return uses
}

/** By the UUID of each row, the rows of this entity under it. */
async function under(db: Db, entity: 'sample' | 'aliquot', parents: readonly RowChange[], rows: LabRows) {
  const [table, column] =
    entity === 'sample' ? (['samples', 'host_id'] as const) : (['aliquots', 'sample_id'] as const)
  const uuids = new Map<unknown, string>(
    parents.flatMap((parent) =>
      `${parent.entity}_id` === column ? [[rows.live(parent.uuid)?.id, parent.uuid]] : [],
    ),
  )
  const found = await rowsWhere(db, table, column, [...uuids.keys()].map(Number), ['uuid', column])
  return Map.groupBy(found, (row) => uuids.get(row[column]))
}

/** By UUID, for those of these changes that take something away from under the lab's work. */
export async function labUsesOf(
  db: Db,
  changes: readonly RowChange[],
  rows: LabRows,
  isUndo: boolean,
): Promise<Map<string, LabUse>> {
  const live = changes.filter(({ entity, uuid }) => rows.live(uuid)?.entity === entity)
  const removed = live.filter(({ after }) => !after || after.deleted_at)
  const undone = live.filter(
    ({ entity, before, after }) =>
      isUndo &&
      before &&
      after &&
      changedFields(before, after).some((name) => name !== 'deleted_at' && TOLD[entity]?.includes(name)),
  )
  const [tubes, samples] = [
    await under(db, 'aliquot', removed, rows),
    await under(db, 'sample', undone, rows),
  ]
  const namedBy = ({ uuid }: RowChange): string[] => [
    uuid,
    ...[...(tubes.get(uuid) ?? []), ...(samples.get(uuid) ?? [])].map((row) => String(row.uuid)),
  ]
  const told = await toldOf(db, [...removed, ...undone].flatMap(namedBy))
  const bench = await atTheBench(db, removed.flatMap(namedBy))
  // A shipment keeps a tube whose sample is only in the bin.
  const tubesRemoved = removed.flatMap(({ entity, uuid }) => (entity === 'aliquot' ? uuid : []))
  for (const { id, aliquot_uuid } of await rowsWhere(db, 'shipment_items', 'aliquot_uuid', tubesRemoved))
    bench.set(aliquot_uuid, { words: 'o pôs em uma remessa', entity: 'shipment_item', id: Number(id) })

  const uses = new Map<string, LabUse>()
  for (const [group, found] of [
    [undone, told],
    [removed, bench],
    [removed, told],
  ] as const)
    for (const change of group) {
      const use = namedBy(change)
        .map((uuid) => found.get(uuid))
        .find(Boolean)
      if (use) uses.set(change.uuid, use)
    }
  return uses
}
