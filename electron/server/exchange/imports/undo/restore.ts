import type { Entity, LooseValues } from '../../../../domain/catalogue/entities.ts'
import { boxKey } from '../../../../domain/catalogue/identifiers.ts'
import { changedFields, checkRules } from '../../../../domain/catalogue/rules.ts'
import { withCompanions } from '../../../../domain/catalogue/structure.ts'
import { keyColumns, TABLE_OF } from '../../../store/rows/rows.ts'
import { type Cells, rowsWhere, slices, valuesInUse } from '../look-up.ts'
import { type PastChange, readChanges, readValuesJson } from '../past-changes.ts'
import { blockedMoves, holdersIn, liftTubes, type Move, placeKey } from '../places.ts'
import { parsedRow } from '../plan/reconcile.ts'
import type { Change } from '../plan/steps.ts'
import { applyChanges } from '../write/changes.ts'
import { EDITED, FOREIGN, type Ledger, ROWS_PER_PAGE } from './ledger.ts'

const PLACE_TAKEN = 'A posição anterior agora tem outro tubo.'
const KEY_TAKEN = 'O ID ou nome anterior agora é de outro registro.'

interface Restoration {
  row: Cells
  change: Change
  /** The row as it would be. */
  whole: LooseValues
}

/** The earlier imports that were undone after this one was made, and so had to leave its rows as they were. */
async function undoneMeanwhile({ w: { db }, importId }: Ledger): Promise<Set<number | null>> {
  const rows = await db
    .selectFrom('imports')
    .select('id')
    .where('id', '<', importId)
    .where('undone_at', '>=', db.selectFrom('imports').select('at').where('id', '=', importId))
    .execute()
  return new Set(rows.map(({ id }) => id))
}

/** Each old value, or the one before it, with its companions, where an import that is now undone had set it. */
function beforeUndone(
  entity: Entity,
  old: LooseValues,
  earlier: readonly PastChange[],
  undone: Set<number | null>,
): LooseValues {
  const values = { ...old }
  for (const name of undone.size > 0 ? Object.keys(old) : []) {
    const group = [...withCompanions(entity, [name])]
    for (const { importId, before, after } of earlier.toReversed()) {
      const changed = group.filter((each) => each in after)
      if (changed.length > 0 && !undone.has(importId)) break
      for (const each of changed) values[each] = before[each] ?? null
    }
  }
  return values
}

/** The fields that an import set, and their companions, as it left them. */
function asLeft(
  entity: Entity,
  set: LooseValues,
  later: readonly PastChange[],
  current: LooseValues,
): LooseValues {
  const values = { ...set }
  for (const name of withCompanions(entity, Object.keys(set)))
    if (!(name in set))
      values[name] = (later.find(({ after }) => name in after)?.before ?? current)[name] ?? null
  return values
}

/** The changes to take back, apart from those of rows that have moved on. A row deleted since needs nothing. */
async function readRestorations(
  ledger: Ledger,
  entity: Entity,
  eventIds: readonly number[],
  undone: Set<number | null>,
): Promise<Restoration[]> {
  const { db } = ledger.w
  const events = await db.selectFrom('history').selectAll().where('id', 'in', eventIds).execute()
  const rows = await rowsWhere(
    db,
    TABLE_OF[entity],
    'id',
    events.map(({ entity_id }) => entity_id),
  )
  const byId = new Map(rows.map((row) => [row.id, row]))
  const { hostOf, foreign } = await ledger.hostsOf(entity, rows)
  const past = await readChanges(
    db,
    entity,
    rows.map(({ id }) => Number(id)),
  )
  const kept = new Map<Cells, string>()
  const restorations: Restoration[] = []
  for (const { entity_id: id, host_id, sample_id, ...event } of events) {
    const row = byId.get(id)
    if (!row) continue
    const earlier = past.get(id)?.filter(({ eventId }) => eventId < event.id) ?? []
    const later = past.get(id)?.filter(({ eventId }) => eventId > event.id) ?? []
    const current = parsedRow(entity, row)
    const left = asLeft(entity, readValuesJson(event.after), later, current)
    const after = beforeUndone(entity, readValuesJson(event.before), earlier, undone)
    const before = Object.fromEntries(Object.keys(after).map((name) => [name, left[name] ?? null]))
    const change = { id, host_id, sample_id, before, after }
    if (changedFields(current, change.after).length === 0) continue
    const whole = { ...current, ...change.after }
    const contradicted = checkRules(entity, whole, 'import', Object.keys(change.after)).some(
      ({ code }) => code === 'inconsistent',
    )
    if (foreign.has(hostOf(row))) kept.set(row, FOREIGN)
    else if (contradicted || changedFields(current, left).length > 0) kept.set(row, EDITED)
    else restorations.push({ row, change, whole })
  }
  await ledger.keep(entity, kept)
  return restorations
}

async function withFreeKeys(
  ledger: Ledger,
  entity: Entity,
  restorations: Restoration[],
): Promise<Restoration[]> {
  const [column] = Object.keys(keyColumns(entity, {}))
  if (!column || entity === 'aliquot') return restorations
  const newKey = ({ row, whole }: Restoration) => {
    const key = keyColumns(entity, whole)[column] ?? null
    return key === row[column] ? null : key
  }
  const taken = await valuesInUse(ledger.w.db, TABLE_OF[entity], column, restorations.map(newKey))
  const { blocked = [], free = [] } = Object.groupBy(restorations, (each) =>
    taken.has(newKey(each)) ? 'blocked' : 'free',
  )
  await ledger.keep(entity, new Map(blocked.map(({ row }) => [row, KEY_TAKEN])))
  return free
}

async function restore(ledger: Ledger, entity: Entity, changes: readonly Change[]): Promise<void> {
  for (const slice of slices(changes, ROWS_PER_PAGE))
    await applyChanges(ledger.w, entity, slice, { action: 'undo', importId: ledger.importId })
  for (const { host_id } of changes) if (host_id) ledger.touchedHosts.add(host_id)
  ledger.counts.restored[entity] += changes.length
}

interface TubeMove {
  change: Change
  row: Cells
  box: string | null
  place: string | null
}

/** Tubes go back all at once, since one's old place may be another's present one. */
async function moveTubesBack(ledger: Ledger, tubes: readonly TubeMove[]): Promise<void> {
  const holders = await holdersIn(
    ledger.w.db,
    tubes.map(({ box }) => box),
  )
  const left = new Set<number>()
  const moves: (Move & TubeMove)[] = []
  const wanted = new Set<string | null>()
  for (const tube of tubes) {
    const { id } = tube.change
    // Two tubes want one place when a box was corrected since; the second then waits on no tube, and stays.
    const holder = tube.place === null ? undefined : wanted.has(tube.place) ? 0 : holders.get(tube.place)
    wanted.add(tube.place)
    if (holder === undefined) left.add(id)
    else moves.push({ ...tube, id, holder })
  }
  const blocked = new Map(Array.from(blockedMoves(moves, left), ({ row }) => [row, PLACE_TAKEN]))
  const changes = tubes.filter(({ row }) => !blocked.has(row)).map(({ change }) => change)
  await ledger.keep('aliquot', blocked)
  await liftTubes(
    ledger.w.db,
    changes.map(({ id }) => id),
  )
  await restore(ledger, 'aliquot', changes)
}

/** Gives back their old values to the rows of one entity that the import changed. */
export async function restoreChanged(ledger: Ledger, entity: Entity): Promise<void> {
  const events = await ledger.w.db
    .selectFrom('history')
    .select('id')
    .where('import_id', '=', ledger.importId)
    .where('entity', '=', entity)
    .where('action', '=', 'update')
    .execute()
  if (events.length === 0) return
  const undone = await undoneMeanwhile(ledger)
  const tubes: TubeMove[] = []
  for (const page of slices(
    events.map(({ id }) => id),
    ROWS_PER_PAGE,
  )) {
    const changes: Change[] = []
    for (const { row, change, whole } of await withFreeKeys(
      ledger,
      entity,
      await readRestorations(ledger, entity, page, undone),
    )) {
      const place = placeKey(whole)
      if (place === placeKey(row)) changes.push(change)
      else
        tubes.push({
          change,
          place,
          box: boxKey(whole),
          row: { sample_id: row.sample_id ?? null, material_entity: row.material_entity ?? null },
        })
    }
    await restore(ledger, entity, changes)
    await ledger.advance(page.length)
  }
  if (tubes.length > 0) await moveTubesBack(ledger, tubes)
}
