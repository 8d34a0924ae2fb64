import { CompiledQuery } from 'kysely'
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest'
import { recordFilterSchema, SORT_FIELDS } from '../../electron/domain/records/filter.ts'
import { filteredRecords } from '../../electron/server/store/list/filter.ts'
import { readPage } from '../../electron/server/reports/records/page.ts'
import { Readers } from '../../electron/server/store/calls/readers.ts'
import { FEW_RECORDS } from '../../electron/server/store/list/remembered.ts'
import { COMMON, RARE, seedManyRecords, SINGLE_FILTERS, TRAIT_FILTERS } from '../support/many-records.ts'
import { DIALECT, startTestServer } from '../support/server.ts'
import { comparable, TALLIED_READS } from '../support/tallies.ts'

const RECORDS = FEW_RECORDS + 1000
const SEARCHES = [COMMON.scientific_name, RARE.municipality, 'soro', 'LAB-77'].map((search) => ({
  query: { search },
}))

let server, owners

beforeAll(async () => {
  server = await startTestServer()
  owners = { rare: await server.signIn(), common: await server.signIn() }
  await seedManyRecords(server.ctx, RECORDS, [owners.rare, owners.common])
}, 120_000)
afterAll(() => server.close())

const viewerOf = (as = 'common') => ({ dialect: DIALECT, ownerIds: [owners[as].user.id] })

test.each([...SINGLE_FILTERS, ...SEARCHES])(
  'the short way to a page of $query gives what the plain query does',
  async ({ query, as = 'common' }) => {
    const plain = await filteredRecords(server.ctx.db.read, recordFilterSchema.parse(query), viewerOf(as))
      .select('sample_id')
      .orderBy('seq', 'desc')
      .execute()
    const { body } = await owners[as].get(
      `/api/registros/?${new URLSearchParams({ ...query, page: 2, page_size: 7 })}`,
    )
    expect(body.count).toBe(plain.length)
    expect(body.results.map(({ id }) => id)).toEqual(plain.slice(7, 14).map(({ sample_id }) => sample_id))
  },
)

test('filters that each make a list of rows give together what they give apart', async () => {
  const ids = async (path, query) => {
    const { body } = await owners.common.get(`${path}?${new URLSearchParams({ ...query, page_size: 1000 })}`)
    expect(body.next ?? null).toBeNull()
    return body.results.map(({ id }) => id).sort((a, b) => a - b)
  }
  const chosen = Array.from({ length: 1000 }, (_, at) => at + 1).join(',')
  const lists = [{ search: 'soro' }, { pathogen: COMMON.pathogen }, { ids: chosen }]
  const apart = await Promise.all(lists.map((query) => ids('/api/registros/', query)))
  for (const ordering of ['-modified', 'event_date']) {
    for (const [one, other] of [
      [0, 1],
      [0, 2],
      [1, 2],
    ]) {
      const both = apart[one].filter((id) => apart[other].includes(id))
      expect(both.length).toBeGreaterThan(0)
      expect(await ids('/api/registros/', { ...lists[one], ...lists[other], ordering })).toEqual(both)
    }
  }
  expect(await ids('/api/amostras/', { search: 'soro', mine: true })).toEqual(apart[0])
  expect(await ids('/api/amostras/', { search: RARE.municipality, mine: true })).toEqual([])
  expect(await ids('/api/amostras/', { search: RARE.municipality, hospedeiro: 2 })).toEqual([3, 4])
})

test('a write of many parts, with recaptures across them, leaves the tallies true', async () => {
  const viewer = viewerOf()
  const questions = {
    panel: { query: { unit: 'animais' }, viewer },
    map: { query: { zoom: 7, view: '-20.1,-50.3,-10.2,-45.4' }, viewer },
    options: viewer,
    statistics: { since: '2020-01-01' },
  }
  for (const [name, input] of Object.entries(questions)) {
    const answers = await Promise.all(TALLIED_READS[name].map((read) => read(server.ctx.db.read, input)))
    const [tallied, scanned] = comparable(...answers)
    expect(tallied, name).toEqual(scanned)
  }
  const { body } = await server.visitor.get('/api/statistics/general/')
  expect(body.vertebrados.total_especimes).toBeLessThan(RECORDS / 2)
})

test('two people at one address do not wait in one line for the panel', async () => {
  const read = vi.spyOn(Readers.prototype, 'read')
  for (const person of Object.values(owners)) await person.get('/api/statistics/detailed/')
  expect(read.mock.calls.map(([line]) => line)).toEqual(
    Object.values(owners).map(({ user }) => String(user.id)),
  )
  read.mockRestore()
})

test('remembered totals follow a write', async () => {
  const total = async () => (await owners.rare.get('/api/ext/records/summary/')).body.total
  expect([await total(), await total()]).toEqual([RECORDS, RECORDS])
  await owners.rare.delete('/api/registros/1/')
  expect(await total()).toBe(RECORDS - 1)
})

test('slow reads made at once each get their own answer', async () => {
  const [map, panel, general, options] = await Promise.all(
    [
      '/api/ext/records/map/?uf=RR',
      '/api/statistics/detailed/?uf=SP',
      '/api/statistics/general/',
      '/api/registros/filter-options/',
    ].map(async (path) => (await owners.rare.get(path)).body),
  )
  expect(map.clusters.length).toBeGreaterThan(0)
  expect(panel.positividade.por_uf).toMatchObject([{ nome: 'SP' }])
  expect(general.amostras.tipos_diferentes).toBe(options.tiposAmostra.length)
  expect(options.responsaveis).toEqual([RARE.recorded_by])
})

test("a reader thread's refusal and links reach the caller", async () => {
  const refused = await owners.common.get('/api/data-import/export-info/?allData=true')
  expect(refused).toMatchObject({ status: 403, body: { detail: expect.stringContaining('pesquisador') } })
  const { body } = await owners.common.get('/api/amostras/?page_size=2')
  expect(body.next).toBe(`${server.url}/api/amostras/?page_size=2&page=2`)
})

describe.runIf(DIALECT === 'sqlite')('query plans', () => {
  /** The plan of each query that chooses the page's rows. */
  async function plansOf({ query: { ordering = '-modified', ...filter }, as }) {
    const { read } = server.ctx.db
    const queries = []
    const watched = read.withPlugin({
      transformQuery({ node, queryId }) {
        queries.push(read.getExecutor().compileQuery(node, queryId))
        return node
      },
      transformResult: async ({ result }) => result,
    })
    const request = { filter: recordFilterSchema.parse(filter), viewer: viewerOf(as), kind: 'samples' }
    await readPage(watched, { ...request, ordering, offset: 0, limit: 51 })
    const plans = []
    for (const { sql, parameters } of queries.filter(({ sql }) => sql.startsWith('select r.seq'))) {
      const { rows } = await read.executeQuery(CompiledQuery.raw(`explain query plan ${sql}`, parameters))
      plans.push(rows.map(({ detail }) => detail).join('\n'))
    }
    return plans
  }

  const INDEX_OF_SORT = {
    modified: /^SCAN r$/,
    catalog_number: /records_catalog/,
    scientific_name: /records_species/,
    status: /records_progress/,
    recorded_by: /records_collector/,
    event_date: /records_date/,
  }

  test.each(
    SORT_FIELDS.flatMap((field) => [
      [field, field],
      [`-${field}`, field],
    ]),
  )('ordering by %s reads an index in order', async (ordering, field) => {
    const [plan] = await plansOf({ query: { ordering } })
    expect(plan).toMatch(INDEX_OF_SORT[field])
    expect(plan).not.toContain('TEMP B-TREE')
  })

  test('a rare trait leads beside a common UF', async () => {
    const [plan] = await plansOf({ query: { sex: RARE.sex, uf: COMMON.uf } })
    expect(plan).toMatch(/^SEARCH r USING INDEX records_traits/)
  })

  // The common permit is of the oldest records, so it seeks.
  const ofMany = TRAIT_FILTERS.filter(({ query, as }) => as === 'common' && !query.permit)

  test.each(ofMany)('the filter $query, which many new records meet, reads those in order', async (each) => {
    const [plan] = await plansOf(each)
    expect(plan).toMatch(/^SCAN r\n/)
    expect(plan).not.toContain('TEMP B-TREE')
  })

  test.each([...SINGLE_FILTERS, ...SEARCHES].filter((each) => !ofMany.includes(each)))(
    'the filter $query seeks, and never scans the table',
    async (each) => {
      const [plan] = await plansOf(each)
      expect(plan).toMatch(/^(SEARCH [rt] USING (COVERING )?INDEX record|SCAN s VIRTUAL TABLE INDEX \d+:M)/)
      expect(plan).not.toMatch(/SCAN (r|t|records)\b/)
      // A list of months, stages or traits is merged: SQLite leaves each as soon as its rows fall off the page.
      const merged =
        each.query.has_diagnostico === false || Object.keys(each.query)[0].startsWith('event_date')
      if (TRAIT_FILTERS.includes(each)) expect(plan).toMatch(/records_(traits|work) \((traits|work)_id=\?/)
      else if (merged)
        expect(plan).toMatch(
          /records_(month \(event_month=\?|progress \(progress=\?|date \(event_date>\? AND event_date<\?)/,
        )
      else expect(plan).not.toContain('TEMP B-TREE')
    },
  )
})
