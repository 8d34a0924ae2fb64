/*
 * A positive pool gives a positive only to a single animal. Say two swabs were pooled as the bat A's, and one is then moved
 * to the bat B: either may be the positive one. That change set removes A's positive, and both wait for their retest.
 */
import type { Kysely } from 'kysely'
import { animalId, type Capture } from '../../../domain/hosts/animal.ts'
import type { Tables } from '../../platform/db/tables.ts'
import { listOf, rowsWhere, slices } from '../rows/look-up.ts'
import type { Kind } from '../rows/rows.ts'
import { applyChanges } from './apply.ts'
import type { Edit } from './edit.ts'
import type { Writer } from './writer.ts'

type Db = Kysely<Tables>

const OF_ANIMAL = [
  'individual_mark',
  'scientific_name',
  'institution_code',
  'mark_institution',
  'animal_link',
] as const satisfies (keyof Capture)[]

const SAYS_WHICH_ANIMAL: Partial<Record<Kind, readonly string[]>> = { host: OF_ANIMAL, sample: ['host_id'] }

export function changesAnimal(entity: Kind, { stored, values }: Edit): boolean {
  return Boolean(stored && SAYS_WHICH_ANIMAL[entity]?.some((name) => name in values))
}

function members(db: Db) {
  return db
    .selectFrom('pool_members')
    .innerJoin('aliquots', 'aliquots.uuid', 'aliquot_uuid')
    .innerJoin('samples', 'samples.id', 'aliquots.sample_id')
}

/** The positives that pools of these hosts' tubes gave, where the pool is no longer of one animal. */
export async function unfoundedPositives(db: Db, hostIds: ReadonlySet<number>) {
  const found = new Map<string, { id: number; uuid: string }>()
  for (const slice of slices([...hostIds])) {
    const pools = await members(db)
      .select('pool_uuid')
      .distinct()
      .where('host_id', 'in', listOf(db, slice))
      .execute()
    if (pools.length === 0) continue
    const tubes = members(db).where(
      'pool_uuid',
      'in',
      listOf(
        db,
        pools.map(({ pool_uuid }) => pool_uuid),
      ),
    )
    const captures = await tubes
      .innerJoin('hosts', 'hosts.id', 'samples.host_id')
      .select(['pool_uuid', 'host_id', ...OF_ANIMAL.map((name) => `hosts.${name}` as const)])
      .execute()
    const byPool = Map.groupBy(captures, ({ pool_uuid }) => pool_uuid)
    const given = await tubes
      .innerJoin('pools', 'pools.uuid', 'pool_uuid')
      .innerJoin('diagnoses as d', (join) =>
        join.onRef('d.sample_id', '=', 'samples.id').onRef('d.pool_code', '=', 'pools.code'),
      )
      .select(['d.id', 'd.uuid', 'pool_uuid'])
      .where('d.sample_attribute', '=', 'positivo')
      .where('d.origin_lab', 'is', null)
      .execute()
    for (const test of given) {
      const animals = new Set(byPool.get(test.pool_uuid)?.map((each) => animalId(each) ?? each.host_id))
      if (animals.size > 1) found.set(test.uuid, test)
    }
  }
  return [...found.values()]
}

export async function followSplitPools(writer: Writer): Promise<void> {
  const { db } = writer
  for (const { id, uuid } of await unfoundedPositives(db, writer.regroupedHosts)) {
    const retests = await rowsWhere(db, 'diagnoses', 'supersedes_id', [id], ['uuid'])
    await applyChanges(writer, [
      ...retests.map((retest) => ({
        entity: 'diagnosis' as const,
        uuid: String(retest.uuid),
        values: { supersedes_id: null },
      })),
      { entity: 'diagnosis', uuid, values: null },
    ])
  }
}
