import { z } from 'zod'
import type { LooseValues } from '../../../domain/catalogue/entities.ts'
import { changedFields } from '../../../domain/catalogue/rules.ts'
import type { DepositEntity } from '../../../domain/deposit/row.ts'
import { fromRow, type Row, type Stored, TABLE_OF } from '../../store/rows/rows.ts'
import { anyTable } from '../../store/rows/look-up.ts'
import { staleVersion } from '../../platform/http/errors.ts'
import type { Db } from '../../store/visibility/find.ts'

export function givenUuid(uuid: unknown): string | undefined {
  return z.guid().safeParse(uuid).data?.toLowerCase()
}

/** A form makes its row's UUID when it opens, so the UUID finds that form's draft, or its earlier save. */
export async function findByUuid<E extends DepositEntity>(
  db: Db,
  entity: E,
  uuid: unknown,
): Promise<Stored<E> | undefined> {
  const given = givenUuid(uuid)
  if (!given) return undefined
  const row = await anyTable(db)
    .selectFrom(TABLE_OF[entity] as string)
    .selectAll()
    .where('uuid', '=', given)
    .executeTakeFirst()
  return row && fromRow(entity, row as Row<E>)
}

/**
 * Answers a form that was already saved, and whose reply never arrived. The same values get the saved row; values
 * changed since then are a conflict for the person to settle.
 */
export function answerRepeat<R>(stored: object, values: object, current: R): R {
  const given = Object.entries(values as LooseValues).filter(([, value]) => value !== null)
  if (changedFields(stored as LooseValues, Object.fromEntries(given)).length > 0) throw staleVersion(current)
  return current
}
