import { once } from 'node:events'
import { connect, createServer } from 'node:net'
import { setTimeout as sleep } from 'node:timers/promises'
import { sql } from 'kysely'
import { describe, expect, onTestFinished, test } from 'vitest'
import { openPostgres } from '../../electron/server/platform/db/postgres.ts'
import { BusyError } from '../../electron/server/platform/db/store.ts'
import { createPostgresDatabase } from '../support/postgres.ts'
import { DIALECT } from '../support/server.ts'

const LOCK = 7
const SILENCE_MS = 2000

/** Once cut, it carries nothing and closes nothing, as when the computer at one end loses power. */
async function startCable(url) {
  const sockets = []
  const relay = createServer((near) => {
    const far = connect(Number(new URL(url).port), '127.0.0.1')
    sockets.push(...[near, far].map((socket) => socket.on('error', () => {})))
    near.pipe(far).pipe(near)
  })
  await once(relay.listen(0, '127.0.0.1'), 'listening')
  return {
    url: Object.assign(new URL(url), { port: relay.address().port }).href,
    cut: () => sockets.forEach((socket) => socket.unpipe()),
    remove: () => (sockets.forEach((socket) => socket.destroy()), relay.close()),
  }
}

async function twoWriters() {
  const url = await createPostgresDatabase()
  const cable = await startCable(url)
  const [first, second] = [openPostgres(cable.url, LOCK, 2, SILENCE_MS), openPostgres(url, LOCK, 2)]
  onTestFinished(() => (cable.remove(), Promise.all([first.close(), second.close()])))
  await sql`create table notes (who text)`.execute(second.read)
  const note = (db, who) => sql`insert into notes values (${who})`.execute(db)
  const notes = async () => (await sql`select who from notes`.execute(second.read)).rows.map(({ who }) => who)
  return { cable, first, second, note, notes }
}

describe.runIf(DIALECT === 'postgres')("PostgreSQL's write lock", () => {
  test('is taken from a writer that went silent, whose write is rolled back', async () => {
    const { cable, first, second, note, notes } = await twoWriters()
    const holding = Promise.withResolvers()
    const lost = first.write(async ({ db }) => {
      await note(db, 'first')
      holding.resolve(cable.cut())
    })
    await holding.promise
    await second.write(({ db }) => note(db, 'second'), { waitMs: 60_000 })
    cable.remove()
    await expect(lost).rejects.toThrow()
    expect(await notes()).toEqual(['second'])
  })

  test('stays with a live writer that has nothing to say for longer than that', async () => {
    const { first, second, note, notes } = await twoWriters()
    await first.write(async ({ db }) => {
      await note(db, 'first')
      await sleep(SILENCE_MS * 1.5)
      await expect(second.write(async () => {}, { waitMs: 100 })).rejects.toThrow(BusyError)
    })
    expect(await notes()).toEqual(['first'])
  })

  test("is held on a socket that probes the writer's computer", async () => {
    const { second } = await twoWriters()
    const { rows } = await second.write(({ db }) =>
      sql`select current_setting('tcp_keepalives_idle') as idle`.execute(db),
    )
    expect(rows).toEqual([{ idle: '10' }])
  })
})
