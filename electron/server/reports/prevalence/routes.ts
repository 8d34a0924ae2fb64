import type { Routes } from '../../store/calls/routes.ts'
import { viewerOf } from '../../store/list/filter.ts'
import { readPrevalence } from './table.ts'

export const prevalenceRoutes = {
  'records.prevalence': ({ ctx, actor, query }) => readPrevalence(ctx.db.read, query, viewerOf(ctx, actor)),
} satisfies Routes
