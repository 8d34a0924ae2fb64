import { parseArgs } from 'node:util'
import { sql } from 'kysely'
import { COMMON, RARE, seedManyRecords, SINGLE_FILTERS } from '../support/many-records.ts'
import { startTestServer } from '../support/server.ts'
import { median } from './ratio.ts'

const SMALL = 10_000
const TARGET = 3
const ROUNDS = 5
/** Nobody can tell such a read from a faster one, so it meets any ratio. */
const INSTANT_MS = 50
const PER_SAMPLE = 4
const FAILURE = '00000000-0000-4000-8000-000000000001'

const { values } = parseArgs({ options: { tubes: { type: 'string', default: '1000000' } }, strict: false })
const LARGE = Number(values.tubes)

/** Boxes of 81, 25 to a rack and 20 racks to a freezer. What is rare is in the oldest tubes, however many there are. */
function store(db, count) {
  const place = (name, number) => sql`${name} || cast(${sql.raw(number)} as text)`
  const [freezer, rack, box] = ['id / 40500', 'id / 2025 % 20', 'id / 81']
  return db.write(async (tx) => {
    const run = (query) => query.execute(tx.db)
    for (let number = 2; number <= PER_SAMPLE; number++)
      await run(sql`insert into aliquots (uuid, sample_id, material_entity, created_at, modified)
        select ${String(number)} || uuid, sample_id, ${number}, created_at, modified from aliquots where material_entity = 1`)
    await run(sql`delete from aliquots where id > ${count}`)
    await run(sql`update aliquots set freezer = ${place('F', freezer)}, rack = ${place('R', rack)}, box = ${place('C', box)},
      box_key = ${place('f', freezer)} || ${place('\tr', rack)} || ${place('\tc', box)},
      box_position = substr('ABCDEFGHI', id % 81 / 9 + 1, 1) || cast(id % 9 + 1 as text),
      remaining_ul = case when id <= 60 then 5 else 100 + id % 400 end,
      remaining_mg = case when id <= 60 then 30 end,
      thaw_count = case when id <= 60 then 6 when id % 5 = 0 then 1 else 0 end`)
    await run(sql`update aliquots set freezer = null, rack = null, box = null, box_key = null, box_position = null,
      tube_status = case when id <= 220 then 'enviado' when id > 280 then 'esgotado' end
      where id between 161 and 280 or (id > 280 and id % 10 = 0)`)
    await run(sql`insert into tube_events (uuid, sample_id, aliquot_id, kind, part_of, created_at, modified)
      select uuid, sample_id, id, 'failure', ${FAILURE}, created_at, modified from aliquots where id <= 2000`)
  })
}

async function prepare(count) {
  const server = await startTestServer()
  const owners = { rare: await server.signIn(), common: await server.signIn() }
  // A tenth of the samples have no tube.
  await seedManyRecords(server.ctx, 2 * Math.ceil(count / PER_SAMPLE / 0.88 / 2), [
    owners.rare,
    owners.common,
  ])
  await store(server.ctx.db, count)
  const { ms, body } = await time(owners.common, 'count/')
  if (body.count !== count) throw new Error(`${body.count} tubes were stored, and not ${count}.`)
  console.log(`${count} tubes: counted in ${ms.toFixed(0)} ms`)
  return { server, owners }
}

async function time(client, path) {
  const started = performance.now()
  const reply = await client.get(`/api/ext/storage/tube-list/${path}`)
  if (reply.status !== 200) throw new Error(`${path}: ${reply.status} ${JSON.stringify(reply.body)}`)
  return { ms: performance.now() - started, body: reply.body }
}

const line = (label, ...cells) =>
  console.log(label.padEnd(62) + cells.map((cell) => String(cell).padStart(11)).join(''))

const OWN_FILTERS = [
  {},
  { freezer: 'F0' },
  { freezer: 'F0', rack: 'R2' },
  { freezer: 'F0', rack: 'R2', box: 'C60' },
  { rack: 'R2' },
  { box: 'C60' },
  ...['armazenado', 'sem_posicao', 'enviado', 'esgotado'].map((state) => ({ state })),
  { max_ul: 10 },
  { min_ul: 140 },
  { min_mg: 10 },
  { min_thaws: 1 },
  { min_thaws: 5 },
  { max_thaws: 0 },
  { failure: FAILURE },
  ...[COMMON.scientific_name, RARE.municipality, 'LAB-1321'].map((search) => ({ search })),
]

const sizes = [await prepare(SMALL), await prepare(LARGE)]

/** The two sizes take turns, so that whatever else the machine does falls on both. */
async function compare({ query, as = 'common' }) {
  const times = [[], []]
  let rows
  for (let round = 0; round < ROUNDS; round++) {
    for (const [size, { owners }] of sizes.entries()) {
      const { ms, body } = await time(owners[as], `?${new URLSearchParams(query)}`)
      times[size].push(ms)
      rows = body.results.length
    }
  }
  const [small, large] = times.map(median)
  const ratio = median(times[1].map((ms, round) => ms / times[0][round]))
  const label = decodeURIComponent(String(new URLSearchParams(query))) || 'no filter'
  line(as === 'rare' ? `${label} (rare)` : label, rows, small.toFixed(1), large.toFixed(1), ratio.toFixed(2))
  return ratio <= TARGET || large < INSTANT_MS
}

try {
  line('\nFirst 50 tubes over HTTP, median ms', 'rows', SMALL, LARGE, 'ratio')
  const verdicts = []
  for (const each of [...OWN_FILTERS.map((query) => ({ query })), ...SINGLE_FILTERS])
    verdicts.push(await compare(each))
  const met = verdicts.filter(Boolean).length
  const isMet = met === verdicts.length
  console.log(
    `\nFilters within ${TARGET} times, or under ${INSTANT_MS} ms: ${met} of ${verdicts.length}: ${isMet ? 'met' : 'MISSED'}`,
  )
  if (!isMet) process.exitCode = 1
} finally {
  for (const { server } of sizes) await server.close()
}
