import { execFileSync } from 'node:child_process'
import { statSync } from 'node:fs'
import { fileURLToPath } from 'node:url'
import { parseArgs } from 'node:util'

const { values } = parseArgs({
  options: { rows: { type: 'string' }, reader: { type: 'string' }, file: { type: 'string' } },
  strict: false,
})

/** Each loads its code, then returns the work to time, which answers with the rows that it saw. */
const READERS = {
  async ours() {
    const { openWorkbook } = await import('../../electron/sheets/read/open.ts')
    return async (file) =>
      (await openWorkbook(file)).sheets.reduce((sum, { rows }) => sum + rows.length - 1, 0)
  },
  async 'ours, mapped and checked'() {
    const { STARTER_PATHOGENS: pathogens } =
      await import('../../electron/domain/pathogens/starter-pathogens.ts')
    const { STARTER_TAXA: taxa } = await import('../../electron/domain/taxonomy/starter-taxa.ts')
    const { checkWorkbook } = await import('../../electron/sheets/check/check.ts')
    const { guessMapping } = await import('../../electron/sheets/mapping/guess.ts')
    const { openWorkbook } = await import('../../electron/sheets/read/open.ts')
    return async (file) => {
      const workbook = await openWorkbook(file)
      const checked = await checkWorkbook(workbook, guessMapping(workbook).mapping, { taxa, pathogens })
      let rows = 0
      for (const batch of checked.batches()) rows += batch.rows.length
      return rows
    }
  },
  async SheetJS() {
    const { readFileSync } = await import('node:fs')
    const { read } = await import('@e965/xlsx')
    return async (file) =>
      Object.values(read(readFileSync(file), { dense: true }).Sheets).reduce(
        (sum, sheet) => sum + sheet['!data'].length - 1,
        0,
      )
  },
  async exceljs() {
    const { default: ExcelJS } = await import('exceljs')
    return async (file) =>
      (await new ExcelJS.Workbook().xlsx.readFile(file)).worksheets.reduce(
        (sum, { rowCount }) => sum + rowCount - 1,
        0,
      )
  },
}

async function measure(reader, file) {
  const work = await READERS[reader]()
  const [began, before] = [performance.now(), process.cpuUsage()]
  const rows = await work(file)
  const { user, system } = process.cpuUsage(before)
  const peak = process.resourceUsage().maxRSS / 1024
  console.log(
    JSON.stringify({ rows, cpu: (user + system) / 1e6, wall: (performance.now() - began) / 1000, peak }),
  )
}

/** A process of its own, so that the peak memory is this reader's alone. */
function inChild(reader, { path, rows }) {
  const args = [fileURLToPath(import.meta.url), '--reader', reader, '--file', path]
  const result = JSON.parse(execFileSync(process.execPath, args, { encoding: 'utf8' }))
  if (result.rows !== rows) throw new Error(`${reader} saw ${result.rows} of ${rows} rows`)
  return result
}

/** A short run is mostly noise, so each reader gets three and keeps its best. */
function bestOf(reader, workbook) {
  const runs = Array.from({ length: workbook.rows <= 20_000 ? 3 : 1 }, () => inChild(reader, workbook))
  return runs.sort((a, b) => a.cpu - b.cpu)[0]
}

function verdict(measure, value, must, aim) {
  const meets = (target) => (aim > must ? value >= target : value <= target)
  console.log(
    `${measure}: ${value.toFixed(2)} (must ${must}, aim ${aim}): ${meets(aim) ? 'aim met' : meets(must) ? 'met' : 'MISSED'}`,
  )
  if (!meets(must)) process.exitCode = 1
}

async function compare() {
  const { labWorkbook, LARGEST_ROWS } = await import('../support/lab-workbook.ts')
  const sizes = values.rows ? String(values.rows).split(',').map(Number) : [10_000, 100_000, LARGEST_ROWS]
  const perRow = new Map()
  for (const rows of sizes) {
    const workbook = await labWorkbook({ rows })
    console.log(`\n${workbook.rows} rows, ${(statSync(workbook.path).size / 2 ** 20).toFixed(1)} MB`)
    const results = Object.fromEntries(
      Object.keys(READERS).map((reader) => [reader, bestOf(reader, workbook)]),
    )
    console.table(
      Object.entries(results).map(([reader, { cpu, wall, peak }]) => ({
        reader,
        'CPU s': Number(cpu.toFixed(2)),
        'wall s': Number(wall.toFixed(2)),
        'peak MiB': Math.round(peak),
      })),
    )
    const checked = results['ours, mapped and checked']
    perRow.set(rows, checked.cpu / rows)
    verdict('Reading, times less CPU than exceljs', results.exceljs.cpu / results.ours.cpu, 8, 12)
    console.log(
      `Reading, mapping and checking, against exceljs only reading: ${(checked.wall / results.exceljs.wall).toFixed(2)} of its wall time`,
    )
    if (rows === LARGEST_ROWS) verdict('Peak MiB with the checked import held', checked.peak, 700, 400)
  }
  if (perRow.has(10_000) && perRow.has(100_000)) {
    verdict('\nCPU per row, 100,000 against 10,000 rows', perRow.get(100_000) / perRow.get(10_000), 1.3, 1)
  }
}

await (values.reader ? measure(values.reader, values.file) : compare())
