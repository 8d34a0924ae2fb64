import { existsSync } from 'node:fs'
import { dirname, join } from 'node:path'
import type Sqlite from 'better-sqlite3'
import type { AccountsSource } from '../../../domain/backups/recovery.ts'
import { backupsIn, listBackups, shortId } from '../../platform/db/backup-folder.ts'
import { mainFile } from '../../platform/db/connect.ts'
import { databaseIdOf, inspect } from '../../platform/db/inspect.ts'
import { replacedDatabases } from '../../platform/db/replaced.ts'
import { type Cell, quoteNames } from '../../platform/db/store.ts'

type Row = Record<string, Cell>

/** Whoever sets the mail server receives the reset codes, so it opens accounts as a recovery code does. */
const ACCESS_SETTINGS = "key in ('smtp', 'mail_server', 'recovery_codes')"
const TABLES = ['users', 'work_groups', 'work_group_members', 'settings']

interface Accounts {
  users: Row[]
  groups: Row[]
  members: Row[]
  settings: Row[]
  copies: Row[]
}

function hasTable(file: Sqlite.Database, name: string): boolean {
  return Boolean(file.prepare('select 1 from sqlite_master where name = ?').get(name))
}

/** Null for a file that is another database's, or whose accounts are damaged. Damage elsewhere in it does not count. */
function readAccounts(path: string, databaseId: string): Accounts | null {
  try {
    return inspect(path, (file) => {
      const sound = TABLES.every((table) => file.pragma(`quick_check(${table})`, { simple: true }) === 'ok')
      if (!sound || databaseIdOf(file) !== databaseId) return null
      const all = (query: string): Row[] => file.prepare<[], Row>(query).all()
      return {
        users: all('select * from users order by id'),
        groups: all('select * from work_groups'),
        members: all('select group_id, uuid from work_group_members join users on users.id = user_id'),
        settings: all(`select * from settings where ${ACCESS_SETTINGS}`),
        copies: hasTable(file, 'field_copies') ? all('select * from field_copies') : [],
      }
    })
  } catch {
    return null
  }
}

/** Newest first. The backup's own folder is searched too: on a new computer, no folder has been chosen yet. */
function sources(dataDir: string, backup: string, databaseId: string): (AccountsSource & { path: string })[] {
  const beside = backupsIn(dirname(backup)).map((it) => ({ ...it, path: join(dirname(backup), it.name) }))
  const copies = [
    ...[...listBackups(dataDir), ...beside].filter(({ database }) => database === shortId(databaseId)),
    ...replacedDatabases(dataDir),
  ]
  return [
    ...(existsSync(mainFile(dataDir)) ? [{ path: mainFile(dataDir), as_of: null }] : []),
    ...copies
      .sort((a, b) => b.made_at.localeCompare(a.made_at))
      .map(({ path, made_at }) => ({ path, as_of: made_at })),
  ]
}

/** The two files may be of different versions, so only the columns that both have are written. */
function upsert(file: Sqlite.Database, table: string, row: Row, key = 'id'): void {
  const columns = file
    .prepare<[string], string>('select name from pragma_table_info(?)')
    .pluck()
    .all(table)
    .filter((name) => name in row)
  const names = quoteNames(columns)
  file
    .prepare(
      `insert into ${table} (${names}) values (${columns.map(() => '?').join(', ')})
      on conflict (${key}) do update set (${names}) = (${columns.map((name) => `excluded."${name}"`).join(', ')})`,
    )
    .run(columns.map((name) => row[name]))
}

/** Each new password and each deactivation raises an account's epoch, so a higher one is newer whatever its file. */
function newerThan(users: readonly Row[], others: readonly Row[]): Row[] {
  const epochs = new Map(others.map(({ uuid, sign_in_epoch }) => [uuid, Number(sign_in_epoch)]))
  return users.filter(({ uuid, sign_in_epoch }) => Number(sign_in_epoch) > (epochs.get(uuid) ?? Infinity))
}

function writeUsers(file: Sqlite.Database, users: readonly Row[], restored: readonly Row[]): void {
  const kept = new Set(newerThan(restored, users).map(({ uuid }) => uuid))
  // An address may have passed from one account to another since.
  const freeAddress = file.prepare(
    "update users set email = id || '.' || email, is_active = 0 where email = ?",
  )
  const idTaken = file.prepare('select 1 from users where id = ?')
  for (const user of users.filter(({ uuid }) => !kept.has(uuid))) {
    freeAddress.run(user.email)
    const known = restored.find(({ uuid }) => uuid === user.uuid)
    upsert(file, 'users', { ...user, id: known?.id ?? (idTaken.get(user.id) ? null : (user.id ?? null)) })
  }
}

function writeAccounts(file: Sqlite.Database, accounts: Accounts, restored: readonly Row[]): void {
  const { users, groups, members, settings, copies } = accounts
  writeUsers(file, users, restored)
  file.exec(
    `delete from work_group_members; delete from work_groups; delete from settings where ${ACCESS_SETTINGS}`,
  )
  for (const group of groups) upsert(file, 'work_groups', group)
  const join = file.prepare(
    'insert into work_group_members (group_id, user_id) select ?, id from users where uuid = ?',
  )
  for (const { group_id, uuid } of members) join.run(group_id, uuid)
  for (const setting of settings) upsert(file, 'settings', setting, 'key')
  // A field copy made since the backup can give back what was lost, and one that was revoked stays so.
  for (const copy of hasTable(file, 'field_copies') ? copies : []) upsert(file, 'field_copies', copy, 'uuid')
  if (hasTable(file, 'sign_ups'))
    file.exec(
      "update sign_ups set status = 'approved' where status = 'pending' and email in (select email from users)",
    )
}

/**
 * A restore brings back records, never access: someone who was deactivated on Tuesday must not get in with Monday's
 * copy. Gives `file`, a copy of `backup`, the newest accounts that can be read. Null when it alone has any.
 */
export function keepNewestAccounts(
  file: Sqlite.Database,
  dataDir: string,
  backup: string,
): AccountsSource | null {
  const databaseId = databaseIdOf(file)
  const restored = file.prepare<[], Row>('select * from users').all()
  for (const { path, as_of } of sources(dataDir, backup, databaseId)) {
    const accounts = readAccounts(path, databaseId)
    if (!accounts) continue
    // As when a data folder copied long ago is brought up to date from a backup.
    if (newerThan(restored, accounts.users).length > 0 && newerThan(accounts.users, restored).length === 0)
      continue
    // The old row of the mail server may hold its password in clear.
    file.pragma('secure_delete = on')
    file.transaction(() => writeAccounts(file, accounts, restored))()
    return { as_of }
  }
  return null
}
