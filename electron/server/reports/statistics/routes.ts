import { sql } from 'kysely'
import { today } from '../../../domain/parse/date.ts'
import { admit } from '../../people/session/admit.ts'
import { countInformationRequests } from '../../store/inbox/deliver.ts'
import { countContacts } from '../../reference/laboratories/contacts.ts'
import type { Routes } from '../../store/calls/routes.ts'
import { viewerOf } from '../../store/list/filter.ts'
import { remembered } from '../../store/list/remembered.ts'
import { withPools } from '../prevalence/panel.ts'
import { readGeneralTotals } from './general.ts'
import { type Question, readSurveillance } from './surveillance.ts'

const totalsOf = remembered(readGeneralTotals)
const surveillanceOf = remembered(async (db, question: Question) =>
  withPools(db, question, await readSurveillance(db, question)),
)

export const statisticsRoutes = {
  async 'statistics.totals'(call) {
    const db = call.ctx.db.read
    const since = today().replace(/^\d{4}/, (year) => String(Number(year) - 1))
    const totals = await totalsOf(db, { since })
    const rowsOf = async (table: 'laboratories') =>
      (
        await db
          .selectFrom(table)
          .select(sql<number>`count(*)`.as('n'))
          .executeTakeFirstOrThrow()
      ).n
    return {
      vertebrados: {
        total_especimes: totals.animals,
        especies_unicas: totals.species,
        familias_unicas: totals.families,
      },
      patogenos: {
        total_diagnosticos: totals.diagnoses,
        patogenos_unicos: totals.pathogens,
        tipos_patogenos: totals.categories,
      },
      amostras: {
        total_amostras: totals.samples,
        em_colecao: totals.deposited,
        tipos_diferentes: totals.materials,
      },
      laboratorios: {
        total_parceiros: await rowsOf('laboratories'),
        projetos_ativos: totals.activePermits,
        colaboracoes: (await countContacts(db)) + (await countInformationRequests(db)),
      },
    }
  },

  async 'records.surveillance'({ ctx, request, query }) {
    const actor = request.headers.authorization ? await admit(ctx, 'signed-in', request) : null
    const member = actor?.must_change_password === false ? actor : null
    const scope = {
      query: member ? query : { uf: query.uf, year: query.year, unit: query.unit },
      viewer: viewerOf(ctx, member),
    }
    return surveillanceOf(ctx.db.read, scope)
  },
} satisfies Routes
