import type { Selectable } from 'kysely'
import { termLabel } from '../../../domain/catalogue/vocabularies.ts'
import { formatDate } from '../../../domain/parse/date.ts'
import type { Pool, PoolDetail, PoolQuery } from '../../../domain/pools/schemas.ts'
import type { Tables } from '../../platform/db/tables.ts'
import { notFound } from '../../platform/http/errors.ts'
import { offsetOf } from '../../platform/http/paging.ts'
import { findLabel } from '../../store/identity/codes.ts'
import { decidingResults, poolTests, waitingMembers, waitingPools } from '../../store/list/pools.ts'
import { listOf } from '../../store/rows/look-up.ts'
import { loadVocabularies } from '../../store/rows/vocabularies.ts'
import type { Actor } from '../../store/visibility/actor.ts'
import type { Db } from '../../store/visibility/find.ts'
import { countOf } from '../deposit/requests.ts'
import { findPoolLabel, type Member, membersOf, pooledTubes } from './members.ts'

type PoolRow = Selectable<Tables['pools']>

const RESULTS = { positive: 'positivo', negative: 'negativo', inconclusive: 'inconclusivo' }

/** The pools that hold a tube of the person's. */
function ownPools(db: Db, actor: Actor) {
  return db
    .selectFrom('pools')
    .where((eb) =>
      eb.exists(
        pooledTubes(db)
          .select('pool_members.id')
          .where('pool_members.pool_uuid', '=', eb.ref('pools.uuid'))
          .where('hosts.owner_id', 'in', actor.ownerIds),
      ),
    )
}

/** By sample, the tube to retest: the one that was pooled, or else another that is at hand. */
async function retestTubes(db: Db, waiting: readonly { sample_id: number; aliquot_id: number }[]) {
  const atHand = await db
    .selectFrom('aliquots')
    .select(['id', 'sample_id'])
    .where('sample_id', 'in', listOf(db, [0, ...waiting.map(({ sample_id }) => sample_id)]))
    .where((eb) => eb(eb.fn.coalesce('tube_status', eb.val('armazenado')), '=', 'armazenado'))
    .orderBy('material_entity')
    .execute()
  const bySample = Map.groupBy(atHand, ({ sample_id }) => sample_id)
  return new Map(
    waiting.map(({ sample_id, aliquot_id }) => {
      const tubes = bySample.get(sample_id) ?? []
      return [sample_id, (tubes.find(({ id }) => id === aliquot_id) ?? tubes[0])?.id ?? aliquot_id]
    }),
  )
}

function shared(members: readonly Member[], name: 'scientific_name' | 'material_sample'): string | null {
  return new Set(members.map((member) => member[name])).size === 1 ? (members[0]?.[name] ?? null) : null
}

export async function presentPools(db: Db, rows: readonly PoolRow[]): Promise<Pool[]> {
  const uuids = rows.map(({ uuid }) => uuid)
  const chosen = listOf(db, ['', ...uuids])
  const { sample_type } = await loadVocabularies(db)
  const members = Map.groupBy(await membersOf(db, uuids), ({ pool_uuid }) => pool_uuid)
  const tests = await poolTests(db)
    .leftJoin('runs', 'runs.uuid', 'pr.run_uuid')
    .leftJoin('assays', 'assays.uuid', 'runs.assay_uuid')
    .select(['assays.uuid as assay_uuid', 'assays.name as assay_name'])
    .where('pr.pool_uuid', 'in', chosen)
    .orderBy('pr.id')
    .execute()
  const waiting = await waitingMembers(db).where('pr.pool_uuid', 'in', chosen).orderBy('m.id').execute()
  const retest = await retestTubes(db, waiting)
  const testsOf = Map.groupBy(tests, ({ pool_uuid }) => pool_uuid)
  const waitingFor = Map.groupBy(waiting, ({ uuid }) => uuid)
  return rows.map(({ uuid, code, event_date, tube_count }) => {
    const tubes = members.get(uuid) ?? []
    const material = shared(tubes, 'material_sample')
    return {
      ...{ uuid, code, event_date, tube_count },
      species: shared(tubes, 'scientific_name'),
      material: material && termLabel(sample_type, material),
      animals: new Set(tubes.map((tube) => tube.animal ?? tube.aliquot_id)).size + tube_count - tubes.length,
      tubes: tubes.flatMap(({ tube_id }) => tube_id ?? []),
      tests: (testsOf.get(uuid) ?? []).map(
        ({ pathogen, technique, state, assay_uuid, assay_name, ...test }) => {
          const waits = waitingFor.get(test.uuid) ?? []
          return {
            ...{ pathogen, technique, state, event_date: test.event_date },
            waiting: waits.map(({ aliquot_id }) => aliquot_id),
            retest: [...new Set(waits.flatMap(({ sample_id }) => retest.get(sample_id) ?? []))],
            assay: assay_uuid && assay_name ? { uuid: assay_uuid, name: assay_name } : null,
          }
        },
      ),
    }
  })
}

export async function listPools(db: Db, actor: Actor, query: PoolQuery) {
  const { state, search } = query
  let pools = ownPools(db, actor)
  if (state === 'untested')
    pools = pools.where('uuid', 'not in', db.selectFrom('pool_results').select('pool_uuid'))
  else if (state === 'waiting')
    pools = pools.where('uuid', 'in', listOf(db, ['', ...(await waitingPools(db))]))
  else if (state)
    pools = pools.where(
      'uuid',
      'in',
      decidingResults(db).select('pr.pool_uuid').where('pr.sample_attribute', '=', RESULTS[state]),
    )
  if (search) {
    const label = await findLabel(db, search)
    const holding = pooledTubes(db)
      .select('pool_uuid')
      .where(label?.entity === 'sample' ? 'samples.uuid' : 'aliquots.uuid', '=', label?.uuid ?? '')
    pools =
      label && label.entity !== 'pool'
        ? pools.where('uuid', 'in', holding)
        : pools.where('code', 'like', `%${search.toUpperCase().replace(/[^A-Z0-9-]/g, '?')}%`)
  }
  const rows = await pools
    .selectAll()
    .orderBy('id', 'desc')
    .limit(query.page_size)
    .offset(offsetOf(query))
    .execute()
  return { results: await presentPools(db, rows), count: await countOf(pools) }
}

/** By its code or its UUID. */
export async function requireOwnPool(db: Db, actor: Actor, name: string): Promise<PoolRow> {
  const label = await findPoolLabel(db, name)
  if (label?.removed_at)
    throw notFound(`O pool ${label.code} foi excluído em ${formatDate(label.removed_at.slice(0, 10))}.`)
  const pool = await ownPools(db, actor)
    .selectAll()
    .where('uuid', '=', label?.uuid ?? name.toLowerCase())
    .executeTakeFirst()
  if (!pool) throw notFound('Pool não encontrado entre os seus e os do seu grupo.')
  return pool
}

export async function readPool(db: Db, actor: Actor, name: string): Promise<PoolDetail | undefined> {
  const row = await requireOwnPool(db, actor, name)
  const [pool] = await presentPools(db, [row])
  const members = await membersOf(db, [row.uuid])
  const { sample_type } = await loadVocabularies(db)
  const results = await db
    .selectFrom('pool_results')
    .select([
      'uuid',
      'patogeno_scientific_name as pathogen',
      'diagnostic_technique as technique',
      'event_date',
    ])
    .select(['sample_attribute as result', 'inconclusive_reason as reason', 'ct', 'gene', 'run', 'run_uuid'])
    .where('pool_uuid', '=', row.uuid)
    .orderBy('id')
    .execute()
  const tests = await db
    .selectFrom('diagnoses as d')
    .leftJoin('diagnoses as later', 'later.supersedes_id', 'd.id')
    .select(['d.sample_id', 'd.patogeno_scientific_name as pathogen', 'd.diagnostic_technique as technique'])
    .select(['d.sample_attribute as result', 'd.pool_code'])
    .where('d.sample_id', 'in', [0, ...members.map(({ sample_id }) => sample_id)])
    .where('d.patogeno_scientific_name', 'in', ['', ...results.map(({ pathogen }) => pathogen)])
    .where('later.id', 'is', null)
    .orderBy('d.id')
    .$narrowType<{ pathogen: string }>()
    .execute()
  return (
    pool && {
      ...pool,
      notes: row.notes,
      results,
      members: members.map((member) => ({
        id: member.aliquot_id,
        code: member.tube_id,
        record_id: member.sample_id,
        host_uuid: member.host_uuid,
        host_code: member.other_catalog_numbers,
        scientific_name: member.scientific_name,
        material: termLabel(sample_type, member.material_sample ?? ''),
        in_bin: member.animal === null,
        tests: tests.flatMap(({ sample_id, ...test }) => (sample_id === member.sample_id ? test : [])),
      })),
    }
  )
}
