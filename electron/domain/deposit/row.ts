import { z } from 'zod'

export const rowId = z.coerce.number().int().positive()

export const replyText = z
  .union([z.string().min(1), z.number().transform(String)])
  .nullable()
  .catch(null)

export const replyId = rowId.nullable().catch(null)

/** What every deposited row carries beside its fields. A base server sends only the id. */
export const rowShape = {
  id: rowId,
  version: z.number().nullable().catch(null),
  modified: replyText,
  is_owner: z.boolean().nullable().catch(null),
}

export const DEPOSIT_ENTITIES = ['host', 'sample', 'aliquot', 'diagnosis'] as const

export type DepositEntity = (typeof DEPOSIT_ENTITIES)[number]

/** The capability behind every extra of the deposit screens. */
export const DEPOSIT_EXTRAS = 'deposit'

/** The most rows that one batch (a test run, a species correction) takes. */
export const MAX_BATCH = 1000

/** What names a record in the edit modal. */
export const recordHeadSchema = z.object({
  material_sample_id: z.string(),
  scientific_name: replyText,
  event_date: replyText,
  is_owner: rowShape.is_owner,
})

export type RecordHead = z.infer<typeof recordHeadSchema>
