import { newReportSchema, type ReportSubject } from '../../../domain/result-reports/schemas.ts'
import { draftReport } from '../../specimens/result-reports/draft.ts'
import { issueReport } from '../../specimens/result-reports/issue.ts'
import type { Writer } from '../../store/changes/writer.ts'
import type { Actor } from '../../store/visibility/actor.ts'
import { liveSamples } from '../../store/visibility/find.ts'

/** A report on the first samples that were tested, and the version that corrects its requester. All fictitious. */
export async function seedResultReports(writer: Writer, actor: Actor): Promise<void> {
  const samples = await liveSamples(writer.db)
    .innerJoin('diagnoses', 'diagnoses.sample_id', 'samples.id')
    .select('samples.id')
    .where('owner_id', '=', actor.id)
    .orderBy('diagnoses.id')
    .limit(3)
    .execute()
  async function issue(subject: ReportSubject, given: object) {
    const { lines: tests } = await draftReport(writer.db, actor, subject)
    const shared = {
      tests,
      registration: 'Registro fictício 0000',
      remarks: 'Laudo fictício, dos dados de exemplo.',
    }
    return issueReport(
      { ...writer, changeSet: { kind: 'edit' } },
      actor,
      newReportSchema.parse({ ...shared, ...given }),
    )
  }
  const { uuid: replaces } = await issue(
    { ids: samples.map(({ id }) => id).join() },
    { requester: 'Centro Fictício' },
  )
  await issue(
    { replaces },
    {
      replaces,
      requester: 'Centro Fictício de Zoonoses',
      reason: 'O nome do solicitante estava incompleto.',
    },
  )
}
