import { sql } from 'kysely'
import type { BinItem, Subject } from '../../../domain/records/schemas.ts'
import type { CallTo, Routes } from '../../store/calls/routes.ts'
import { requireOwner } from '../../store/visibility/actor.ts'
import { offsetOf, paged } from '../../platform/http/paging.ts'
import { findListed, findSubject } from '../../store/visibility/find.ts'
import { moveToBin, takeFromBin } from '../../store/visibility/bin.ts'

function restoreOf(kind: Subject['kind']) {
  return async ({ actor, params, write }: CallTo<'records.restoreHost'>) => {
    await write(async (writer) => {
      const found = await findSubject(writer.db, { kind, id: params.id })
      requireOwner(actor, found.host.owner_id, 'Apenas o responsável pelo registro pode restaurá-lo.')
      await takeFromBin(writer, found)
      return null
    })
  }
}

export const binRoutes = {
  async 'records.delete'({ actor, params, write }) {
    await write(async (writer) => {
      const { host, sample } = await findListed(writer.db, { kind: 'sample', id: params.id })
      requireOwner(actor, host.owner_id, 'Você não tem permissão para deletar este registro.')
      await moveToBin(writer, { host, sample })
      return null
    })
  },

  async 'records.bin'({ ctx, actor, query, request }) {
    // The plus keeps SQLite on the small indexes of deleted rows, off the one of all that a person owns.
    const own = sql`+h.owner_id in (${sql.join(actor.ownerIds)})`
    const items = sql`
      select 'sample' as kind, s.id, s.material_sample_id as code, h.other_catalog_numbers, h.scientific_name,
        s.material_sample, s.deleted_at
      from samples s join hosts h on h.id = s.host_id
      where s.deleted_at is not null and s.is_draft = 0 and ${own}
        and (h.deleted_at is null or h.deleted_at <> s.deleted_at)
      union all
      select 'host', h.id, h.catalog_number, h.other_catalog_numbers, h.scientific_name, null, h.deleted_at
      from hosts h where h.deleted_at is not null and h.is_draft = 0 and ${own}`
    const counted = await sql<{ total: number }>`select count(*) as total from (${items}) items`.execute(
      ctx.db.read,
    )
    const { rows } = await sql<BinItem>`select * from (${items}) items order by deleted_at desc, kind, id desc
      limit ${query.page_size} offset ${offsetOf(query)}`.execute(ctx.db.read)
    return paged(request, query, rows, counted.rows[0]?.total ?? 0)
  },

  'records.restore': restoreOf('sample'),

  'records.restoreHost': restoreOf('host'),
} satisfies Routes
