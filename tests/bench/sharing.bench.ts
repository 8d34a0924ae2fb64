import assert from 'node:assert/strict'
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { parseArgs } from 'node:util'
import { connect } from '../../electron/server/platform/db/connect.ts'
import { DesktopApp } from '../support/desktop-app.ts'
import { turnSharingOn } from '../support/move-lab.ts'
import { Network, NO_NAMESPACES, skipNamespaces } from '../support/network.ts'
import { HOST, SAMPLE } from '../support/records.ts'
import { requireSoundWork } from './work-load.ts'

const { values } = parseArgs({
  options: { seconds: { type: 'string', default: '60' }, workstations: { type: 'string', default: '10' } },
  strict: false,
})
const PHASE_MS = Number(values.seconds) * 1000
const IDLE_SHARE = 0.05
const SHOWN_WITHIN_MS = 5000
/** For the refreshes that the work left due. */
const SETTLE_MS = 15_000

if (skipNamespaces()) throw new Error(NO_NAMESPACES)
const children = []

/** Gives the function that sends it an order. */
async function startWorkstation(computer) {
  const [command, ...args] = [
    ...computer.prefix,
    process.execPath,
    join(import.meta.dirname, 'paired-workstation.ts'),
  ]
  const child = spawn(command, args, { stdio: ['ignore', 'inherit', 'inherit', 'ipc'] })
  children.push(child)
  const ended = once(child, 'exit').then(() => null)
  async function answer() {
    const message = await Promise.race([once(child, 'message'), ended])
    assert(message, `${computer.name} stopped`)
    return message[0].value
  }
  await answer()
  return (order, details = {}) => (child.send({ order, ...details }), answer())
}

/** Of all the app's processes: main, window, server and Chromium's helpers. */
const cpuSeconds = (app) =>
  app.electron.evaluate(({ app }) =>
    app.getAppMetrics().reduce((sum, { cpu }) => sum + cpu.cumulativeCPUUsage, 0),
  )

const network = await new Network().start()
const sharer = await network.addComputer('LAB-CENTRAL')
const app = new DesktopApp(sharer.app())
try {
  await app.launch()
  await app.setUpAdmin()
  const code = await turnSharingOn(app)
  const [stations, member_ids] = [[], []]
  for (let number = 1; number <= Number(values.workstations); number++) {
    const email = `bancada${number}@exemplo.test`
    const person = {
      name: `Conta Fictícia ${number}`,
      email,
      institution: 'INST',
      is_staff: false,
      is_researcher: false,
    }
    const { id, temporary_password: temporary } = await app.call('users.create', person)
    const station = await startWorkstation(await network.addComputer(`BANCADA-${number}`))
    await station('join', { address: sharer.address, code, email, temporary })
    stations.push(station)
    member_ids.push(id)
  }
  await app.call('groups.save', { name: 'Bancadas', member_ids })
  await app.goto('/registros')
  const post = (path, body) => stations[0]('request', { method: 'POST', path, body })
  const sharedHost = await post('/api/hospedeiros/', { ...HOST, other_catalog_numbers: 'COMUM' })

  const deadline = Date.now() + PHASE_MS
  const results = await Promise.all(
    stations.map((station, number) => station('work', { number, sharedHost, deadline })),
  )

  await sleep(SETTLE_MS)
  const [cpuBefore, idleFrom] = [await cpuSeconds(app), performance.now()]
  await sleep(PHASE_MS)
  const idleShare = ((await cpuSeconds(app)) - cpuBefore) / ((performance.now() - idleFrom) / 1000)

  // That they all see this also proves that they were watching while idle.
  const last = await post('/api/hospedeiros/', { ...HOST, other_catalog_numbers: 'ULTIMO' })
  const sample = await post('/api/amostras/', { ...SAMPLE, hospedeiro: last.id })
  const savedAt = Date.now()
  results[0].hosts.push(last.catalog_number)
  results[0].samples.push(sample.material_sample_id)
  const seen = Promise.all(stations.map((station) => station('see', { id: 'ULTIMO' })))
  const shownMs =
    Math.max(...(await Promise.race([seen, sleep(60_000, [Infinity], { ref: false })]))) - savedAt
  assert(shownMs < Infinity, 'a save never reached a workstation')
  for (const station of stations) results[0].errors.push(...(await station('failures')))
  await app.quit()

  console.log(`${stations.length} workstations for ${values.seconds} s against a sharing app, over TLS`)
  const db = await connect({ dataDir: join(app.dataFolder, 'data') })
  await requireSoundWork(db.read, results, sharedHost).finally(() => db.close())
  assert.deepEqual([...app.problems, ...(app.log().match(/^.*\[error\].*$/gm) ?? [])], [])
  console.log(`Idle, with their lists open, the whole app took ${(idleShare * 100).toFixed(1)}% of a core.`)
  console.log(`A save then reached every list in ${(shownMs / 1000).toFixed(1)} s.`)
  assert(idleShare > 0 && idleShare < IDLE_SHARE, `the target is under ${IDLE_SHARE * 100}%`)
  assert(shownMs < SHOWN_WITHIN_MS, `the target is ${SHOWN_WITHIN_MS / 1000} s`)
} finally {
  for (const child of children) child.kill()
  await app.dispose()
  network.dispose()
}
