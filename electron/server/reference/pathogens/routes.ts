import { isOfCategory, listedPathogenSchema, pathogenSchema } from '../../../domain/pathogens/schemas.ts'
import { pathogenKey } from '../../../domain/pathogens/tree.ts'
import type { Context } from '../../platform/context.ts'
import { offsetOf, paged } from '../../platform/http/paging.ts'
import { runTask } from '../../platform/threads/run-task.ts'
import { pathogenList, pathogenTree } from '../taxonomy/lists.ts'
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

  async 'pathogens.groups'({ ctx, query }) {
    const { tree, search } = await pathogenTree(ctx.db)
    const inUse = await ctx.db.read.selectFrom('pathogen_groups').select('name_key').distinct().execute()
    const tested = new Set(inUse.map(({ name_key }) => name_key))
    const found = search(
      query.q,
      ({ scientific_name }) => !query.tested || tested.has(pathogenKey(scientific_name)),
    )
    const results = found.slice(offsetOf(query), offsetOf(query) + query.page_size).map((pathogen) => ({
      ...listedPathogenSchema.parse(pathogen),
      groups: tree
        .lineage(pathogen.scientific_name)
        .slice(1)
        .map((group) => group.scientific_name),
    }))
    return { count: found.length, results }
  },

  async 'pathogens.setParent'({ ctx, actor, body, workstation }) {
    await runTask(ctx, 'pathogens', { ...body, author: { userId: actor.id, workstation } })
  },
} satisfies Routes
