import { sql } from 'kysely'
import { today } from '../../../domain/parse/date.ts'
import { admit } from '../../people/session/admit.ts'
import { countInformationRequests } from '../../people/inbox/deliver.ts'
import { countContacts } from '../../reference/laboratories/contacts.ts'
import { slowRead, viewerOf } from '../records/reader.ts'
import type { Routes } from '../../store/calls/routes.ts'

export const statisticsRoutes = {
  async 'statistics.totals'(call) {
    const db = call.ctx.db.read
    const since = today().replace(/^\d{4}/, (year) => String(Number(year) - 1))
    const { activePermits, ...totals } = await slowRead(call, 'general', { since })
    const rowsOf = async (table: 'laboratories') =>
      (
        await db
          .selectFrom(table)
          .select(sql<number>`count(*)`.as('n'))
          .executeTakeFirstOrThrow()
      ).n
    return {
      ...totals,
      laboratorios: {
        total_parceiros: await rowsOf('laboratories'),
        projetos_ativos: activePermits,
        colaboracoes: (await countContacts(db)) + (await countInformationRequests(db)),
      },
    }
  },

  async 'records.surveillance'(call) {
    const { ctx, request, query } = call
    const actor = request.headers.authorization ? await admit(ctx, 'signed-in', request) : null
    const member = actor?.must_change_password === false ? actor : null
    return slowRead(call, 'surveillance', {
      query: member ? query : { uf: query.uf, year: query.year, unit: query.unit },
      viewer: viewerOf(ctx, member),
    })
  },
} satisfies Routes
