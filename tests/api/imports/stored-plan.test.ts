import { CompiledQuery } from 'kysely'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { rowsOfColumns } from '../../../electron/server/platform/db/columns.ts'
import { rowsWhere } from '../../../electron/server/store/rows/look-up.ts'
import { packStep, unpackStep } from '../../../electron/server/exchange/imports/plan/steps.ts'
import { host, imported, previewed, sample, tableOf } from '../../support/imports.ts'
import { DIALECT, startTestServer } from '../../support/server.ts'

let server, owner

beforeAll(async () => {
  server = await startTestServer()
  owner = await server.signIn()
})
afterAll(() => server.close())

test.each([1, 2, 40])('a step of %i rows comes back from storage with every cell', (rows) => {
  const column = (cellOf) => Array.from({ length: rows }, (_, row) => cellOf(row))
  const cells = {
    id: column((row) => -row - 1),
    blank: column(() => null),
    same: column(() => 'igual'),
    repeated: column((row) => ['0', 0, null, 'a', 1][row % 5]),
    last: column((row) => (row === rows - 1 ? 'só esta' : null)),
  }
  const stored = JSON.stringify(packStep({ entity: 'host', inserts: { rows, cells }, updates: [] }))
  expect([...rowsOfColumns(unpackStep(JSON.parse(stored)).inserts)]).toEqual(
    column((row) => Object.values(cells).map((each) => each[row])),
  )
})

test('a plan stored by row, as before the stamp named a format, is made again and shown for confirming', async () => {
  const job = await previewed(owner, { host: [host('F1')], sample: [sample('F1', 'F1-A')] })
  const preview = JSON.stringify({ ...(await job.status()).preview, digest: 'antigo' })
  await server.ctx.db.live.write(async ({ db }) => {
    await db.updateTable('jobs').set({ result: preview }).where('id', '=', job.id).execute()
    const steps = await db.selectFrom('import_steps').selectAll().where('job_id', '=', job.id).execute()
    for (const { number, content } of steps) {
      const step = JSON.parse(content)
      const old =
        number === 0
          ? { ...step, digest: 'antigo', stamp: JSON.stringify(JSON.parse(step.stamp).slice(0, -1)) }
          : { ...step, inserts: [...rowsOfColumns(step.inserts)] }
      await db
        .updateTable('import_steps')
        .set({ content: JSON.stringify(old) })
        .where((eb) => eb.and({ job_id: job.id, number }))
        .execute()
    }
  })
  expect(await job.commit()).toMatchObject({ state: 'previewed', error: { code: 'data_changed' } })
  expect((await job.commit()).state).toBe('completed')
  const [{ id }] = await tableOf(server, 'hosts', { other_catalog_numbers: 'F1' })
  expect(await tableOf(server, 'samples', { host_id: id })).toMatchObject([{ other_sample_id: 'F1-A' }])
})

test('a look-up tells a code from the number that it spells', async () => {
  await imported(owner, { host: ['007', '7', 'a"\\μ'].map((id) => host(id)) })
  const found = await rowsWhere(server.ctx.db.read, 'hosts', 'other_catalog_numbers', ['007', 'a"\\μ', null])
  expect(found.map((row) => row.other_catalog_numbers).sort()).toEqual(['007', 'a"\\μ'])
})

test.runIf(DIALECT === 'sqlite').each([
  ['hosts', 'lab_key'],
  ['hosts', 'catalog_number'],
  ['samples', 'other_sample_id'],
  ['aliquots', 'box_key'],
  ['diagnoses', 'supersedes_id'],
])('a look-up in %s by %s uses an index', async (table, column) => {
  const db = server.ctx.db.read
  let query
  const spy = {
    transformQuery({ node, queryId }) {
      query = db.getExecutor().compileQuery(node, queryId)
      return node
    },
    transformResult: async ({ result }) => result,
  }
  await rowsWhere(db.withPlugin(spy), table, column, ['a', 'b'])
  const { rows } = await db.executeQuery(
    CompiledQuery.raw(`explain query plan ${query.sql}`, query.parameters),
  )
  expect(rows[0].detail).toMatch(new RegExp(`^SEARCH ${table} USING INDEX .*\\(${column}=\\?\\)`))
})
