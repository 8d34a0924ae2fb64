import { z } from 'zod'
import { documentSchema, logoSchema } from '../documents/document.ts'
import { pageQuery } from '../page.ts'
import { recordFilterSchema } from '../records/filter.ts'
import { optionalText, requiredText, uuidSchema } from '../shipments/schemas.ts'

/** A plate of 384 wells and five targets fits. */
export const MAX_REPORTED_TESTS = 2000
export const TOO_MANY_TESTS = 'Um laudo leva até 2.000 resultados. Selecione menos registros.'

export const REPORTS_PAGE = '/laudos'

export function reportLink(uuid: string): string {
  return `${REPORTS_PAGE}/${uuid}`
}

/** What a report is to be about: one of these. */
export const subjectSchema = z
  .object({
    /** Any capture of the animal. */
    animal: uuidSchema,
    ids: recordFilterSchema.shape.ids,
    run: uuidSchema,
    /** Of a run whose results were typed or imported. */
    run_name: z.string().trim().min(1).max(200),
    /** The report to correct. */
    replaces: uuidSchema,
  })
  .partial()

export type ReportSubject = z.infer<typeof subjectSchema>

export function newReportLink(subject: ReportSubject): string {
  return `${REPORTS_PAGE}/novo?${new URLSearchParams(subject)}`
}

/** A current test, in the words that a report would have for it. */
const lineSchema = z.object({
  /** Of a diagnosis, or of a pool's result. */
  test_uuid: z.string(),
  sample_uuid: z.string(),
  /** Goes back with the test, so that a result that changed meanwhile is not issued unseen. */
  digest: z.string(),
  animal: z.string(),
  species: z.string(),
  code: z.string(),
  material: z.string(),
  pathogen: z.string(),
  method: z.string(),
  result: z.string(),
  evidence: z.string(),
  is_positive: z.boolean(),
})

export function lineKey(line: { test_uuid: string; sample_uuid: string }): string {
  return `${line.test_uuid} ${line.sample_uuid}`
}

export const draftSchema = z.object({
  lines: z.array(
    lineSchema.extend({
      /** False in a correction, for a test that has nothing to do with what the old report said. */
      chosen: z.boolean(),
      /** The number of another report in force that has it. */
      reported_in: z.string().nullable(),
    }),
  ),
  /** How many samples of the subject are other people's, and so left out. */
  foreign_count: z.number(),
  replaces: z.string().nullable(),
  requester: z.string(),
  remarks: z.string(),
  /** The one on the caller's last report. */
  registration: z.string(),
  letterhead: z.string(),
})

export type ReportDraft = z.infer<typeof draftSchema>

export const newReportSchema = z.object({
  tests: z
    .array(z.object({ test_uuid: uuidSchema, sample_uuid: uuidSchema, digest: z.string().max(100) }))
    .max(MAX_REPORTED_TESTS, TOO_MANY_TESTS),
  requester: requiredText('Informe quem solicitou o exame.', 500),
  registration: requiredText('Informe o seu registro profissional, como CRMV-SP 12345.', 100),
  remarks: optionalText(4000),
  /** With no tests, the new version cancels it. */
  replaces: uuidSchema.optional(),
  reason: optionalText(500),
})

export type NewReport = z.output<typeof newReportSchema>

const otherVersionSchema = z.object({ uuid: z.string(), number: z.string() }).nullable()

export const reportSchema = z.object({
  uuid: z.string(),
  number: z.string(),
  edition: z.number(),
  issued_at: z.string(),
  requester: z.string(),
  released_by: z.string(),
  /** The ids of its animals. */
  animals: z.array(z.string()),
  test_count: z.number(),
  replaces: otherVersionSchema,
  replaced_by: otherVersionSchema,
  /** What the records now say otherwise. Empty for a report that was replaced. */
  changes: z.array(z.string()),
})

export type ResultReport = z.infer<typeof reportSchema>

export const reportDetailSchema = reportSchema.extend({ document: documentSchema })

export type ReportDetail = z.infer<typeof reportDetailSchema>

export const reportQuerySchema = pageQuery.extend({ search: z.string().trim().max(200).optional() })

export const letterheadSchema = z.object({
  /** Blank: a report is headed by the institution of whoever issues it. */
  name: z.string().trim().max(200, 'Use até 200 caracteres.'),
  details: z.string().trim().max(600, 'Use até 600 caracteres.'),
  logo: logoSchema.nullable(),
})

export type Letterhead = z.infer<typeof letterheadSchema>
