/* What the records say now of some samples, in the form in which a report holds it. */
import { createHash } from 'node:crypto'
import { joined } from '../../../domain/animals/describe.ts'
import { placeName } from '../../../domain/records/display.ts'
import type { ReportedResult } from '../../../domain/result-reports/results.ts'
import { assayRulesSchema, describeCutOffs } from '../../../domain/runs/assay.ts'
import { fold } from '../../../domain/text.ts'
import { poolTests, withMembers } from '../../store/list/pools.ts'
import { listOf, rowsWhere, slices } from '../../store/rows/look-up.ts'
import { type Db, liveSamples } from '../../store/visibility/find.ts'

export type CurrentResult = ReportedResult & { owner_id: number }

const TEST = ['sample_attribute', 'inconclusive_reason', 'ct', 'gene', 'agent_found'] as const

function standingTests(db: Db, sampleIds: number[]) {
  return db
    .selectFrom('diagnoses as d')
    .leftJoin('aliquots as a', 'a.id', 'd.aliquot_id')
    .select(['d.uuid', 'd.sample_id', 'd.created_at', 'd.event_date', 'a.tube_id', 'a.other_material_entity'])
    .select(['patogeno_scientific_name as pathogen', 'diagnostic_technique as technique', 'pool_code'])
    .select([...TEST, 'run', 'run_uuid', 'institution_name_input'])
    .where('d.sample_id', 'in', listOf(db, sampleIds))
    .where('d.origin_lab', 'is', null)
    .where(({ not, exists, selectFrom }) =>
      not(
        exists(
          selectFrom('diagnoses as later').select('later.id').whereRef('later.supersedes_id', '=', 'd.id'),
        ),
      ),
    )
    .orderBy('d.id')
    .execute()
}

type Test = Awaited<ReturnType<typeof standingTests>>[number]

/** The results of pools that gave these samples no diagnosis. */
async function openPoolTests(db: Db, sampleIds: number[]) {
  const pools = await db
    .selectFrom('pool_members')
    .innerJoin('aliquots', 'aliquots.uuid', 'aliquot_uuid')
    .select('pool_uuid')
    .distinct()
    .where('sample_id', 'in', listOf(db, sampleIds))
    .execute()
  if (pools.length === 0) return []
  const uuids = pools.map(({ pool_uuid }) => pool_uuid)
  const rows = await withMembers(
    poolTests(db)
      .where('pr.pool_uuid', 'in', listOf(db, uuids))
      .where('pr.sample_attribute', '<>', 'negativo'),
  )
    .select(['pr.created_at', 'pr.gene', 'pr.inconclusive_reason', 'pr.run', 'pr.run_uuid'])
    .select(['pr.institution_name_input', 'a.tube_id', 'a.other_material_entity'])
    .orderBy('pr.id')
    .orderBy('a.id')
    .execute()
  return rows.filter(({ state }) => state !== 'resolved')
}

type PoolTest = Awaited<ReturnType<typeof openPoolTests>>[number]

function sameQuestion(a: Test | PoolTest, b: Test | PoolTest): boolean {
  return a.pathogen === b.pathogen && a.technique === b.technique
}

/** By pathogen. While a sample waits for its own test, no earlier negative of it is offered, nor the pool's Ct. */
function testsOfSample(own: readonly Test[], pooled: readonly PoolTest[]) {
  const waiting = pooled.filter((test) => test.waiting)
  const doubtful = pooled.filter(
    (test) => test.state === 'inconclusive' && !own.some((other) => sameQuestion(test, other)),
  )
  const unresolved = (test: Test) =>
    pooled.find((other) => other.state === 'unresolved' && sameQuestion(test, other))?.pool_code ?? null
  return [
    ...own
      .filter(
        (test) => test.sample_attribute !== 'negativo' || !waiting.some((other) => sameQuestion(test, other)),
      )
      .map((test) => ({ ...test, unresolved_pool: unresolved(test) })),
    ...[...new Map([...waiting, ...doubtful].map((test) => [test.uuid, test])).values()].map((test) => ({
      ...test,
      sample_attribute: test.waiting ? null : 'inconclusivo',
      ct: null,
      agent_found: null,
      unresolved_pool: null,
    })),
  ].sort((a, b) => (a.pathogen ?? '').localeCompare(b.pathogen ?? '', 'pt-BR'))
}

async function resultsOfSlice(db: Db, sampleUuids: string[]): Promise<CurrentResult[]> {
  const samples = await liveSamples(db)
    .select([
      'samples.id',
      'samples.uuid',
      'material_sample_id',
      'other_sample_id',
      'material_sample',
      'body_part',
    ])
    .select(['samples.event_date as collected', 'hosts.event_date as captured', 'owner_id', 'catalog_number'])
    .select([
      'other_catalog_numbers',
      'scientific_name',
      'sex',
      'life_stage',
      'municipality',
      'state_province',
    ])
    .where('samples.uuid', 'in', listOf(db, sampleUuids))
    .orderBy('hosts.id')
    .orderBy('samples.id')
    .execute()
  const ids = [0, ...samples.map(({ id }) => id)]
  const own = Map.groupBy(await standingTests(db, ids), ({ sample_id }) => sample_id)
  const pooled = Map.groupBy(await openPoolTests(db, ids), ({ sample_id }) => sample_id)
  return samples.flatMap((sample) =>
    testsOfSample(own.get(sample.id) ?? [], pooled.get(sample.id) ?? []).map((test) => ({
      test_uuid: test.uuid,
      sample_uuid: sample.uuid,
      facts: {
        catalog_number: sample.catalog_number,
        scientific_name: sample.scientific_name,
        material_sample: sample.material_sample,
        body_part: sample.body_part,
        code: test.tube_id ?? sample.material_sample_id ?? '',
        pathogen: test.pathogen,
        technique: test.technique,
        event_date: test.event_date,
        result: test.sample_attribute,
        inconclusive_reason: test.inconclusive_reason,
        ct: test.ct,
        gene: test.gene,
        agent_found: test.agent_found,
        pool_code: test.pool_code,
      },
      recorded_at: test.created_at,
      animal: sample.other_catalog_numbers ?? sample.catalog_number ?? '',
      sex: sample.sex,
      life_stage: sample.life_stage,
      place: placeName(sample),
      captured: sample.captured,
      collected: sample.collected,
      lab_code: test.other_material_entity ?? sample.other_sample_id,
      laboratory: test.institution_name_input,
      run: test.run,
      run_uuid: test.run_uuid,
      assay: null,
      unresolved_pool: test.unresolved_pool,
      owner_id: sample.owner_id,
    })),
  )
}

/** Superseded tests, another laboratory's and those in the bin are left out. */
export async function currentResults(db: Db, sampleUuids: readonly string[]): Promise<CurrentResult[]> {
  const found: CurrentResult[][] = []
  for (const slice of slices([...new Set(sampleUuids)])) found.push(await resultsOfSlice(db, slice))
  return found.flat()
}

/** Adds the rules by which each one's run was read. */
export async function withAssays<T extends ReportedResult>(db: Db, results: readonly T[]): Promise<T[]> {
  const runs = await rowsWhere(
    db,
    'runs',
    'uuid',
    results.map(({ run_uuid }) => run_uuid),
    ['uuid', 'rules'],
  )
  const assays = new Map(
    runs.map(({ uuid, rules }) => [uuid, assayRulesSchema.parse(JSON.parse(String(rules)))]),
  )
  return results.map((result) => {
    const assay = assays.get(result.run_uuid)
    const { pathogen, gene } = result.facts
    const target = assay?.targets.find(
      (each) => fold(each.pathogen ?? '') === fold(pathogen ?? '') && (each.gene ?? null) === gene,
    )
    return assay ? { ...result, assay: joined(assay.name, target && describeCutOffs(target)) } : result
  })
}

export function digestOf({ facts }: ReportedResult): string {
  return createHash('sha256').update(JSON.stringify(facts)).digest('base64url').slice(0, 16)
}
