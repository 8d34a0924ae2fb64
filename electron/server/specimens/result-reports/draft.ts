import { describeResult } from '../../../domain/result-reports/results.ts'
import {
  lineKey,
  MAX_REPORTED_TESTS,
  type ReportDraft,
  type ReportSubject,
  TOO_MANY_TESTS,
} from '../../../domain/result-reports/schemas.ts'
import { badRequest, conflict, notFound } from '../../platform/http/errors.ts'
import { reportsInForce } from '../../store/undo/reported.ts'
import { listOf, rowsWhere } from '../../store/rows/look-up.ts'
import { fromRow } from '../../store/rows/rows.ts'
import { loadVocabularies } from '../../store/rows/vocabularies.ts'
import { type Actor, owns } from '../../store/visibility/actor.ts'
import { type Db, liveHosts } from '../../store/visibility/find.ts'
import { otherCaptures } from '../hosts/captures.ts'
import { letterheadFor } from './letterhead.ts'
import { findVersion, questionOf, reportedTests, requireReport } from './read.ts'
import { currentResults, digestOf } from './results.ts'

/** A report that the person may correct: only the last version can be. */
export async function requireLastVersion(db: Db, actor: Actor, uuid: string) {
  const report = await requireReport(db, actor, uuid)
  const newer = await findVersion(db, 'replaces_uuid', uuid)
  if (newer)
    throw conflict(
      `O laudo ${report.number} já foi substituído pelo ${newer.number}. Corrija esse.`,
      'already_replaced',
    )
  return report
}

async function sampleUuids(db: Db, column: 'id' | 'host_id', ids: readonly number[]): Promise<string[]> {
  return (await rowsWhere(db, 'samples', column, ids, ['uuid'])).map(({ uuid }) => String(uuid))
}

async function samplesOfAnimal(db: Db, uuid: string): Promise<string[]> {
  const host = await liveHosts(db).selectAll().where('uuid', '=', uuid).executeTakeFirst()
  if (!host) throw notFound('Animal não encontrado.')
  const others = await otherCaptures(db, [fromRow('host', host)])
  return sampleUuids(
    db,
    'host_id',
    [host, ...others].map(({ id }) => id),
  )
}

async function samplesOfRun(db: Db, column: 'run_uuid' | 'run', run: string): Promise<string[]> {
  const tested = await db.selectFrom('diagnoses').select('sample_id').where(column, '=', run).execute()
  const pooled = await db
    .selectFrom('pool_results')
    .innerJoin('pool_members', 'pool_members.pool_uuid', 'pool_results.pool_uuid')
    .innerJoin('aliquots', 'aliquots.uuid', 'aliquot_uuid')
    .select('sample_id')
    .where(column, '=', run)
    .execute()
  return sampleUuids(
    db,
    'id',
    [...tested, ...pooled].map(({ sample_id }) => sample_id),
  )
}

function samplesOf(db: Db, { animal, run, run_name, ids }: ReportSubject): Promise<string[]> {
  if (animal) return samplesOfAnimal(db, animal)
  if (run) return samplesOfRun(db, 'run_uuid', run)
  if (run_name) return samplesOfRun(db, 'run', run_name)
  return sampleUuids(db, 'id', ids?.split(',').map(Number) ?? [])
}

async function lastRegistration(db: Db, actor: Actor): Promise<string> {
  const last = db.selectFrom('result_reports').select('registration').where('created_by_id', '=', actor.id)
  return (await last.orderBy('id', 'desc').limit(1).executeTakeFirst())?.registration ?? ''
}

export async function draftReport(db: Db, actor: Actor, subject: ReportSubject): Promise<ReportDraft> {
  const old = subject.replaces ? await requireLastVersion(db, actor, subject.replaces) : null
  const said = old ? await reportedTests(db, old.uuid) : []
  // A test may have been moved to another sample since.
  const moved = await rowsWhere(
    db,
    'diagnoses',
    'uuid',
    said.map(({ test_uuid }) => test_uuid),
    ['sample_id'],
  )
  const samples = old
    ? [
        ...said.map(({ sample_uuid }) => sample_uuid),
        ...(await sampleUuids(
          db,
          'id',
          moved.map((row) => Number(row.sample_id)),
        )),
      ]
    : await samplesOf(db, subject)
  // Another group's run of the same name is another run.
  const all = (await currentResults(db, samples)).filter(({ run, run_uuid, owner_id }) =>
    subject.run_name
      ? run === subject.run_name && !run_uuid && owns(actor, owner_id)
      : !subject.run || run_uuid === subject.run,
  )
  const { own = [], foreign = [] } = Object.groupBy(all, ({ owner_id }) =>
    owns(actor, owner_id) ? 'own' : 'foreign',
  )
  if (!old && own.length > MAX_REPORTED_TESTS) throw badRequest(TOO_MANY_TESTS, 'too_many_tests')

  const [tests, questions] = [new Set(said.map(({ test_uuid }) => test_uuid)), new Set(said.map(questionOf))]
  const others = await reportsInForce(db)
    .where('report.uuid', '<>', old?.uuid ?? '')
    .where('sample_uuid', 'in', listOf(db, ['', ...samples]))
    .execute()
  const numbers = new Map(others.map((test) => [lineKey(test), test.number]))
  const vocabularies = await loadVocabularies(db)
  return {
    lines: own.map((result) => ({
      ...describeResult(result, vocabularies),
      test_uuid: result.test_uuid,
      sample_uuid: result.sample_uuid,
      digest: digestOf(result),
      chosen:
        !old ||
        tests.has(result.test_uuid) ||
        (result.recorded_at > old.created_at && questions.has(questionOf(result))),
      reported_in: numbers.get(lineKey(result)) ?? null,
    })),
    foreign_count: new Set(foreign.map(({ sample_uuid }) => sample_uuid)).size,
    replaces: old?.number ?? null,
    requester: old?.requester ?? '',
    remarks: old?.remarks ?? '',
    registration: await lastRegistration(db, actor),
    letterhead: (await letterheadFor(db, actor)).name,
  }
}
