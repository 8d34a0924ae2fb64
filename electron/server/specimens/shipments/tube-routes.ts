/* The routes of a tube's actions. They are here because two of the actions make and settle shipments. */
import type { ActionReply, TubeAction } from '../../../domain/tubes/schemas.ts'
import type { Routes } from '../../store/calls/routes.ts'
import { requireVersion } from '../../store/changes/input.ts'
import { changeSetUuid } from '../../store/changes/read-set.ts'
import type { Writer } from '../../store/changes/writer.ts'
import type { Actor } from '../../store/visibility/actor.ts'
import { applyAction } from '../tubes/actions.ts'
import { requireOwnTubes } from '../tubes/events.ts'
import { presentInOrder } from '../tubes/life-routes.ts'
import { returnTubes, sendTubes } from './tube-actions.ts'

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
  writer.changeSet.kind = 'tubes'
  let derived: number[] = []
  if (action.action === 'send') await sendTubes(writer, actor, tubes, action)
  else if (action.action === 'return') await returnTubes(writer, actor, tubes, action)
  else derived = await applyAction(writer, tubes, action)
  return { id: await changeSetUuid(writer), results: await present(ids), derived: await present(derived) }
}

export const tubeActionRoutes = {
  'tubes.act': ({ actor, params, body, write }) =>
    write(
      async (writer) => (await act(writer, actor, [{ ...params, version: body.version }], body)).results[0],
    ),

  'tubes.actOnMany': ({ actor, body, write }) => write((writer) => act(writer, actor, body.tubes, body)),
} satisfies Routes
