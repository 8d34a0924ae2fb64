import { v7 as newUuid } from 'uuid'
import { today } from '../../../domain/parse/date.ts'
import { reportDocument } from '../../../domain/result-reports/document.ts'
import { lineKey, type NewReport } from '../../../domain/result-reports/schemas.ts'
import { conflict, invalid } from '../../platform/http/errors.ts'
import { applyChanges } from '../../store/changes/apply.ts'
import type { Change } from '../../store/changes/edit.ts'
import type { Writer } from '../../store/changes/writer.ts'
import { loadVocabularies } from '../../store/rows/vocabularies.ts'
import { type Actor, requireOwner } from '../../store/visibility/actor.ts'
import type { Db } from '../../store/visibility/find.ts'
import { requireLastVersion } from './draft.ts'
import { letterheadFor } from './letterhead.ts'
import { reportedTests } from './read.ts'
import { currentResults, digestOf, withAssays } from './results.ts'

const NOT_OWNER = 'Só o responsável pelos registros, ou o seu grupo, emite o laudo deles.'

/** "L-K7QM-2026-0012". It is counted in `codes`, which a restore carries over, and so is never given again. */
async function giveNumber(writer: Writer, day: string, uuid: string): Promise<string> {
  const stem = `L-${writer.site}-${day.slice(0, 4)}-`
  const given = await writer.db
    .selectFrom('codes')
    .select('code')
    .where('code', '>', stem)
    .where('code', '<', `${stem}:`)
    .execute()
  const last = given.reduce((highest, { code }) => Math.max(highest, Number(code.slice(stem.length)) || 0), 0)
  const code = stem + String(last + 1).padStart(4, '0')
  await writer.db.insertInto('codes').values({ code, entity: 'result_report', uuid }).execute()
  return code
}

async function chosenResults(db: Db, actor: Actor, tests: NewReport['tests']) {
  const digests = new Map(tests.map((test) => [lineKey(test), test.digest]))
  const current = await currentResults(
    db,
    tests.map(({ sample_uuid }) => sample_uuid),
  )
  for (const { owner_id } of current) requireOwner(actor, owner_id, NOT_OWNER)
  const chosen = current.filter((result) => digests.get(lineKey(result)) === digestOf(result))
  if (chosen.length < digests.size)
    throw conflict(
      'Um resultado mudou depois que você abriu esta página. Confira a lista e emita de novo.',
      'results_changed',
    )
  return withAssays(db, chosen)
}

/** Whoever was given some of a report's animals may read it, but not withdraw what it says of the others. */
async function requireCorrectable(db: Db, actor: Actor, uuid: string) {
  const old = await requireLastVersion(db, actor, uuid)
  const samples = (await reportedTests(db, uuid)).map(({ sample_uuid }) => sample_uuid)
  if (!actor.ownerIds.includes(old.created_by_id ?? 0))
    for (const { owner_id } of await currentResults(db, samples)) requireOwner(actor, owner_id, NOT_OWNER)
  return old
}

export async function issueReport(writer: Writer, actor: Actor, order: NewReport) {
  const { db } = writer
  const { requester, registration, remarks, reason } = order
  const old = order.replaces ? await requireCorrectable(db, actor, order.replaces) : null
  if (old && !reason) throw invalid({ reason: ['Diga o motivo da nova versão.'] })
  if (!old && order.tests.length === 0) throw invalid({ tests: ['Marque ao menos um resultado.'] })
  const results = await chosenResults(db, actor, order.tests)

  const [uuid, day] = [newUuid(), today()]
  const { uuid: letterhead_uuid, name, details } = await letterheadFor(db, actor)
  const number = await giveNumber(writer, day, uuid)
  const report = {
    number,
    edition: (old?.edition ?? 0) + 1,
    requester,
    released_by: actor.name,
    registration,
    remarks,
  }
  const replaces = old && reason ? { number: old.number, reason } : null
  const document = reportDocument(
    { ...report, day, replaces, letterhead: { name, details } },
    results,
    await loadVocabularies(db),
  )
  writer.changeSet.reason = replaces?.reason
  await applyChanges(writer, [
    {
      entity: 'result_report',
      uuid,
      values: {
        ...report,
        letterhead_uuid,
        replaces_uuid: old?.uuid ?? null,
        document: JSON.stringify(document),
      },
    },
    ...results.map(({ test_uuid, sample_uuid, animal, facts }): Change => ({
      entity: 'reported_test',
      values: { report_uuid: uuid, test_uuid, sample_uuid, animal, facts: JSON.stringify(facts) },
    })),
  ])
  return { uuid, number }
}
