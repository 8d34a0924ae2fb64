import { documentSchema } from '../../../domain/documents/document.ts'
import type { PageQuery } from '../../../domain/page.ts'
import { describeDifferences, resultFactsSchema, resultWord } from '../../../domain/result-reports/results.ts'
import { lineKey, type ReportDetail, type ResultReport } from '../../../domain/result-reports/schemas.ts'
import type { Vocabularies } from '../../../domain/catalogue/vocabularies.ts'
import { fold } from '../../../domain/text.ts'
import { notFound } from '../../platform/http/errors.ts'
import { offsetOf } from '../../platform/http/paging.ts'
import { listOf, rowsWhere, textOf } from '../../store/rows/look-up.ts'
import { loadVocabularies } from '../../store/rows/vocabularies.ts'
import type { Actor } from '../../store/visibility/actor.ts'
import type { Db } from '../../store/visibility/find.ts'
import { type CurrentResult, currentResults } from './results.ts'

/** A report is for whoever issued it and for its animals' owners. The issuer's other groups get it only once it has no animal left. */
function reportsOf(db: Db, actor: Actor) {
  return db
    .selectFrom('result_reports as report')
    .select([
      'report.uuid',
      'number',
      'edition',
      'report.created_at',
      'requester',
      'released_by',
      'replaces_uuid',
    ])
    .where((eb) => {
      const animals = eb
        .selectFrom('reported_tests')
        .innerJoin('samples', 'samples.uuid', 'sample_uuid')
        .innerJoin('hosts', 'hosts.id', 'samples.host_id')
        .select('hosts.id')
        .where((test) =>
          test('report_uuid', 'in', [test.ref('report.uuid'), test.ref('report.replaces_uuid')]),
        )
      return eb.or([
        eb('report.created_by_id', '=', actor.id),
        eb.exists(animals.where('owner_id', 'in', actor.ownerIds)),
        eb('report.created_by_id', 'in', actor.ownerIds).and(eb.not(eb.exists(animals))),
      ])
    })
}

type ReportRow = Awaited<ReturnType<ReturnType<typeof reportsOf>['executeTakeFirstOrThrow']>>

export async function requireReport(db: Db, actor: Actor, uuid: string) {
  const report = await reportsOf(db, actor)
    .select(['remarks', 'document', 'letterhead_uuid', 'report.created_by_id'])
    .where('report.uuid', '=', uuid)
    .executeTakeFirst()
  if (!report) throw notFound('Laudo não encontrado.')
  return report
}

export async function reportedTests(db: Db, reportUuid: string) {
  const rows = await db
    .selectFrom('reported_tests')
    .select(['test_uuid', 'sample_uuid', 'animal', 'facts'])
    .where('report_uuid', '=', reportUuid)
    .orderBy('id')
    .execute()
  return rows.map((row) => ({ ...row, facts: resultFactsSchema.parse(JSON.parse(row.facts)) }))
}

export type ReportedTest = Awaited<ReturnType<typeof reportedTests>>[number]

/** Two results with the same are about one sample and one pathogen. */
export function questionOf({ sample_uuid, facts }: Pick<ReportedTest, 'sample_uuid' | 'facts'>): string {
  return `${sample_uuid} ${facts.pathogen}`
}

/** A report is outdated by a change to one of its tests, and by a later test that answers otherwise. */
function changesSince(
  issuedAt: string,
  reported: readonly ReportedTest[],
  current: readonly CurrentResult[],
  vocabularies: Vocabularies,
): string[] {
  const byKey = new Map(current.map((result) => [lineKey(result), result]))
  const byQuestion = Map.groupBy(current, questionOf)
  const changes = reported.flatMap((test) => {
    const now = byKey.get(lineKey(test))
    const later = byQuestion.get(questionOf(test))?.filter(({ recorded_at }) => recorded_at > issuedAt) ?? []
    const differences = [
      ...(now
        ? describeDifferences(test.facts, now.facts, vocabularies)
        : [`"${resultWord(test.facts, vocabularies)}" deixou de valer`]),
      ...later
        .filter(({ facts }) => !now || facts.result !== test.facts.result)
        .map(({ facts }) => `há um teste novo: ${resultWord(facts, vocabularies)}`),
    ]
    return differences.length > 0 ? `${test.animal}, ${test.facts.pathogen}: ${differences.join('; ')}.` : []
  })
  return [...new Set(changes)]
}

export async function findVersion(db: Db, column: 'uuid' | 'replaces_uuid', uuid: string | null) {
  const found = db
    .selectFrom('result_reports')
    .select(['uuid', 'number'])
    .where(column, '=', uuid ?? '')
  return (await found.orderBy('id', 'desc').executeTakeFirst()) ?? null
}

async function present(db: Db, row: ReportRow, vocabularies: Vocabularies): Promise<ResultReport> {
  const { uuid, number, edition, requester, released_by, created_at: issued_at } = row
  const tests = await reportedTests(db, uuid)
  const replaced_by = await findVersion(db, 'replaces_uuid', uuid)
  const inForce = replaced_by ? [] : tests
  const current = await currentResults(
    db,
    inForce.map(({ sample_uuid }) => sample_uuid),
  )
  return {
    ...{ uuid, number, edition, issued_at, requester, released_by, replaced_by },
    animals: [...new Map(tests.map(({ animal, facts }) => [facts.catalog_number, animal])).values()],
    test_count: tests.length,
    replaces: await findVersion(db, 'uuid', row.replaces_uuid),
    changes: changesSince(issued_at, inForce, current, vocabularies),
  }
}

export async function readReport(db: Db, actor: Actor, uuid: string): Promise<ReportDetail> {
  const row = await requireReport(db, actor, uuid)
  const report = await present(db, row, await loadVocabularies(db))
  const document = documentSchema.parse(JSON.parse(row.document))
  const [letterhead] = await rowsWhere(db, 'letterheads', 'uuid', [row.letterhead_uuid], ['logo'])
  if (document.letterhead) document.letterhead.logo = textOf(letterhead?.logo)
  if (report.replaced_by)
    document.warning = `Sem validade: substituído pelo laudo ${report.replaced_by.number}.`
  return { ...report, document }
}

/** Neither database folds accents, and a laboratory's reports are thousands at most. */
async function matching(db: Db, reports: readonly ReportRow[], search: string): Promise<ReportRow[]> {
  const words = fold(search).split(' ')
  const animals = await db
    .selectFrom('reported_tests')
    .select(['report_uuid', 'animal'])
    .distinct()
    .where('report_uuid', 'in', listOf(db, ['', ...reports.map(({ uuid }) => uuid)]))
    .execute()
  const byReport = Map.groupBy(animals, ({ report_uuid }) => report_uuid)
  return reports.filter(({ uuid, number, requester, released_by }) => {
    const ids = byReport.get(uuid)?.map(({ animal }) => animal) ?? []
    const text = fold([number, requester, released_by, ...ids].join(' '))
    return words.every((word) => text.includes(word))
  })
}

export async function listReports(db: Db, actor: Actor, query: PageQuery & { search?: string }) {
  const all = await reportsOf(db, actor).orderBy('report.id', 'desc').execute()
  const found = query.search ? await matching(db, all, query.search) : all
  const vocabularies = await loadVocabularies(db)
  const results: ResultReport[] = []
  for (const row of found.slice(offsetOf(query), offsetOf(query) + query.page_size))
    results.push(await present(db, row, vocabularies))
  return { results, count: found.length }
}
