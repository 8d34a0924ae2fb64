import type { LooseValues } from '../../../domain/catalogue/entities.ts'
import { changedFields, checkRules } from '../../../domain/catalogue/rules.ts'
import { withCompanions } from '../../../domain/catalogue/structure.ts'
import { netChange, type PastChange, readChanges } from '../changes/history.ts'
import { parsedRowsWhere, slices } from '../rows/look-up.ts'
import { isEntity, type Kind, pick } from '../rows/rows.ts'
import { keptFromOldValues } from './reported.ts'
import { RUN_COLUMNS } from './runs.ts'
import type { Undoing } from './undoing.ts'

function companions(entity: Kind, names: string[]): string[] {
  if (entity === 'run') return [...names, ...RUN_COLUMNS]
  return isEntity(entity) ? [...withCompanions(entity, names)] : names
}

/** The earlier imports that were undone after this change set was made, and so had to leave its rows as they were. */
async function undoneMeanwhile({ writer: { db }, set }: Undoing): Promise<Set<number | null>> {
  const rows = await db.selectFrom('imports').select('id').where('undone_at', '>=', set.at).execute()
  return new Set(rows.map(({ id }) => id).filter((id) => id !== set.import_id))
}

/** Each old value, or the one before it, with its companions, where an import that is now undone had set it. */
function beforeUndone(
  entity: Kind,
  old: LooseValues,
  earlier: readonly PastChange[],
  undone: Set<number | null>,
): LooseValues {
  const values = { ...old }
  for (const name of undone.size > 0 ? Object.keys(old) : []) {
    const group = companions(entity, [name])
    for (const { importId, before, after } of earlier.toReversed()) {
      const changed = group.filter((each) => each in after)
      if (changed.length > 0 && !undone.has(importId)) break
      for (const each of changed) values[each] = before[each] ?? null
    }
  }
  return values
}

/** The values that a row goes back to. Null where it has moved on, in those fields or in their companions. */
function oldValues(
  undoing: Undoing,
  entity: Kind,
  row: LooseValues,
  past: readonly PastChange[],
  undone: Set<number | null>,
) {
  const isOwn = (change: PastChange): boolean => undoing.isOwn(change)
  const { before, after } = netChange(past.filter(isOwn))
  const old = beforeUndone(entity, before, past.slice(0, past.findIndex(isOwn)), undone)
  if (changedFields(row, old).length === 0) return {}
  const since = netChange(past.slice(past.findLastIndex(isOwn) + 1)).before
  const left = pick({ ...row, ...since, ...after }, companions(entity, Object.keys(after)))
  const contradicted =
    isEntity(entity) &&
    checkRules(entity, { ...row, ...old }, 'import', Object.keys(old)).some(
      ({ code }) => code === 'inconsistent',
    )
  return contradicted || changedFields(row, left).length > 0 ? null : old
}

/** Gives back their old values to the rows of one entity that the change set changed. One removed since needs nothing. */
export async function restoreChanged(undoing: Undoing, entity: Kind): Promise<void> {
  const { writer, set } = undoing
  const events = await writer.db
    .selectFrom('history')
    .select('entity_id')
    .distinct()
    .where((eb) =>
      set.kind === 'import' ? eb('import_id', '=', set.import_id) : eb('change_set_id', '=', set.id),
    )
    .where('entity', '=', entity)
    .execute()
  const undone = await undoneMeanwhile(undoing)
  // Tubes that change places go back all at once, since one's old place may be another's present one.
  const moves = new Map<LooseValues, LooseValues>()
  for (const page of slices(
    events.map(({ entity_id }) => entity_id).filter((id) => undoing.covers(entity, id)),
  )) {
    const past = await readChanges(writer.db, entity, page)
    const olds = new Map<LooseValues, LooseValues | null>()
    for (const row of await parsedRowsWhere(writer.db, entity, 'id', page)) {
      const old = oldValues(undoing, entity, row, past.get(Number(row.id)) ?? [], undone)
      if (!old || Object.keys(old).length > 0) olds.set(row, old)
    }
    const reported = await keptFromOldValues(undoing, entity, olds)
    const changes = new Map<LooseValues, LooseValues>()
    for (const row of await undoing.owned(entity, [...olds.keys()])) {
      const old = olds.get(row)
      const spared = reported.get(row.uuid) ?? undoing.spared(entity, Number(row.id))
      if (!old) undoing.keep(entity, row, undoing.edited)
      else if (spared) undoing.keep(entity, row, spared)
      else if (companions(entity, Object.keys(old)).includes('box_position'))
        moves.set(pick(row, ['uuid', 'tube_id']), old)
      else changes.set(row, old)
    }
    await undoing.apply(entity, 'restored', changes)
    await undoing.options.advance?.(page.length)
  }
  await undoing.apply(entity, 'restored', moves)
}
