import { type Kysely, sql } from 'kysely'
import { fold } from '../../../domain/text.ts'
import type { Tables } from '../../platform/db/tables.ts'
import type { TallyKind } from './tables.ts'

/** `tallies as r`, of one kind. The alias is that of `records`, so that a condition on the owner serves both. */
export function talliesOf(db: Kysely<Tables>, kind: TallyKind) {
  return db.selectFrom('tallies as r').where('r.kind', '=', kind)
}

/** The count under each key, from the largest. */
export function byKey(tallies: ReturnType<typeof talliesOf>): Promise<{ key: string; total: number }[]> {
  return tallies
    .select(['key', sql<number>`sum(n)`.as('total')])
    .groupBy('key')
    .orderBy('total', 'desc')
    .orderBy('key')
    .execute()
}

/** Of tallies by name, the commonest spelling of each, in the order of their levelled keys. */
export async function spellingsOf(
  tallies: ReturnType<typeof talliesOf>,
  level: (name: string) => string = fold,
): Promise<Map<string, string>> {
  const spellings = new Map((await byKey(tallies)).toReversed().map(({ key }) => [level(key), key]))
  spellings.delete('')
  return new Map([...spellings].sort(([a], [b]) => (a < b ? -1 : 1)))
}
