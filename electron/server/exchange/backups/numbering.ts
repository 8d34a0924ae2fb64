/*
 * Labels printed after a backup are still on their tubes when it is restored. So the restored database learns every code
 * and id that the replaced one gave out. Where it cannot, it forgets where it lives, and takes a new site code at its start.
 */
import { randomUUID } from 'node:crypto'
import type Sqlite from 'better-sqlite3'
import { databaseIdOf, inspect } from '../../platform/db/inspect.ts'

/** More rows than a table can have gained since any backup. */
const ID_GAP = 1_000_000

function hasCodes(file: Sqlite.Database): boolean {
  return Boolean(file.prepare("select 1 from sqlite_master where name = 'codes'").get())
}

function lastIdsOf(file: Sqlite.Database): Map<string, number> {
  return new Map(file.prepare<[], [string, number]>('select name, seq from sqlite_sequence').raw().all())
}

/** A code given since the backup now names a removed row, and its label says so. */
function carryCodes(file: Sqlite.Database, replaced: Sqlite.Database): void {
  const addCode = file.prepare('insert into codes values (?, ?, ?) on conflict do nothing')
  const bury = file.prepare(`insert into tombstones (uuid, entity, entity_id, removed_at, content)
    select @uuid, @entity, 0, @now, '{}' where not exists (select 1 from hosts where uuid = @uuid
      union all select 1 from samples where uuid = @uuid union all select 1 from aliquots where uuid = @uuid)
    on conflict do nothing`)
  // A draft that was finished after the backup can now be finished as something else, so it parts from those codes.
  const renewDrafts = ['hosts', 'samples'].map((table) =>
    file.prepare(`update ${table} set uuid = ? where uuid = ? and is_draft = 1`),
  )
  const now = new Date().toISOString()
  const codes = replaced
    .prepare<[], [string, string, string | null]>('select code, entity, uuid from codes')
    .raw()
  for (const [code, entity, uuid] of codes.iterate()) {
    if (addCode.run(code, entity, uuid).changes === 0 || !uuid) continue
    for (const renew of renewDrafts) renew.run(randomUUID(), uuid)
    bury.run({ uuid, entity, now })
  }

  const site = replaced.prepare<[], unknown[]>(
    "select key, value from settings where key in ('site_code', 'site_home')",
  )
  for (const setting of site.raw().all())
    file.prepare('insert or replace into settings values (?, ?)').run(setting)
  const serial = replaced.prepare("select value from counters where name = 'catalog_serial'").pluck().get()
  file.prepare("update counters set value = max(value, ?) where name = 'catalog_serial'").run(serial)
}

/**
 * Drafts on the workstations name their host or sample by id. Were the ids given since the backup given again, such a
 * draft would be saved to another animal.
 */
function continueIds(file: Sqlite.Database, replaced: Map<string, number> | null): void {
  const restored = lastIdsOf(file)
  const tables = file
    .prepare<[], string>("select name from sqlite_master where type = 'table' and sql like '%autoincrement%'")
    .pluck()
    .all()
  file.exec('delete from sqlite_sequence')
  for (const table of tables) {
    const last = restored.get(table) ?? 0
    file
      .prepare('insert into sqlite_sequence (name, seq) values (?, cast(? as integer))')
      .run(table, replaced ? Math.max(last, replaced.get(table) ?? 0) : last + ID_GAP)
  }
}

/** `file` is the copy that is about to take the place of the database at `replacedPath`, which may be damaged or missing. */
export function continueNumbering(file: Sqlite.Database, replacedPath: string): void {
  file.exec("delete from settings where key = 'site_home'")
  const learn = file.transaction((replaced: Sqlite.Database) => {
    if (databaseIdOf(replaced) !== databaseIdOf(file)) return null
    if (hasCodes(file) && hasCodes(replaced)) carryCodes(file, replaced)
    return lastIdsOf(replaced)
  })
  let lastIds = null
  try {
    lastIds = inspect(replacedPath, learn)
  } catch {
    // Nothing was learnt, and the gap and the new site code make up for it.
  }
  file.transaction(continueIds)(file, lastIds)
}
