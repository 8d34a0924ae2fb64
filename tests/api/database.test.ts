import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { sql } from 'kysely'
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest'
import { ENTITY_NAMES, fieldsOf } from '../../electron/domain/catalogue/entities.ts'
import { connect } from '../../electron/server/platform/db/connect.ts'
import { openDatabase } from '../../electron/server/platform/db/open.ts'
import { BusyError, WRITE_WAIT_MS } from '../../electron/server/platform/db/store.ts'
import { TABLE_OF } from '../../electron/server/store/rows/rows.ts'
import { seedExample } from '../../electron/server/exchange/example/seed.ts'
import { bionabio, databaseArgs } from '../support/cli.ts'
import { finishedJob } from '../support/exports.ts'
import { createPostgresDatabase, freePort } from '../support/postgres.ts'
import { HOST, seedRecord } from '../support/records.ts'
import { scratchFolder } from '../support/scratch.ts'
import { apiClient, DIALECT, PASSWORD, startTestServer } from '../support/server.ts'

let server, owner

beforeAll(async () => {
  server = await startTestServer()
  owner = await server.signIn()
})
afterAll(() => server.close())

test('every field of the catalogue has its column', async () => {
  const tables = await server.ctx.db.read.introspection.getTables()
  for (const entity of ENTITY_NAMES) {
    const { columns } = tables.find(({ name }) => name === TABLE_OF[entity])
    expect(columns.map(({ name }) => name)).toEqual(expect.arrayContaining(Object.keys(fieldsOf(entity))))
  }
})

test('history cannot be edited or deleted', async () => {
  await seedRecord(server, owner)
  for (const statement of [sql`update history set workstation = 'outra'`, sql`delete from history`]) {
    await expect(server.ctx.db.write(({ db }) => statement.execute(db))).rejects.toThrow(
      'history cannot be changed',
    )
  }
})

test('while another connection writes, reads and sign-in answer, and a save waits its turn or gives up as busy', async () => {
  const other = await connect(server.database)
  onTestFinished(() => other.close())
  const [held, release] = [Promise.withResolvers(), Promise.withResolvers()]
  const holding = other.write(() => (held.resolve(), release.promise))
  onTestFinished(release.resolve)
  await held.promise

  expect(
    (await server.visitor.post('/api/token/', { email: owner.user.email, password: PASSWORD })).status,
  ).toBe(200)
  expect((await owner.get('/api/registros/')).status).toBe(200)
  await expect(server.ctx.db.write(async () => 'written', { waitMs: 50 })).rejects.toBeInstanceOf(BusyError)
  const waiting = server.ctx.db.write(async () => 'written', { waitMs: 30_000 })
  release.resolve()
  await holding
  expect(await waiting).toBe('written')
})

test('a sign-in waits its turn among other sign-ins for longer than a save waits for an import', async () => {
  const holding = server.ctx.db.live.write(
    () => new Promise((resolve) => setTimeout(resolve, WRITE_WAIT_MS + 1000)),
  )
  const reply = await server.visitor.post('/api/token/', { email: owner.user.email, password: PASSWORD })
  await holding
  expect(reply.status).toBe(200)
})

test('a second server process honours the sign-ins and idempotency keys of the first', async () => {
  const second = await startTestServer({ database: server.database })
  onTestFinished(() => second.close())
  const replies = await Promise.all(
    [owner, apiClient(second.url, owner.access)].map((api) =>
      api.post('/api/hospedeiros/', HOST, { 'idempotency-key': 'uma-vez' }),
    ),
  )
  expect(replies.map(({ status }) => status)).toEqual([201, 201])
  expect(replies[0].body.id).toBe(replies[1].body.id)
})

test.runIf(DIALECT === 'postgres')('PostgreSQL compiles no query', async () => {
  expect((await sql`show jit`.execute(server.ctx.db.read)).rows).toEqual([{ jit: 'off' }])
})

test('a database from a newer version is refused', async () => {
  const newer = await startTestServer()
  onTestFinished(() => newer.close())
  await newer.ctx.db.write(({ db }) => sql`insert into migrations values (999, '')`.execute(db))
  await expect(openDatabase(newer.database)).rejects.toMatchObject({ code: 'DATABASE_NEWER' })
})

test.runIf(DIALECT === 'sqlite')('a data folder that is a file is refused in Portuguese', async () => {
  const file = join(scratchFolder(), 'arquivo')
  writeFileSync(file, '')
  await expect(openDatabase({ dataDir: file })).rejects.toThrow('não leva a uma pasta')
})

if (DIALECT === 'postgres') {
  test('servers that start together on an empty database set it up once', async () => {
    const database = { url: await createPostgresDatabase() }
    const starts = await Promise.allSettled([1, 2, 3].map(() => startTestServer({ database })))
    for (const { value } of starts) await value?.close()
    expect(starts.map(({ value, reason }) => value?.databaseId ?? reason)).toEqual(
      Array(3).fill(starts[0].value?.databaseId),
    )
  })

  test.each([
    ['is not running', async (url) => (url.port = await freePort()), 'Não foi possível conectar'],
    ['lacks the database', (url) => (url.pathname = '/nenhum'), 'não existe'],
    ['lacks the user', (url) => (url.username = 'ninguem'), 'recusou o usuário'],
    ['has no TLS', (url) => (url.search = 'sslmode=verify-full'), 'conexão segura'],
    [
      'lets the user create nothing',
      async (url) => {
        await sql`create role leitor login`.execute(server.ctx.db.read)
        url.pathname = new URL(await createPostgresDatabase()).pathname
        url.username = 'leitor'
      },
      'não pode gravar',
    ],
    [
      'holds the database in another encoding',
      async (url) => {
        await sql`create database latino encoding 'LATIN1' locale 'C' template template0`.execute(
          server.ctx.db.read,
        )
        url.pathname = '/latino'
      },
      'deve usar UTF-8',
    ],
  ])('a PostgreSQL that %s is refused in Portuguese', async (_name, change, message) => {
    const url = new URL(server.database.url)
    await change(url)
    await expect(openDatabase({ url: url.href })).rejects.toThrow(message)
  })

  describe('bionabio move', () => {
    async function contents({ read }, tables) {
      const rowsOf = async (table) =>
        (await read.selectFrom(table).selectAll().execute())
          .map((row) => JSON.stringify(Object.entries(row).sort()))
          .sort()
      return Object.fromEntries(await Promise.all(tables.map(async (table) => [table, await rowsOf(table)])))
    }

    test('copies an embedded database whole, and work goes on there', async () => {
      const source = await startTestServer({ database: { dataDir: scratchFolder() } })
      await seedExample(source.ctx)
      const person = await source.signIn({ is_researcher: true })
      const { host } = await seedRecord(source, person)
      await source.ctx.db.write(({ db }) =>
        db
          .insertInto('files')
          .values({
            id: 'f',
            name: 'termo.pdf',
            content_type: 'application/pdf',
            size: 3,
            content: Buffer.from([0, 255, 7]),
            created_at: '',
          })
          .execute(),
      )
      await source.signIn({ name: 'Nome com \0nulo' })
      const stored = await finishedJob(person, { format: 'json', async: true })
      await expect
        .poll(async () => (await person.get('/api/ext/inbox/')).body.count, { timeout: 40_000 })
        .toBe(1)
      const { rows } =
        await sql`select name from pragma_table_list where schema = 'main' and type = 'table' and name not like 'sqlite_%' and name <> 'migrations'`.execute(
          source.ctx.db.read,
        )
      const tables = rows.map(({ name }) => name)
      const before = await contents(source.ctx.db, tables)
      await source.close()

      const database = { url: await createPostgresDatabase() }
      const move = () => bionabio(['move', ...databaseArgs(source.database), ...databaseArgs(database)])
      const early = await startTestServer({ database })
      expect(await move()).toMatchObject({
        code: 1,
        stderr: expect.stringContaining('Há um servidor ligado'),
      })
      await early.close()
      expect(await move()).toMatchObject({ code: 0, stderr: '' })
      const moved = await startTestServer({ database })
      onTestFinished(() => moved.close())
      // The folder can still be used, so the database is another site in its new place.
      expect(moved.ctx.site).not.toBe(source.ctx.site)
      const butTheSite = (rows) => rows.filter((row) => !/site_(code|home)/.test(row))
      const after = await contents(moved.ctx.db, tables)
      expect({ ...after, settings: butTheSite(after.settings) }).toEqual({
        ...before,
        settings: butTheSite(before.settings),
        // SQLite keeps the example's attachments outside the database.
        attachment_chunks: before.attachments.map(() => expect.any(String)),
        users: before.users.map((row) => row.replace('\\u0000', '')),
      })

      const api = apiClient(
        moved.url,
        (await moved.visitor.post('/api/token/', { email: person.user.email, password: PASSWORD })).body
          .access,
      )
      expect((await api.get(`/api/registros/?search=${host.catalog_number}`)).body.count).toBe(1)
      expect((await api.get(`/api/ext/exports/${stored.id}/download/`)).body.amostras).toHaveLength(1)
      expect((await seedRecord(moved, person)).host.id).toBe(host.id + 1)
      expect(await move()).toMatchObject({ code: 1, stderr: expect.stringContaining('já tem dados') })
    }, 180_000)
  })
}
