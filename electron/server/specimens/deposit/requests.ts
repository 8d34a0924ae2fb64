import { type SelectQueryBuilder, sql } from 'kysely'
import { z } from 'zod'
import { ApiError } from '../../platform/http/errors.ts'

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
