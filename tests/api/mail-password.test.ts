import { mkdirSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs'
import { join } from 'node:path'
import Sqlite from 'better-sqlite3'
import { sql } from 'kysely'
import { afterEach, beforeEach, expect, onTestFinished, test, vi } from 'vitest'
import { backupName, listBackups } from '../../electron/server/platform/db/backup-folder.ts'
import { makeBackup } from '../../electron/server/platform/db/backup.ts'
import { connect } from '../../electron/server/platform/db/connect.ts'
import { migrate } from '../../electron/server/platform/db/migrate.ts'
import { keyFile } from '../../electron/server/platform/db/secrets.ts'
import { writeSetting } from '../../electron/server/platform/settings/settings.ts'
import { bionabio, databaseArgs } from '../support/cli.ts'
import { createPostgresDatabase } from '../support/postgres.ts'
import { scratchFolder } from '../support/scratch.ts'
import { DIALECT, startTestServer } from '../support/server.ts'
import { startSmtpServer } from '../support/smtp.ts'

const SMTP = '/api/ext/admin/smtp/'
const EARLIER_PASSWORD = 'senha-anterior-do-correio'
let smtp, database
let admins = 0

beforeEach(async () => {
  vi.stubEnv('BIONABIO_SECRET_KEY', '')
  vi.stubEnv('XDG_CONFIG_HOME', scratchFolder())
  smtp = await startSmtpServer()
  database = DIALECT === 'postgres' ? { url: await createPostgresDatabase() } : { dataDir: scratchFolder() }
})
afterEach(async () => {
  vi.unstubAllEnvs()
  await smtp.close()
})

async function start(location = database) {
  const server = await startTestServer({ database: location })
  onTestFinished(() => server.close())
  const admin = await server.signIn({ is_staff: true, email: `admin${++admins}@exemplo.test` })
  const { password: _password, ...withoutPassword } = smtp.settings
  return {
    server,
    admin,
    sendsWithStored: async () => (await admin.post(`${SMTP}test/`, withoutPassword)).status === 200,
  }
}

/** The raw bytes, free space included: each file under the data folder, or PostgreSQL's file of the settings. */
async function placesHolding(server, text) {
  if ('url' in database) {
    await sql`checkpoint`.execute(server.ctx.db.read)
    const { rows } = await sql`select pg_read_binary_file(pg_relation_filepath('settings')) as bytes`.execute(
      server.ctx.db.read,
    )
    return rows[0].bytes.includes(text) ? ['settings'] : []
  }
  return readdirSync(database.dataDir, { recursive: true }).filter((name) => {
    const path = join(database.dataDir, name)
    return statSync(path).isFile() && readFileSync(path).includes(text)
  })
}

/** As the first release left it, after the password had been changed once. On SQLite it has a backup too. */
async function storeInClear(last = smtp.settings) {
  const db = await connect(database)
  await migrate(db, 9)
  for (const setting of [{ ...smtp.settings, password: EARLIER_PASSWORD + ' '.repeat(300) }, last])
    await db.write((tx) => writeSetting(tx.db, 'smtp', setting))
  if ('dataDir' in database) {
    const { value } = await db.read
      .selectFrom('settings')
      .select('value')
      .where('key', '=', 'database_id')
      .executeTakeFirst()
    const folder = join(database.dataDir, 'backups')
    mkdirSync(folder)
    const file = new Sqlite(join(database.dataDir, 'bionabio.sqlite'))
    file.prepare('vacuum into ?').run(join(folder, backupName(new Date(), JSON.parse(value), 'diaria')))
    file.close()
  }
  await db.close()
}

test('the password is in neither the database nor a backup, and its key is for the owner alone', async () => {
  const { server, admin, sendsWithStored } = await start()
  await admin.put(SMTP, smtp.settings)
  if ('dataDir' in database) makeBackup(database.dataDir, 'manual')
  expect(await sendsWithStored()).toBe(true)
  expect(await placesHolding(server, smtp.settings.from)).not.toEqual([])
  expect(await placesHolding(server, smtp.settings.password)).toEqual([])
  expect(await placesHolding(server, readFileSync(keyFile(database), 'utf8'))).toEqual(
    'url' in database ? [] : ['secret.key'],
  )
  if (process.platform !== 'win32') expect(statSync(keyFile(database)).mode & 0o777).toBe(0o600)
})

test('without the key, no e-mail is promised and the password is asked again', async () => {
  const { server, admin, sendsWithStored } = await start()
  await admin.put(SMTP, smtp.settings)
  rmSync(keyFile(database))
  expect((await admin.get(SMTP)).body.smtp).toMatchObject({
    username: smtp.settings.username,
    has_password: false,
  })
  expect((await server.visitor.get('/api/ext/capabilities/')).body.mail).toBe(false)
  expect(
    (await server.visitor.post('/api/ext/password-reset/', { email: 'a@exemplo.test' })).body.delivery,
  ).toBe('administrator')
  expect(await sendsWithStored()).toBe(false)
  await admin.put(SMTP, smtp.settings)
  expect(await sendsWithStored()).toBe(true)
})

test('processes that share the variable share the password, with no key file', async () => {
  vi.stubEnv('BIONABIO_SECRET_KEY', 'k'.repeat(32))
  await (await start()).admin.put(SMTP, smtp.settings)
  const second = await start()
  expect(await second.sendsWithStored()).toBe(true)
  expect(() => statSync(keyFile(database))).toThrow('ENOENT')
  vi.stubEnv('BIONABIO_SECRET_KEY', 'x'.repeat(32))
  expect(await second.sendsWithStored()).toBe(false)
  expect(
    await bionabio(['user', 'list', ...databaseArgs(database)], { BIONABIO_SECRET_KEY: 'curta' }),
  ).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('pelo menos 32 caracteres'),
  })
})

test('a password stored in clear keeps working, and no trace of it or of an earlier one is left', async () => {
  await storeInClear()
  const { server, sendsWithStored } = await start()
  expect(await sendsWithStored()).toBe(true)
  expect(await placesHolding(server, smtp.settings.password)).toEqual([])
  expect(await placesHolding(server, EARLIER_PASSWORD)).toEqual([])
  if ('dataDir' in database)
    expect(listBackups(database.dataDir).map(({ reason }) => reason)).toEqual(['migracao', 'diaria'])
})

test('the password of a mail server that was turned off is erased too', async () => {
  await storeInClear(null)
  const { server, admin } = await start()
  expect((await admin.get(SMTP)).body.smtp).toBeNull()
  expect(await placesHolding(server, EARLIER_PASSWORD)).toEqual([])
})

test.runIf(DIALECT === 'postgres')('the password follows a move from SQLite', async () => {
  const dataDir = scratchFolder()
  const origin = await start({ dataDir })
  await origin.admin.put(SMTP, smtp.settings)
  await origin.server.close()
  const moved = await bionabio(['move', '--data', dataDir, '--database', database.url], {
    BIONABIO_SECRET_KEY: '',
    XDG_CONFIG_HOME: process.env.XDG_CONFIG_HOME,
  })
  expect(moved).toMatchObject({ code: 0 })
  expect(await (await start()).sendsWithStored()).toBe(true)
})
