import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest'
import { listAliquots, upsertAliquot } from '../../electron/client/aliquots.ts'
import { listDiagnoses, readDiagnosis, saveDiagnosis } from '../../electron/client/diagnoses.ts'
import { saveHost } from '../../electron/client/hosts.ts'
import { listMunicipalities, listStates } from '../../electron/client/places.ts'
import { searchPathogens } from '../../electron/client/pathogens.ts'
import { fetchDetail } from '../../electron/client/record-detail.ts'
import { fetchFilterOptions, listRecords, summariseRecords } from '../../electron/client/records.ts'
import { listSampleSummaries } from '../../electron/client/samples.ts'
import { openSession } from '../../electron/client/session.ts'
import { listRequestSchema } from '../../electron/domain/records/schemas.ts'
import { apiClient } from '../support/api-client.ts'
import { depositRecord, HOST } from '../support/base-record.ts'
import { FALLBACKS, SPARSE } from '../support/base-server.ts'
import { startProxy } from '../support/proxy.ts'
import { PASSWORD, startTestServer } from '../support/server.ts'

let server, owner, mine, theirs

beforeAll(async () => {
  server = await startTestServer()
  owner = await server.signIn()
  mine = await depositRecord(owner, owner.user.name)
  theirs = await depositRecord(await server.signIn(), 'Outra Pessoa', {
    other_catalog_numbers: 'B-2',
    scientific_name: 'Ara ararauna',
  })
})
afterAll(() => server.close())

async function behind(habits) {
  const proxy = await startProxy(server.url, { base: habits })
  onTestFinished(proxy.close)
  return proxy
}

describe('the proxy', () => {
  test('hides our routes, fields, filters and headers', async () => {
    const client = apiClient((await behind(true)).url, owner.access)
    expect((await client.get('/api/ext/capabilities/')).status).toBe(404)
    expect((await client.get('/api/registros/?uf=AM')).body.count).toBe(2)

    const create = (id) =>
      client.post(
        '/api/hospedeiros/',
        { ...HOST, other_catalog_numbers: id, project: 'Nosso' },
        { 'idempotency-key': 'same' },
      )
    const [first, second] = [(await create('P-1')).body, (await create('P-2')).body]
    expect(second.id).toBeGreaterThan(first.id)
    expect(first).not.toHaveProperty('version')
    expect((await owner.get(`/api/hospedeiros/${first.id}/`)).body.project).toBeNull()
    expect(Object.keys((await client.get('/api/hospedeiros/999/')).body)).toEqual(['detail'])
  })

  test('takes each liberty that it is given', async () => {
    const client = apiClient((await behind(SPARSE)).url, owner.access)
    const read = async (path) => (await client.get(path)).body
    const host = await read(`/api/hospedeiros/${mine.host.id}/`)
    expect([host.measurement_value_weight, host.status]).toEqual(['32.500000', undefined])
    expect((await read('/api/registros/')).results[0]).not.toHaveProperty('is_owner')
    expect(await read('/api/diagnostics/diagnosticos/')).toMatchObject([
      { resultado: true },
      { resultado: true },
    ])
    expect((await client.get('/api/registros/filter-options/')).status).toBe(404)
  })
})

const LIBERTIES = [
  ['takes no liberty', {}],
  ...['bareArrays', 'noOwner', 'noStatus', 'booleanResults', 'decimalStrings'].map((name) => [
    `has ${name}`,
    { [name]: true },
  ]),
  ...Object.keys(FALLBACKS).map((name) => [`lacks ${name}`, { without: [name] }]),
  ['takes every liberty', SPARSE],
]

test.each(LIBERTIES)(
  'the client reads and edits the same data on a base server that %s',
  async (name, habits) => {
    const proxy = await behind(habits)
    const { api, user } = await openSession({
      server: proxy.url,
      email: owner.user.email,
      password: PASSWORD,
    })
    const caller = { api, user, can: () => false }
    const code = mine.sample.material_sample_id

    expect(await listStates(api)).toHaveLength(27)
    expect(await listMunicipalities(api, 'SP')).toHaveLength(645)
    expect(await searchPathogens(api, 'rabies', 'Vírus')).toContainEqual(
      expect.objectContaining({ scientific_name: 'Lyssavirus rabies' }),
    )
    expect(await api.call('hosts.list', {})).toContainEqual(expect.objectContaining({ id: mine.host.id }))
    expect((await api.call('hosts.status', { id: mine.host.id })).status.label).toBe(
      habits.noStatus ? 'Parcial' : 'Completo',
    )
    expect(await listSampleSummaries(api, {})).toContainEqual(
      expect.objectContaining({ id: mine.sample.id, material_sample_id: code }),
    )

    const { results } = await listRecords(caller, listRequestSchema.parse({ ordering: 'scientific_name' }))
    expect(results).toMatchObject([
      { id: theirs.sample.id, is_owner: false, recorded_by: null },
      { id: mine.sample.id, is_owner: true, total_aliquotas: 2 },
    ])
    expect(await summariseRecords(caller, {})).toMatchObject({ total: 2, concluido: 2, minhas: 1 })
    expect((await fetchFilterOptions(caller)).especies).toEqual(['Ara ararauna', 'Desmodus rotundus'])
    expect(await fetchDetail(caller, { kind: 'sample', id: mine.sample.id })).toMatchObject({
      aliquotas: [{ sample_size_value_volume: 1.5 }, {}],
      diagnosticos: [{ sample_attribute: 'positivo', patogeno_scientific_name: 'Lyssavirus rabies' }],
    })

    await saveHost(api, { id: mine.host.id, values: { sampling_effort: name } })
    await upsertAliquot(api, code, { id: mine.aliquot.id, values: { storage_location: name } })
    await saveDiagnosis(api, { id: mine.diagnosis.id, values: { storage_location: name } }, false)
    expect(await api.call('hosts.read', { id: mine.host.id })).toMatchObject({
      ...HOST,
      sampling_effort: name,
    })
    expect(await listAliquots(api, code)).toMatchObject([
      {},
      { storage_location: name, sample_size_value_volume: 1.5 },
    ])
    expect(await listDiagnoses(api, code)).toMatchObject([
      { aliquota_numero: 2, sample_attribute: 'positivo' },
    ])
    expect(await readDiagnosis(api, mine.diagnosis.id)).toMatchObject({
      aliquota: mine.aliquot.id,
      storage_location: name,
      institution_name_input: 'Laboratório Fictício',
    })

    expect(proxy.seen.flatMap(({ unknown = [] }) => unknown)).toEqual([])
  },
)
