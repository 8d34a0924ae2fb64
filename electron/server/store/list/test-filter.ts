import { type Expression, type RawBuilder, sql, type SqlBool } from 'kysely'
import {
  BUILT_IN_VOCABULARIES,
  findTerm,
  type VocabularyName,
} from '../../../domain/catalogue/vocabularies.ts'
import { pathogenKey } from '../../../domain/pathogens/tree.ts'
import { missingFields, type RecordFilter } from '../../../domain/records/filter.ts'

type Condition = Expression<SqlBool>

/** The filters that say which of a record's tests count. One and the same test must meet them all. */
export type TestFilter = Pick<RecordFilter, 'pathogen' | 'technique' | 'detection' | 'missing'>

/** The code of a term that is given by its code or its label. */
export function termCode(vocabulary: VocabularyName, given: string): RawBuilder<string> {
  const code = findTerm(BUILT_IN_VOCABULARIES[vocabulary], given)?.code
  return code
    ? sql`cast(${code} as text)`
    : sql`coalesce((select min(code) from vocabulary_terms where vocabulary = ${vocabulary} and label = ${given}), ${given})`
}

/** On an alias of `record_tests`: the tests for the pathogen, by any of its names, and for those below it. */
export function includedIn(pathogen: string, alias = 't'): Condition {
  return sql`${sql.ref(`${alias}.pathogen_key`)} in (
    select pathogen_key from pathogen_groups where name_key = ${pathogenKey(pathogen)})`
}

export function narrowsTests(filter: TestFilter): boolean {
  const { pathogen, technique, detection } = filter
  return Boolean(pathogen || technique || detection) || missingFields(filter).includes('technique')
}

/** On an alias of `record_tests`: the tests that the filter counts. */
export function testConditions(filter: TestFilter, alias = 't'): Condition {
  const { pathogen, technique, detection } = filter
  const conditions = [pathogen ? includedIn(pathogen, alias) : sql`1 = 1`]
  // Joined to nothing, or SQLite would count it among the columns that an index can look up.
  const itsTechnique = sql`(${sql.ref(`${alias}.technique`)} || '')`
  if (technique) conditions.push(sql`${itsTechnique} = ${termCode('technique', technique)}`)
  if (missingFields(filter).includes('technique')) conditions.push(sql`${itsTechnique} = ''`)
  if (detection && detection !== 'all')
    conditions.push(sql`${sql.ref(`${alias}.serology`)} = ${sql.lit(Number(detection === 'serology'))}`)
  return sql`${sql.join(conditions, sql` and `)}`
}

/** In the order of `outcomeOf`, with ties settled by the pathogen and the technique. */
function weightOf(alias: string) {
  return sql`(case ${sql.ref(`${alias}.result`)} when 'positivo' then 2 when 'inconclusivo' then 1 else 0 end,
    ${sql.ref(`${alias}.pathogen_key`)}, ${sql.ref(`${alias}.technique`)})`
}

/**
 * On the alias `t` of `record_tests`: of a record's rows that the filter counts, the one that decides its result. A
 * record that is positive for Alphacoronavirus and negative for Betacoronavirus is one positive for Coronaviridae.
 */
export function testedFor(filter: TestFilter, result?: string): Condition {
  return sql`${testConditions(filter)} ${result ? sql`and t.result = ${result}` : sql``} and not exists (
    select 1 from record_tests other
    where other.seq = t.seq and ${weightOf('other')} > ${weightOf('t')} and ${testConditions(filter, 'other')})`
}

/** On the alias `r` of `records`. Where the pathogen `leads`, its tests are the list of rows to look up. */
export function resultConditions(filter: RecordFilter, leads: boolean): Condition[] {
  const { result } = filter
  if (!narrowsTests(filter)) return result ? [sql`r.result = ${result}`] : []
  if (result === 'sem_teste')
    return [sql`not exists (select 1 from record_tests t where t.seq = r.seq and ${testConditions(filter)})`]
  const counted = result ? testedFor(filter, result) : testConditions(filter)
  const isTested = sql<SqlBool>`exists (select 1 from record_tests t where t.seq = r.seq and ${counted})`
  if (filter.in_pools && !result)
    return [sql`(r.sample_id in (${sql.join(filter.in_pools.split(',').map(Number))}) or ${isTested})`]
  return [leads ? sql`r.seq in (select t.seq from record_tests t where ${counted})` : isTested]
}
