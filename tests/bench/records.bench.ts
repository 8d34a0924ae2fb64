import { parseArgs } from 'node:util'
import { SORT_FIELDS } from '../../electron/domain/records/filter.ts'
import { COMMON, RARE, seedManyRecords, SINGLE_FILTERS } from '../support/many-records.ts'
import { startTestServer } from '../support/server.ts'
import { median } from './ratio.ts'

const SMALL = 10_000
const TARGET = 3
const ROUNDS = 5
/** Nobody can tell such a read from a faster one, so it meets any ratio. */
const INSTANT_MS = 50

const { values } = parseArgs({ options: { records: { type: 'string', default: '1000000' } }, strict: false })
const LARGE = Number(values.records)

async function prepare(count) {
  const server = await startTestServer()
  const owners = { rare: await server.signIn(), common: await server.signIn() }
  const refreshMs = await seedManyRecords(server.ctx, count, [owners.rare, owners.common])
  console.log(
    `${count} records: flat table and search index written at ${Math.round((refreshMs / count) * 25_000)} ms per 25,000`,
  )
  return { server, owners }
}

async function time(client, path) {
  const started = performance.now()
  const reply = await client.get(path)
  if (reply.status !== 200) throw new Error(`${path}: ${reply.status} ${JSON.stringify(reply.body)}`)
  return { ms: performance.now() - started, body: reply.body }
}

const rowsPath = (query) => `/api/registros/?${new URLSearchParams({ ...query, count: false })}`
const line = (label, ...cells) =>
  console.log(label.padEnd(62) + cells.map((cell) => String(cell).padStart(11)).join(''))

const sizes = [await prepare(SMALL), await prepare(LARGE)]

/** The two sizes take turns, so that whatever else the machine does falls on both. Tells whether the target is met. */
async function compare({ query, as = 'common' }) {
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

try {
  line('\nFirst 50 rows over HTTP, median ms', 'rows', SMALL, LARGE, 'ratio')
  const sorts = SORT_FIELDS.flatMap((field) => [field, `-${field}`]).map((ordering) => ({
    query: { ordering },
  }))
  const verdicts = []
  for (const each of [...sorts, { query: { ordering: 'recorded_by' }, as: 'rare' }, ...SINGLE_FILTERS])
    verdicts.push(await compare(each))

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
    await compare({ query: { search } })

  line('\nWhole result, ms', SMALL, LARGE, 'repeated', 'rows then')
  for (const path of [
    '/api/registros/',
    '/api/ext/records/summary/',
    '/api/ext/records/summary/?status=concluido',
    '/api/ext/records/summary/?search=sangue',
    '/api/registros/filter-options/',
    '/api/ext/records/map/',
    '/api/statistics/general/',
    '/api/statistics/detailed/',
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
  if (missed) process.exitCode = 1
} finally {
  for (const { server } of sizes) await server.close()
}
