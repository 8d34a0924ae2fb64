/**
 * Damages sound files in seeded ways and reads each, in a process of its own so that the caller can cap its time and
 * memory. Arguments: the kind of damage, the first seed and the number of files. Prints how each read ended.
 */
import { isDeepStrictEqual } from 'node:util'
import { checkWorkbook } from '../../electron/sheets/check/check.ts'
import { guessMapping } from '../../electron/sheets/mapping/guess.ts'
import { SheetFileError } from '../../electron/sheets/read/file-error.ts'
import { openWorkbook } from '../../electron/sheets/read/open.ts'
import { openZip, readEntry } from '../../electron/sheets/read/zip.ts'
import { labSheets, seededRandom } from './lab-rows.ts'
import { zipOf } from './raw-xlsx.ts'
import { fileOf, formatted } from './sheets.ts'

const [kind = '', first, count] = process.argv.slice(2)
const SPLICES = [
  '<',
  '>',
  '"',
  '</row>',
  '<row r="999999999">',
  '<c r="XFD1" t="s">',
  '<!--',
  '&#xFFFFFFF;',
  '\0',
  '99999999999',
  '-1',
  '<col min="1" max="999999999" hidden="1"/>',
  '<mergeCell ref="A1:XFD1048576"/>',
]

function damage(sound: Buffer, random: () => number): Buffer {
  const below = (limit: number) => Math.floor(random() * limit)
  let data = Buffer.from(sound)
  for (let left = 1 + below(3); left > 0 && data.length > 0; left--) {
    const at = below(data.length)
    const way = below(7)
    if (way === 0) data = data.subarray(0, at)
    else if (way === 1) data = Buffer.concat([data.subarray(0, at), data.subarray(at + 1 + below(40))])
    else if (way === 2)
      data = Buffer.concat([
        data.subarray(0, at),
        Buffer.from(SPLICES[below(SPLICES.length)]),
        data.subarray(at),
      ])
    else if (way === 3) data.fill(below(2) * 255, at, Math.min(data.length, at + 1 + below(16)))
    else data[at] ^= 1 << below(8)
  }
  return data
}

const asCell = (cell) =>
  cell instanceof Date ? formatted(cell.getTime() / 86_400_000 + 25_569, 'dd/mm/yyyy') : cell
const tables = labSheets(4).map(({ name, headers, rows }) => [
  name,
  [headers, ...Array.from(rows, (row) => row.map(asCell))],
])
const format = { zip: 'xlsx', xml: 'xlsx', xls: 'xls', text: 'csv' }[kind]
const sound = await fileOf(format, Object.fromEntries(kind === 'text' ? tables.slice(0, 1) : tables))
const expected = await openWorkbook(sound)

const parts = {}
if (kind === 'xml') {
  for (const entry of (await openZip(sound.data)).values()) {
    if (!/theme|docProps/.test(entry.name)) parts[entry.name] = await readEntry(entry)
  }
}

function damagedFile(random: () => number) {
  if (kind !== 'xml') return damage(sound.data, random)
  const names = Object.keys(parts)
  const name = names[Math.floor(random() * names.length)]
  return zipOf({ ...parts, [name]: damage(parts[name], random) })
}

for (let seed = Number(first); seed < Number(first) + Number(count); seed++) {
  const data = await damagedFile(seededRandom(seed))
  const began = process.cpuUsage()
  let outcome
  try {
    const workbook = await openWorkbook({ name: sound.name, data })
    await checkWorkbook(workbook, guessMapping(workbook).mapping)
    outcome = isDeepStrictEqual(workbook.sheets, expected.sheets) ? 'same' : 'different'
  } catch (error) {
    outcome = error instanceof SheetFileError ? error.code : `CRASH ${error.stack}`
  }
  const seconds = process.cpuUsage(began).user / 1e6
  console.log(JSON.stringify({ seed, outcome, seconds, megabytes: process.resourceUsage().maxRSS / 1024 }))
}
