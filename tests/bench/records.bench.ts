import { parseArgs } from 'node:util'
import { SORT_FIELDS } from '../../electron/domain/records/filter.ts'
import { COMMON, RARE, seedManyRecords, SINGLE_FILTERS } from '../support/many-records.ts'
import { startTestServer } from '../support/server.ts'

const SMALL = 10_000
const TARGET = 3
const ROUNDS = 21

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

/** The two sizes take turns, and each keeps its best time: whatever else the machine does can only add to it. */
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
  const [small, large] = times.map((each) => Math.min(...each))
  const label = Object.entries(query)
    .map((pair) => pair.join('='))
    .join(' ')
  line(
    as === 'rare' ? `${label} (rare)` : label,
    rows,
    small.toFixed(1),
    large.toFixed(1),
    (large / small).toFixed(2),
  )
  return large / small
}

try {
  line('\nFirst 50 rows over HTTP, best ms', 'rows', SMALL, LARGE, 'ratio')
  const sorts = SORT_FIELDS.flatMap((field) => [field, `-${field}`]).map((ordering) => ({
    query: { ordering },
  }))
  const ratios = []
  for (const each of [...sorts, { query: { ordering: 'recorded_by' }, as: 'rare' }, ...SINGLE_FILTERS])
    ratios.push(await compare(each))

  line('\nText search, best ms', 'rows', SMALL, LARGE, 'ratio')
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

  const worst = Math.max(...ratios)
  console.log(
    `\nWorst sort or filter: ${worst.toFixed(2)} times (target: ${TARGET}): ${worst <= TARGET ? 'met' : 'MISSED'}`,
  )
  if (worst > TARGET) process.exitCode = 1
} finally {
  for (const { server } of sizes) await server.close()
}
