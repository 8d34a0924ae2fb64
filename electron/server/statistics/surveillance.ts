import { type Kysely, sql } from 'kysely'
import type {
  Positivity,
  Surveillance,
  SurveillanceQuery,
  Unit,
} from '../../domain/statistics/surveillance.ts'
import type { Tables } from '../db/tables.ts'
import { filteredRecords, testedFor, type Viewer } from '../records/filter.ts'

/** An animal is positive if any test of its is, and inconclusive only if all are. */
const MEASURES = {
  animais: [
    sql<number>`count(distinct r.animal) filter (where t.positives > 0)`.as('positivos'),
    sql<number>`count(distinct r.animal) filter (where t.positives + t.negatives > 0)`.as('testados'),
    sql<number>`count(distinct r.animal)`.as('all'),
  ],
  testes: [
    sql<number>`coalesce(sum(t.positives), 0)`.as('positivos'),
    sql<number>`coalesce(sum(t.positives + t.negatives), 0)`.as('testados'),
    sql<number>`coalesce(sum(t.positives + t.negatives + t.inconclusives), 0)`.as('all'),
  ],
} as const

type Records = ReturnType<typeof filteredRecords>

function withInconclusive<T extends { testados: number; all: number }>({ all, ...row }: T) {
  return { ...row, inconclusivos: all - row.testados }
}

async function readPositivity(records: Records, unit: Unit, pathogen?: string): Promise<Positivity> {
  const tests = records
    .innerJoin('record_tests as t', 't.seq', 'r.seq')
    .where(pathogen ? testedFor(pathogen) : sql<boolean>`1 = 1`)
    .select(MEASURES[unit])
  async function groupedBy(key: string, name: string) {
    const rows = await tests
      .select(sql<string | null>`min(${sql.ref(name)})`.as('nome'))
      // As an expression, so that SQLite reads the table in order and sorts, instead of hopping about it by an index.
      .groupBy(sql`${sql.ref(key)} || ''`)
      .orderBy(sql`testados`, 'desc')
      .orderBy(sql`min(${sql.ref(key)})`)
      .execute()
    return rows.map(withInconclusive)
  }
  return {
    unidade: unit,
    total: withInconclusive(await tests.executeTakeFirstOrThrow()),
    por_patogeno: await groupedBy('t.pathogen_key', 't.pathogen'),
    por_especie: await groupedBy('r.species_key', 'r.scientific_name'),
    por_uf: await groupedBy('r.state_province', 'r.state_province'),
    por_projeto: await groupedBy('r.project_key', 'r.project'),
  }
}

/** Test results are for members: a visitor, who owns nothing, gets the sampling effort alone. */
export async function readSurveillance(
  db: Kysely<Tables>,
  { query: { year, unit, ...rest }, viewer }: { query: SurveillanceQuery; viewer: Viewer },
): Promise<Surveillance> {
  const filter = year ? { ...rest, event_date_after: String(year), event_date_before: String(year) } : rest
  const records = filteredRecords(db, filter, viewer)
  const periods = await records
    .select(['r.event_month as mes', sql<number>`count(*)`.as('total')])
    .groupBy('r.event_month')
    .orderBy('r.event_month')
    .execute()
  const months = periods.filter(({ mes }) => mes.length === 7)
  const sum = (rows: typeof periods): number => rows.reduce((total, row) => total + row.total, 0)
  return {
    total_amostras: sum(periods),
    amostras_por_mes: months,
    amostras_sem_mes: sum(periods) - sum(months),
    positividade: viewer.ownerIds.length > 0 ? await readPositivity(records, unit, filter.pathogen) : null,
  }
}
