import { execFileSync, fork } from 'node:child_process'
import { mkdtempSync, readFileSync, rmSync, statSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { basename, join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { fileURLToPath } from 'node:url'
import { parseArgs } from 'node:util'
import { fetchCheckLists } from '../../electron/client/import-lists.ts'
import { openSession } from '../../electron/client/session.ts'
import { StagedImport } from '../../electron/client/staged-import.ts'
import { importByUpload } from '../../electron/client/uploaded-import.ts'
import { bionabio, databaseArgs, serve } from '../support/cli.ts'
import { labHostId } from '../support/lab-rows.ts'
import { labWorkbook, LARGEST_ROWS } from '../support/lab-workbook.ts'
import { onEachDatabase } from './databases.ts'
import { judgeRatio } from './ratio.ts'
import { UNDECIDED } from '../../electron/domain/imports/jobs.ts'

const { values } = parseArgs({
  options: {
    rows: { type: 'string' },
    memory: { type: 'boolean' },
    upload: { type: 'boolean' },
    server: { type: 'string' },
    pid: { type: 'string' },
    file: { type: 'string' },
    search: { type: 'string' },
  },
  strict: false,
})

const ACCOUNT = { email: 'bancada@exemplo.test', password: 'Senha-de-teste1!' }
const TARGET = 1.25
/** The time that a person takes in the file picker, while the app gets ready. */
const CHOOSING_MS = 2000
const MAX_MEGABYTES = 1000

const pathOf = (relative) => fileURLToPath(new URL(relative, import.meta.url))

/** The built sheet worker in a process of its own, as the app runs it. */
function startSheetWorker() {
  const child = fork(pathOf('../../out/main/sheet-process.js'), {
    execArgv: ['--require', pathOf('./parent-port.cjs')],
    serialization: 'advanced',
  })
  const calls = []
  child.on('message', ({ type, id, value, error, stack }) => {
    if (type === 'value') calls[id].resolve(value)
    else if (type !== 'progress') calls[id].reject(new Error(stack ?? error.message))
  })
  const ask = (name, args) =>
    new Promise((resolve, reject) =>
      child.send({ type: 'call', id: calls.push({ resolve, reject }) - 1, name, args }),
    )
  return { ask, pid: child.pid, stop: () => child.kill() }
}

/** The app's own steps, from the chosen file to a record found by search. */
async function importFile(address, file, search) {
  const { api, server } = await openSession({ server: address, ...ACCOUNT })
  const { ask, ...sheets } = startSheetWorker()
  await Promise.all([api.call('imports.prepare'), sleep(CHOOSING_MS)])

  const [sheetsBefore, serverBefore] = [usageOf(sheets.pid), usageOf(values.pid)]
  const laps = {}
  const began = performance.now()
  let last = began
  const lap = (name) => (laps[name] = (-last + (last = performance.now())) / 1000)

  const staged = new StagedImport(api, ask, basename(file))
  const [lists] = await Promise.all([fetchCheckLists(api, server.capabilities), ask('read', { path: file })])
  lap('read')
  const { mapping } = await ask('begin', { lists, saved: [] })
  const report = await staged.check(mapping, [], {})
  lap('check')
  await staged.compare(report, UNDECIDED, {})
  lap('rest of the preview')
  const { kind } = await staged.commit(report, false, {})
  const { count } = await api.call('records.list', { search })
  lap('commit')
  if (kind !== 'ended' || count === 0) throw new Error(`${kind}, ${count} found`)
  const [sheetsAfter, serverAfter] = [usageOf(sheets.pid), usageOf(values.pid)]
  sheets.stop()
  const usage = {
    clientPeak: usageOf(process.pid).peak,
    peak: sheetsAfter.peak,
    serverPeak: serverAfter.peak,
    cpu: sheetsAfter.cpu - sheetsBefore.cpu,
    serverCpu: serverAfter.cpu - serverBefore.cpu,
  }
  const [entry] = (await api.call('imports.history', {})).results
  console.log(JSON.stringify({ wall: (last - began) / 1000, laps, ...usage, counts: entry.counts.entities }))
}

/** The base API's route: the server reads the file itself. */
async function uploadFile(address, file) {
  const { api } = await openSession({ server: address, ...ACCOUNT })
  await importByUpload(api, new File([readFileSync(file)], basename(file)), {})
  const [entry] = (await api.call('imports.history', {})).results
  console.log(JSON.stringify({ serverPeak: usageOf(values.pid).peak, counts: entry.counts.entities }))
}

/** A process of its own, so that the peak memory is that step's alone. */
function inChild(script, args) {
  return JSON.parse(execFileSync(process.execPath, [pathOf(script), ...args], { encoding: 'utf8' }))
}

/** Peak megabytes and CPU seconds of another process, where the system tells. */
function usageOf(pid) {
  if (process.platform !== 'linux') return { peak: NaN, cpu: NaN }
  const [user, system] = readFileSync(`/proc/${pid}/stat`, 'utf8').split(' ').slice(13, 15).map(Number)
  const peak = Number(/VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))[1]) / 1024
  return { peak, cpu: (user + system) / 100 }
}

async function measure(rows, { flags = [], location = undefined } = {}) {
  const workbook = await labWorkbook({ rows })
  const dataDir = mkdtempSync(join(tmpdir(), 'bionabio-bench-'))
  const database = location ?? { dataDir }
  const account = ['--email', ACCOUNT.email, '--name', 'Conta Fictícia']
  await bionabio(['user', 'add', ...databaseArgs(database), ...account], {
    BIONABIO_PASSWORD: ACCOUNT.password,
  })
  const server = await serve(database)
  try {
    const search = labHostId(workbook.counts.host - 1)
    const ours = inChild(import.meta.url, [
      '--server',
      server.url,
      '--pid',
      String(server.pid),
      '--file',
      workbook.path,
      '--search',
      search,
      ...flags,
    ])
    for (const [entity, count] of Object.entries(workbook.counts))
      if (ours.counts[entity].created !== count)
        throw new Error(`${entity}: ${ours.counts[entity].created} of ${count}`)
    return {
      ...ours,
      path: workbook.path,
      rows: workbook.rows,
      megabytes: statSync(workbook.path).size / 1024 ** 2,
    }
  } finally {
    await server.stop()
    rmSync(dataDir, { recursive: true, force: true })
  }
}

async function round(size, location?) {
  const { rows, megabytes, wall, laps, cpu, serverCpu, peak, clientPeak, serverPeak, path } = await measure(
    size,
    { location },
  )
  const exceljs = inChild('./read.bench.ts', ['--reader', 'exceljs', '--file', path])
  // JSON has no NaN: a figure that the system does not tell arrives as null.
  const shown = (value, digits) => value?.toFixed(digits) ?? '?'
  const steps = Object.entries(laps).map(([name, seconds]) => `${name} ${seconds.toFixed(2)}`)
  console.log(`
${rows} rows, ${megabytes.toFixed(1)} MB: ${wall.toFixed(2)} s (${steps.join(', ')}), ${(wall / exceljs.wall).toFixed(2)} times exceljs
  sheet worker ${shown(cpu, 2)} s of CPU, ${shown(peak, 0)} MB; server ${shown(serverCpu, 2)} s, ${shown(serverPeak, 0)} MB; client ${shown(clientPeak, 0)} MB
  exceljs only reading: ${exceljs.wall.toFixed(2)} s, ${exceljs.cpu.toFixed(2)} s of CPU, ${exceljs.peak.toFixed(0)} MB`)
  return wall / exceljs.wall
}

/** No process may pass the limit, by either route. */
async function judgeMemory(size) {
  const staged = await measure(size)
  const uploaded = await measure(size, { flags: ['--upload'] })
  const peaks = {
    'the sheet worker': staged.peak,
    "the server, given the worker's rows": staged.serverPeak,
    'the server, given the file': uploaded.serverPeak,
  }
  for (const [name, peak] of Object.entries(peaks)) {
    const verdict =
      peak === null ? 'not measured on this system' : peak < MAX_MEGABYTES ? 'meets it' : 'MISSES it'
    console.log(
      `Peak of ${name}, on ${staged.megabytes.toFixed(1)} MB: ${peak?.toFixed(0) ?? '?'} MB (limit ${MAX_MEGABYTES}): ${verdict}`,
    )
    if (peak >= MAX_MEGABYTES) process.exitCode = 1
  }
}

async function main(dialect, newDatabase) {
  console.log(`\n${dialect}`)
  const sizes = values.rows ? values.rows.split(',').map(Number) : [100_000, LARGEST_ROWS]
  // The targets are the embedded database's. A lab server's import is reported, at the smallest size.
  if (dialect === 'postgres') return values.memory || round(Math.min(...sizes), await newDatabase())
  for (const size of values.memory ? [] : sizes)
    await judgeRatio(`Importing ${size} rows, against exceljs's bare read`, TARGET, () => round(size))
  await judgeMemory(Math.max(...sizes))
}

if (values.upload) await uploadFile(values.server, values.file)
else
  await (values.file
    ? importFile(values.server, values.file, values.search)
    : onEachDatabase(main, { durable: true }))
