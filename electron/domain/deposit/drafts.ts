import { z } from 'zod'
import { replyId, replyText, rowId } from './row.ts'

/** What an input holds before it is parsed: text, a tick, tags, or named extra values. */
export const typedValueSchema = z.union([
  z.string(),
  z.boolean(),
  z.array(z.string()),
  z.array(z.object({ name: z.string(), value: z.string() })),
])

export type TypedValue = z.infer<typeof typedValueSchema>

/** A form as it was typed. It may hold what does not parse yet. */
export const typedFormSchema = z.record(z.string(), typedValueSchema)

export type TypedForm = z.infer<typeof typedFormSchema>

export const draftEntitySchema = z.enum(['host', 'sample'])

export const serverDraftSchema = z.object({
  entity: draftEntitySchema,
  id: rowId,
  modified: z.string(),
  /** The host of a sample's draft. */
  host_id: replyId,
  host_label: replyText,
  form: typedFormSchema,
})

export type ServerDraft = z.infer<typeof serverDraftSchema>
