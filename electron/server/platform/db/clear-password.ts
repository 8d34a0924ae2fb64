/**
 * The first release kept the mail server in the setting `smtp`, with its password in clear. This is no numbered
 * migration, since it needs the key, must rewrite the file, and has to come before the backup that precedes those.
 * The old row is emptied first and deleted last, so that a run that is cut short is taken up again.
 */
import Sqlite from 'better-sqlite3'
import { sql } from 'kysely'
import { smtpSchema } from '../../../domain/admin/schemas.ts'
import { listBackups, shortId } from './backup-folder.ts'
import { mainFile } from './connect.ts'
import { databaseIdOf, inspect } from './inspect.ts'
import { replacedDatabases } from './replaced.ts'
import type { Database, DatabaseLocation } from './store.ts'
import { encryptSmtp, MAIL_SETTING } from './stored-smtp.ts'

function oldSetting(file: Sqlite.Database): string | undefined {
  return file.prepare<[], string>("select value from settings where key = 'smtp'").pluck().get()
}

/** Where no key can be kept the password is dropped, and administrators are asked for it. */
function encrypted(location: DatabaseLocation, json: string): string | null {
  const smtp = smtpSchema.nullable().parse(JSON.parse(json))
  return smtp && JSON.stringify(encryptSmtp(location, smtp))
}

/** `compact` is for a backup: it has no free space, where a file that was in use may hold earlier passwords. */
export function encryptPasswordInFile(dataDir: string, path: string, { compact = false } = {}): void {
  const old = inspect(path, oldSetting)
  if (old === undefined) return
  const stored = encrypted({ dataDir }, old)
  const file = new Sqlite(path, { fileMustExist: true })
  try {
    file.pragma('secure_delete = on')
    file.transaction(() => {
      if (stored) file.prepare('replace into settings values (?, ?)').run(MAIL_SETTING, stored)
      file.exec("update settings set value = 'null' where key = 'smtp'")
    })()
    if (!compact) file.exec('vacuum')
    file.pragma('wal_checkpoint(truncate)')
    file.exec("delete from settings where key = 'smtp'")
  } finally {
    file.close()
  }
}

/** The database, and those of its copies that are within reach. */
export function encryptPasswordInFolder(dataDir: string): void {
  const path = mainFile(dataDir)
  if (inspect(path, oldSetting) === undefined) return
  const id = shortId(inspect(path, databaseIdOf))
  const backups = listBackups(dataDir).filter(({ database }) => database === id)
  for (const copy of [...backups, ...replacedDatabases(dataDir)]) {
    try {
      encryptPasswordInFile(dataDir, copy.path, { compact: copy.reason !== 'substituido' })
    } catch {
      // A copy that is damaged or read-only must not keep the lab from starting.
    }
  }
  encryptPasswordInFile(dataDir, path)
}

/** For the server alone to call: a command run by another account would make the key in that account's home. */
export async function encryptPasswordInPostgres(database: Database): Promise<void> {
  const find = (db: Database['read']) =>
    db.selectFrom('settings').select('value').where('key', '=', 'smtp').executeTakeFirst()
  if (!(await find(database.read))) return
  await database.write(async ({ db }) => {
    const stored = encrypted(database.location, (await find(db))?.value ?? 'null')
    if (!stored) return
    await db.deleteFrom('settings').where('key', '=', MAIL_SETTING).execute()
    await db.insertInto('settings').values({ key: MAIL_SETTING, value: stored }).execute()
    await db.updateTable('settings').set({ value: 'null' }).where('key', '=', 'smtp').execute()
  })
  await sql`vacuum full settings`.execute(database.read)
  await database.write(({ db }) => db.deleteFrom('settings').where('key', '=', 'smtp').execute())
}
