import type { Kysely } from 'kysely'
import type { Tables } from '../../platform/db/tables.ts'
import { waitingMembers } from '../../store/list/pools.ts'
import type { RecordRow } from '../../store/list/tables.ts'
import { includedIn } from '../../store/list/test-filter.ts'
import { listOf } from '../../store/rows/look-up.ts'

/** What pools add to a page of records. A page with no pooled tube costs one query. */
export async function poolsOfRecords(db: Kysely<Tables>, rows: readonly RecordRow[], pathogen?: string) {
  const samples = listOf(db, [0, ...rows.flatMap(({ sample_id }) => sample_id ?? [])])
  const pools = await db
    .selectFrom('aliquots')
    .innerJoin('pool_members', 'pool_members.aliquot_uuid', 'aliquots.uuid')
    .select('pool_uuid')
    .distinct()
    .where('sample_id', 'in', samples)
    .execute()
  if (pools.length === 0) return undefined
  const uuids = pools.map(({ pool_uuid }) => pool_uuid)
  const all = waitingMembers(db).where('pr.pool_uuid', 'in', listOf(db, uuids)).orderBy('pr.id')
  const waiting = Map.groupBy(
    await (pathogen ? all.where(includedIn(pathogen, 'pr')) : all).execute(),
    ({ seq }) => seq,
  )
  const standing = await db
    .selectFrom('diagnoses as d')
    .leftJoin('diagnoses as later', 'later.supersedes_id', 'd.id')
    .select(['d.sample_id', 'd.patogeno_scientific_name as pathogen', 'd.sample_attribute', 'd.pool_code'])
    .where('d.sample_id', 'in', samples)
    .where('later.id', 'is', null)
    .execute()
  const tests = Map.groupBy(standing, (test) => `${test.sample_id} ${test.sample_attribute} ${test.pathogen}`)
  return {
    /** The positive pools for which the record is still to be retested. */
    waitingOf: ({ seq }: RecordRow) =>
      waiting.has(seq)
        ? Array.from(
            new Map(waiting.get(seq)?.map((member) => [member.uuid, member])).values(),
            (member) => ({ pathogen: member.pathogen, pool_code: member.pool_code }),
          )
        : undefined,
    /** Whether the result comes from pools alone. */
    isPooled: ({ sample_id }: RecordRow, test: { pathogen: string; result: string }) =>
      tests.get(`${sample_id} ${test.result} ${test.pathogen}`)?.every(({ pool_code }) => pool_code) ?? false,
  }
}
