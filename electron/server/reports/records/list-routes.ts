import { offsetOf, paged } from '../../platform/http/paging.ts'
import { isIndexed, type PageRequest, readPage } from './page.ts'
import { presentRecords, withResultsFor } from './present.ts'
import { slowRead, viewerOf } from './reader.ts'
import type { Routes } from '../../store/calls/routes.ts'

export const listRoutes = {
  async 'records.list'(call) {
    const { ctx, actor, request } = call
    const { page, page_size, ordering, sem_amostra, count, ...filter } = call.query
    const scope = { filter, viewer: viewerOf(ctx, actor), kind: sem_amostra ? 'hosts' : 'samples' } as const
    async function rowsAt(offset: number, limit: number) {
      const wanted: PageRequest = { ...scope, ordering, offset, limit }
      const rows = await (isIndexed(wanted) ? readPage(ctx.db.read, wanted) : slowRead(call, 'page', wanted))
      const { pathogen } = filter
      return presentRecords(
        ctx.db.read,
        actor,
        pathogen ? await withResultsFor(ctx.db.read, pathogen, rows) : rows,
      )
    }

    if (!count) {
      const rows = await rowsAt(offsetOf({ page, page_size }), page_size + 1)
      return { results: rows.slice(0, page_size), page, page_size, has_next: rows.length > page_size }
    }
    const total = await slowRead(call, 'count', scope)
    const clamped = { page: Math.max(1, Math.min(page, Math.ceil(total / page_size))), page_size }
    return paged(request, clamped, await rowsAt(offsetOf(clamped), page_size), total)
  },

  'records.filterOptions': (call) => slowRead(call, 'options', viewerOf(call.ctx, call.actor)),

  'records.summary': (call) =>
    slowRead(call, 'summary', { filter: call.query, viewer: viewerOf(call.ctx, call.actor) }),

  'records.map': (call) =>
    slowRead(call, 'clusters', { query: call.query, viewer: viewerOf(call.ctx, call.actor) }),
} satisfies Routes
