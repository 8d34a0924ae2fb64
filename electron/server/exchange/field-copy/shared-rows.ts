/*
 * A copy's rows are the lab's, as it last sent them, under whatever the lab has not acknowledged. So an answer is
 * first stored beside the rows, and then laid onto them. What cannot be laid yet, such as a tube in a position that a
 * waiting change has taken, stays due until the lab has merged that change.
 */
import type { LooseValues } from '../../../domain/catalogue/entities.ts'
import type { Tx } from '../../platform/db/store.ts'
import { readValuesJson } from '../../store/changes/history.ts'
import type { Writer } from '../../store/changes/writer.ts'
import { listOf, parsedRowsWhere, rowsWhere, slices, textOf } from '../../store/rows/look-up.ts'
import {
  changeBetween,
  differences,
  groupsOf,
  type RowChange,
  toPortable,
} from '../../store/rows/portable.ts'
import { type Kind, pick } from '../../store/rows/rows.ts'
import { travelsUp } from '../../store/rows/sync-policy.ts'
import { land } from '../sync/land.ts'
import type { Page } from '../sync/messages.ts'

/** A row that has just come can be laid at once. One that has not may only be on a later page. */
const NOW = 1
const ONCE_CAUGHT_UP = 2

/** Once acknowledged, these are to be as the lab has them, which for a new row that it did not take is not at all. */
export async function markForLaying(
  { db }: Tx,
  rows: readonly { entity: Kind; uuid: string }[],
): Promise<void> {
  for (const slice of slices([...new Map(rows.map((row) => [row.uuid, row])).values()]))
    await db
      .insertInto('shared_rows')
      .values(slice.map(({ entity, uuid }) => ({ entity, uuid, gone: 1, due: ONCE_CAUGHT_UP })))
      .onConflict((conflict) => conflict.column('uuid').doUpdateSet({ due: ONCE_CAUGHT_UP }))
      .execute()
}

/** Stores a page, and gives what it changes in what the lab was known to have. A row that only left the copy is no change. */
export async function storePage(tx: Tx, page: Page): Promise<RowChange[]> {
  const { db } = tx
  const uuids = page.rows.map(({ uuid }) => uuid)
  const stored = await rowsWhere(
    db,
    'shared_rows',
    'uuid',
    [...uuids, ...page.removed],
    ['uuid', 'entity', 'content'],
  )
  const had = new Map(
    stored.map(({ uuid, content }) => [uuid, content === null ? null : readValuesJson(textOf(content))]),
  )
  const removed = new Set<unknown>(page.removed)
  const changes = [
    ...page.rows.map(({ entity, uuid, values }) =>
      changeBetween({ entity, uuid }, had.get(uuid) ?? null, values),
    ),
    ...stored
      .filter(({ uuid }) => removed.has(uuid))
      .map(({ entity, uuid }) =>
        changeBetween({ entity: entity as Kind, uuid: String(uuid) }, had.get(uuid) ?? null, null),
      ),
  ]

  const leave = db.updateTable('shared_rows').set({ gone: 1, due: ONCE_CAUGHT_UP })
  if (page.starts_over) await leave.execute()
  for (const hosts of slices(page.hosts)) await leave.where('host_uuid', 'in', listOf(db, hosts)).execute()
  for (const slice of slices(page.removed))
    await leave.set({ content: null }).where('uuid', 'in', listOf(db, slice)).execute()
  for (const slice of slices(uuids))
    await db.deleteFrom('shared_rows').where('uuid', 'in', listOf(db, slice)).execute()
  await tx.insertMany(
    'shared_rows',
    ['uuid', 'entity', 'host_uuid', 'content', 'gone', 'due'],
    page.rows.map(({ uuid, entity, host, values }) => [uuid, entity, host, JSON.stringify(values), 0, NOW]),
  )
  return changes.flatMap((change) => (change && travelsUp(change.entity) ? change : []))
}

/** Takes back changes that the lab has lost. What it sends next must not pass for a change from a value that it never had. */
export async function rewind({ db }: Tx, changes: readonly RowChange[]): Promise<void> {
  const stored = await rowsWhere(
    db,
    'shared_rows',
    'uuid',
    changes.map(({ uuid }) => uuid),
    ['uuid', 'content'],
  )
  const rows = new Map<unknown, LooseValues | null>(
    stored.map(({ uuid, content }) => [uuid, readValuesJson(textOf(content))]),
  )
  for (const { uuid, before } of changes.toReversed())
    if (rows.has(uuid)) rows.set(uuid, before && { ...rows.get(uuid), ...before })
  for (const [uuid, values] of rows)
    await db
      .updateTable('shared_rows')
      .set({ content: values && JSON.stringify(values) })
      .where('uuid', '=', String(uuid))
      .execute()
}

function stepFor(
  row: Pick<RowChange, 'entity' | 'uuid'>,
  own: LooseValues | undefined,
  lab: LooseValues | null,
  waiting: readonly RowChange[] = [],
): RowChange | null {
  if (waiting.length > 0 && (!own || !lab || waiting.some(({ before, after }) => !before || !after)))
    return null
  if (!own || !lab) return own || lab ? { ...row, before: own ?? null, after: lab } : null
  const kept = groupsOf(
    row.entity,
    waiting.flatMap(({ after }) => Object.keys(after ?? {})),
  ).flat()
  const names = differences(own, lab).filter((name) => !kept.includes(name))
  return names.length > 0 ? { ...row, before: own, after: pick(lab, names) } : null
}

/** Gives the number of rows that it changed. `order` has the UUIDs of a page, which come in the order of their making. */
export async function layRows(
  writer: Writer,
  waiting: readonly RowChange[],
  caughtUp: boolean,
  order: readonly string[],
) {
  const { db } = writer
  const due = await db
    .selectFrom('shared_rows')
    .select(['uuid', 'entity', 'content', 'gone'])
    .where((eb) => eb('due', '>', eb.lit(0)))
    .where('due', '<=', caughtUp ? ONCE_CAUGHT_UP : NOW)
    .execute()
  const places = new Map(order.map((uuid, at) => [uuid, at]))
  due.sort((a, b) => (places.get(a.uuid) ?? -1) - (places.get(b.uuid) ?? -1))
  const unsent = Map.groupBy(waiting, ({ uuid }) => uuid)
  const steps: RowChange[] = []
  for (const [entity, rows] of Map.groupBy(due, (row) => row.entity as Kind)) {
    const stored = await parsedRowsWhere(
      db,
      entity,
      'uuid',
      rows.map(({ uuid }) => uuid),
    )
    const values = await toPortable(db, entity, stored)
    // A restore may have left as a draft what was finished since.
    const own = new Map(
      stored.map(({ uuid, is_draft, draft_form }, at) => [
        uuid,
        { ...values[at], ...(is_draft ? { is_draft, draft_form } : {}) },
      ]),
    )
    for (const { uuid, content, gone } of rows) {
      const step = stepFor(
        { entity, uuid },
        own.get(uuid),
        gone ? null : readValuesJson(content),
        unsent.get(uuid),
      )
      if (step?.after && 'is_draft' in step.after) step.after.is_draft = 0
      if (step) steps.push(step)
    }
  }
  const refused = await land(writer, steps)
  const stillDue = new Set([...unsent.keys(), ...Array.from(refused.keys(), ({ uuid }) => uuid)])
  for (const laid of slices(due.flatMap(({ uuid }) => (stillDue.has(uuid) ? [] : uuid)))) {
    await db.deleteFrom('shared_rows').where('uuid', 'in', listOf(db, laid)).where('gone', '=', 1).execute()
    await db.updateTable('shared_rows').set({ due: 0 }).where('uuid', 'in', listOf(db, laid)).execute()
  }
  return steps.length - refused.size
}
