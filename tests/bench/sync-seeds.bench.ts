/* Runs the sync simulation with one seed after another, the lab on each database in turn. A failure names its seed. */
import { parseArgs } from 'node:util'
import { startPostgres } from '../support/postgres.ts'
import { simulate } from '../support/sync-simulation.ts'

const { values } = parseArgs({
  options: { seconds: { type: 'string', default: '600' }, seed: { type: 'string', default: '100' } },
  strict: false,
})

const postgres = await startPostgres()
process.env.BIONABIO_TEST_POSTGRES = postgres.url
process.env.BIONABIO_SECRET_KEY ??= 'uma chave que serve apenas para os testes'
const total = { seeds: 0, failed: 0, changes: 0, syncs: 0, restores: 0, disputes: 0 }
try {
  const end = performance.now() + 1000 * Number(values.seconds)
  for (let seed = Number(values.seed); total.seeds === 0 || performance.now() < end; seed++) {
    total.seeds += 1
    try {
      const counts = await simulate(seed, { dialect: seed % 4 === 0 ? 'postgres' : 'sqlite', turns: 300 })
      for (const name in counts) total[name] += counts[name]
    } catch (error) {
      total.failed += 1
      console.error(error.message)
    }
  }
} finally {
  postgres.stop()
}
console.log(
  `${Object.entries(total)
    .map(([name, count]) => `${count} ${name}`)
    .join(', ')}: ${total.failed ? 'MISSED' : 'met'}`,
)
if (total.failed) process.exitCode = 1
