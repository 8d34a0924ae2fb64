import assert from 'node:assert/strict'
import { randomUUID } from 'node:crypto'
import { parseArgs } from 'node:util'
import { serve } from '../support/cli.ts'
import { createPostgresDatabase, startPostgres } from '../support/postgres.ts'
import { HOST } from '../support/records.ts'
import { apiClient, startTestServer } from '../support/server.ts'
import { requireSoundWork, work } from './work-load.ts'

const { values } = parseArgs({
  options: { seconds: { type: 'string', default: '60' }, workstations: { type: 'string', default: '50' } },
  strict: false,
})

/** Each call goes to the other process than the last one did. */
function alternating(clients, calls) {
  return async (method, path, body) => {
    const reply = await clients[calls++ % clients.length].send(method, path, body, {
      'idempotency-key': randomUUID(),
    })
    if (reply.status >= 300)
      throw new Error(`${method} ${path}: ${reply.status} ${JSON.stringify(reply.body)}`)
    return reply.body
  }
}

const cluster = await startPostgres({ durable: true })
const stops = [cluster.stop]
try {
  const database = { url: await createPostgresDatabase(cluster.url) }
  // Makes the accounts and checks the outcome; it takes no part in the load.
  const observer = await startTestServer({ database })
  stops.unshift(observer.close)
  const servers = await Promise.all([1, 2].map(() => serve(database)))
  stops.unshift(...servers.map((server) => () => server.stop('SIGTERM')))
  const people = []
  for (let count = 0; count < Number(values.workstations); count++) people.push(await observer.signIn())
  await observer.formGroup(...people)
  const shared = (await people[0].post('/api/hospedeiros/', HOST)).body

  const deadline = Date.now() + Number(values.seconds) * 1000
  const results = await Promise.all(
    people.map(({ access }, number) => {
      const clients = servers.map(({ url }) => apiClient(url, access))
      return work(alternating(clients, number), number, shared, deadline)
    }),
  )

  console.log(
    `${people.length} workstations for ${values.seconds} s against two server processes on PostgreSQL`,
  )
  assert.deepEqual(servers.map((server) => server.errors()).filter(Boolean), [])
  await requireSoundWork(observer.ctx.db.read, results, shared)
} finally {
  for (const stop of stops) await stop()
}
