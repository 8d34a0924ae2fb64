import { expect, it } from 'vitest'
import { checkRules } from '../../electron/domain/catalogue/rules.ts'
import { checkWarnings } from '../../electron/domain/catalogue/warnings.ts'
import { EXAMPLE_ACCOUNT } from '../../electron/domain/example.ts'
import { generateExample } from '../../electron/server/exchange/example/generate.ts'
import { seedExample } from '../../electron/server/exchange/example/seed.ts'
import { apiClient, startTestServer } from '../support/server.ts'

it('makes the same example every time, and all of it would pass the forms with no warning', () => {
  const today = '2025-03-01'
  const hosts = generateExample(today)
  expect(generateExample(today)).toEqual(hosts)
  const rows = hosts.flatMap((host) => [
    ['host', host.values],
    ...host.samples.flatMap((sample) => [
      ['sample', sample.values],
      ...sample.tubes.flatMap((tube) => [
        ['aliquot', tube.values],
        ...(tube.diagnosis ? [['diagnosis', tube.diagnosis]] : []),
      ]),
    ]),
  ])
  expect(
    rows.flatMap(([entity, values]) => [
      ...checkRules(entity, values, 'form'),
      ...checkWarnings(entity, values),
    ]),
  ).toEqual([])
  expect(rows.filter(([, values]) => values.event_date > today)).toEqual([])
  expect(hosts.filter(({ values }) => !values.vernacular_name)).toEqual([])
})

it('seeds two owners, hosts with and without samples, stored tubes and every result', async () => {
  const server = await startTestServer()
  await seedExample(server.ctx)
  const distinct = async (table, column) =>
    (await server.ctx.db.read.selectFrom(table).select(column).distinct().execute()).length

  const { user, access } = (await server.visitor.post('/api/token/', EXAMPLE_ACCOUNT)).body
  expect(user).toMatchObject({ is_staff: true, must_change_password: false })
  const own = apiClient(server.url, access)
  const [dispute] = (await own.get('/api/ext/sync/conflicts/')).body.results
  expect(dispute).toMatchObject({
    copy: 'NOTEBOOK-EXEMPLO',
    values: [{ label: 'Peso (g)', lab: 18.7, field: 21 }],
    lab_author: { user: EXAMPLE_ACCOUNT.name },
  })
  expect(await distinct('hosts', 'id')).toBe(270)
  expect(await distinct('samples', 'host_id')).toBeLessThan(270)
  expect(await distinct('records', 'animal')).toBe(270 - 6)
  const member = await server.signIn()
  const { positividade } = (await member.get('/api/statistics/detailed/?pathogen=Coronaviridae')).body
  expect(positividade.alvos).toEqual(['Alphacoronavirus', 'Betacoronavirus', 'Coronaviridae'])
  expect(positividade.total.positivos).toBeGreaterThan(0)
  expect(await distinct('hosts', 'owner_id')).toBe(2)
  expect(await distinct('hosts', 'state_province')).toBeGreaterThan(10)
  expect(await distinct('aliquots', 'box_key')).toBeGreaterThan(4)
  expect(await distinct('diagnoses', 'sample_attribute')).toBe(3)
  expect(await distinct('attachments', 'sha256')).toBe(3 + 1 + 2)
  expect(await distinct('aliquots', 'derived_from')).toBe(1 + 6)
  expect(await distinct('tube_events', 'kind')).toBeGreaterThanOrEqual(5)
  expect(await distinct('laboratories', 'id')).toBe(5)
  expect(await distinct('change_sets', 'reason')).toBe(1 + 5)
  for (const column of ['reproductive_state', 'siss_geo_number', 'sinan_number', 'gal_number', 'former_ids'])
    expect(await distinct('hosts', column), column).toBeGreaterThan(1)
  expect(
    await server.ctx.db.read
      .selectFrom('pathogens')
      .select('scientific_name')
      .where('source', 'is', null)
      .execute(),
  ).toEqual([])
  expect((await own.post(`/api/ext/sync/conflicts/${dispute.uuid}/`, { keep: 'field' })).status).toBe(204)
  await server.close()
})
