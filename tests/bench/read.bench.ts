import { execFileSync } from 'node:child_process'
import { statSync } from 'node:fs'
import { fileURLToPath } from 'node:url'
import { parseArgs } from 'node:util'
import { judgeRatio } from './ratio.ts'

/** An eighth. */
const TARGET = 0.125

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

function cpuOf(reader, workbook) {
  const { cpu, wall, peak } = inChild(reader, workbook)
  console.log(`${reader}: ${cpu.toFixed(2)} s of CPU, ${wall.toFixed(2)} s, peak ${Math.round(peak)} MiB`)
  return cpu
}

async function compare() {
  const { labWorkbook } = await import('../support/lab-workbook.ts')
  for (const rows of values.rows ? String(values.rows).split(',').map(Number) : [100_000]) {
    const workbook = await labWorkbook({ rows })
    console.log(`\n${workbook.rows} rows, ${(statSync(workbook.path).size / 2 ** 20).toFixed(1)} MB`)
    for (const reader of ['ours, mapped and checked', 'SheetJS']) cpuOf(reader, workbook)
    await judgeRatio(
      "Reading, against exceljs's CPU time",
      TARGET,
      () => cpuOf('ours', workbook) / cpuOf('exceljs', workbook),
    )
  }
}

await (values.reader ? measure(values.reader, values.file) : compare())
