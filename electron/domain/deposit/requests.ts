import { z } from 'zod'
import { inputShape } from '../catalogue/schemas.ts'
import { idSchema } from '../endpoint.ts'
import { pageQuery } from '../page.ts'
import { typedFormSchema } from './drafts.ts'
import type { DepositEntity } from './row.ts'

/** Web forms send an empty text for a reference that is not set. */
export const optionalId = z.preprocess((id) => (id === '' ? null : id), idSchema.nullish()).optional()

export const optionalCode = z.string().max(200).nullish()

/** An entity's fields, the `version` that the client read, and `more`. */
export function bodyOf<S extends z.ZodRawShape>(entity: DepositEntity, more: S) {
  return z.looseObject({ ...inputShape(entity), version: z.number().int().nullish(), ...more })
}

/** Clients of the base API read one page and take it for the whole list, so a page is as large as it can be. */
export const listQuery = pageQuery.extend({ page_size: pageQuery.shape.page_size.unwrap().default(1000) })

export const draftShape = { id: optionalId, draft_form: typedFormSchema.nullish() }
