/* Finds freezers and boxes by name with one seek for each, however many tubes they hold. */
import { type Kysely, type RawBuilder, sql } from 'kysely'
import { placeKey } from '../../../domain/catalogue/identifiers.ts'
import type { Tables } from '../../platform/db/tables.ts'

/** A tube with a freezer and no box has no `box_key`, and an index of its own. */
export const UNBOXED = sql<boolean>`box_key is null and freezer is not null`

/** The box keys of a freezer, which begin with its own key and a tab. */
export function inFreezer(freezer: string): RawBuilder<boolean> {
  return sql`box_key >= ${`${placeKey(freezer)}\t`} and box_key < ${`${placeKey(freezer)}\n`}`
}

async function distinct(
  db: Kysely<Tables>,
  column: 'box_key' | 'freezer',
  indexed: RawBuilder<boolean>,
  [from, below]: [string, string?] = [''],
): Promise<string[]> {
  const name = sql.ref(column)
  const within = below ? sql`and known < ${below}` : sql``
  const { rows } = await sql<{ known: string }>`with recursive names (known) as (
      select min(${name}) from aliquots where ${indexed} and ${name} >= ${from}
      union all
      select (select min(${name}) from aliquots where ${indexed} and ${name} > known) from names
      where known is not null ${within}
    ) select known from names where known is not null ${within}`.execute(db)
  return rows.map(({ known }) => known)
}

/** Of the boxes that hold a tube, in one freezer or in all. */
export function filledBoxKeys(db: Kysely<Tables>, freezer?: string): Promise<string[]> {
  const key = placeKey(freezer)
  return distinct(db, 'box_key', sql`box_key is not null`, freezer ? [`${key}\t`, `${key}\n`] : undefined)
}

/** As they are spelled on the tubes that are in no box: of one freezer, or of all. */
export async function unboxedFreezers(db: Kysely<Tables>, freezer?: string): Promise<string[]> {
  const names = await distinct(db, 'freezer', UNBOXED)
  return freezer ? names.filter((name) => placeKey(name) === placeKey(freezer)) : names
}
