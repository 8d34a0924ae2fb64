import { sql } from 'kysely'
import { z } from 'zod'
import { today } from '../../../domain/parse/date.ts'
import { surveillanceQuerySchema, surveillanceSchema } from '../../../domain/statistics/surveillance.ts'
import type { Feature } from '../../platform/http/feature.ts'
import { admit } from '../../platform/http/dispatch.ts'
import { defineRoute } from '../../platform/http/route.ts'
import { countInformationRequests } from '../../people/inbox/deliver.ts'
import { countContacts } from '../../reference/laboratories/contacts.ts'
import { slowRead, viewerOf } from '../records/reader.ts'

function counts(...names: string[]) {
  return z.object(Object.fromEntries(names.map((name) => [name, z.number()])))
}

const general = defineRoute({
  method: 'GET',
  path: '/api/statistics/general/',
  summary: 'Totals of the whole platform',
  access: 'public',
  returns: z.object({
    vertebrados: counts('total_especimes', 'especies_unicas', 'familias_unicas'),
    patogenos: counts('total_diagnosticos', 'patogenos_unicos', 'tipos_patogenos'),
    laboratorios: counts('total_parceiros', 'projetos_ativos', 'colaboracoes'),
    amostras: counts('total_amostras', 'em_colecao', 'tipos_diferentes'),
  }),
  async handler(call) {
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
})

const detailed = defineRoute({
  method: 'GET',
  path: '/api/statistics/detailed/',
  summary: 'Samples by month and, with a token, positives over tested',
  access: 'public',
  query: surveillanceQuerySchema,
  returns: surveillanceSchema,
  async handler(call) {
    const { ctx, request, query } = call
    const actor = request.headers.authorization ? await admit(ctx, 'signed-in', request) : null
    const member = actor?.must_change_password === false ? actor : null
    return slowRead(call, 'surveillance', {
      query: member ? query : { uf: query.uf, year: query.year, unit: query.unit },
      viewer: viewerOf(ctx, member),
    })
  },
})

export const statisticsFeature: Feature = { capabilities: ['surveillance'], routes: [general, detailed] }
