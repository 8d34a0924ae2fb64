/*
 * Which tubes were in a freezer during a period, by their history. One that was rescued to another freezer on the second
 * day of a failure was in it; one that arrived after the repair was not. A move that was undone never happened,
 * nor did a dispatch that was cancelled.
 */
import { placeKey } from '../../../domain/catalogue/identifiers.ts'
import { isBefore } from '../../../domain/catalogue/warnings.ts'
import { isAtHand } from '../../../domain/storage/inventory.ts'
import type { FailurePeriod } from '../../../domain/storage/schemas.ts'
import { readValuesJson } from '../../store/changes/history.ts'
import { UNBOXED, unboxedFreezers, within } from '../../store/list/places.ts'
import { listOf, slices } from '../../store/rows/look-up.ts'
import type { Db } from '../../store/visibility/find.ts'

interface State {
  freezer: string | null
  tube_status: string | null
}

interface Move {
  at: string
  set: number | null
  undoes: number | null
  before: Partial<State>
}

function movesIn(db: Db) {
  return db
    .selectFrom('history')
    .where('entity', '=', 'aliquot')
    .where('after', 'is not', null)
    .where((eb) => eb('before', 'like', '%"freezer":%').or('before', 'like', '%"tube_status":%'))
}

async function candidates(db: Db, freezer: string, start: string): Promise<number[]> {
  const tubes = db.selectFrom('aliquots').select('id')
  const spellings = await unboxedFreezers(db, freezer)
  const rows = [
    await tubes.where(within(placeKey(freezer))).execute(),
    spellings.length > 0 ? await tubes.where(UNBOXED).where('freezer', 'in', spellings).execute() : [],
    await movesIn(db).select('entity_id as id').distinct().where('at', '>=', start).execute(),
  ]
  return [...new Set(rows.flat().map(({ id }) => id))]
}

/** Leaves out each move that was undone, with its undo. One that was redone counts from its first time. */
function lasting(moves: readonly Move[]): Move[] {
  const kept = new Set<Move>()
  const first = new Map<number | null, Move[]>()
  for (const move of moves) {
    const undone = move.undoes === null ? undefined : first.get(move.undoes)
    if (!undone) {
      kept.add(move)
      first.set(move.set, [...(first.get(move.set) ?? []), move])
    } else if (!first.has(move.set)) {
      for (const each of undone) if (!kept.delete(each)) kept.add(each)
      first.set(move.set, undone)
    }
  }
  return moves.filter((move) => kept.has(move))
}

/** By the change set of each recall, that of the dispatch which it cancelled. */
async function recalledDispatches(db: Db): Promise<Map<number | null, number | null>> {
  const rows = await db
    .selectFrom('history')
    .select(['entity_id', 'action', 'change_set_id as set'])
    .where('entity', '=', 'shipment')
    .where('action', 'in', ['send', 'recall'])
    .orderBy('entity_id')
    .orderBy('id')
    .execute()
  return new Map(
    rows.flatMap(({ entity_id, action, set }, index) => {
      const sent = rows[index - 1]
      return action === 'recall' && sent?.entity_id === entity_id ? [[set, sent.set] as const] : []
    }),
  )
}

/** A recall is the undo of its dispatch for a tube that it put back in its freezer. */
function withRecalls(moves: readonly Move[], recalled: ReadonlyMap<number | null, number | null>): Move[] {
  const placing = new Set(moves.filter(({ before }) => 'freezer' in before).map(({ set }) => set))
  return moves.map((move) =>
    placing.has(move.set) ? { ...move, undoes: move.undoes ?? recalled.get(move.set) ?? null } : move,
  )
}

/** The moments at which it was recorded, too late, that a tube had been sent or used up before that day. As `id at`. */
async function leftBefore(db: Db, ids: readonly number[], day: string): Promise<Set<string>> {
  const events = await db
    .selectFrom('tube_events')
    .select(['aliquot_id', 'created_at', 'event_date'])
    .where('aliquot_id', 'in', listOf(db, ids))
    .where('from_place', 'is not', null)
    .where('kind', 'not in', ['move', 'undo'])
    .execute()
  const earlier = events.filter(({ event_date }) => event_date && isBefore(event_date, day))
  return new Set(earlier.map(({ aliquot_id, created_at }) => `${aliquot_id} ${created_at}`))
}

async function movesOf(db: Db, ids: readonly number[]): Promise<Map<number, Move[]>> {
  const rows = await movesIn(db)
    .leftJoin('change_sets', 'change_sets.id', 'history.change_set_id')
    .select([
      'history.id',
      'entity_id',
      'history.at',
      'change_set_id as set',
      'undoes_id as undoes',
      'before',
    ])
    .where('entity_id', 'in', listOf(db, ids))
    .execute()
  const moves = rows
    .sort((a, b) => a.id - b.id)
    .map((row) => ({ ...row, before: readValuesJson(row.before) as Partial<State> }))
  return Map.groupBy(moves, ({ entity_id }) => entity_id)
}

export interface Occupants {
  during: number[]
  leftSince: number
  /** Older than the period's end, but entered straight into this freezer after it. */
  enteredLater: number[]
}

export async function occupantsOf(db: Db, period: FailurePeriod): Promise<Occupants> {
  const [start, end] = [new Date(period.started_at).toISOString(), new Date(period.ended_at).toISOString()]
  const key = placeKey(period.freezer)
  const isInside = (state: State): boolean => isAtHand(state) && placeKey(state.freezer) === key
  const occupants: Occupants = { during: [], leftSince: 0, enteredLater: [] }
  const recalled = await recalledDispatches(db)
  for (const ids of slices(await candidates(db, period.freezer, start))) {
    const moves = await movesOf(db, ids)
    const gone = await leftBefore(db, ids, period.started_at.slice(0, 10))
    const tubes = await db
      .selectFrom('aliquots')
      .innerJoin('samples', 'samples.id', 'aliquots.sample_id')
      .select(['aliquots.id', 'freezer', 'tube_status', 'aliquots.created_at'])
      .select((eb) => eb.fn.coalesce('aliquots.event_date', 'samples.event_date').as('made_on'))
      .where('aliquots.id', 'in', listOf(db, ids))
      .execute()
    for (const tube of tubes) {
      let state: State = tube
      let until: string | null = null
      let hadLeft = false
      const stayed = (from: string): boolean =>
        !hadLeft && isInside(state) && from <= end && (until ?? start) >= start
      let wasInside = false
      for (const { at, before } of lasting(withRecalls(moves.get(tube.id) ?? [], recalled)).toReversed()) {
        wasInside ||= stayed(at)
        state = { ...state, ...before }
        hadLeft ||= gone.has(`${tube.id} ${at}`)
        until = at
      }
      if (wasInside || stayed(tube.created_at)) {
        occupants.during.push(tube.id)
        if (!isInside(tube)) occupants.leftSince += 1
      } else if (
        !hadLeft &&
        tube.created_at > end &&
        isInside(state) &&
        (tube.made_on ?? '') <= period.ended_at.slice(0, 10)
      )
        occupants.enteredLater.push(tube.id)
    }
  }
  return occupants
}
