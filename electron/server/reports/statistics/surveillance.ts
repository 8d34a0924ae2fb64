import { type Kysely, sql } from 'kysely'
import type { RecordFilter } from '../../../domain/records/filter.ts'
import type { Surveillance, SurveillanceQuery } from '../../../domain/statistics/surveillance.ts'
import type { Tables } from '../../platform/db/tables.ts'
import { chosenOwners, filteredRecords, type Viewer } from '../../store/list/filter.ts'
import { isTallied } from '../../store/list/version.ts'
import type { Circumstances } from '../../store/tallies/profile.ts'
import { byKey, talliesOf } from '../../store/tallies/read.ts'
import { type Found, presentPositivity } from './positivity.ts'
import { scanPositivity } from './scan-positivity.ts'
import { talliedPositivity } from './tallied-positivity.ts'

export interface Question {
  query: SurveillanceQuery
  viewer: Viewer
}

function filterOf({ year, unit: _unit, ...rest }: SurveillanceQuery): RecordFilter {
  return year ? { ...rest, event_date_after: String(year), event_date_before: String(year) } : rest
}

/** Test results are for members: a visitor, who owns nothing, gets the sampling effort alone. */
async function present(
  { query, viewer }: Question,
  periods: { key: string; total: number }[],
  findPositivity: () => Promise<Found[]>,
): Promise<Surveillance> {
  const months = periods.filter(({ key }) => key.length === 7).sort((a, b) => (a.key < b.key ? -1 : 1))
  const sum = (rows: typeof periods): number => rows.reduce((total, row) => total + row.total, 0)
  const isMember = viewer.ownerIds.length > 0
  return {
    total_amostras: sum(periods),
    amostras_por_mes: months.map(({ key, total }) => ({ mes: key, total })),
    amostras_sem_mes: sum(periods) - sum(months),
    positividade: isMember ? presentPositivity(await findPositivity(), query.unit, query.pathogen) : null,
  }
}

export async function scanSurveillance(db: Kysely<Tables>, question: Question): Promise<Surveillance> {
  const filter = filterOf(question.query)
  // The kind of detection chooses among the tests, and leaves the count of samples whole.
  const records = filteredRecords(db, { ...filter, detection: undefined }, question.viewer)
  const periods = await records
    .select(['r.event_month as key', sql<number>`count(*)`.as('total')])
    .groupBy('r.event_month')
    .execute()
  return present(question, periods, () => scanPositivity(db, records, question.query.unit, filter))
}

async function talliedSurveillance(db: Kysely<Tables>, question: Question): Promise<Surveillance> {
  const { query, viewer } = question
  const { captive, detection = 'all' } = query
  const months = talliesOf(db, 'month')
    .where(chosenOwners(query, viewer))
    .$if(captive !== undefined, (all) => all.where('detail', '=', String(Number(captive))))
  const concern = (found: Circumstances) =>
    (query.filtro_responsavel !== 'minhas' || viewer.ownerIds.includes(found.owner_id)) &&
    (captive === undefined || found.captive === Number(captive)) &&
    (detection === 'all' || found.serology === Number(detection === 'serology'))
  return present(question, await byKey(months), () => talliedPositivity(db, query.unit, concern))
}

export async function readSurveillance(db: Kysely<Tables>, question: Question): Promise<Surveillance> {
  const narrowing = { ...filterOf(question.query), detection: undefined, captive: undefined }
  return (await isTallied(db, narrowing)) ? talliedSurveillance(db, question) : scanSurveillance(db, question)
}
