import { CompiledQuery } from 'kysely'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { z } from 'zod'
import { isLong } from '../../electron/domain/endpoint.ts'
import { NO_SUBJECT, pathsOf, READ_ENDPOINTS, seedLab } from '../support/read-cases.ts'
import { startTestServer } from '../support/server.ts'

// SQLite keeps no statistics here, so it plans a small database as it does a large one.
let server, lab, db
const queries = []

beforeAll(async () => {
  server = await startTestServer()
  lab = await seedLab(server, 200)
  db = server.ctx.db.read
  // Subqueries are transformed too, but only a whole query has a result.
  const nodes = new WeakMap()
  server.ctx.db.read = db.withPlugin({
    transformQuery({ node, queryId }) {
      nodes.set(queryId, node)
      return node
    },
    async transformResult({ result, queryId }) {
      queries.push(db.getExecutor().compileQuery(nodes.get(queryId), queryId))
      return result
    },
  })
})
afterAll(() => server.close())

/** The plan of each query that a request makes, as rows of `{ id, parent, detail }`. */
async function plansOf(path, status = 200) {
  queries.length = 0
  expect((await lab.asker.get(path)).status, path).toBe(status)
  const plans = []
  for (const { sql, parameters } of queries.splice(0))
    plans.push((await db.executeQuery(CompiledQuery.raw(`explain query plan ${sql}`, parameters))).rows)
  return plans
}

/**
 * The steps that go through a large table or a list of rows again for each row of another. An index that is probed by
 * `rowid` as well goes through a list, and through two if it is also probed by `seq`.
 */
function quadraticSteps(plan) {
  return plan.filter(({ id, parent, detail }) => {
    if (detail.includes('seq=? AND rowid=?')) return true
    const inner = plan.some(
      (step) => step.parent === parent && step.id < id && /^(SCAN|SEARCH)/.test(step.detail),
    )
    const correlated = plan.find((step) => step.id === parent)?.detail.startsWith('CORRELATED')
    const scans = / AND rowid=\?|^SCAN (hosts|samples|aliquots|diagnoses|r|t)\b/.test(detail)
    // Such as all of one collector's records, for each tube.
    const seeksMany =
      plan.some((step) => /^S\w+ (samples|aliquots|hosts)\b/.test(step.detail)) &&
      /^SEARCH r .*INDEX records_(?!host)/.test(detail) &&
      !detail.includes('seq=?')
    return (inner || correlated) && (scans || seeksMany)
  })
}

// An export selects its rows as `exports.info` does, in a thread that cannot be watched from here.
test.each(READ_ENDPOINTS.filter(([name]) => name !== 'exports.records'))(
  'no filter of %s, nor pair of them, is quadratic',
  async (name, endpoint) => {
    // Only these filters make lists or have an index of two columns, and the bench tries the other pairs.
    const paths = pathsOf(name, endpoint, lab).filter(
      (path) => !path.includes('&') || /[?&](search|pathogen|ids|recorded_by)=/.test(path),
    )
    for (const path of paths) {
      const plans = await plansOf(path, NO_SUBJECT.includes(name) ? 404 : 200)
      expect(plans.flatMap(quadraticSteps), path).toEqual([])
    }
  },
)

test("'Enviados' reads the tubes that are out, and scans no table", async () => {
  const steps = (await plansOf('/api/ext/storage/tubes/?which=sent&search=L'))
    .flat()
    .map(({ detail }) => detail)
  expect(steps).toContainEqual(expect.stringContaining('aliquots_sent'))
  expect(steps).not.toContainEqual(expect.stringMatching(/^SCAN (samples|hosts|aliquots|r)$/))
})

test("correcting two hosts looks their rows up, and not all of their owner's", async () => {
  const steps = (await plansOf('/api/ext/corrections/rows/?entity=host&host_ids=40,99')).flat()
  const ofRecords = steps.map(({ detail }) => detail).filter((detail) => /^(SCAN|SEARCH) r\b/.test(detail))
  expect(ofRecords).toEqual(Array(3).fill(expect.stringMatching(/(rowid|seq)=\?/)))
})

test('every read that takes a search over the records is marked as long', () => {
  const unmarked = READ_ENDPOINTS.filter(
    ([, endpoint]) => endpoint.query?.shape.search && !isLong(endpoint, { search: 'a' }),
  )
  // These search short reference lists, and an export is a job.
  expect(unmarked.map(([name]) => name).sort()).toEqual([
    'exports.records',
    'laboratories.search',
    'pathogens.search',
    'places.municipalities',
  ])
})

test('a filter with no value to try fails, and is never left out', () => {
  const endpoint = { route: 'GET /api/ext/plates/', query: z.object({ well: z.string().optional() }) }
  expect(() => pathsOf('plates.list', endpoint, lab)).toThrow('plates.list takes "well"')
})
