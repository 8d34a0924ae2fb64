import { afterAll, beforeAll, expect, test } from 'vitest'
import { SECOND_THREAD_FROM_HOSTS } from '../../../electron/server/imports/write/new-records.ts'
import { refreshRecords } from '../../../electron/server/records/refresh.ts'
import { aliquot, diagnosis, host, imported, sample, tableOf } from '../../support/imports.ts'
import { startTestServer } from '../../support/server.ts'

let server

beforeAll(async () => {
  server = await startTestServer()
})
afterAll(() => server.close())

test('the list of a large import is the one that the stored records give', async () => {
  const owner = await server.signIn()
  await imported(owner, { host: [host('ANTIGO')] })
  const ids = Array.from({ length: SECOND_THREAD_FROM_HOSTS }, (_, index) => `G${index}`)
  const sampled = ['ANTIGO', ...ids.filter((_, index) => index % 20 === 0)]
  const point = { decimal_latitude: -22.912345, decimal_longitude: -47.061237 }
  await imported(owner, {
    host: ids.map((id, index) =>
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
  expect(written.records).toHaveLength(ids.length + 1)
  expect(written.tests.map(({ result }) => result)).toEqual(sampled.map(() => 'negativo'))
  const { diagnostico_id } = (await tableOf(server, 'diagnoses')).find(({ run, id }) => !run && id > 100)
  for (const search of ['ANTIGO-A', 'G2480-A', diagnostico_id])
    expect((await owner.get(`/api/registros/?search=${search}`)).body.count).toBe(1)

  const hostIds = written.records.map(({ host_id }) => host_id)
  await server.ctx.db.write((tx) => refreshRecords(tx, hostIds))
  expect(await list()).toEqual(written)
})
