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
  const { sex, life_stage, taxon, permit, technique } = filter
  const conditions: Condition[] = []
  if (sex) conditions.push(sql`x.sex = ${termCode('sex', sex)}`)
  if (life_stage) conditions.push(sql`x.life_stage = ${termCode('life_stage', life_stage)}`)
  if (taxon) conditions.push(sql`${fold(taxon)} in (${sql.join(RANKS.map((it) => sql.ref(`x.${it}_key`)))})`)
  for (const rank of ['order', 'family', 'genus'] as const)
    if (filter[rank]) conditions.push(sql`${sql.ref(`x.${rank}_key`)} = ${fold(filter[rank])}`)
  if (permit) conditions.push(sql`x.permit_keys like ${`%|${squash(permit)}|%`}`)
  if (filter.captive) conditions.push(sql`x.captive = 1`)
  for (const field of missingFields(filter))
    if (BLANK_TRAITS[field]) conditions.push(sql`${sql.ref(`x.${BLANK_TRAITS[field]}`)} = ''`)
  // These two only narrow the search: the tests themselves decide.
  if (filter.result !== 'sem_teste') {
    const bare = sql`replace(x.techniques, '|' || ${termCode('technique', technique ?? '')} || '|', '')`
    if (technique) conditions.push(sql`${bare} <> x.techniques`)
    if (filter.detection === 'serology') conditions.push(sql`x.has_serology = 1`)
  }
  return conditions
}

/** On the alias `r` of `records`. The plus keeps SQLite off the index, where something else `leads`. */
export function traitConditions(filter: RecordFilter, leads: boolean): Condition[] {
  const conditions = onTraits(filter)
  if (conditions.length === 0) return []
  const id = sql.raw(leads ? 'r.traits_id' : '+r.traits_id')
  return [sql`${id} in (select x.id from record_traits x where ${sql.join(conditions, sql` and `)})`]
}
