import { type Expression, type Kysely, sql, type SqlBool } from 'kysely'
import { BUILT_IN_VOCABULARIES, findTerm } from '../../../domain/catalogue/vocabularies.ts'
import { pathogenKey } from '../../../domain/pathogens/tree.ts'
import { findState } from '../../../domain/places/states.ts'
import type { RecordFilter } from '../../../domain/records/filter.ts'
import { lastDayOf } from '../../../domain/records/period.ts'
import { STATUSES } from '../../../domain/records/status.ts'
import { fold } from '../../../domain/text.ts'
import type { Database, Dialect } from '../../platform/db/store.ts'
import type { Tables } from '../../platform/db/tables.ts'
import { matchesSearch, matchesUuid, narrowsSearch } from './search.ts'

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

/** On an alias of `record_tests`: the tests for the pathogen, by any of its names, and for those below it. */
export function includedIn(pathogen: string, alias = 't'): Condition {
  return sql`${sql.ref(`${alias}.pathogen_key`)} in (
    select pathogen_key from pathogen_groups where name_key = ${pathogenKey(pathogen)})`
}

/** In the order of `outcomeOf`, with ties settled by the pathogen. */
function weightOf(alias: string) {
  return sql`(case ${sql.ref(`${alias}.result`)} when 'positivo' then 2 when 'inconclusivo' then 1 else 0 end,
    ${sql.ref(`${alias}.pathogen_key`)})`
}

/**
 * On the alias `t` of `record_tests`: of a record's rows that the pathogen includes, the one that decides its result. A
 * record that is positive for Alphacoronavirus and negative for Betacoronavirus is one positive for Coronaviridae.
 */
export function testedFor(pathogen: string, result?: string): Condition {
  return sql`${includedIn(pathogen)} ${result ? sql`and t.result = ${result}` : sql``} and not exists (
    select 1 from record_tests other
    where other.seq = t.seq and ${weightOf('other')} > ${weightOf('t')} and ${includedIn(pathogen, 'other')})`
}

function resultConditions({ pathogen, result }: RecordFilter, leads: boolean): Condition[] {
  if (!pathogen) return result ? [sql`r.result = ${result}`] : []
  if (!leads && result !== 'sem_teste')
    return [sql`exists (select 1 from record_tests t where t.seq = r.seq and ${testedFor(pathogen, result)})`]
  return result === 'sem_teste'
    ? [sql`not exists (select 1 from record_tests t where t.seq = r.seq and ${includedIn(pathogen)})`]
    : [
        sql`r.seq in (select t.seq from record_tests t where ${result ? testedFor(pathogen, result) : includedIn(pathogen)})`,
      ]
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
  if (material) {
    const added = sql`(select min(code) from vocabulary_terms where vocabulary = 'sample_type' and label = ${material})`
    const code = findTerm(BUILT_IN_VOCABULARIES.sample_type, material)?.code
    conditions.push(sql`r.material_sample = ${code ?? sql`coalesce(${added}, ${material})`}`)
  }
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
