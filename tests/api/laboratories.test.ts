import { afterAll, beforeAll, expect, test } from 'vitest'
import { createApi } from '../../electron/client/api.ts'
import {
  fetchLaboratory,
  fetchLaboratoryOptions,
  listLaboratories,
  registerContact,
  searchLaboratories,
} from '../../electron/client/laboratories.ts'
import { memoryTokenStore } from '../../electron/client/token-store.ts'
import { startProxy } from '../support/proxy.ts'
import { startTestServer } from '../support/server.ts'

const MANAGED = '/api/ext/admin/laboratories/'
let server, admin, proxy, api, virology

const add = async (values) => (await admin.post(MANAGED, values)).body
const names = ({ results }) => results.map(({ laboratorio }) => laboratorio)

beforeAll(async () => {
  server = await startTestServer()
  admin = await server.signIn({ is_staff: true })
  proxy = await startProxy(server.url)
  api = createApi({ baseUrl: proxy.url, tokens: memoryTokenStore() })
  virology = await add({
    laboratorio: 'Virologia São João',
    contato1: 'virus@exemplo.test',
    hospedeiro: ['Mamíferos', 'Aves'],
    amostra: ['Sangue'],
    patogeno: ['Vírus'],
    notes: 'Nota interna',
  })
  await add({
    laboratorio: 'Álamo Micologia',
    hospedeiro: ['mamiferos'],
    amostra: ['Pele'],
    patogeno: ['Fungo'],
  })
})
afterAll(async () => {
  await proxy.close()
  await server.close()
})

test('a visitor lists the laboratories by name, without their notes', async () => {
  expect(names(await listLaboratories(api))).toEqual(['Álamo Micologia', 'Virologia São João'])
  expect(await fetchLaboratory(api, virology.id)).toMatchObject({
    hospedeiro_display: 'Mamíferos, Aves',
    contato2: null,
  })
  expect(JSON.stringify((await server.visitor.get('/api/laboratory/laboratorios/')).body)).not.toContain(
    'Nota interna',
  )
})

test.each([
  [{ hospedeiro: 'Mamíferos' }, 2],
  [{ hospedeiro: 'Mamíferos', patogeno: 'virus' }, 1],
  [{ hospedeiro: 'Aves', amostra: 'Pele' }, 0],
  [{ search: 'JOAO viro' }, 1],
  [{ search: 'virus@' }, 1],
  [{ search: '%' }, 0],
])('the filter %j finds %i', async (filter, count) => {
  const found = await searchLaboratories(api, filter)
  expect([found.count, found.results.length]).toEqual([count, count])
})

test('only filled filters are sent, and each option is listed once', async () => {
  await searchLaboratories(api, { hospedeiro: '', amostra: 'Pele', search: undefined })
  expect(proxy.seen.at(-1).path).toBe('/api/laboratory/laboratorios/buscar/?amostra=Pele')
  const { hospedeiros, patogenos } = await fetchLaboratoryOptions(api)
  expect(hospedeiros).toHaveLength(2)
  expect(patogenos.map(({ label }) => label)).toEqual(['Fungo', 'Vírus'])
})

test('contacts count as collaborations, even after their laboratory is removed', async () => {
  const { id } = await add({ laboratorio: 'De passagem' })
  await Promise.all([id, id, virology.id].map((each) => registerContact(api, each)))
  expect((await admin.get(MANAGED)).body.results.map(({ contacts }) => contacts)).toEqual([0, 2, 1])
  await admin.delete(`${MANAGED}${id}/`)
  await expect(registerContact(api, id)).rejects.toMatchObject({ status: 404 })
  expect((await api.call('statistics.totals')).laboratorios).toMatchObject({
    total_parceiros: 2,
    colaboracoes: 3,
  })
})

test('a blank or repeated name, and a save over a newer version, are refused', async () => {
  expect(await add({ contato1: 'x' })).toEqual({ laboratorio: ['Nome do laboratório é obrigatório'] })
  expect(await add({ laboratorio: 'alamo micologia' })).toEqual({
    laboratorio: ['Já existe um laboratório com este nome.'],
  })
  const edit = (contato2) => admin.patch(`${MANAGED}${virology.id}/`, { contato2, version: virology.version })
  expect((await edit('0800 1')).body).toMatchObject({ contato2: '0800 1', notes: 'Nota interna' })
  expect(await edit('0800 2')).toMatchObject({ status: 409, body: { current: { contato2: '0800 1' } } })
})

test.each([
  ['Erro ao listar laboratórios: Falhou', () => listLaboratories(api)],
  ['Erro ao buscar laboratórios: Falhou', () => searchLaboratories(api, { search: 'a' })],
  ['Erro ao buscar laboratório: Falhou', () => fetchLaboratory(api, 1)],
  ['Erro ao obter opções de filtro: Falhou', () => fetchLaboratoryOptions(api)],
  ['Erro ao registrar contato: Falhou', () => registerContact(api, 1)],
])('a failure reads "%s"', async (message, act) => {
  const restore = proxy.answer(/laboratorios/, 500, { detail: 'Falhou' })
  await expect(act().finally(restore)).rejects.toMatchObject({ message })
})

test('a missing laboratory and a failure with no cause have their own words', async () => {
  const restore = proxy.answer(/laboratorios/, 404, { detail: 'Not found.' })
  await expect(fetchLaboratory(api, 99).finally(restore)).rejects.toMatchObject({
    message: 'Laboratório 99 não encontrado',
  })
  const speak = proxy.answer(/buscar/, 500, {})
  await expect(searchLaboratories(api, {}).finally(speak)).rejects.toMatchObject({
    message: 'Erro ao buscar laboratórios: Erro desconhecido',
  })
})

test('another server may answer with an array or a page, and leave fields out', async () => {
  const found = [{ id: 7, laboratorio: 'Outro' }]
  for (const [body, count] of [
    [found, 1],
    [{ results: found }, 1],
    [{ results: found, count: 40 }, 40],
  ]) {
    const restore = proxy.answer(/buscar/, 200, body)
    expect(await searchLaboratories(api, { search: 'o' }).finally(restore)).toMatchObject({
      count,
      results: [{ id: 7, contato1: null, patogeno_display: '' }],
    })
  }
})
