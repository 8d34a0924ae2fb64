import { runTask } from '../../platform/threads/run-task.ts'
import { callerOf } from '../../store/calls/caller.ts'
import type { Routes } from '../../store/calls/routes.ts'
import { eventsOf, MANY_CHANGES } from '../../store/changes/read-set.ts'
import { undoImportSet } from './undo-import.ts'
import undoSet, { requireOwnSet } from './undo.ts'

export const activityRoutes = {
  async 'changes.undo'(call) {
    const { ctx, actor, params } = call
    const set = await requireOwnSet(ctx.db.read, actor, params.id)
    if (set.kind === 'import') return undoImportSet(call, set)
    const order = { caller: callerOf(call), uuid: set.uuid }
    const isLarge = await eventsOf(ctx.db.read, set.id).limit(1).offset(MANY_CHANGES).executeTakeFirst()
    return isLarge ? runTask(ctx, 'undo', order) : undoSet(ctx, order)
  },
} satisfies Routes
