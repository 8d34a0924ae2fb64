import { type Expression, type Kysely, sql, type SqlBool } from 'kysely'
import { findState } from '../../../domain/places/states.ts'
import { type MissingField, missingFields, type RecordFilter } from '../../../domain/records/filter.ts'
import { lastDayOf } from '../../../domain/records/period.ts'
import { STATUSES } from '../../../domain/records/status.ts'
import { fold } from '../../../domain/text.ts'
import type { Database, Dialect } from '../../platform/db/store.ts'
import type { Tables } from '../../platform/db/tables.ts'
import { matchesSearch, matchesUuid, narrowsSearch } from './search.ts'
import { resultConditions, termCode } from './test-filter.ts'
import { traitConditions } from './trait-filter.ts'

export { includedIn, narrowsTests, testConditions, testedFor } from './test-filter.ts'

/** Who asks, of which database. It is plain data, so it can be sent to a thread. */
export interface Viewer {
  dialect: Dialect
  /** The actor's `ownerIds`; none for a visitor. */
  ownerIds: readonly number[]
}

export function viewerOf({ db }: { db: Database }, actor: { ownerIds: number[] } | null): Viewer {
  return { dialect: db.dialect, ownerIds: actor?.ownerIds ?? [] }
}

/** Records, hosts that have no sample, or both. */
export type RowKind = 'samples' | 'hosts' | 'all'

type Condition = Expression<SqlBool>

export function ownedBy({ ownerIds }: Viewer): Condition {
  return ownerIds.length > 0 ? sql`r.owner_id in (${sql.join(ownerIds)})` : sql`1 = 0`
}

/** Everyone's records, unless the filter asks for the viewer's own. */
export function chosenOwners({ filtro_responsavel }: RecordFilter, viewer: Viewer): Condition {
  return filtro_responsavel === 'minhas' ? ownedBy(viewer) : sql`1 = 1`
}

/** A date known only to its year or month is in a range when the whole of that period is. */
export function dateConditions({
  event_date_after: after,
  event_date_before: before,
}: RecordFilter): Condition[] {
  if (!after && !before) return []
  const conditions: Condition[] = [sql`r.event_date >= ${after?.replace(/(-01)+$/, '') ?? '0'}`]
  if (before) {
    const last = lastDayOf(before)
    conditions.push(sql`r.event_date <= ${last}`)
    for (const period of [last.slice(0, 4), last.slice(0, 7)])
      if (lastDayOf(period) !== last) conditions.push(sql`r.event_date <> ${period}`)
  }
  return conditions
}

const BLANK_COLUMNS: Partial<Record<MissingField, Condition>> = {
  scientific_name: sql`r.species_key = ''`,
  material_sample: sql`r.material_sample = ''`,
  uf: sql`r.state_province = ''`,
  municipality: sql`r.municipality_key = ''`,
  project: sql`r.project_key = ''`,
  year: sql`r.event_month = ''`,
  month: sql`length(r.event_month) < 7`,
}

function searchConditions({ search }: RecordFilter, dialect: Dialect, leads: boolean): Condition[] {
  if (!search) return []
  const byUuid = matchesUuid(search)
  return byUuid
    ? [byUuid]
    : [leads ? narrowsSearch(search, dialect) : null, matchesSearch(search)].filter((it) => it !== null)
}

/**
 * The filter as conditions on the alias `r` of `records`. At most one of them leads, as a list of rows to look up, and
 * the others test each row. SQLite looks up every combination of two lists: 30,000 matches of a word by 10,000 tests.
 * For the same reason none leads where the query is `led` by another table.
 */
export function filterConditions(
  filter: RecordFilter,
  viewer: Viewer,
  kind: RowKind,
  led = false,
): Condition[] {
  const leader = led ? null : (['ids', 'search', 'pathogen'] as const).find((name) => filter[name])
  const conditions = [
    ...searchConditions(filter, viewer.dialect, leader === 'search'),
    ...dateConditions(filter),
    ...traitConditions(filter, !led && !leader),
    ...resultConditions(filter, leader === 'pathogen'),
  ]
  function equal(column: keyof Tables['records'], value: string | number): void {
    conditions.push(sql`${sql.ref(`r.${column}`)} = ${value}`)
  }
  const { material_sample: material, uf } = filter

  if (kind !== 'all')
    conditions.push(kind === 'samples' ? sql`r.sample_id is not null` : sql`r.sample_id is null`)
  // Looking for a collector among other people's records would tell who collected them.
  if (filter.filtro_responsavel === 'minhas' || filter.recorded_by) conditions.push(ownedBy(viewer))
  if (filter.recorded_by) equal('collector_key', fold(filter.recorded_by))
  if (filter.scientific_name) equal('species_key', fold(filter.scientific_name))
  if (material) conditions.push(sql`r.material_sample = ${termCode('sample_type', material)}`)
  if (filter.captive === false) equal('captive', 0)
  conditions.push(...missingFields(filter).flatMap((field) => BLANK_COLUMNS[field] ?? []))
  if (filter.status) equal('progress', STATUSES[filter.status].progress)
  if (filter.has_aliquotas !== undefined) equal('has_aliquots', Number(filter.has_aliquotas))
  if (filter.has_diagnostico !== undefined) {
    const stages = filter.has_diagnostico
      ? [STATUSES.concluido.progress]
      : [0, STATUSES.aguardando_amostra.progress, STATUSES.aguardando_diagnostico.progress]
    conditions.push(sql`r.progress in (${sql.join(stages)})`)
  }
  if (filter.tem_colecao !== undefined) equal('tem_colecao', Number(filter.tem_colecao))
  if (filter.project) equal('project_key', fold(filter.project))
  if (uf) equal('state_province', findState(uf)?.uf ?? uf)
  if (filter.municipality) equal('municipality_key', fold(filter.municipality))
  if (filter.bbox) {
    const [south, west, north, east] = filter.bbox.split(',').map(Number)
    conditions.push(sql`r.latitude between ${south} and ${north} and r.longitude between ${west} and ${east}`)
  }
  if (filter.ids) {
    const ids = sql.join(filter.ids.split(',').map(Number))
    conditions.push(sql`r.sample_id in (${ids})`)
    if (leader === 'ids')
      conditions.push(sql`r.host_id in (select host_id from samples where id in (${ids}))`)
  }
  return conditions
}

/** `records as r`, narrowed by the filter, with nothing selected yet. */
export function filteredRecords(
  db: Kysely<Tables>,
  filter: RecordFilter,
  viewer: Viewer,
  kind: RowKind = 'samples',
) {
  return db.selectFrom('records as r').where((eb) => eb.and(filterConditions(filter, viewer, kind)))
}
