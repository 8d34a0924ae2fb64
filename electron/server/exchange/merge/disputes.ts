/* The table of disputes. What one holds is only ever added to. */
import type { Selectable } from 'kysely'
import { v7 as newUuid } from 'uuid'
import { changedFields } from '../../../domain/catalogue/rules.ts'
import type { Tables } from '../../platform/db/tables.ts'
import { changeSetId, type Writer } from '../../store/changes/writer.ts'
import { listOf, slices } from '../../store/rows/look-up.ts'
import { differences, groupsOf, PROVENANCE, type RowChange, without } from '../../store/rows/portable.ts'
import type { Db } from '../../store/visibility/find.ts'
import { needs } from './holding.ts'
import { BOTH, type Held, partOf } from './judge.ts'
import { LabRows } from './lab-rows.ts'

export type Dispute = Selectable<Tables['disputes']>

/** `user_id` answers for a dispute that names no host of the lab's. Its change set is the writer's, unless it is given. */
export type Source = Pick<Dispute, 'copy_uuid' | 'user_id'> &
  Partial<Pick<Dispute, 'change_set_id' | 'seen_id'>>

export function heldIn({ changes }: Pick<Dispute, 'changes'>): RowChange[] {
  return JSON.parse(changes) as RowChange[]
}

/** One change for each row. A row that was made and removed again has none. */
export function netOf(changes: readonly RowChange[]): RowChange[] {
  const net = new Map<string, RowChange>()
  for (const change of changes) {
    const first = net.get(change.uuid)
    const before = first ? first.before && { ...change.before, ...first.before } : change.before
    const after = change.after && { ...(change.before && first?.after), ...change.after }
    net.set(change.uuid, { ...change, before, after })
  }
  return [...net.values()].filter(({ before, after }) => before ?? after)
}

export async function close(writer: Writer, id: number, outcome: Dispute['outcome']): Promise<void> {
  const settled_in_id = await changeSetId(writer)
  await writer.db.updateTable('disputes').set({ outcome, settled_in_id }).where('id', '=', id).execute()
}

async function openOn(db: Db, uuids: readonly string[]): Promise<Dispute[]> {
  const open = db.selectFrom('disputes').selectAll().where('outcome', 'is', null)
  const found: Dispute[][] = []
  for (const slice of slices(uuids))
    found.push(await open.where('row_uuid', 'in', listOf(db, slice)).orderBy('id').execute())
  return found.flat()
}

/** Whether all else that a dispute holds only says where its tube went. */
function isOneEdit([first, ...rest]: RowChange[]): boolean {
  return Boolean(first?.before && first.after) && rest.every(({ after }) => after?.kind === 'move')
}

/**
 * The field set a weight to 31 g, which waits in a dispute, and then corrected it to 31.5 g. That is one change, from
 * the weight that both sides had: it takes the dispute's place.
 */
export async function supersede(
  writer: Writer,
  copy: string,
  changes: Map<string, RowChange>,
): Promise<void> {
  for (const dispute of await openOn(writer.db, [...changes.keys()])) {
    const [held, later] = [heldIn(dispute), changes.get(dispute.row_uuid)]
    const [first] = held
    if (dispute.copy_uuid !== copy || !isOneEdit(held) || !first?.after || !later?.before || !later.after)
      continue
    const { before, after } = later
    if (
      Object.keys(first.after).some((name) => !(name in after)) ||
      changedFields(before, first.after).length > 0
    )
      continue
    changes.set(later.uuid, { ...later, before: { ...before, ...first.before } })
    await close(writer, dispute.id, 'superseded')
  }
}

/** The copy's open disputes that hold a new row which these changes need. Each is given with just that row. */
export async function disputesNeeded(
  db: Db,
  copy: string,
  changes: readonly RowChange[],
  rows: LabRows,
): Promise<Held[]> {
  const missing = new Set(changes.flatMap(needs).filter((uuid) => !rows.live(uuid)))
  const held: Held[] = []
  for (const slice of slices([...missing])) {
    const found = await db
      .selectFrom('held_rows')
      .innerJoin('disputes', 'disputes.id', 'dispute_id')
      .select(['id', 'kind', 'message', 'held_rows.uuid'])
      .where('held_rows.uuid', 'in', listOf(db, slice))
      .where('copy_uuid', '=', copy)
      .where('outcome', 'is', null)
      .execute()
    for (const { uuid, ...dispute } of found)
      held.push({ ...dispute, changes: [{ entity: 'host', uuid, before: null, after: null }] })
  }
  return held
}

function isSame(a: readonly RowChange[], b: readonly RowChange[]): boolean {
  return (
    a.length === b.length &&
    a.every(({ uuid, after }, at) => {
      const other = b[at]
      const names = Object.keys(after ?? {}).length === Object.keys(other?.after ?? {}).length
      return uuid === other?.uuid && names && differences(after ?? {}, other.after ?? {}).length === 0
    })
  )
}

/**
 * What a restored lab gets back was done without knowing of the field's edits that wait. So it neither removes a row
 * that has such edits, nor replaces their values: where both set a value, the lab's waits apart.
 */
function sparing(waiting: readonly RowChange[], recovered: readonly RowChange[]) {
  const net = new Map(netOf(waiting).map(({ uuid, after }) => [uuid, after]))
  const apart: Held[] = []
  const joining = recovered.flatMap((change) => {
    const { entity, uuid, before, after } = change
    const held = net.get(uuid)
    if (!held || !before) return change
    const edited = after ? changedFields(held, before) : differences(held, before)
    const spared = groupsOf(entity, edited)
      .flat()
      .filter((name) => !PROVENANCE.includes(name))
    if (!after) return spared.length > 0 ? [] : change
    const own = partOf(
      change,
      spared.filter((name) => name in after),
    )
    if (changedFields(held, own.after ?? {}).length > 0)
      apart.push({ kind: 'value', message: BOTH, changes: [own] })
    return { ...change, before: without(before, spared), after: without(after, spared) }
  })
  return { joining, apart }
}

/** Stores what is held, and gives the number of new disputes. */
export async function storeHeld(
  writer: Writer,
  source: Source,
  all: readonly Held[],
  rows: LabRows,
): Promise<number> {
  const { db } = writer
  let added = 0
  for (const { id, kind, message, rival, ...held } of all) {
    const changes = held.changes.filter(({ before, after }) => before ?? after)
    const [first] = changes
    if (!first) continue
    let dispute_id = id
    if (dispute_id === undefined) {
      // Two copies may each give a restored lab the same thing.
      if ((await openOn(db, [first.uuid])).some((other) => isSame(heldIn(other), changes))) continue
      const row = {
        ...{ change_set_id: await changeSetId(writer), ...source, uuid: newUuid(), kind, message },
        ...{
          row_uuid: first.uuid,
          host_uuid: rows.hostOf(first)?.uuid,
          rival_uuid: rival,
          changes: JSON.stringify(changes),
        },
      }
      dispute_id = (await db.insertInto('disputes').values(row).returning('id').executeTakeFirstOrThrow()).id
      added += 1
    } else {
      const stored = await db
        .selectFrom('disputes')
        .select(['changes', 'user_id'])
        .where('id', '=', dispute_id)
        .executeTakeFirstOrThrow()
      const waiting = heldIn(stored)
      const { joining, apart } =
        writer.userId === null ? sparing(waiting, changes) : { joining: changes, apart: [] }
      const whole = [...waiting, ...joining]
      added += await storeHeld(writer, { ...source, user_id: stored.user_id }, apart, rows)
      await db
        .updateTable('disputes')
        .set({ changes: JSON.stringify(whole) })
        .where('id', '=', dispute_id)
        .execute()
      if (netOf(whole).length === 0) await close(writer, dispute_id, 'superseded')
    }
    for (const made of slices(changes.filter(({ before }) => !before)))
      await db
        .insertInto('held_rows')
        .values(made.map(({ uuid }) => ({ uuid, dispute_id })))
        .onConflict((conflict) => conflict.doNothing())
        .execute()
  }
  return added
}

/** Closes the disputes over these rows whose values the lab now has anyway. */
export async function closeMoot(writer: Writer, uuids: readonly string[]): Promise<void> {
  const open = (await openOn(writer.db, uuids)).filter((dispute) => isOneEdit(heldIn(dispute)))
  const rows = await LabRows.of(
    writer.db,
    open.flatMap((dispute) => heldIn(dispute).slice(0, 1)),
  )
  for (const dispute of open) {
    const row = rows.live(dispute.row_uuid)
    if (row && changedFields(row.values, heldIn(dispute)[0]?.after ?? {}).length === 0)
      await close(writer, dispute.id, 'field')
  }
}
