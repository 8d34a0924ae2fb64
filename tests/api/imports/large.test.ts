import { afterEach, beforeEach, expect, test } from 'vitest'
import { mainFile } from '../../../electron/server/platform/db/connect.ts'
import { inspect } from '../../../electron/server/platform/db/inspect.ts'
import { refreshRecords } from '../../../electron/server/store/list/refresh.ts'
import { aliquot, diagnosis, host, imported, sample, tableOf } from '../../support/imports.ts'
import { DIALECT, startTestServer } from '../../support/server.ts'

/** Enough for an import to set the list's indexes aside. */
const IDS = Array.from({ length: 1000 }, (_, index) => `G${index}`)

let server, owner

beforeEach(async () => {
  server = await startTestServer()
  owner = await server.signIn()
})
afterEach(() => server.close())

test.each([
  ['an empty list', []],
  ['a list with rows', ['ANTIGO']],
])('a large import into %s gives the rows that the stored records give', async (_, stored) => {
  if (stored.length > 0) await imported(owner, { host: stored.map((id) => host(id)) })
  const sampled = [...stored, ...IDS.filter((_, index) => index % 20 === 0)]
  const point = { decimal_latitude: -22.912345, decimal_longitude: -47.061237 }
  await imported(owner, {
    host: IDS.map((id, index) =>
      host(id, index % 2 ? point : { place_name: 'Sítio "São João" \\ μ', project: '12' }),
    ),
    sample: sampled.map((id) => sample(id, `${id}-A`, { recorded_by: 'Pessoa Fictícia' })),
    aliquot: sampled.map((id) => aliquot(`${id}-A`, 1, { other_material_entity: `T-0${id}` })),
    diagnosis: [
      ...sampled.map((id) => diagnosis(`${id}-A`)),
      diagnosis('G20-A', { diagnostico_id: 'D-1', run: 'P1', sample_attribute: 'positivo' }),
      diagnosis('G20-A', { diagnostico_id: 'D-2', run: 'P2', supersedes: 'D-1' }),
    ],
  })
  const bySeq = (table) => server.ctx.db.read.selectFrom(table).selectAll().orderBy('seq').execute()
  const list = async () => ({ records: await bySeq('records'), tests: await bySeq('record_tests') })
  const written = await list()
  expect(written.records).toHaveLength(IDS.length + stored.length)
  expect(written.tests.map(({ result }) => result)).toEqual(sampled.map(() => 'negativo'))
  const { diagnostico_id } = (await tableOf(server, 'diagnoses')).find(({ run, id }) => !run && id > 20)
  for (const search of [...stored.map((id) => `${id}-A`), `${sampled.at(-1)}-A`, diagnostico_id])
    expect((await owner.get(`/api/registros/?search=${search}`)).body.count).toBe(1)

  const hostIds = written.records.map(({ host_id }) => host_id)
  await server.ctx.db.write((tx) => refreshRecords(tx, hostIds))
  expect(await list()).toEqual(written)
})

test.runIf(DIALECT === 'sqlite')('large imports in a row keep every index, sound', async () => {
  const ask = (statement) =>
    inspect(mainFile(server.database.dataDir), (file) => file.prepare(statement).all())
  const schema = () => ask('select name, sql from sqlite_master order by name')
  const before = schema()
  for (const [done, project] of ['A', 'B', 'C'].entries()) {
    const samples = IDS.map((id) => `${id}-${project}`)
    await imported(owner, {
      host: samples.map((id) => host(id, { project, event_date: `202${done}-03-05` })),
      sample: samples.map((id) => sample(id, `${id}-S`)),
      aliquot: samples.map((id) => aliquot(`${id}-S`, 1)),
    })
    expect(ask('select count(*) as rows from records')).toEqual([{ rows: (done + 1) * IDS.length }])
    expect(schema()).toEqual(before)
    expect(ask('pragma integrity_check')).toEqual([{ integrity_check: 'ok' }])
  }
})
