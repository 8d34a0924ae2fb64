import { sql } from 'kysely'
import { offsetOf } from '../../platform/http/paging.ts'
import { presentTubes } from '../../specimens/tubes/tubes.ts'
import type { Routes } from '../../store/calls/routes.ts'
import { viewerOf } from '../../store/list/filter.ts'
import { allTubes, type Db } from '../../store/visibility/find.ts'
import { IS_MARK, type Source, sourcesOf } from './sources.ts'

async function countOf(db: Db, { rows }: Source): Promise<number> {
  const counted = await sql<{ total: number }>`select count(*) as total from ${rows}`.execute(db)
  return Number(counted.rows[0]?.total)
}

async function idsOf(db: Db, sources: readonly Source[], offset: number, limit: number): Promise<number[]> {
  const [source, ...others] = sources
  if (!source || limit === 0) return []
  let rows: { id: number }[] = []
  for (const from of source.shortcuts?.(offset + limit) ?? [source.rows]) {
    const page = sql<{
      id: number
    }>`select a.id from ${from} order by ${source.order} limit ${limit} offset ${offset}`
    rows = (await page.execute(db)).rows
    if (rows.length === limit) break
  }
  const passed = rows.length > 0 || offset === 0 || others.length === 0 ? offset : await countOf(db, source)
  return rows.map(({ id }) => id).concat(await idsOf(db, others, offset - passed, limit - rows.length))
}

export const tubeListRoutes = {
  async 'tubes.page'({ ctx, actor, query: { page, page_size, ...filter } }) {
    const db = ctx.db.read
    const sources = await sourcesOf(db, filter, viewerOf(ctx, actor))
    const ids = await idsOf(db, sources, offsetOf({ page, page_size }), page_size + 1)
    const shown = ids.slice(0, page_size)
    const tubes = await presentTubes(db, actor, allTubes(db).where('aliquots.id', 'in', [0, ...shown]))
    const marks = await db
      .selectFrom('tube_events as e')
      .select('aliquot_id')
      .where('aliquot_id', 'in', [0, ...shown])
      .where(IS_MARK)
      .execute()
    const marksOf = Map.groupBy(marks, ({ aliquot_id }): number | null => aliquot_id)
    const byId = new Map(
      tubes.map((tube) => [tube.id, { ...tube, failures: marksOf.get(tube.id)?.length ?? 0 }]),
    )
    return { results: shown.flatMap((id) => byId.get(id) ?? []), has_next: ids.length > page_size }
  },

  async 'tubes.count'({ ctx, actor, query: { ids_up_to, ...filter } }) {
    const db = ctx.db.read
    const sources = await sourcesOf(db, filter, viewerOf(ctx, actor))
    const ids = ids_up_to > 0 ? await idsOf(db, sources, 0, ids_up_to + 1) : null
    if (ids && ids.length <= ids_up_to) return { count: ids.length, ids }
    let count = 0
    for (const source of sources) count += await countOf(db, source)
    return { count, ids: [] }
  },
} satisfies Routes
