/*
 * What pools say of the list's records. Nothing of it is stored: a retest, an undo or a merge of two animals changes it
 * at once. `record_tests` holds only diagnoses, so there a negative pool's member is a negative, and one that waits is nothing.
 *
 * Say that a pool of the bats A, B and C is positive:
 *
 *   nobody retested               unresolved; A, B and C wait
 *   A positive, B negative        unresolved; C waits
 *   A positive, B and C negative  resolved: the bats count, and the pool does not
 *   all three negative            unresolved for good; nobody waits
 */
import { type Kysely, type RawBuilder, sql } from 'kysely'
import type { PoolState } from '../../../domain/pools/schemas.ts'
import type { Tables } from '../../platform/db/tables.ts'

type Db = Kysely<Tables>

/** The listed members of the pool of `pr`, with their records as `mr` and their tubes as `ma`. */
const MEMBERS = sql`pool_members mm join aliquots ma on ma.uuid = mm.aliquot_uuid join samples ms on ms.id = ma.sample_id
  join records mr on mr.host_id = ms.host_id and mr.sample_id = ms.id where mm.pool_uuid = pr.pool_uuid`

/**
 * Whether a sample has such a test, as `d`, for the pathogen of `pr` and by its technique: an antibody says nothing of a PCR.
 * The offset keeps PostgreSQL from starting at the tests, and reading all of them for each pool.
 */
function hasTest(sample: string, such: RawBuilder<unknown>) {
  return sql`exists (select 1 from diagnoses d where d.sample_id = ${sql.ref(sample)}
    and d.patogeno_scientific_name = pr.patogeno_scientific_name
    and coalesce(d.diagnostic_technique, '') = coalesce(pr.diagnostic_technique, '') and ${such} limit 1 offset 0)`
}

function someMember(condition: RawBuilder<unknown>) {
  return sql`exists (select 1 from ${MEMBERS} and ${condition})`
}

const STANDS = sql`not exists (select 1 from diagnoses later where later.supersedes_id = d.id)`

/** The pool was of one animal, which got its positive. */
const GAVE_POSITIVE = someMember(
  hasTest('ma.sample_id', sql`d.sample_attribute = 'positivo' and d.pool_code = p.code`),
)

/** A negative from before the pool's test, or from this same pool, is no retest. One from a smaller pool is. */
const IS_RETEST = sql`${STANDS} and (d.sample_attribute = 'positivo' or (d.sample_attribute = 'negativo'
  and coalesce(d.pool_code, '') <> p.code and coalesce(d.event_date >= pr.event_date, true)))`

const SOME_WAIT = someMember(sql`not ${hasTest('ma.sample_id', IS_RETEST)}`)

const STANDING_POSITIVE = sql`${STANDS} and d.sample_attribute = 'positivo'`
const SOME_POSITIVE = someMember(hasTest('ma.sample_id', STANDING_POSITIVE))

/** A negative retest that supersedes the one animal's positive clears that sample alone: its others then wait. */
const ANSWERED = sql`(case when not ${GAVE_POSITIVE} then false when ${SOME_POSITIVE} then true else not ${SOME_WAIT} end)`

const STATE = sql<PoolState>`case
  when pr.sample_attribute = 'inconclusivo' then 'inconclusive'
  when pr.sample_attribute = 'negativo' then 'negative'
  when ${ANSWERED} then 'resolved'
  when ${SOME_WAIT} then 'unresolved'
  when ${SOME_POSITIVE} then 'resolved'
  else 'unresolved' end`

/** A tube that is in the bin, or did not come with the pool's file, was in the pool all the same. */
const SIZE = sql<number>`(select cast(count(distinct mr.animal) + p.tube_count - count(*) as integer) from ${MEMBERS})`

function weightOf(alias: string) {
  const its = (column: string) => sql.ref(`${alias}.${column}`)
  // By the run's name and day, which an export keeps.
  const doubtedInAnotherGene = sql`exists (select 1 from pool_results twin where twin.pool_uuid = ${its('pool_uuid')}
    and twin.pathogen_key = ${its('pathogen_key')} and twin.sample_attribute = 'inconclusivo'
    and twin.run = ${its('run')} and twin.event_date = ${its('event_date')}
    and coalesce(twin.gene, '') <> coalesce(${its('gene')}, ''))`
  return sql`(case ${its('sample_attribute')} when 'positivo' then 2
      when 'negativo' then case when ${doubtedInAnotherGene} then -1 else 1 end else 0 end,
    coalesce(${its('event_date')}, ''), ${its('uuid')})`
}

/**
 * `pool_results as pr` with `pools as p`: for each pool, pathogen and technique, the one result that decides. A positive
 * comes before a negative, that before an inconclusive, and then the newest. A negative gene does not settle the
 * doubt that its run left in another.
 */
export function decidingResults(db: Db) {
  return db.selectFrom('pool_results as pr').innerJoin('pools as p', 'p.uuid', 'pr.pool_uuid')
    .where(sql<boolean>`not exists (select 1 from pool_results other where other.pool_uuid = pr.pool_uuid
      and other.pathogen_key = pr.pathogen_key
      and coalesce(other.diagnostic_technique, '') = coalesce(pr.diagnostic_technique, '')
      and ${weightOf('other')} > ${weightOf('pr')})`)
}

/** A row for each deciding result, with its `state` and the pool's `size` in animals. Narrow it on `pr` and `p`. */
export function poolTests(db: Db) {
  return decidingResults(db)
    .select(['pr.uuid', 'pr.pool_uuid', 'p.code as pool_code', 'pr.pathogen_key', 'pr.event_date'])
    .select(['pr.patogeno_scientific_name as pathogen', 'pr.diagnostic_technique as technique'])
    .select([STATE.as('state'), SIZE.as('size')])
}

/** The unresolved ones alone. It reads only the positive pools. */
export function unresolvedPoolTests(db: Db) {
  return poolTests(db).where('pr.sample_attribute', '=', 'positivo').where(STATE, '=', 'unresolved')
}

/** The UUIDs of the pools in which a member waits. Inside a case, each is looked up by its index, however stale the statistics. */
export async function waitingPools(db: Db): Promise<string[]> {
  const rows = await decidingResults(db)
    .select('pr.pool_uuid')
    .where('pr.sample_attribute', '=', 'positivo')
    .where(sql<boolean>`case when ${ANSWERED} then false else ${SOME_WAIT} end`)
    .execute()
  return rows.map(({ pool_uuid }) => pool_uuid)
}

const FROM_THIS_POOL = sql`coalesce(d.pool_code, '') = p.code`

/**
 * The results that made one animal positive from several of its samples, such as an oral and a rectal swab.
 * The positive is stored on the first, though it may be of any.
 */
export function positivesOfOneAnimal(db: Db) {
  const several = sql`(select count(distinct ma.sample_id) from ${MEMBERS}) > 1`
  return decidingResults(db)
    .select(['pr.uuid', 'pr.diagnostic_technique as technique'])
    .where('pr.sample_attribute', '=', 'positivo')
    .where(sql<boolean>`case when ${ANSWERED} then ${several} else false end`)
}

/** Whether the sample of the tube `a` has no test that says what its part in the positive of `pr` was. */
export const IN_DOUBT = sql<boolean>`case
  when ${hasTest('a.sample_id', sql`${STANDING_POSITIVE} and not ${FROM_THIS_POOL}`)} then false
  when ${hasTest('a.sample_id', STANDING_POSITIVE)} then true
  else not ${hasTest('a.sample_id', IS_RETEST)} end`

const WAITS = sql<boolean>`pr.sample_attribute = 'positivo' and not ${hasTest('a.sample_id', IS_RETEST)} and not ${ANSWERED}`

/** `tests`, once for each listed member tube, with its record as `r`. `waiting` is 1 for a tube that is still to be retested. */
export function withMembers(tests: ReturnType<typeof poolTests>) {
  return tests
    .innerJoin('pool_members as m', 'm.pool_uuid', 'pr.pool_uuid')
    .innerJoin('aliquots as a', 'a.uuid', 'm.aliquot_uuid')
    .innerJoin('samples as s', 's.id', 'a.sample_id')
    .innerJoin('records as r', (join) =>
      join.onRef('r.host_id', '=', 's.host_id').onRef('r.sample_id', '=', 's.id'),
    )
    .select(['r.seq', 'r.animal', 'a.sample_id', 'a.id as aliquot_id'])
    .select(sql<number>`case when ${WAITS} then 1 else 0 end`.as('waiting'))
}

/** The members that wait, alone. */
export function waitingMembers(db: Db) {
  return withMembers(poolTests(db))
    .clearSelect()
    .select(['pr.uuid', 'pr.pool_uuid', 'p.code as pool_code', 'pr.patogeno_scientific_name as pathogen'])
    .select(['r.seq', 'a.sample_id', 'a.id as aliquot_id'])
    .where(WAITS)
}
