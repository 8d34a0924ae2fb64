import { afterAll, beforeAll, expect, test } from 'vitest'
import { ENDPOINTS } from '../../electron/domain/api/table.ts'
import { splitRoute } from '../../electron/domain/endpoint.ts'
import { apiClient } from '../support/api-client.ts'
import { BASE_CALLS } from '../support/base-api.ts'
import { ALIQUOT, clientOf, depositRecord, DIAGNOSIS, HOST } from '../support/base-record.ts'
import { startProxy } from '../support/proxy.ts'
import { PASSWORD, startTestServer } from '../support/server.ts'
import { multipart, signUpForm } from '../support/sign-up.ts'

const LABS = '/api/laboratory/laboratorios/'
const TESTS = '/api/diagnostics/diagnosticos/'

let server, proxy

beforeAll(async () => {
  server = await startTestServer()
  proxy = await startProxy(server.url, { base: true })
})
afterAll(async () => {
  await proxy.close()
  await server.close()
})

test('outside /api/ext/, our server has the calls of the base API and no others', () => {
  const routes = Object.values(ENDPOINTS)
    .map(splitRoute)
    .filter(({ path }) => !path.startsWith('/api/ext/'))
    .map(({ method, path }) => `${method} ${path}`)
  expect(routes.sort()).toEqual(Object.keys(BASE_CALLS).sort())
})

test('a client that knows only the base API can make every call, and gets every promised field', async () => {
  const { user } = await server.signIn()
  const staff = await server.signIn({ is_staff: true })
  const lab = (
    await staff.post('/api/ext/admin/laboratories/', {
      laboratorio: 'Laboratório Fictício',
      contato1: 'lab@exemplo.test',
    })
  ).body
  const theirs = await depositRecord(staff, 'Outra Pessoa', { other_catalog_numbers: 'B-2' })
  const client = await clientOf(proxy.url, { email: user.email, password: PASSWORD })
  const { host, sample, aliquot, untested, diagnosis } = await depositRecord(client, user.name)
  const ofSample = `?material_sample_id=${sample.material_sample_id}`

  async function call(route, body?, as = client) {
    const reply = await as.send(...route.split(' '), body)
    expect(reply.status, `${route}: ${JSON.stringify(reply.body)}`).toBeLessThan(300)
    const { reply: shape, list } = BASE_CALLS[proxy.seen.at(-1).route]
    const item = list ? reply.body.results[0] : reply.body
    expect
      .soft(
        Object.keys(shape ?? {}).filter((name) => !(name in item)),
        `missing from ${route}`,
      )
      .toEqual([])
    return reply.body
  }

  const visitor = apiClient(proxy.url)
  await call('POST /api/accounts/register/', signUpForm(), visitor)
  await call('POST /api/accounts/token/refresh/', { refresh: client.refresh }, visitor)
  for (const path of [
    '/api/statistics/general/',
    '/api/statistics/detailed/?uf=SP&year=2024',
    LABS,
    `${LABS}buscar/?search=ficticio`,
    `${LABS}opcoes-filtro/`,
    `${LABS}${lab.id}/`,
  ])
    await call(`GET ${path}`, undefined, visitor)
  await call(`POST ${LABS}${lab.id}/contatar/`, undefined, visitor)

  for (const path of [
    '/api/locations/states/',
    '/api/locations/municipalities/?state_uf=AC',
    '/api/hospedeiros-taxonomia/search/?q=desmodus&limit=10',
    '/api/hospedeiros/with_status/',
    `/api/hospedeiros/${host.id}/`,
    `/api/hospedeiros/${host.id}/status/`,
    `/api/amostras/?hospedeiro=${host.id}`,
    `/api/amostras/${sample.id}/`,
    `/api/aliquotas/${ofSample}`,
    `/api/aliquotas/${aliquot.id}/`,
    TESTS,
    `${TESTS}by_amostra/${ofSample}`,
    `${TESTS}aliquotas_disponiveis/${ofSample}`,
    `${TESTS}${diagnosis.id}/`,
    '/api/diagnostics/patogenos/?limit=10&q=rabies',
    '/api/diagnostics/patogenos/search/?category=Vírus&search=rabies&limit=10',
    '/api/diagnostics/patogenos/verify/?scientific_name=Lyssavirus+rabies',
    '/api/registros/?page=1&page_size=50&ordering=-modified&filtro_responsavel=minhas',
    '/api/registros/filter-options/',
    `/api/registros/${sample.id}/detalhes/`,
    `/api/specimens/registros/${sample.id}/detalhes/`,
    '/api/registros/export/?format=json',
    '/api/data-import/template/download/',
    '/api/data-import/template-info/',
    '/api/data-import/export-info/',
  ])
    await call(`GET ${path}`)

  const workbook = await call('POST /api/data-import/export-database/', { format: 'excel' })
  const upload = () => multipart({ file: new File([workbook], 'dados.xlsx') })
  expect(await call('POST /api/data-import/validate/', upload())).toEqual({ valid: true, errors: [] })
  const task = await call('POST /api/data-import/', upload())
  const status = `/api/data-import/${task.id}/status/`
  await expect.poll(async () => (await client.get(status)).body.status, { timeout: 50_000 }).toBe('completed')
  await call(`GET ${status}`)

  await call('POST /api/hospedeiros/save_draft/', { scientific_name: 'Ara ararauna' })
  await call('POST /api/amostras/save_draft/', { hospedeiro: host.id, is_draft: true })
  await call(`POST /api/hospedeiros/${host.id}/advance_workflow/`, { next_step: 'amostragem' })
  await call(`PUT /api/hospedeiros/${host.id}/`, { ...HOST, sex: 'M' })
  await call(`PUT /api/aliquotas/${aliquot.id}/`, { ...ALIQUOT, material_entity: 2 })
  await call(`PUT ${TESTS}${diagnosis.id}/`, { ...DIAGNOSIS, aliquota_id_input: aliquot.id })
  await call('POST /api/accounts/request-info/', { registro_id: theirs.sample.id, message: 'Há material?' })
  await call(`DELETE ${TESTS}${diagnosis.id}/`)
  await call(`DELETE /api/aliquotas/${untested.id}/`)
  await call(`DELETE /api/registros/${sample.id}/`)
  await call(`DELETE /api/hospedeiros/${host.id}/`)
  await call('POST /api/accounts/change-password/', { old_password: PASSWORD, new_password: 'Jabuti#2027' })

  expect([...new Set(proxy.seen.map(({ route }) => route))].sort()).toEqual(Object.keys(BASE_CALLS).sort())
}, 120_000)
