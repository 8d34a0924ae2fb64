/*
 * What a change set leaves for a sync, in its own transaction. A field copy writes down the whole set, with each
 * field's value before and after. A lab that has copies notes only which rows it touched. Any other lab does nothing.
 */
import { v7 as newUuid } from 'uuid'
import type { LooseValues } from '../../../domain/catalogue/entities.ts'
import type { Tx } from '../../platform/db/store.ts'
import { onlyAtTheLab, readCopyState } from '../../platform/settings/field-copy.ts'
import { parsedRowsWhere, slices } from '../rows/look-up.ts'
import { changeBetween, inWritingOrder, type RowChange, toPortable } from '../rows/portable.ts'
import type { Kind } from '../rows/rows.ts'
import { POLICY, travelsUp } from '../rows/sync-policy.ts'
import type { Edit } from './edit.ts'
import type { Event } from './history.ts'
import type { Writer } from './writer.ts'

/** A larger change set, such as an import, travels as several. */
const CHANGES_PER_ENTRY = 5000

/** By UUID, the rows that a copy's transaction has written, each as it first found it. */
export type Touched = Map<string, { entity: Kind; before: LooseValues | null; action?: string }>

export type KitChange = Record<'before' | 'after', { name: string; content: string } | null>

export interface JournalEntry {
  uuid: string
  site: string
  /** The author's UUID. Null for what came from the lab, and goes back to it after a restore. */
  user: string | null
  workstation: string | null
  at: string
  kind: string
  reason: string | null
  undoes: string | null
  /** The lab's change set up to which the copy had everything. */
  seen: string | null
  changes: RowChange[]
  kit?: KitChange
}

export async function noteRows(
  writer: Writer,
  entity: Kind,
  edits: readonly Edit[],
  placeOf: (edit: Edit) => Pick<Event, 'entity_id' | 'host_id'>,
): Promise<void> {
  const { touched, changeSet } = writer
  if (touched) {
    if (!travelsUp(entity)) throw onlyAtTheLab()
    for (const { uuid, stored = null, isNew, change } of edits) {
      const first = touched.get(uuid) ?? { entity, before: isNew ? null : stored }
      touched.set(uuid, { ...first, action: change.event?.action ?? first.action })
    }
  }
  if (!writer.hasCopies || POLICY[entity] === 'lab') return
  const hosts = new Set(edits.flatMap((edit) => [placeOf(edit).host_id, Number(edit.stored?.host_id)]))
  const rows: [string, number][] = [...hosts].flatMap((id) => (id ? [['host', id]] : []))
  if (POLICY[entity] !== 'record' || entity === 'attachment')
    for (const edit of edits) rows.push([entity, placeOf(edit).entity_id])
  await writer.insertMany(
    'touched_rows',
    ['change_set_id', 'entity', 'entity_id'],
    rows.map((row) => [changeSet.id ?? 0, ...row]),
  )
}

/** `acknowledged` is given for what the lab has already. */
export async function addToJournal(
  { db }: Tx,
  entry: JournalEntry,
  acknowledged?: { round: number; head: string },
): Promise<void> {
  let { uuid } = entry
  for (const changes of entry.kit ? [[]] : slices(inWritingOrder(entry.changes), CHANGES_PER_ENTRY)) {
    const content = JSON.stringify({ ...entry, uuid, changes })
    await db
      .insertInto('journal')
      .values({ uuid, origin: entry.user ? 'field' : 'lab', content, size: changes.length, ...acknowledged })
      .execute()
    uuid = newUuid()
  }
}

async function netChanges({ db, changeSet }: Writer, touched: Touched): Promise<RowChange[]> {
  const changes: RowChange[] = []
  for (const [entity, all] of Map.groupBy(touched, ([, row]) => row.entity))
    for (const rows of slices(all)) {
      async function byUuid(stored: LooseValues[]) {
        const values = await toPortable(db, entity, stored, changeSet.id)
        return new Map(stored.map(({ uuid }, index) => [uuid, values[index]]))
      }
      const before = await byUuid(rows.flatMap(([, { before }]) => (before ? [before] : [])))
      const after = await byUuid(await parsedRowsWhere(db, entity, 'uuid', new Map(rows).keys()))
      for (const [uuid, { action }] of rows) {
        const change = changeBetween(
          { entity, uuid, action },
          before.get(uuid) ?? null,
          after.get(uuid) ?? null,
        )
        if (change) changes.push(change)
      }
    }
  return changes
}

/** Call it last in a copy's transaction. */
export async function writeJournal(writer: Writer, touched: Touched): Promise<void> {
  const set = await writer.db
    .selectFrom('change_sets as s')
    .innerJoin('users', 'users.id', 's.user_id')
    .leftJoin('change_sets as undone', 'undone.id', 's.undoes_id')
    .select(['s.uuid', 's.site', 'users.uuid as user', 's.workstation', 's.at', 's.kind', 's.reason'])
    .select('undone.uuid as undoes')
    .where('s.id', '=', writer.changeSet.id ?? 0)
    .executeTakeFirstOrThrow()
  const seen = (await readCopyState(writer.db))?.position.since ?? null
  // A kit is no row of a change set, but its history says all of it.
  const event = await writer.db
    .selectFrom('history')
    .select(['before', 'after'])
    .where((eb) => eb.and({ change_set_id: writer.changeSet.id, entity: 'kit' }))
    .executeTakeFirst()
  const kit = event && (JSON.parse(`{"before": ${event.before}, "after": ${event.after}}`) as KitChange)
  await addToJournal(writer, { ...set, seen, kit, changes: await netChanges(writer, touched) })
}
