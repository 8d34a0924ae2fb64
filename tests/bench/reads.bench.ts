import { readFileSync } from 'node:fs'
import { setTimeout as sleep } from 'node:timers/promises'
import { parseArgs } from 'node:util'
import { sql } from 'kysely'
import { createPostgresDatabase, startPostgres } from '../support/postgres.ts'
import { NO_SUBJECT, pathsOf, READ_ENDPOINTS, seedLab } from '../support/read-cases.ts'
import { startTestServer } from '../support/server.ts'

const MAX_RATIO = 20
const FREE_MS = 50
const MAX_HOLD_MS = 500
const ROUNDS = 5
const PROBE_EVERY_MS = 100

/** What the other person asks meanwhile: the first rows, on the request thread, and a search, in a reader thread. */
const SMALL_REQUESTS = [
  '/api/registros/?count=false&page_size=5',
  '/api/registros/?count=false&search=LAB-4321',
]

const { values: options } = parseArgs({
  options: {
    only: { type: 'string', default: '' },
    database: { type: 'string' },
    samples: { type: 'string', default: '100000' },
    exports: { type: 'boolean' },
  },
  strict: false,
})
const SIZES = [Number(options.samples) / 10, Number(options.samples)]

const proc = (pid, file) => readFileSync(`/proc/${pid}/${file}`, 'utf8')

/** The CPU of PostgreSQL's processes, those that have ended included. It is read from Linux's `/proc`. */
function postgresMs(pid) {
  const [endedUser, endedSystem] = proc(pid, 'stat').split(' ').slice(15, 17)
  let ms = (Number(endedUser) + Number(endedSystem)) * 10
  for (const child of proc(pid, `task/${pid}/children`).split(' ').filter(Boolean)) {
    try {
      ms += parseInt(proc(child, 'schedstat')) / 1e6
    } catch {
      return postgresMs(pid)
    }
  }
  return ms
}

function cpuMs(cluster) {
  const { user, system } = process.cpuUsage()
  return (user + system) / 1000 + (cluster ? postgresMs(cluster.pid) : 0)
}

async function prepare(count, cluster) {
  const server = await startTestServer(
    cluster && { database: { url: await createPostgresDatabase(cluster.url) } },
  )
  const lab = await seedLab(server, count)
  // PostgreSQL does this by itself within a minute, which would fall in the middle of a measurement.
  if (cluster) await sql`vacuum analyze`.execute(server.ctx.db.read)
  await Promise.all([lab.asker, lab.other].map((person) => person.get(SMALL_REQUESTS[1])))
  return { ...lab, server, cluster }
}

/** The longest that the other person waited, counted from when they meant to ask: a blocked thread delays that too. */
async function probe({ other }, ended) {
  let hold = 0
  while (!ended.aborted) {
    const due = performance.now() + PROBE_EVERY_MS
    await sleep(PROBE_EVERY_MS, null, { signal: ended }).catch(() => undefined)
    if (!ended.aborted) await Promise.all(SMALL_REQUESTS.map((path) => other.get(path)))
    hold = Math.max(hold, performance.now() - due)
  }
  return hold
}

/** The server shares this thread, so the reply is taken in and not parsed. */
async function ask({ server, asker }, path) {
  const response = await fetch(server.url + path, { headers: { authorization: `Bearer ${asker.access}` } })
  let start
  for await (const chunk of response.body) start ??= Buffer.from(chunk).toString('utf8', 0, 500)
  return { status: response.status, start }
}

async function measure(lab, name, path) {
  // As after any save, no remembered result answers.
  await lab.server.ctx.db.write(({ db }) =>
    sql`update counters set value = value + 1 where name = 'records_version'`.execute(db),
  )
  const end = new AbortController()
  const before = cpuMs(lab.cluster)
  const [reply, hold] = await Promise.all([ask(lab, path).finally(() => end.abort()), probe(lab, end.signal)])
  const cpu = cpuMs(lab.cluster) - before
  // A read with a stated limit of rows refuses past it, and the refusal is measured like any answer.
  const pastLimit = reply.status === 400 && reply.start.includes('"too_many"')
  if (!pastLimit && reply.status !== (NO_SUBJECT.includes(name) ? 404 : 200))
    throw new Error(`${path} answered ${reply.status}: ${reply.start}`)
  return { cpu, hold }
}

async function round([small, large], name, [smallPath, largePath]) {
  const { cpu, hold } = await measure(large, name, largePath)
  return { cpu, hold, ratio: cpu < FREE_MS ? 0 : cpu / (await measure(small, name, smallPath)).cpu }
}

const misses = ({ ratio, hold }) => ratio > MAX_RATIO || hold > MAX_HOLD_MS

/** One round clears most reads. One that misses a target is judged by the medians of five more. */
async function judge(...read) {
  const first = await round(...read)
  if (!misses(first)) return first
  const rounds = []
  while (rounds.length < ROUNDS) rounds.push(await round(...read))
  const median = (key) => rounds.map((each) => each[key]).sort((a, b) => a - b)[(ROUNDS - 1) / 2]
  return { cpu: median('cpu'), hold: median('hold'), ratio: median('ratio') }
}

const line = (label, ...cells) =>
  console.log(label.padEnd(32) + cells.map((it) => String(it).padStart(12)).join(''))
const worst = (results, key) => Math.max(...results.map((result) => result[key]))
const report = (label, all) =>
  line(
    label,
    all.length,
    worst(all, 'cpu').toFixed(0),
    worst(all, 'ratio').toFixed(1),
    worst(all, 'hold').toFixed(0),
  )

for (const database of options.database ? [options.database] : ['sqlite', 'postgres']) {
  const cluster = database === 'postgres' ? await startPostgres() : undefined
  const labs = []
  try {
    for (const count of SIZES) labs.push(await prepare(count, cluster))
    line(`\n${database}, worst at ${SIZES[1]}`, 'reads', 'CPU ms', 'ratio', 'hold ms')
    const all = []
    for (const [name, endpoint] of READ_ENDPOINTS) {
      const [smallPaths, largePaths] = labs.map((lab) => pathsOf(name, endpoint, lab))
      const results = []
      for (const [at, path] of largePaths.entries()) {
        if (!new RegExp(options.only).test(`${name} ${path}`)) continue
        // Each export takes seconds, and selects its rows as `exports.info` does. Its first and last case stand for the rest.
        if (name === 'exports.records' && !options.exports && at > 0 && at < largePaths.length - 1) continue
        const result = await judge(labs, name, [smallPaths[at], path])
        results.push(result)
        if (misses(result)) console.log(`MISSED ${path.replace(/(ids=\d+)[^&]*/, '$1…')}`, result)
      }
      if (results.length > 0) report(name, results)
      all.push(...results)
    }
    report('All', all)
    console.log(`Targets: ${MAX_RATIO} times, ${MAX_HOLD_MS} ms: ${all.some(misses) ? 'MISSED' : 'met'}`)
    if (all.some(misses)) process.exitCode = 1
  } finally {
    for (const { server } of labs) await server.close()
    cluster?.stop()
  }
}
