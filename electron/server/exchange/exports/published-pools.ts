import type { Kysely } from 'kysely'
import type { HostTree, PoolTree, PublishedPools } from '../../../sheets/write/publish/source.ts'
import type { Tables } from '../../platform/db/tables.ts'
import { membersOf } from '../../specimens/pools/members.ts'
import { poolTests } from '../../store/list/pools.ts'
import { listOf, parsedRowsWhere, rowsWhere, slices } from '../../store/rows/look-up.ts'
import type { Stored } from '../../store/rows/rows.ts'
import { linksUnder } from './tube-links.ts'
import type { SelectedHost } from './selection.ts'

const POOLS_AT_ONCE = 100

/**
 * The tested pools of these hosts' tubes, each with all its members: one that is outside the export still decides whether
 * the pool is of one species. A positive that its animals' own tests have resolved is left out, or it would count twice.
 */
export async function publishedPools(
  db: Kysely<Tables>,
  hosts: readonly SelectedHost[],
  readTrees: (hosts: SelectedHost[]) => Promise<HostTree[]>,
): Promise<PublishedPools> {
  const uuids = [...new Set((await linksUnder(db, 'pool', hosts)).map(({ pool_uuid }) => String(pool_uuid)))]
  const pools: (Omit<PoolTree, 'members'> & { uuid: string })[] = []
  for (const slice of slices(uuids)) {
    const states = Map.groupBy(
      await poolTests(db).where('pr.pool_uuid', 'in', listOf(db, slice)).execute(),
      ({ pool_uuid }) => pool_uuid,
    )
    const stored = (await parsedRowsWhere(db, 'pool_result', 'pool_uuid', slice)) as Stored<'pool_result'>[]
    const results = Map.groupBy(stored, ({ pool_uuid }): unknown => pool_uuid)
    const counts = new Map(
      (await rowsWhere(db, 'pools', 'uuid', slice)).map((row) => [row.uuid, row.tube_count]),
    )
    for (const uuid of slice) {
      const [first, ...others] = states.get(uuid) ?? []
      if (!first) continue
      const resolved = [first, ...others].filter(({ state, size }) => state === 'resolved' && size > 1)
      const tests = (results.get(uuid) ?? []).filter(
        (result) =>
          result.sample_attribute !== 'positivo' ||
          !resolved.some(
            ({ pathogen_key, technique }) =>
              pathogen_key === result.pathogen_key && technique === result.diagnostic_technique,
          ),
      )
      if (tests.length > 0)
        pools.push({
          uuid,
          code: first.pool_code,
          size: first.size,
          tubeCount: Number(counts.get(uuid)),
          tests,
        })
    }
  }

  async function* trees(): AsyncGenerator<PoolTree[]> {
    for (const batch of slices(pools, POOLS_AT_ONCE)) {
      const members = await membersOf(
        db,
        batch.map(({ uuid }) => uuid),
      )
      const chosen = Array.from(
        Map.groupBy(members, ({ host_id }) => host_id),
        ([id, tubes]) => ({
          id,
          sampleIds: [...new Set(tubes.map((tube) => tube.sample_id))],
          aliquots: 0,
          diagnoses: 0,
        }),
      )
      const bySample = new Map(
        (await readTrees(chosen)).flatMap(({ host, place, samples }) =>
          samples.map(({ sample }) => [sample.uuid, { host, place, sample }] as const),
        ),
      )
      const byPool = Map.groupBy(members, ({ pool_uuid }) => pool_uuid)
      yield batch.map((pool) => ({
        ...pool,
        members: (byPool.get(pool.uuid) ?? []).flatMap(({ sample_uuid }) => bySample.get(sample_uuid) ?? []),
      }))
    }
  }
  return { results: pools, trees }
}
