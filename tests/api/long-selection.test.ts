import { text } from 'node:stream/consumers'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { createApi } from '../../electron/client/api.ts'
import { memoryTokenStore } from '../../electron/client/token-store.ts'
import { selectionTwin } from '../../electron/domain/api/selection.ts'
import { ENDPOINTS } from '../../electron/domain/api/table.ts'
import { splitRoute } from '../../electron/domain/endpoint.ts'
import { startProxy } from '../support/proxy.ts'
import { HIDDEN_NAME, seedRecord } from '../support/records.ts'
import { startTestServer } from '../support/server.ts'

const ALSO_NEEDED = {
  'tubes.list': { which: 'aliquots' },
  'corrections.rows': { entity: 'sample' },
  'records.map': { zoom: 4 },
}
const READS = Object.entries(ENDPOINTS).filter(([, { query }]) => query && 'ids' in query.shape)
let server, proxy, owner, chosen, other, ids

const thousandWith = (id) => [id, ...Array.from({ length: 999 }, (_, at) => 100_000_000 + at)].join(',')

async function clientOf({ access, refresh }) {
  const tokens = memoryTokenStore()
  await tokens.write({ access, refresh })
  return createApi({ baseUrl: proxy.url, tokens })
}

beforeAll(async () => {
  server = await startTestServer()
  proxy = await startProxy(server.url)
  // As nginx does.
  proxy.answer(/^.{8192}/, 414, {})
  owner = await server.signIn()
  chosen = await seedRecord(server, owner)
  other = await seedRecord(server, owner)
  ids = thousandWith(chosen.sample.id)
  // For the read that takes tubes' ids: the first tube has the first sample's.
  const lent = {
    action: 'send',
    sent_to: 'Laboratório Fictício',
    sent_date: '2024-04-01',
    sent_amount: 'um pouco',
    return_due_date: '',
    whole: false,
  }
  expect((await owner.post(`/api/ext/storage/tubes/${chosen.sample.id}/`, lent)).status).toBe(200)
})
afterAll(() => Promise.all([proxy.close(), server.close()]))

test.each(READS)(
  '%s takes 1,000 ids through a proxy, and answers as its GET does',
  async (name, endpoint) => {
    const rest = { ...ALSO_NEEDED[name], ...(endpoint.returns === 'file' && { format: 'json' }) }
    const address = (path, more?) => `${path}?${new URLSearchParams({ ...rest, ...more })}`
    const { path } = splitRoute(endpoint)
    const direct = await owner.get(address(path, { ids }))
    expect(direct.status).toBe(200)

    const api = await clientOf(owner)
    if (endpoint.returns === 'file') {
      const file = await text((await api.download(name, { ...rest, ids })).stream)
      expect([chosen, other].map(({ host }) => file.includes(host.catalog_number))).toEqual([true, false])
    } else {
      expect((await api.send(name, { ...rest, ids })).body).toEqual(direct.body)
      expect((await owner.get(address(path))).body).not.toEqual(direct.body)
    }

    const twin = address(splitRoute(selectionTwin(endpoint)).path)
    expect((await server.visitor.post(twin, { ids })).status).toBe(401)
    const stranger = await server.signIn()
    expect(JSON.stringify((await stranger.post(twin, { ids })).body)).not.toContain(HIDDEN_NAME)
  },
)

test('a selection of hosts goes the same way', async () => {
  const api = await clientOf(owner)
  const { body } = await api.send('corrections.rows', {
    entity: 'host',
    host_ids: thousandWith(chosen.host.id),
  })
  expect(body).toEqual(
    (await owner.get(`/api/ext/corrections/rows/?entity=host&host_ids=${chosen.host.id}`)).body,
  )
})

test('a body with a bad selection, or with a filter that belongs in the address, is refused', async () => {
  for (const body of [{ ids: `${ids},5` }, { ids: [1] }, { ids: '1', search: 'x' }])
    expect((await owner.post('/api/ext/query/registros/', body)).status).toBe(400)
})

test('a server with no twins gets the selection in the address', async () => {
  const restore = proxy.answer(/^\/api\/ext\/query\//, 404, { detail: 'Não encontrado.' })
  const api = await clientOf(owner)
  const { body } = await api.send('records.list', { ids: ids.split(',').slice(0, 200).join() })
  restore()
  expect(body.results.map(({ id }) => id)).toEqual([chosen.sample.id])
})
