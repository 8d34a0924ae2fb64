import { z } from 'zod'
import { replyShape } from '../catalogue/schemas.ts'
import { replyId, replyText, rowShape } from '../deposit/row.ts'

export const sampleSchema = z.object({
  ...replyShape('sample'),
  ...rowShape,
  is_draft: z.boolean().catch(false),
  /** The host's id. */
  hospedeiro: replyId,
  hospedeiro_catalog_number: replyText,
})

export type Sample = z.infer<typeof sampleSchema>

export const sampleSummarySchema = sampleSchema
  .pick({
    material_sample_id: true,
    hospedeiro_catalog_number: true,
    material_sample: true,
  })
  .extend({ id: replyId })

export type SampleSummary = z.infer<typeof sampleSummarySchema>

export const HOST_MISSING = 'ID do hospedeiro não encontrado. Salve o hospedeiro primeiro.'
