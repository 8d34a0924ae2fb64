import { type Expression, sql, type SqlBool } from 'kysely'
import { type MissingField, missingFields, type RecordFilter } from '../../../domain/records/filter.ts'
import { fold, squash } from '../../../domain/text.ts'
import { termCode } from './test-filter.ts'
import { RANKS } from './traits.ts'

type Condition = Expression<SqlBool>

const BLANK_TRAITS: Partial<Record<MissingField, string>> = {
  sex: 'sex',
  life_stage: 'life_stage',
  genus: 'genus_key',
  family: 'family_key',
  order: 'order_key',
}

/** On the alias `x` of `record_traits`. */
function onTraits(filter: RecordFilter): Condition[] {
  const { sex, life_stage, taxon } = filter
  const conditions: Condition[] = []
  if (sex) conditions.push(sql`x.sex = ${termCode('sex', sex)}`)
  if (life_stage) conditions.push(sql`x.life_stage = ${termCode('life_stage', life_stage)}`)
  if (taxon) conditions.push(sql`${fold(taxon)} in (${sql.join(RANKS.map((it) => sql.ref(`x.${it}_key`)))})`)
  for (const rank of ['order', 'family', 'genus'] as const)
    if (filter[rank]) conditions.push(sql`${sql.ref(`x.${rank}_key`)} = ${fold(filter[rank])}`)
  if (filter.captive) conditions.push(sql`x.captive = 1`)
  for (const field of missingFields(filter))
    if (BLANK_TRAITS[field]) conditions.push(sql`${sql.ref(`x.${BLANK_TRAITS[field]}`)} = ''`)
  return conditions
}

/** On the alias `x` of `record_work`. */
function onWork(filter: RecordFilter): Condition[] {
  const { permit, technique } = filter
  const conditions: Condition[] = permit ? [sql`x.permit_keys like ${`%|${squash(permit)}|%`}`] : []
  // These two only narrow the search: the tests themselves decide.
  if (filter.result !== 'sem_teste' && !filter.in_pools) {
    const bare = sql`replace(x.techniques, '|' || ${termCode('technique', technique ?? '')} || '|', '')`
    if (technique) conditions.push(sql`${bare} <> x.techniques`)
    if (filter.detection === 'serology') conditions.push(sql`x.has_serology = 1`)
  }
  return conditions
}

/** On the alias `r` of `records`. The plus keeps SQLite off the index, where something else `leads`. */
export function traitConditions(filter: RecordFilter, leads: boolean): Condition[] {
  const sides = [
    { column: 'r.work_id', table: 'record_work', conditions: onWork(filter) },
    { column: 'r.traits_id', table: 'record_traits', conditions: onTraits(filter) },
  ].filter(({ conditions }) => conditions.length > 0)
  return sides.map(({ column, table, conditions }, at) => {
    const id = sql.raw(leads && at === 0 ? column : `+${column}`)
    return sql`${id} in (select x.id from ${sql.table(table)} x where ${sql.join(conditions, sql` and `)})`
  })
}

/** The index that `traitConditions` looks up where they lead. */
export function traitIndex(filter: RecordFilter): string {
  return onWork(filter).length > 0 ? 'records_work' : 'records_traits'
}
