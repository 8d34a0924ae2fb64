import { execFileSync } from 'node:child_process'
import { mkdtempSync, rmSync, statSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { fileURLToPath } from 'node:url'
import { parseArgs } from 'node:util'
import { judgeRatio } from './ratio.ts'

const { values } = parseArgs({
  options: { rows: { type: 'string' }, step: { type: 'string' }, dir: { type: 'string' } },
  strict: false,
})
const ROWS = Number(values.rows ?? 100_000)
const ROWS_PER_HOST = 8
const TARGET = 1.3

async function startServer(dir) {
  const { startTestServer } = await import('../support/server.ts')
  return startTestServer({ database: { dataDir: join(dir, 'data') } })
}

/** Each prepares, then returns the work to time, which answers with the files that it wrote. */
const STEPS = {
  async seed(dir) {
    const { seedLab } = await import('../support/bulk-records.ts')
    const server = await startServer(dir)
    await seedLab(server.ctx.db, (await server.signIn()).user.id, ROWS / ROWS_PER_HOST)
    await server.close()
    return async () => []
  },

  /** All of it: the request, the job's thread, the queries, the stored file, its download and the save. */
  async ours(dir) {
    const { exportThroughJob } = await import('../../electron/client/exports.ts')
    const { openSession } = await import('../../electron/client/session.ts')
    const { exportRequestSchema } = await import('../../electron/domain/exports/schemas.ts')
    const { PASSWORD } = await import('../support/server.ts')
    const { url } = await startServer(dir)
    const { api } = await openSession({ server: url, email: 'conta1@exemplo.test', password: PASSWORD })
    return async () =>
      (await exportThroughJob(api, exportRequestSchema.parse({}), join(dir, 'ours.xlsx'))).paths
  },

  /** The same cells, already in memory, with no styles and no database. Like our thread, it loads exceljs on the clock. */
  async exceljs(dir) {
    const { openWorkbook } = await import('../../electron/sheets/read/open.ts')
    const plain = (cell) => (cell?.kind === 'date' ? new Date(cell.iso) : cell)
    const sheets = (await openWorkbook(join(dir, 'ours.xlsx'))).sheets.map(({ name, rows }) => ({
      name,
      rows: rows.map(({ cells }) => cells.map(plain)),
    }))
    return async () => {
      const { default: ExcelJS } = await import('exceljs')
      const filename = join(dir, 'exceljs.xlsx')
      const workbook = new ExcelJS.stream.xlsx.WorkbookWriter({ filename })
      for (const { name, rows } of sheets) {
        const sheet = workbook.addWorksheet(name)
        for (const row of rows) sheet.addRow(row).commit()
        sheet.commit()
      }
      await workbook.commit()
      return [filename]
    }
  },
}

/** A server checks its whole database three seconds after it starts, which is not the export's time. */
async function untilIdle() {
  for (let quietSeconds = 0; quietSeconds < 4;) {
    const before = process.cpuUsage()
    await sleep(1000)
    quietSeconds = process.cpuUsage(before).user > 50_000 ? 0 : quietSeconds + 1
  }
}

async function measure(step, dir) {
  const work = await STEPS[step](dir)
  if (step === 'ours') await untilIdle()
  const [began, before] = [performance.now(), process.cpuUsage()]
  const files = await work()
  const { user, system } = process.cpuUsage(before)
  const peak = (process.resourceUsage().maxRSS * 1024) / 1e6
  console.log(
    JSON.stringify({ files, cpu: (user + system) / 1e6, wall: (performance.now() - began) / 1000, peak }),
  )
  process.exit(0)
}

/** Gives `use` a function that runs a step on a database of `rows`. The exported files must hold every row. */
async function withDatabase(rows, use) {
  const { openWorkbook } = await import('../../electron/sheets/read/open.ts')
  const dir = mkdtempSync(join(tmpdir(), 'bionabio-bench-'))
  // A process for each step, so that a peak of memory is that step's alone.
  const inChild = (step) => {
    const args = [fileURLToPath(import.meta.url), '--step', step, '--dir', dir, '--rows', String(rows)]
    return JSON.parse(execFileSync(process.execPath, args, { encoding: 'utf8' }))
  }
  let exported
  try {
    inChild('seed')
    await use((step) => {
      const { files, cpu, wall, peak } = inChild(step)
      if (step === 'ours') exported = files
      const sizes = files.map((file) => (statSync(file).size / 1024 ** 2).toFixed(1)).join(' + ')
      console.log(
        `${rows} rows, ${step}: ${wall.toFixed(1)} s, ${cpu.toFixed(1)} s of CPU, peak ${peak.toFixed(0)} MB, files of ${sizes} MiB`,
      )
      return { cpu, wall }
    })
    let written = 0
    for (const file of exported)
      for (const sheet of (await openWorkbook(file)).sheets.slice(1, 5)) written += sheet.rows.length - 1
    if (written !== rows) throw new Error(`The export holds ${written} of ${rows} rows`)
  } finally {
    rmSync(dir, { recursive: true, force: true })
  }
}

if (values.step) await measure(values.step, values.dir)
else {
  await withDatabase(ROWS, (run) =>
    judgeRatio("The worse of wall and CPU time, against exceljs's bare writer", TARGET, () => {
      const [ours, bare] = [run('ours'), run('exceljs')]
      return Math.max(ours.wall / bare.wall, ours.cpu / bare.cpu)
    }),
  )
  // For the peak of memory.
  await withDatabase(ROWS * 10, (run) => run('ours'))
}
