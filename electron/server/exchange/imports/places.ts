import type { Kysely } from 'kysely'
import type { LooseValues } from '../../../domain/catalogue/entities.ts'
import { boxKey } from '../../../domain/catalogue/identifiers.ts'
import type { Tables } from '../../platform/db/tables.ts'
import { type Cells, rowsWhere } from '../../store/rows/look-up.ts'

/** A tube's place as one key; null for a tube that has none. */
export function placeKey(tube: LooseValues | Cells): string | null {
  const box = tube.box_position ? boxKey(tube) : null
  return box && `${box}\n${String(tube.box_position)}`
}

/** The id of the tube at each taken place of these boxes. */
export async function holdersIn(
  db: Kysely<Tables>,
  boxes: Iterable<string | null>,
): Promise<Map<string, number>> {
  const tubes = await rowsWhere(db, 'aliquots', 'box_key', boxes, ['id', 'box_key', 'box_position'])
  return new Map(
    tubes.map((tube) => [`${String(tube.box_key)}\n${String(tube.box_position)}`, Number(tube.id)]),
  )
}

/** A tube that wants the place of the stored tube `holder`. A new tube has no `id`. */
export interface Move {
  id: number | null
  holder: number
}

/**
 * The moves that cannot be made. A move can when its holder has `left`, or makes a move that can: so a swap goes
 * through, and a queue behind a tube that stays does not.
 */
export function blockedMoves<M extends Move>(moves: readonly M[], left: ReadonlySet<number>): Set<M> {
  const moving = new Set(moves.map(({ id }) => id))
  const behind = Map.groupBy(moves, ({ holder }) => holder)
  const blocked = new Set(moves.filter(({ holder }) => !left.has(holder) && !moving.has(holder)))
  for (const { id } of blocked) for (const move of behind.get(id ?? 0) ?? []) blocked.add(move)
  return blocked
}
