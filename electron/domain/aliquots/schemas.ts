import { z } from 'zod'
import { replyShape } from '../catalogue/schemas.ts'
import { replyId, replyText, rowShape } from '../deposit/row.ts'

/** An amount is null where it is not known, and on a server that keeps no events. */
export const remainingShape = {
  remaining_ul: z.number().nullable().catch(null),
  remaining_mg: z.number().nullable().catch(null),
  thaw_count: z.number().catch(0),
}

export const aliquotSchema = z.object({
  ...replyShape('aliquot'),
  ...rowShape,
  /** The sample's id, which is also the record's. */
  amostra: replyId,
  material_sample_id: replyText,
  ...remainingShape,
})

export type Aliquot = z.infer<typeof aliquotSchema>

export const ALIQUOT_DEFAULTS = { sample_size_unit_volume: 'μL', sample_size_unit_weight: 'g' } as const

export const ALIQUOT_KEY_MISSING = 'materialSampleID e numeroAliquota são obrigatórios'

export function aliquotExists(number: number | string): string {
  return `Alíquota #${number} já existe para esta amostra`
}
