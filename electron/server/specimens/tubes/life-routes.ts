import { amountOf } from '../../../domain/aliquots/amount.ts'
import { standing } from '../../../domain/tubes/events.ts'
import type { ActionReply, Tube, TubeAction, TubeLife } from '../../../domain/tubes/schemas.ts'
import type { Routes } from '../../store/calls/routes.ts'
import { requireVersion } from '../../store/changes/input.ts'
import { changeSetUuid } from '../../store/changes/read-set.ts'
import type { Writer } from '../../store/changes/writer.ts'
import { listOf, rowsWhere, textOf } from '../../store/rows/look-up.ts'
import { valuesOf } from '../../store/rows/rows.ts'
import { eventsOfTubes } from '../../store/undo/tube-events.ts'
import type { Actor } from '../../store/visibility/actor.ts'
import { allTubes, type Db } from '../../store/visibility/find.ts'
import { applyAction } from './actions.ts'
import { requireOwnTubes } from './events.ts'
import { presentTubes } from './tubes.ts'

async function presentInOrder(db: Db, actor: Actor, ids: readonly number[]): Promise<Tube[]> {
  if (ids.length === 0) return []
  const tubes = await presentTubes(db, actor, allTubes(db).where('aliquots.id', 'in', listOf(db, ids)))
  const byId = new Map(tubes.map((tube) => [tube.id, tube]))
  return ids.flatMap((id) => byId.get(id) ?? [])
}

async function act(
  writer: Writer,
  actor: Actor,
  chosen: readonly { id: number; version?: number | null }[],
  action: TubeAction,
): Promise<ActionReply> {
  const present = (ids: number[]) => presentInOrder(writer.db, actor, ids)
  const ids = chosen.map(({ id }) => id)
  const tubes = await requireOwnTubes(writer.db, actor, ids)
  for (const [index, tube] of tubes.entries())
    await requireVersion(chosen[index]?.version, tube, async () => (await present([tube.id]))[0])
  const derived = await applyAction(writer, actor, tubes, action)
  return { id: await changeSetUuid(writer), results: await present(ids), derived: await present(derived) }
}

export const tubeLifeRoutes = {
  'tubes.act': ({ actor, params, body, write }) =>
    write(
      async (writer) => (await act(writer, actor, [{ ...params, version: body.version }], body)).results[0],
    ),

  'tubes.actOnMany': ({ actor, body, write }) => write((writer) => act(writer, actor, body.tubes, body)),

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
