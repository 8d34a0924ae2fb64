import { parseArgs } from 'node:util'
import { sql } from 'kysely'
import { SORT_FIELDS } from '../../electron/domain/records/filter.ts'
import { COMMON, RARE, seedManyRecords, SINGLE_FILTERS } from '../support/many-records.ts'
import { startTestServer } from '../support/server.ts'
import { onEachDatabase } from './databases.ts'
import { INSTANT_MS, median } from './ratio.ts'
import { judgeHold, judgeTallies, time } from './tallied-reads.ts'

const SMALL = 10_000
const TARGET = 3
const ROUNDS = 5

const { values } = parseArgs({ options: { records: { type: 'string', default: '1000000' } }, strict: false })
const LARGE = Number(values.records)

async function prepare(count, database) {
  const server = await startTestServer({ database })
  const owners = { rare: await server.signIn(), common: await server.signIn() }
  const refreshMs = await seedManyRecords(server.ctx, count, [owners.rare, owners.common])
  console.log(
    `${count} records: list, search index and tallies written at ${Math.round((refreshMs / count) * 25_000)} ms per 25,000`,
  )
  // PostgreSQL does this by itself within a minute, which would fall in the middle of a measurement.
  if (database) await sql`vacuum analyze`.execute(server.ctx.db.read)
  return { server, owners }
}

const rowsPath = (query) => `/api/registros/?${new URLSearchParams({ ...query, count: false })}`
const line = (label, ...cells) =>
  console.log(label.padEnd(62) + cells.map((cell) => String(cell).padStart(11)).join(''))

/** The two sizes take turns, so that whatever else the machine does falls on both. Tells whether the target is met. */
async function compare(sizes, { query, as = 'common' }) {
  const times = [[], []]
  let rows
  for (let round = 0; round < ROUNDS; round++) {
    for (const [size, { owners }] of sizes.entries()) {
      const { ms, body } = await time(owners[as], rowsPath(query))
      times[size].push(ms)
      rows = body.results.length
    }
  }
  const [small, large] = times.map(median)
  const ratio = median(times[1].map((ms, round) => ms / times[0][round]))
  const label = Object.entries(query)
    .map((pair) => pair.join('='))
    .join(' ')
  line(as === 'rare' ? `${label} (rare)` : label, rows, small.toFixed(1), large.toFixed(1), ratio.toFixed(2))
  return ratio <= TARGET || large < INSTANT_MS
}

async function judgePages(sizes) {
  line('\nFirst 50 rows over HTTP, median ms', 'rows', SMALL, LARGE, 'ratio')
  const sorts = SORT_FIELDS.flatMap((field) => [field, `-${field}`]).map((ordering) => ({
    query: { ordering },
  }))
  const verdicts = []
  for (const each of [...sorts, { query: { ordering: 'recorded_by' }, as: 'rare' }, ...SINGLE_FILTERS])
    verdicts.push(await compare(sizes, each))

  line('\nText search, median ms', 'rows', SMALL, LARGE, 'ratio')
  const searches = [
    COMMON.scientific_name,
    RARE.scientific_name,
    RARE.municipality,
    'sangue',
    'soro',
    'sang',
    'sa',
  ]
  for (const search of [...searches, 'sangue são paulo', 'LAB-4321', '004321', 'nada disso'])
    await compare(sizes, { query: { search } })

  line('\nWhole result, scanned, ms', SMALL, LARGE, 'repeated', 'rows then')
  for (const path of [
    '/api/ext/records/summary/?status=concluido',
    '/api/ext/records/summary/?search=sangue',
  ]) {
    const [small, large] = sizes.map(({ owners }) => owners.common)
    const before = await time(small, path)
    const [first, rows] = await Promise.all([time(large, path), time(large, rowsPath({}))])
    line(path, ...[before, first, await time(large, path), rows].map(({ ms }) => ms.toFixed(0)))
  }

  const missed = verdicts.filter((met) => !met).length
  console.log(
    `\nSorts and filters within ${TARGET} times, or under ${INSTANT_MS} ms: ${verdicts.length - missed} of ${verdicts.length}: ${missed ? 'MISSED' : 'met'}`,
  )
  return missed === 0
}

await onEachDatabase(async (dialect, newDatabase) => {
  console.log(`\n${dialect}`)
  const sizes = []
  try {
    for (const count of [SMALL, LARGE]) sizes.push(await prepare(count, await newDatabase()))
    // The first page's target is the embedded database's. A lab server's is reported.
    if (!(await judgePages(sizes)) && dialect === 'sqlite') process.exitCode = 1
    console.log(`\nRight after a write, at ${LARGE} records`)
    await judgeTallies(sizes[1])
    await judgeHold(sizes[1])
  } finally {
    for (const { server } of sizes) await server.close()
  }
})
