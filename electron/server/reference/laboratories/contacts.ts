import { type Kysely, sql } from 'kysely'
import type { Tables } from '../../platform/db/tables.ts'

declare module '../../platform/db/tables.ts' {
  interface Tables {
    laboratory_contacts: { laboratory_id: number; total: number }
  }
}

/** A tally and not a log: it says nothing of who asked, and a visitor cannot make it grow on disk. */
export async function addContact(db: Kysely<Tables>, laboratory_id: number): Promise<void> {
  await db
    .insertInto('laboratory_contacts')
    .values({ laboratory_id, total: 1 })
    .onConflict((conflict) =>
      conflict.column('laboratory_id').doUpdateSet({ total: sql`laboratory_contacts.total + 1` }),
    )
    .execute()
}

export async function contactsByLaboratory(db: Kysely<Tables>): Promise<Map<number, number>> {
  const tallies = await db.selectFrom('laboratory_contacts').selectAll().execute()
  return new Map(tallies.map(({ laboratory_id, total }) => [laboratory_id, total]))
}

export async function countContacts(db: Kysely<Tables>): Promise<number> {
  return [...(await contactsByLaboratory(db)).values()].reduce((sum, total) => sum + total, 0)
}
