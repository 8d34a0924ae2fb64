import { isOfCategory, pathogenSchema } from '../../../domain/pathogens/schemas.ts'
import type { Context } from '../../platform/context.ts'
import { offsetOf, paged } from '../../platform/http/paging.ts'
import { pathogenList } from '../taxonomy/lists.ts'
import type { Routes } from '../../store/calls/routes.ts'

async function find(ctx: Context, text: string, category: string | undefined) {
  return (await pathogenList(ctx.db)).search(text, (pathogen) => isOfCategory(pathogen, category))
}

export const pathogenRoutes = {
  async 'pathogens.search'({ ctx, query }) {
    const found = await find(ctx, query.search, query.category)
    return { count: found.length, results: pathogenSchema.array().parse(found.slice(0, query.limit)) }
  },

  async 'pathogens.list'({ ctx, query, request }) {
    const found = await find(ctx, query.q, query.category)
    const page = { page: query.page, page_size: query.limit ?? query.page_size }
    const results = found.slice(offsetOf(page), offsetOf(page) + page.page_size)
    return paged(request, page, pathogenSchema.array().parse(results), found.length)
  },

  async 'pathogens.verify'({ ctx, query }) {
    const pathogens = await pathogenList(ctx.db)
    const match = pathogens.match(query.scientific_name)
    const listed = pathogens.entries.find(({ scientific_name }) => scientific_name === match.name)
    return { exists: listed !== undefined, patogeno: listed ? pathogenSchema.parse(listed) : null, match }
  },
} satisfies Routes
