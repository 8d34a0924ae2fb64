import { type Migration, runScript } from './migration.ts'

const WEEK_MS = 7 * 24 * 3_600_000

/** The temporary passwords that were given before have a week from now. */
export const temporaryPasswords: Migration = {
  async main(tx) {
    await runScript(tx, 'alter table users add column password_expires_at text;')
    await tx.db
      .updateTable('users')
      .set({ password_expires_at: new Date(Date.now() + WEEK_MS).toISOString() })
      .where('must_change_password', '=', 1)
      .execute()
  },
}
