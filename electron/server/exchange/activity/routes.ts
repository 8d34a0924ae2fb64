import { offsetOf, paged } from '../../platform/http/paging.ts'
import { countOf } from '../../specimens/deposit/requests.ts'
import { runTask } from '../../platform/threads/run-task.ts'
import { callerOf } from '../../store/calls/caller.ts'
import type { Routes } from '../../store/calls/routes.ts'
import { eventsOf, MANY_CHANGES } from '../../store/changes/read-set.ts'
import { describeSet } from './describe.ts'
import { ownSets } from './undoable.ts'
import { undoImportSet } from './undo-import.ts'
import undoSet, { requireOwnSet } from './undo.ts'

export const activityRoutes = {
  async 'changes.list'({ ctx: { db }, actor, query, request }) {
    const sets = await ownSets(db.read, actor)
      .innerJoin('users', 'users.id', 's.user_id')
      .selectAll('s')
      .select('users.name as user')
      .orderBy('s.id', 'desc')
      .limit(query.page_size)
      .offset(offsetOf(query))
      .execute()
    const results = []
    for (const set of sets) results.push(await describeSet(db.read, actor, set))
    return paged(request, query, results, await countOf(ownSets(db.read, actor)))
  },

  async 'changes.latest'({ ctx: { db } }) {
    const newest = db.read.selectFrom('change_sets').select('uuid').orderBy('id', 'desc').limit(1)
    return { cursor: (await newest.executeTakeFirst())?.uuid ?? null }
  },

  async 'changes.undo'(call) {
    const { ctx, actor, params } = call
    const set = await requireOwnSet(ctx.db.read, actor, params.id)
    if (set.kind === 'import') return undoImportSet(call, set)
    const order = { caller: callerOf(call), uuid: set.uuid }
    const isLarge = await eventsOf(ctx.db.read, set.id).limit(1).offset(MANY_CHANGES).executeTakeFirst()
    return isLarge ? runTask(ctx, 'undo', order) : undoSet(ctx, order)
  },
} satisfies Routes
