/* One sync of 100 changes, half made on each side, against a small lab and a large one. */
import { parseArgs } from 'node:util'
import { enrol, syncNow } from '../../electron/client/sync.ts'
import { apiAt, ok, save, signInAt, startLaptop } from '../support/field.ts'
import { seedManyRecords } from '../support/many-records.ts'
import { PASSWORD, startTestServer } from '../support/server.ts'
import { judgeRatio } from './ratio.ts'

const SMALL = 10_000
const TARGET = 3
const EACH_SIDE = 50
const { values } = parseArgs({ options: { records: { type: 'string', default: '1000000' } }, strict: false })

/** The person owns nearly all of the lab's records, and takes one small project to the field. */
async function prepare(count) {
  const [lab, laptop] = [await startTestServer(), await startLaptop()]
  const [other, person] = [await lab.signIn(), await lab.signIn()]
  await seedManyRecords(lab.ctx, count, [other, person])
  const hosts = await lab.ctx.db.read
    .selectFrom('hosts')
    .select('uuid')
    .where('owner_id', '=', person.user.id)
    .limit(2 * EACH_SIDE)
    .execute()
  ok(
    await save(person, ...hosts.map(({ uuid }) => ({ entity: 'host', uuid, values: { project: 'Viagem' } }))),
  )
  const copy = { api: apiAt(laptop), key: laptop.launchKey }
  await enrol({ lab: apiAt(lab, person), copy, password: PASSWORD, name: 'Notebook', projects: ['Viagem'] })
  const sync = async () => {
    const started = performance.now()
    return { ...(await syncNow({ lab: apiAt(lab), copy })), ms: performance.now() - started }
  }
  const first = await sync()
  console.log(`${count} records: a copy of ${first.received} rows made in ${first.ms.toFixed(0)} ms`)
  const field = await signInAt(laptop, person)
  let turn = 0

  async function round() {
    turn += 1
    for (const [at, { uuid }] of hosts.entries())
      ok(
        await save(at < EACH_SIDE ? field : person, {
          entity: 'host',
          uuid,
          values: { notes: `Rodada ${turn}` },
        }),
      )
    const { sent, received, ms } = await sync()
    if (sent !== EACH_SIDE || received !== EACH_SIDE)
      throw new Error(`${sent} changes were sent and ${received} received.`)
    console.log(`${count} records: 100 changes synced in ${ms.toFixed(0)} ms`)
    return ms
  }
  return { round, close: () => Promise.all([lab.close(), laptop.close()]) }
}

const [small, large] = [await prepare(SMALL), await prepare(Number(values.records))]
try {
  await judgeRatio(
    `Sync against ${values.records} records, over ${SMALL}`,
    TARGET,
    async () => (await large.round()) / (await small.round()),
  )
} finally {
  await Promise.all([small.close(), large.close()])
}
