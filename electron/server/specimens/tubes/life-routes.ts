import { amountOf } from '../../../domain/aliquots/amount.ts'
import { standing } from '../../../domain/tubes/events.ts'
import type { Tube, TubeLife } from '../../../domain/tubes/schemas.ts'
import type { Routes } from '../../store/calls/routes.ts'
import { listOf, rowsWhere, textOf } from '../../store/rows/look-up.ts'
import { valuesOf } from '../../store/rows/rows.ts'
import { eventsOfTubes } from '../../store/rows/tube-events.ts'
import type { Actor } from '../../store/visibility/actor.ts'
import { allTubes, type Db } from '../../store/visibility/find.ts'
import { requireOwnTubes } from './events.ts'
import { presentTubes } from './tubes.ts'

export async function presentInOrder(db: Db, actor: Actor, ids: readonly number[]): Promise<Tube[]> {
  if (ids.length === 0) return []
  const tubes = await presentTubes(db, actor, allTubes(db).where('aliquots.id', 'in', listOf(db, ids)))
  const byId = new Map(tubes.map((tube) => [tube.id, tube]))
  return ids.flatMap((id) => byId.get(id) ?? [])
}

export const tubeLifeRoutes = {
  async 'tubes.life'({ ctx, actor, params: { id } }) {
    const db = ctx.db.read
    const [stored] = await requireOwnTubes(db, actor, [id])
    const events = (await eventsOfTubes(db, [id])).get(id) ?? []
    const authors = events.map(({ created_by_id }) => created_by_id)
    const users = await rowsWhere(db, 'users', 'id', authors, ['id', 'name'])
    const names = new Map<unknown, string | null>(users.map((user) => [user.id, textOf(user.name)]))
    const stands = new Set(standing(events))
    const results: TubeLife['results'] = events.map((event) => ({
      ...valuesOf('tube_event', event),
      at: event.created_at,
      // Whoever imported an event did not do what it says.
      user: event.import_id ? null : (names.get(event.created_by_id) ?? null),
      undone: event.kind !== 'undo' && !stands.has(event),
    }))
    return {
      tube: (await presentInOrder(db, actor, [id]))[0],
      initial: stored ? amountOf(stored) : '',
      results,
    }
  },
} satisfies Routes
