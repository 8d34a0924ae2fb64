import type { Routes } from '../../store/calls/routes.ts'
import { viewerOf } from '../../store/list/filter.ts'
import { remembered } from '../../store/list/remembered.ts'
import { readPrevalence } from './table.ts'

const prevalenceOf = remembered(readPrevalence)

export const prevalenceRoutes = {
  'records.prevalence': ({ ctx, actor, query }) =>
    prevalenceOf(ctx.db.read, { query, viewer: viewerOf(ctx, actor) }),
} satisfies Routes
