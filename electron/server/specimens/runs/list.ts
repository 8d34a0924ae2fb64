/* The list of runs, and a run's tests. Results that were typed or imported have no row in `runs`, only a name in common. */
import { sql } from 'kysely'
import { hostLabel } from '../../../domain/hosts/schemas.ts'
import { wellsBySubject } from '../../../domain/runs/layout.ts'
import type { ListedRun } from '../../../domain/runs/schemas.ts'
import { fold } from '../../../domain/text.ts'
import { badRequest } from '../../platform/http/errors.ts'
import { offsetOf } from '../../platform/http/paging.ts'
import type { Routes } from '../../store/calls/routes.ts'
import { rowsWhere } from '../../store/rows/look-up.ts'
import type { Actor } from '../../store/visibility/actor.ts'
import type { Db } from '../../store/visibility/find.ts'
import { ownTests } from '../../store/visibility/runs.ts'
import { countOf } from '../deposit/requests.ts'
import { readWells, stateOf } from './read.ts'

const countOfResult = (result: string) =>
  sql<number>`sum(case when sample_attribute = ${result} then 1 else 0 end)`

async function tallies(db: Db, actor: Actor, by: 'run_uuid' | 'run'): Promise<ListedRun[]> {
  const tests = ownTests(db, actor).where(`diagnoses.${by}`, 'is not', null)
  const rows = await (by === 'run' ? tests.where('run_uuid', 'is', null) : tests)
    .select(({ fn }) => [
      fn.max<string | null>('run_uuid').as('uuid'),
      fn.max<string | null>('run').as('name'),
      fn.max<string | null>('diagnoses.event_date').as('date'),
      fn.min<string | null>('patogeno_scientific_name').as('pathogen'),
      fn.count('patogeno_scientific_name').distinct().as('pathogens'),
      fn.count('samples.id').distinct().as('samples'),
      fn.countAll().as('tests'),
      countOfResult('positivo').as('positive'),
      countOfResult('inconclusivo').as('inconclusive'),
    ])
    .groupBy(`diagnoses.${by}`)
    .execute()
  return rows.map(({ uuid, name, date, pathogen, pathogens, ...counts }) => ({
    ...{ uuid, name, date, state: 'released', format: null },
    assay: (pathogen ?? '') + (Number(pathogens) > 1 ? ` e mais ${Number(pathogens) - 1}` : ''),
    samples: Number(counts.samples),
    tests: Number(counts.tests),
    positive: Number(counts.positive),
    inconclusive: Number(counts.inconclusive),
  }))
}

async function allRuns(db: Db, actor: Actor): Promise<ListedRun[]> {
  const byUuid = new Map((await tallies(db, actor, 'run_uuid')).map((run) => [run.uuid, run]))
  const rows = await db
    .selectFrom('runs')
    .select(['uuid', 'name', 'format', 'rules', 'event_date', 'created_at', 'created_by_id', 'released_at'])
    .orderBy('id', 'desc')
    .execute()
  const plates = rows.flatMap(({ uuid, name, format, ...row }): ListedRun[] => {
    const counts = byUuid.get(uuid)
    byUuid.delete(uuid)
    if (!counts && !actor.ownerIds.includes(row.created_by_id ?? 0)) return []
    const assay = (JSON.parse(row.rules) as { name: string }).name
    // Only a run that has been read has a date.
    const state = stateOf({ released_at: row.released_at, readings: row.event_date })
    const date = row.event_date ?? row.created_at.slice(0, 10)
    return [
      {
        samples: 0,
        tests: 0,
        positive: 0,
        inconclusive: 0,
        ...counts,
        uuid,
        name,
        format,
        assay,
        state,
        date,
      },
    ]
  })
  return [...plates, ...byUuid.values(), ...(await tallies(db, actor, 'run'))].sort(
    (a, b) =>
      Number(a.state === 'released') - Number(b.state === 'released') ||
      (b.date ?? '').localeCompare(a.date ?? ''),
  )
}

export const runListRoutes = {
  async 'runs.list'({ ctx: { db }, actor, query }) {
    const search = fold(query.search ?? '')
    const runs = (await allRuns(db.read, actor)).filter(({ name, assay }) =>
      fold(`${name ?? ''} ${assay}`).includes(search),
    )
    const page = runs.slice(offsetOf(query), offsetOf(query) + query.page_size)
    const plates = await rowsWhere(
      db.read,
      'runs',
      'uuid',
      page.map(({ uuid }) => uuid),
      ['uuid', 'wells'],
    )
    const sizes = new Map(
      plates.map(({ uuid, wells }) => [uuid, wellsBySubject(readWells(String(wells))).size]),
    )
    const ofPools = await rowsWhere(
      db.read,
      'pool_results',
      'run_uuid',
      plates.map(({ uuid }) => uuid ?? null),
    )
    const results = page.map((run) => ({
      ...run,
      samples: sizes.get(run.uuid) ?? run.samples,
      positive_pools: ofPools.filter(
        (each) => each.run_uuid === run.uuid && each.sample_attribute === 'positivo',
      ).length,
    }))
    return { count: runs.length, results }
  },

  async 'runs.tests'({ ctx: { db }, actor, query }) {
    if (!query.run && !query.name) throw badRequest('Informe a corrida, ou o seu nome.')
    const tests = query.run
      ? ownTests(db.read, actor).where('diagnoses.run_uuid', '=', query.run)
      : ownTests(db.read, actor)
          .where('diagnoses.run', '=', query.name ?? '')
          .where('diagnoses.run_uuid', 'is', null)
    const rows = await tests
      .leftJoin('aliquots', 'aliquots.id', 'diagnoses.aliquot_id')
      .leftJoin('diagnoses as later', 'later.supersedes_id', 'diagnoses.id')
      .select([
        'diagnoses.id',
        'samples.id as record_id',
        'diagnoses.ct',
        'diagnoses.gene',
        'diagnoses.event_date',
      ])
      .select(['diagnoses.patogeno_scientific_name as pathogen', 'diagnoses.sample_attribute as result'])
      .select(['diagnoses.inconclusive_reason as reason', 'diagnoses.pool_code', 'later.id as later'])
      .select(['tube_id', 'material_sample_id', 'other_catalog_numbers', 'catalog_number', 'scientific_name'])
      .orderBy('diagnoses.id')
      .limit(query.page_size)
      .offset(offsetOf(query))
      .execute()
    const results = rows.map(
      ({ id, record_id, pathogen, gene, result, reason, ct, event_date, pool_code, ...row }) => ({
        ...{ id, record_id, pathogen, gene, result, reason, ct, event_date, pool_code },
        code: row.tube_id ?? row.material_sample_id ?? '',
        host_label: hostLabel(row),
        superseded: row.later !== null,
      }),
    )
    return { results, count: await countOf(tests) }
  },
} satisfies Routes
