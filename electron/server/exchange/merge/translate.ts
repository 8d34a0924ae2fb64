/* Puts a copy's changes in the lab's terms, before they are judged. */
import { STRUCTURE } from '../../../domain/catalogue/structure.ts'
import type { Writer } from '../../store/changes/writer.ts'
import { rowsWhere, textOf } from '../../store/rows/look-up.ts'
import { localColumns, PROVENANCE, type RowChange, without } from '../../store/rows/portable.ts'
import { isEntity, keyColumns, TABLE_OF } from '../../store/rows/rows.ts'
import { POLICY } from '../../store/rows/sync-policy.ts'
import type { Asker } from './check.ts'
import type { LabRows } from './lab-rows.ts'

const ACTIONS = ['delete', 'restore', 'move', 'merge', 'link', 'unlink', 'redo']

/** Leaves out what no copy may set. */
export function cleaned({ entity, uuid, before, after, action }: RowChange): RowChange {
  const local = [...localColumns(entity), ...(before && after ? PROVENANCE : [])]
  return {
    ...{ entity, uuid, before: before && without(before, local), after: after && without(after, local) },
    ...(action && ACTIONS.includes(action) && { action }),
  }
}

/** What a twin says that its name does not. A pathogen that a test only cited has that test's category. */
function asEditOf(twin: string, { entity, after }: RowChange): RowChange {
  const naming = isEntity(entity) ? [STRUCTURE[entity].name, 'type', 'source'] : ['freezer', 'rack', 'box']
  return { entity, uuid: twin, before: {}, after: without(after ?? {}, [...naming, ...PROVENANCE]) }
}

/** A box or a listed name that both sides made is one row, under the lab's UUID. */
export async function withTwins({ db }: Writer, changes: readonly RowChange[]): Promise<RowChange[]> {
  const shared = changes.filter(({ entity }) => POLICY[entity] === 'shared')
  const named = shared.flatMap(({ uuid, after }) => [uuid, textOf(after?.box_uuid)])
  const aliases = new Map<unknown, string>()
  for (const row of await rowsWhere(db, 'row_aliases', 'uuid', named))
    aliases.set(row.uuid, String(row.same_as))
  const changed = new Set<unknown>(shared.map(({ uuid }) => uuid))

  for (const [entity, made] of Map.groupBy(
    shared.filter(({ uuid, before }) => !before && !aliases.has(uuid)),
    (each) => each.entity,
  )) {
    const [column] = Object.keys(keyColumns(entity, {}))
    if (!column) continue
    const keyOf = ({ after }: RowChange) => keyColumns(entity, after ?? {})[column] ?? null
    const own = new Set(
      (
        await rowsWhere(
          db,
          TABLE_OF[entity],
          'uuid',
          made.map(({ uuid }) => uuid),
        )
      ).map(({ uuid }) => uuid),
    )
    const twins = new Map(
      (await rowsWhere(db, TABLE_OF[entity], column, made.map(keyOf))).map((row) => [row[column], row.uuid]),
    )
    for (const change of made) {
      const same_as = textOf(twins.get(keyOf(change)))
      if (!same_as || changed.has(same_as) || own.has(change.uuid)) continue
      aliases.set(change.uuid, same_as)
      await db.insertInto('row_aliases').values({ uuid: change.uuid, same_as }).execute()
    }
  }
  return changes.flatMap((change) => {
    const [twin, box_uuid] = [aliases.get(change.uuid), aliases.get(change.after?.box_uuid)]
    if (box_uuid) return { ...change, after: { ...change.after, box_uuid } }
    if (!twin) return change
    // The copy takes back its own row, and knew nothing of the lab's.
    if (!change.after) return []
    return change.before ? { ...change, uuid: twin } : asEditOf(twin, change)
  })
}

/** A new row is its author's, whatever the copy says; one that comes back stays whose it was. */
export function withProvenance(change: RowChange, rows: LabRows, asker: Asker, fallback: string): RowChange {
  const { entity, uuid, before, after } = change
  if (before || !after) return change
  const claimed = asker.uuid === null && asker.owners.has(after.owner_id) ? after.owner_id : fallback
  const past = rows.get(uuid)?.values
  const created_by_id = past?.created_by_id ?? asker.uuid ?? after.created_by_id
  const owner = entity === 'host' && { owner_id: past?.owner_id ?? claimed }
  return { ...change, after: { ...without(after, ['owner_id']), created_by_id, ...owner } }
}

/** What the field added to a host that the lab has merged into another goes to that one. */
export async function withHeir(change: RowChange, rows: LabRows): Promise<RowChange> {
  const host = change.after?.host_id
  const heir = host && !rows.isMade(host) && (await rows.heirOf(host))
  if (!heir || !change.after) return change
  // Rows under this one find their host through it.
  change.after.host_id = heir.uuid
  return change
}

/** An edit of such a host is then, if a person keeps it, an edit of the one that took it in. */
export async function onHeir(change: RowChange, rows: LabRows): Promise<RowChange> {
  const heir = change.before && change.after && (await rows.heirOf(change.uuid))
  return withHeir(heir ? { ...change, uuid: heir.uuid } : change, rows)
}
