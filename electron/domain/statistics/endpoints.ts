import { z } from 'zod'
import type { Endpoints } from '../endpoint.ts'
import { prevalenceQuerySchema, prevalenceSchema } from './prevalence.ts'
import { surveillanceQuerySchema, surveillanceSchema } from './surveillance.ts'

function counts(...names: string[]) {
  return z.object(Object.fromEntries(names.map((name) => [name, z.number()])))
}

export const statisticsEndpoints = {
  'statistics.totals': {
    route: 'GET /api/statistics/general/',
    summary: 'Totals of the whole platform',
    access: 'public',
    long: true,
    returns: z.object({
      vertebrados: counts('total_especimes', 'especies_unicas', 'familias_unicas'),
      patogenos: counts('total_diagnosticos', 'patogenos_unicos', 'tipos_patogenos'),
      laboratorios: counts('total_parceiros', 'projetos_ativos', 'colaboracoes'),
      amostras: counts('total_amostras', 'em_colecao', 'tipos_diferentes'),
    }),
  },
  // Named among the records, so that whatever outdates their cached reads outdates this one.
  'records.surveillance': {
    route: 'GET /api/statistics/detailed/',
    summary: 'Samples by month and, with a token, positives over tested',
    access: 'public',
    capability: 'surveillance',
    long: true,
    query: surveillanceQuerySchema,
    returns: surveillanceSchema,
    window: true,
    sendsToken: true,
    timeoutMs: 120_000,
  },
  'records.prevalence': {
    route: 'GET /api/ext/prevalence/',
    summary: 'Positives over tested, with 95% intervals, by one or two dimensions',
    access: 'member',
    capability: 'prevalence',
    long: true,
    query: prevalenceQuerySchema,
    returns: prevalenceSchema,
    window: true,
    timeoutMs: 120_000,
  },
} as const satisfies Endpoints
