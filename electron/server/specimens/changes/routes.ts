import { runTask } from '../../platform/threads/run-task.ts'
import { callerOf } from '../../store/calls/caller.ts'
import type { Routes } from '../../store/calls/routes.ts'
import { MANY_CHANGES } from '../../store/changes/read-set.ts'
import saveChanges from './save.ts'

export const changeRoutes = {
  'changes.save'(call) {
    const order = { ...call.body, caller: callerOf(call) }
    return order.changes.length < MANY_CHANGES
      ? saveChanges(call.ctx, order)
      : runTask(call.ctx, 'changes', order)
  },
} satisfies Routes
