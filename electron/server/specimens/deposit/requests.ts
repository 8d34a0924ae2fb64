import { type SelectQueryBuilder, sql } from 'kysely'
import { z } from 'zod'
import { inputShape } from '../../../domain/catalogue/schemas.ts'
import type { DepositEntity } from '../../../domain/deposit/row.ts'
import { ApiError } from '../../platform/http/errors.ts'
import { pageQuery } from '../../platform/http/paging.ts'
import { idSchema } from '../../platform/http/route.ts'

/** Web forms send an empty text for a reference that is not set. */
export const optionalId = z.preprocess((id) => (id === '' ? null : id), idSchema.nullish()).optional()

export const optionalCode = z.string().max(200).nullish()

/** An entity's fields, the `version` that the client read, and `more`. */
export function bodyOf<S extends z.ZodRawShape>(entity: DepositEntity, more: S) {
  return z.looseObject({ ...inputShape(entity), version: z.number().int().nullish(), ...more })
}

/** Clients of the base API read one page and take it for the whole list, so a page is as large as it can be. */
export const listQuery = pageQuery.extend({ page_size: pageQuery.shape.page_size.unwrap().default(1000) })

/** One 400 that names a bad reference together with whatever else is wrong in the values. */
export async function refuseWith(
  referenceErrors: Record<string, string[]>,
  values: Promise<unknown>,
): Promise<never> {
  const fieldErrors = await values.then(
    () => ({}),
    (error: unknown) => {
      if (error instanceof ApiError && error.status === 400) return error.body
      throw error
    },
  )
  throw new ApiError(400, { ...referenceErrors, ...fieldErrors })
}

export async function countOf<D, T extends keyof D>(rows: SelectQueryBuilder<D, T, object>): Promise<number> {
  const counted: unknown = await rows.select(sql`count(*)`.as('count')).executeTakeFirst()
  return z.object({ count: z.coerce.number() }).parse(counted).count
}
