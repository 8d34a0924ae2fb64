/* Finds freezers and boxes by name with one seek for each, however many tubes they hold. */
import { type Kysely, type RawBuilder, sql } from 'kysely'
import { placeKey } from '../../../domain/catalogue/identifiers.ts'
import type { Dialect } from '../../platform/db/store.ts'
import type { Tables } from '../../platform/db/tables.ts'

const BOXED = sql<boolean>`box_key is not null`

/** A tube with a freezer and no box has no `box_key`, and an index of its own. */
export const UNBOXED = sql<boolean>`box_key is null and freezer is not null`

/** The box keys that begin with these parts: a freezer's key, or a freezer's and a rack's with a tab between. */
export function within(parts: string): RawBuilder<boolean> {
  return sql`box_key >= ${`${parts}\t`} and box_key < ${`${parts}\n`}`
}

/** `next` says which values lie beyond the one just found, which is `known`. */
async function distinct(
  db: Kysely<Tables>,
  column: 'box_key' | 'freezer',
  indexed: RawBuilder<boolean>,
  next: RawBuilder<unknown> = sql`known`,
): Promise<string[]> {
  const name = sql.ref(column)
  const { rows } = await sql<{ known: string }>`with recursive names (known) as (
      select min(${name}) from aliquots where ${indexed}
      union all
      select (select min(${name}) from aliquots where ${indexed} and ${name} > ${next}) from names where known is not null
    ) select known from names where known is not null`.execute(db)
  return rows.map(({ known }) => known)
}

/** Of the boxes that hold a tube. */
export function filledBoxKeys(db: Kysely<Tables>): Promise<string[]> {
  return distinct(db, 'box_key', BOXED)
}

/** The keys of each freezer and rack that hold a tube, with one seek for each rack. */
export async function filledRacks(
  db: Kysely<Tables>,
  dialect: Dialect,
): Promise<[freezer: string, rack: string][]> {
  const tabIn = (text: string): string =>
    dialect === 'sqlite' ? `instr(${text}, char(9))` : `strpos(${text}, chr(9))`
  const length = sql.raw(`${tabIn('known')} + ${tabIn(`substr(known, ${tabIn('known')} + 1)`)} - 1`)
  const keys = await distinct(db, 'box_key', BOXED, sql`substr(known, 1, ${length}) || ${'\n'}`)
  return keys.map((key) => {
    const [freezer = '', rack = ''] = key.split('\t')
    return [freezer, rack]
  })
}

/** As they are spelled on the tubes that are in no box: of one freezer, or of all. */
export async function unboxedFreezers(db: Kysely<Tables>, freezer?: string): Promise<string[]> {
  const names = await distinct(db, 'freezer', UNBOXED)
  return freezer ? names.filter((name) => placeKey(name) === placeKey(freezer)) : names
}
