import assert from 'node:assert/strict'
import { randomUUID } from 'node:crypto'
import { parseArgs } from 'node:util'
import { serve } from '../support/cli.ts'
import { createPostgresDatabase, startPostgres } from '../support/postgres.ts'
import { ALIQUOT, DIAGNOSIS, HOST, SAMPLE } from '../support/records.ts'
import { apiClient, startTestServer } from '../support/server.ts'

const { values } = parseArgs({
  options: { seconds: { type: 'string', default: '60' }, workstations: { type: 'string', default: '50' } },
  strict: false,
})
const times = { read: [], write: [] }
const errors = []
const created = { hosts: [], samples: [], aliquots: [], diagnoses: [] }
const edits = new Map()

/** Deposits, edits and reads with no pause. Each call goes to the other process than the last one did. */
async function workstation(number, clients, sharedHost, deadline) {
  let calls = number
  async function send(method, path, body?) {
    const began = performance.now()
    const reply = await clients[calls++ % clients.length].send(method, path, body, {
      'idempotency-key': randomUUID(),
    })
    times[method === 'GET' ? 'read' : 'write'].push(performance.now() - began)
    if (reply.status >= 300)
      throw new Error(`${method} ${path}: ${reply.status} ${JSON.stringify(reply.body)}`)
    return reply.body
  }
  for (let turn = 0; Date.now() < deadline; turn++) {
    try {
      const host = await send('POST', '/api/hospedeiros/', {
        ...HOST,
        other_catalog_numbers: `W${number}-${turn}`,
      })
      created.hosts.push(host.catalog_number)
      // Every other sample goes to one host that all share, where the workstations race for the next number.
      const sample = await send('POST', '/api/amostras/', {
        ...SAMPLE,
        hospedeiro: turn % 2 ? sharedHost : host.id,
      })
      created.samples.push(sample.material_sample_id)
      const aliquot = await send('POST', '/api/aliquotas/', {
        ...ALIQUOT,
        material_sample_id_input: sample.material_sample_id,
      })
      created.aliquots.push(aliquot.uuid)
      created.diagnoses.push(
        (
          await send('POST', '/api/diagnostics/diagnosticos/', {
            ...DIAGNOSIS,
            aliquota_id_input: aliquot.id,
          })
        ).diagnostico_id,
      )
      const { version } = await send('GET', `/api/hospedeiros/${host.id}/`)
      await send('PUT', `/api/hospedeiros/${host.id}/`, { version, notes: `editado por ${number}` })
      edits.set(host.id, `editado por ${number}`)
      assert.equal((await send('GET', `/api/registros/${sample.id}/detalhes/`)).diagnosticos.length, 1)
      await send('GET', '/api/registros/?page=1&page_size=50')
      await send('GET', `/api/registros/?search=${host.catalog_number}`)
    } catch (error) {
      errors.push(error.message)
    }
  }
}

async function requireAllStored(db) {
  const columns = {
    hosts: 'catalog_number',
    samples: 'material_sample_id',
    aliquots: 'uuid',
    diagnoses: 'diagnostico_id',
  }
  for (const [table, ids] of Object.entries(created)) {
    assert.equal(new Set(ids).size, ids.length, `an id of ${table} was given twice`)
    const stored = await db.selectFrom(table).select(`${columns[table]} as id`).execute()
    assert.deepEqual(
      stored.map(({ id }) => id).sort(),
      ids.toSorted(),
      `${table} differ from what was acknowledged`,
    )
  }
  const notes = new Map(
    (await db.selectFrom('hosts').select(['id', 'notes']).execute()).map((host) => [host.id, host.notes]),
  )
  for (const [id, text] of edits) assert.equal(notes.get(id), text, 'an edit was lost')
}

function describe(durations) {
  const at = (share) =>
    Math.round(durations.toSorted((a, b) => a - b)[Math.floor((durations.length - 1) * share)])
  return `${durations.length} (median ${at(0.5)} ms, 95th percentile ${at(0.95)} ms, slowest ${at(1)} ms)`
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
  created.hosts.push(shared.catalog_number)

  const deadline = Date.now() + Number(values.seconds) * 1000
  await Promise.all(
    people.map(({ access }, number) =>
      workstation(
        number,
        servers.map(({ url }) => apiClient(url, access)),
        shared.id,
        deadline,
      ),
    ),
  )

  console.log(
    `${people.length} workstations for ${values.seconds} s against two server processes on PostgreSQL`,
  )
  console.log(`writes: ${describe(times.write)}\nreads:  ${describe(times.read)}`)
  assert.deepEqual(
    [...errors.slice(0, 10), ...servers.map((server) => server.errors()).filter(Boolean)],
    [],
    `${errors.length} errors`,
  )
  await requireAllStored(observer.ctx.db.read)
  console.log('No error, lost write or repeated id.')
} finally {
  for (const stop of stops) await stop()
}
