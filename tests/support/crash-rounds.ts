import assert from 'node:assert/strict'
import { setTimeout as sleep } from 'node:timers/promises'
import Sqlite from 'better-sqlite3'
import { mainFile } from '../../electron/server/platform/db/connect.ts'
import { bionabio, serve } from './cli.ts'
import { ALIQUOT, HOST, SAMPLE } from './records.ts'
import { apiClient, PASSWORD } from './server.ts'

const WRITERS = 4

/** Deposits until the server dies, noting each write that it acknowledged. */
async function deposit(api, name, acknowledged, onFirst) {
  async function save(table, path, body) {
    const reply = await api.post(path, body).catch(() => null)
    if (!reply) return null
    assert.equal(reply.status, 201, JSON.stringify(reply.body))
    acknowledged.push([table, reply.body.uuid])
    onFirst()
    return reply.body
  }
  for (let turn = 0; ; turn++) {
    const host = await save('hosts', '/api/hospedeiros/', {
      ...HOST,
      other_catalog_numbers: `${name}-${turn}`,
    })
    const sample = host && (await save('samples', '/api/amostras/', { ...SAMPLE, hospedeiro: host.id }))
    if (
      !sample ||
      !(await save('aliquots', '/api/aliquotas/', {
        ...ALIQUOT,
        material_sample_id_input: sample.material_sample_id,
      }))
    )
      return
  }
}

function verify(dataDir, acknowledged) {
  const file = new Sqlite(mainFile(dataDir), { readonly: true })
  const count = (from) => file.prepare(`select count(*) from ${from}`).pluck().get()
  try {
    assert.equal(file.pragma('integrity_check', { simple: true }), 'ok')
    assert.deepEqual(file.pragma('foreign_key_check'), [])
    const stored = new Set(
      ['hosts', 'samples', 'aliquots'].flatMap((table) =>
        file.prepare(`select uuid from ${table}`).pluck().all(),
      ),
    )
    assert.deepEqual(
      acknowledged.filter(([, uuid]) => !stored.has(uuid)),
      [],
      'acknowledged writes were lost',
    )
    assert.equal(
      count("history where entity in ('host', 'sample', 'aliquot') and action = 'create'"),
      stored.size,
      'a row and its history parted',
    )
    assert.equal(
      count('records where sample_id is not null'),
      count('samples'),
      'the records list and the samples parted',
    )
  } finally {
    file.close()
  }
}

/** Kills `bionabio serve` with SIGKILL amid writes, `rounds` times, checking the database after each. Returns the writes acknowledged. */
export async function crashRounds(dataDir, rounds) {
  const email = 'queda@exemplo.test'
  await bionabio(['user', 'add', '--data', dataDir, '--email', email, '--name', 'Conta Fictícia'], {
    BIONABIO_PASSWORD: PASSWORD,
  })
  const acknowledged = []
  let refresh
  for (let round = 0; round < rounds; round++) {
    const server = await serve({ dataDir })
    try {
      const visitor = apiClient(server.url)
      refresh ??= (await visitor.post('/api/token/', { email, password: PASSWORD })).body.refresh
      const api = apiClient(
        server.url,
        (await visitor.post('/api/accounts/token/refresh/', { refresh })).body.access,
      )
      const writing = Promise.withResolvers()
      const writers = Promise.all(
        Array.from({ length: WRITERS }, (_, writer) =>
          deposit(api, `R${round}W${writer}`, acknowledged, writing.resolve),
        ),
      )
      await Promise.race([writing.promise, writers])
      await Promise.race([sleep(20 + ((round * 37) % 200)), writers])
      await server.stop()
      await writers
    } finally {
      await server.stop()
    }
    verify(dataDir, acknowledged)
  }
  return acknowledged.length
}
