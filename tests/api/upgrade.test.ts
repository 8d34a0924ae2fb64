import { mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { brotliDecompressSync } from 'node:zlib'
import Sqlite from 'better-sqlite3'
import { sql } from 'kysely'
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest'
import { remainingOf } from '../../electron/domain/tubes/amounts.ts'
import { chooseFolders } from '../../electron/main/folders/choose.ts'
import { DatabasePlace } from '../../electron/main/folders/database-place.ts'
import { connect } from '../../electron/server/platform/db/connect.ts'
import { migrate } from '../../electron/server/platform/db/migrate.ts'
import { readSmtp } from '../../electron/server/platform/mail/settings.ts'
import { clientOf } from '../support/base-record.ts'
import { bionabio } from '../support/cli.ts'
import { createPostgresDatabase } from '../support/postgres.ts'
import { scratchFolder } from '../support/scratch.ts'
import { DIALECT, PASSWORD, startTestServer } from '../support/server.ts'

/*
 * The files in `fixtures/bd6499a` were written by that commit, and are never made again: a data folder, a backup of it,
 * and what its server answered to `OWNER`. All of it is fictitious.
 *
 * The first sample of host FIC-1 has a retest, a tube deleted by hand (A3), one renumbered (A4, now A7) and one sent
 * away (A5). Its second is 'same as the capture', and had A2 deleted and made again. FIC-2 changed its date after such
 * a sample. FIC-3 has a sample in the bin, FIC-4 is in the bin, and FIC-7 changed owner. IMP-* came by import; the
 * import of DES-* was undone, and kept DES-2.
 */
const FIXTURE = new URL('../fixtures/bd6499a/', import.meta.url)
const SCHEMA_VERSION = 9
const JUST_AFTER = new Date('2026-12-29T23:00:00Z')
const OWNER = { email: 'tecnica@exemplo.test', password: PASSWORD }

/** Rebuilt from the other tables, so they are compared through the API. */
const DERIVED = ['records', 'record_tests']

const unpacked = (name) => brotliDecompressSync(readFileSync(new URL(`${name}.br`, FIXTURE)))

function unpackInto(folder, name) {
  writeFileSync(join(folder, name), unpacked(name))
  return join(folder, name)
}

/** `{ table: rows }` in the order of creation, read with none of today's code. */
function storedRows(name) {
  const file = new Sqlite(unpackInto(scratchFolder(), name))
  const tables = file
    .prepare(
      `select name from sqlite_master where type = 'table'
        and name not like 'sqlite%' and name not like 'record_search%' and name <> 'migrations'`,
    )
    .pluck()
    .all()
  const rows = tables.map((table) => [table, file.prepare(`select * from ${table}`).all()])
  const lastIds = file.prepare('select name, seq from sqlite_sequence').all()
  file.close()
  return { tables: Object.fromEntries(rows), lastIds }
}

/** What that commit would have left in PostgreSQL: its schema, with the same rows. */
async function postgresWith({ tables, lastIds }) {
  const location = { url: await createPostgresDatabase() }
  const db = await connect(location)
  await migrate(db, SCHEMA_VERSION)
  await db.write(async (tx) => {
    // The rows are consistent already, and so may arrive in any order.
    await sql`set local session_replication_role = replica; truncate settings, counters`.execute(tx.db)
    for (const [table, rows] of Object.entries(tables))
      await tx.insertMany(table, Object.keys(rows[0]), rows.map(Object.values))
    for (const { name, seq } of lastIds)
      await sql`select setval(pg_get_serial_sequence(${name}, 'id'), ${seq})`.execute(tx.db)
  })
  await db.close()
  return location
}

/** A database takes a new site code in a new place, and counts each rebuilding of its list. */
const isOwnToThisCopy = (row) => row.key === 'site_code' || row.name === 'records_version'

/** A later version may add columns, and rows to these tables. */
const KEYS = { settings: 'key', counters: 'name', pathogens: 'id', inbox_messages: 'id' }

/** Its password is now stored encrypted, in another row. */
const isMailServer = (row) => row.key === 'smtp'

async function expectEveryRow(server, { tables }) {
  expect(await readSmtp(server.ctx.db)).toEqual(JSON.parse(tables.settings.find(isMailServer).value))
  for (const [table, all] of Object.entries(tables).filter(([name]) => !DERIVED.includes(name))) {
    const stored = all.filter((row) => !isOwnToThisCopy(row) && !isMailServer(row))
    expect(stored.length, `${table} in the fixture`).toBeGreaterThan(0)
    let query = server.ctx.db.read.selectFrom(table).select(Object.keys(stored[0]))
    const key = KEYS[table]
    if (key)
      query = query.where(
        key,
        'in',
        stored.map((row) => row[key]),
      )
    const inOrder = (rows) => rows.toSorted((a, b) => JSON.stringify(a).localeCompare(JSON.stringify(b)))
    expect(inOrder(await query.execute()), table).toEqual(inOrder(stored))
  }
}

/** The list, the details, the bin, the history and each label's scan. A reply may have gained fields. */
async function expectSameReplies(server) {
  const owner = await clientOf(server.url, OWNER)
  // The two databases round the last digit of a mean differently.
  const replies = JSON.parse(unpacked('replies.json').toString(), (_, value) =>
    typeof value === 'number' && !Number.isInteger(value) ? expect.closeTo(value, 10) : value,
  )
  // The tube that was sent away is overdue, and its owner is now told so.
  const inbox = replies['/api/ext/inbox/']
  inbox.count = inbox.results.unshift({ subject: expect.stringContaining('Devolução atrasada') })
  await expect.poll(async () => (await owner.get('/api/ext/inbox/')).body.count).toBe(inbox.count)
  for (const [path, reply] of Object.entries(replies))
    expect((await owner.get(path)).body, path).toMatchObject(reply)
}

describe('what commit bd6499a stored', () => {
  let server
  // Exports and idempotency keys expire.
  beforeEach(() => void vi.useFakeTimers({ toFake: ['Date'], now: JUST_AFTER }))
  afterEach(async () => {
    vi.useRealTimers()
    await server?.close()
  })

  async function startOnOldFolder() {
    const dataDir = scratchFolder()
    for (const name of ['bionabio.sqlite', 'live.sqlite']) unpackInto(dataDir, name)
    return startTestServer({ database: { dataDir } })
  }

  test('opens with every row, and answers as it did', async () => {
    const stored = storedRows('bionabio.sqlite')
    server = await (DIALECT === 'postgres'
      ? startTestServer({ database: await postgresWith(stored) })
      : startOnOldFolder())
    await expectEveryRow(server, stored)
    await expectSameReplies(server)

    const tubes = await server.ctx.db.read.selectFrom('aliquots').selectAll().execute()
    expect(tubes).toMatchObject(tubes.map(remainingOf))
    expect(tubes.some(({ remaining_ul }) => remaining_ul > 0)).toBe(true)

    const owner = await clientOf(server.url, OWNER)
    expect((await owner.get('/api/ext/shipments/')).body.results).toMatchObject([
      { recipient: 'Laboratório Destinatário Fictício', state: 'sent', overdue: true, needs_review: true },
    ])
    const count = async (query) => (await owner.get(`/api/registros/?${query}`)).body.count
    const tested = await count('pathogen=Lyssavirus rabies')
    expect(tested).toBeGreaterThan(0)
    expect([await count('pathogen=Rhabdoviridae'), await count('search=rhabdoviridae')]).toEqual([
      tested,
      tested,
    ])
  })

  test.runIf(DIALECT === 'sqlite')('still offers the export that had finished', async () => {
    server = await startOnOldFolder()
    const owner = await clientOf(server.url, OWNER)
    const [{ id }] = storedRows('live.sqlite').tables.export_jobs
    expect((await owner.get(`/api/ext/exports/${id}/`)).body).toMatchObject({ status: 'completed' })
    const { body } = await owner.get(`/api/ext/exports/${id}/download/`)
    expect(JSON.stringify(body)).toContain('FIC-1')
  })

  test.runIf(DIALECT === 'sqlite')(
    "is found in a roaming folder, and moves whole to the computer's",
    async () => {
      const root = scratchFolder()
      const userData = join(root, 'AppData', 'Roaming', 'BIONABIO')
      mkdirSync(join(userData, 'data'), { recursive: true })
      for (const name of ['bionabio.sqlite', 'live.sqlite']) unpackInto(join(userData, 'data'), name)
      const env = { BIONABIO_COMPUTER_FOLDER: join(root, 'computador') }
      const place = new DatabasePlace(chooseFolders({ product: 'BIONABIO', userData, env }))
      expect(place.prepare()).toBe(join(userData, 'data'))
      await (await startTestServer({ database: { dataDir: place.prepare() } })).close()

      await place.joinComputer('move')
      expect(place.prepare()).toBe(join(root, 'computador', 'data'))
      server = await startTestServer({ database: { dataDir: place.prepare() } })
      await expectEveryRow(server, storedRows('bionabio.sqlite'))
      await expectSameReplies(server)
    },
  )

  test.runIf(DIALECT === 'sqlite')('is restored from its backup with every row', async () => {
    const dataDir = scratchFolder()
    const backup = unpackInto(scratchFolder(), 'backup.sqlite')
    expect(await bionabio(['restore', backup, '--data', dataDir])).toMatchObject({ code: 0, stderr: '' })
    server = await startTestServer({ database: { dataDir } })
    await expectEveryRow(server, storedRows('backup.sqlite'))
    await expectSameReplies(server)
  })
})
