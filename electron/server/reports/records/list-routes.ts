import { offsetOf, paged } from '../../platform/http/paging.ts'
import type { Routes } from '../../store/calls/routes.ts'
import { viewerOf } from '../../store/list/filter.ts'
import { remembered } from '../../store/list/remembered.ts'
import { readClusters } from './clusters.ts'
import { readFilterOptions } from './filter-options.ts'
import { readPage } from './page.ts'
import { presentRecords } from './present.ts'
import { countRecords, summarise } from './totals.ts'

const totalOf = remembered(countRecords)
const optionsOf = remembered(readFilterOptions)
const summaryOf = remembered(summarise)
const clustersOf = remembered(readClusters)

export const listRoutes = {
  async 'records.list'({ ctx, actor, query, request }) {
    const db = ctx.db.read
    const { page, page_size, ordering, sem_amostra, count, ...filter } = query
    const scope = { filter, viewer: viewerOf(ctx, actor), kind: sem_amostra ? 'hosts' : 'samples' } as const
    async function rowsAt(offset: number, limit: number) {
      const rows = await readPage(db, { ...scope, ordering, offset, limit })
      return presentRecords(db, actor, rows, filter)
    }

    if (!count) {
      const rows = await rowsAt(offsetOf({ page, page_size }), page_size + 1)
      return { results: rows.slice(0, page_size), page, page_size, has_next: rows.length > page_size }
    }
    const total = await totalOf(db, scope)
    const clamped = { page: Math.max(1, Math.min(page, Math.ceil(total / page_size))), page_size }
    return paged(request, clamped, await rowsAt(offsetOf(clamped), page_size), total)
  },

  'records.filterOptions': ({ ctx, actor }) => optionsOf(ctx.db.read, viewerOf(ctx, actor)),

  'records.summary': ({ ctx, actor, query }) =>
    summaryOf(ctx.db.read, { filter: query, viewer: viewerOf(ctx, actor) }),

  'records.map': ({ ctx, actor, query }) => clustersOf(ctx.db.read, { query, viewer: viewerOf(ctx, actor) }),
} satisfies Routes
