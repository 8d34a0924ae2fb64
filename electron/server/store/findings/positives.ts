/* The positives that a finding can be about, of samples and of pools. */
import type { Kysely } from 'kysely'
import { joined } from '../../../domain/animals/describe.ts'
import {
  entryFor,
  type Named,
  type Notifiable,
  NOTIFIABLE_SETTING,
  notifiableListSchema,
  STARTER_NOTIFIABLE,
} from '../../../domain/duties/notifiable.ts'
import { PathogenTree } from '../../../domain/pathogens/tree.ts'
import type { Tables } from '../../platform/db/tables.ts'
import { readSetting } from '../../platform/settings/settings.ts'
import { waitingMembers } from '../list/pools.ts'
import { isListed } from '../rows/listed.ts'
import { listOf, slices } from '../rows/look-up.ts'
import { readPathogens } from '../rows/stored-names.ts'

type Db = Kysely<Tables>

export async function readNotifiable(db: Db): Promise<readonly Notifiable[]> {
  return (await readSetting(db, NOTIFIABLE_SETTING, notifiableListSchema))?.entries ?? STARTER_NOTIFIABLE
}

/** With `only`, it asks about that entry alone, which may have left the list since. */
export type Matcher = (test: Named, only?: string) => ReturnType<typeof entryFor>

/** `entryFor`, with the present lists. An import's thousands of positives have a few names. */
export async function createMatcher(db: Db): Promise<Matcher> {
  const tree = new PathogenTree(await readPathogens(db))
  const all = await readNotifiable(db)
  const entryOf = (name: string) =>
    all.find(({ pathogen }) => pathogen === name) ?? { pathogen: name, disease: '' }
  const known = new Map<string, ReturnType<Matcher>>()
  return (test, only) => {
    const key = [test.pathogen, test.agent_found, only].join('\n')
    if (!known.has(key)) known.set(key, entryFor(tree, only ? [entryOf(only)] : all, test))
    return known.get(key)
  }
}

export interface Positive {
  test_uuid: string
  sample_uuid: string
  pool_uuid: string | null
  owner_id: number
  subject: string
  pathogen: string | null
  agent_found: string | null
  technique: string | null
  event_date: string | null
  /** Set where the test came with a received animal. */
  origin_lab?: string | null
  /** False for one that was superseded, or lies in the bin. */
  counts: boolean
}

export async function positivesOfSamples(
  db: Db,
  by: 'd.uuid' | 's.uuid',
  uuids: readonly string[],
): Promise<Positive[]> {
  const found: Positive[] = []
  for (const slice of slices([...new Set(uuids)])) {
    const rows = await db
      .selectFrom('diagnoses as d')
      .innerJoin('samples as s', 's.id', 'd.sample_id')
      .innerJoin('hosts as h', 'h.id', 's.host_id')
      .leftJoin('diagnoses as later', 'later.supersedes_id', 'd.id')
      .select(['d.uuid as test_uuid', 's.uuid as sample_uuid', 'h.owner_id', 'd.agent_found', 'd.event_date'])
      .select([
        'd.patogeno_scientific_name as pathogen',
        'd.diagnostic_technique as technique',
        'd.origin_lab',
        'later.id as later',
      ])
      .select([
        'h.other_catalog_numbers',
        's.material_sample_id',
        's.is_draft',
        's.deleted_at',
        'h.deleted_at as binned',
      ])
      .where(by, 'in', listOf(db, slice))
      .where('d.sample_attribute', '=', 'positivo')
      .orderBy('d.id')
      .execute()
    for (const row of rows)
      found.push({
        ...row,
        pool_uuid: null,
        subject: joined(row.other_catalog_numbers, row.material_sample_id),
        counts: isListed(row) && !row.binned && !row.later,
      })
  }
  return found
}

/** One for each owner of the pool's tubes. A pool of one animal gave it a positive of its own, and is left out unless a tube waits. */
export async function positivesOfPools(db: Db, resultUuids: readonly string[]): Promise<Positive[]> {
  const found = new Map<string, Positive>()
  for (const slice of slices(resultUuids)) {
    const rows = await db
      .selectFrom('pool_results as pr')
      .innerJoin('pools as p', 'p.uuid', 'pr.pool_uuid')
      .innerJoin('pool_members as m', 'm.pool_uuid', 'pr.pool_uuid')
      .innerJoin('aliquots as a', 'a.uuid', 'm.aliquot_uuid')
      .innerJoin('samples as s', 's.id', 'a.sample_id')
      .innerJoin('hosts as h', 'h.id', 's.host_id')
      .leftJoin('diagnoses as given', (join) =>
        join
          .onRef('given.sample_id', '=', 's.id')
          .onRef('given.pool_code', '=', 'p.code')
          .onRef('given.patogeno_scientific_name', '=', 'pr.patogeno_scientific_name')
          .on('given.sample_attribute', '=', 'positivo'),
      )
      .select([
        'pr.uuid as test_uuid',
        's.uuid as sample_uuid',
        'pr.pool_uuid',
        'h.owner_id',
        'pr.agent_found',
        'p.code',
      ])
      .select([
        'pr.patogeno_scientific_name as pathogen',
        'pr.diagnostic_technique as technique',
        'pr.event_date',
      ])
      .select('given.id as given')
      .where('pr.uuid', 'in', listOf(db, slice))
      .where('pr.sample_attribute', '=', 'positivo')
      .orderBy('pr.id')
      .orderBy('s.uuid')
      .execute()
    const individual = new Set(rows.flatMap(({ given, test_uuid }) => (given ? test_uuid : [])))
    if (individual.size > 0)
      for (const { uuid } of await waitingMembers(db)
        .where('pr.uuid', 'in', listOf(db, [...individual]))
        .execute())
        individual.delete(uuid)
    for (const row of rows.filter(({ test_uuid }) => !individual.has(test_uuid)))
      found.set(`${row.test_uuid} ${row.owner_id}`, { ...row, subject: `Pool ${row.code}`, counts: true })
  }
  return [...found.values()]
}
