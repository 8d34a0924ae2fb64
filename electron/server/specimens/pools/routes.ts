import { paged } from '../../platform/http/paging.ts'
import type { Routes } from '../../store/calls/routes.ts'
import { listOf } from '../../store/rows/look-up.ts'
import { createPools, deletePool, planPools } from './make.ts'
import { listPools, presentPools, readPool, requireOwnPool } from './read.ts'

export const poolRoutes = {
  async 'pools.list'({ ctx, actor, query, request }) {
    const { results, count } = await listPools(ctx.db.read, actor, query)
    return paged(request, query, results, count)
  },

  'pools.plan': ({ ctx, actor, body }) => planPools(ctx.db.read, actor, body),

  'pools.create': ({ actor, body, write }) =>
    write(async (writer) => {
      const { db } = writer
      const uuids = listOf(db, await createPools(writer, actor, body))
      const rows = await db.selectFrom('pools').selectAll().where('uuid', 'in', uuids).orderBy('id').execute()
      return { results: await presentPools(db, rows) }
    }),

  'pools.read': ({ ctx, actor, params }) => readPool(ctx.db.read, actor, params.code),

  'pools.remove': ({ actor, params, write }) =>
    write(async (writer) =>
      deletePool(writer, actor, (await requireOwnPool(writer.db, actor, params.code)).uuid),
    ),
} satisfies Routes
