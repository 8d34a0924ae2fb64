import { describe, expect, test } from 'vitest'
import { deleteRecord, fetchDetail, requestInformation } from '../../electron/client/record-detail.ts'
import { fetchFilterOptions, listRecords, summariseRecords } from '../../electron/client/records.ts'
import { listRequestSchema } from '../../electron/domain/records/schemas.ts'
import { scriptedApi } from '../support/scripted-api.ts'

const user = { name: 'Ana Lima', first_name: 'Ana', username: 'ana@exemplo.test', email: 'ana@exemplo.test' }

/** The client before a base server that answers each request with `answer(url)`: a status and a body. */
const before = (answer) => ({ api: scriptedApi(answer), user, can: () => false })

const list = (caller, request = {}) => listRecords(caller, listRequestSchema.parse(request))

const ROWS = [
  {
    id: 1,
    recorded_by: 'Ana Lima',
    scientific_name: 'Ara ararauna',
    material_sample: 'penas',
    total_diagnosticos: 1,
  },
  {
    id: '2',
    recorded_by: 'Bia Secreta',
    scientific_name: 'Ara ararauna',
    material_sample: 'soro',
    total_aliquotas: 1,
  },
]

describe.each([
  ['a bare array', ROWS],
  ['a page', { results: ROWS, count: 2, next: null }],
])('a base server that sends %s, with no owner or status', (_, body) => {
  const caller = before(({ pathname }) => (pathname === '/api/registros/' ? [200, body] : [404]))

  test("is listed, with other people's names taken out", async () => {
    expect(await list(caller)).toMatchObject({
      results: [
        { id: 1, is_owner: true, recorded_by: 'Ana Lima' },
        { id: 2, is_owner: false, recorded_by: null },
      ],
      hasNext: false,
    })
  })

  test('is filtered by owner and status here', async () => {
    expect((await list(caller, { filter: { filtro_responsavel: 'minhas' } })).results).toMatchObject([
      { id: 1 },
    ])
    expect((await list(caller, { filter: { status: 'aguardando_diagnostico' } })).results).toMatchObject([
      { id: 2 },
    ])
  })

  test('fills the cards and the filter options', async () => {
    expect(await summariseRecords(caller, {})).toMatchObject({
      total: 2,
      concluido: 1,
      aguardando_diagnostico: 1,
      especies: 1,
      minhas: 1,
    })
    expect(await fetchFilterOptions(caller)).toMatchObject({
      especies: ['Ara ararauna'],
      tiposAmostra: ['penas', 'soro'],
      responsaveis: ['Ana Lima'],
    })
  })
})

test('a base server is sent only the parameters that it knows', async () => {
  const asked = []
  const caller = before(({ search }) => (asked.push(search), [200, []]))
  await list(caller, { filter: { search: 'ara', uf: 'SP' }, page: 2 })
  expect(asked).toEqual(['?search=ara&page=2&page_size=50&ordering=-modified'])
})

test('an unpaged array is paged here', async () => {
  const caller = before(() => [200, Array.from({ length: 70 }, (_, index) => ({ id: index + 1 }))])
  const { results, hasNext } = await list(caller, { page: 2 })
  expect([results[0].id, results.length, hasNext]).toEqual([51, 20, false])
})

/** A third of `size` rows in each status, 50 a page whatever is asked, and 404 past the last page. */
function pagedServer(size, { bare = false, knowsStatus = false } = {}) {
  const statuses = ['concluido', 'aguardando_diagnostico', 'aguardando_amostra']
  const parts = [{ total_diagnosticos: 1 }, { total_aliquotas: 1 }, {}]
  const all = Array.from({ length: size }, (_, id) => ({ id: id + 1, is_owner: true, ...parts[id % 3] }))
  return before(({ searchParams }) => {
    const status = knowsStatus && searchParams.get('status')
    const rows = all.filter((_, index) => !status || statuses[index % 3] === status)
    const from = (Number(searchParams.get('page')) - 1) * 50
    if (from > 0 && from >= rows.length) return [404, { detail: 'Invalid page.' }]
    const results = rows.slice(from, from + 50)
    return [200, bare ? results : { results, count: rows.length }]
  })
}

test('a page past the end is empty, unless the route is missing', async () => {
  expect(await list(pagedServer(50), { page: 2 })).toEqual({ results: [], hasNext: false })
  const missing = before(() => [404, {}])
  await expect(list(missing, { page: 2 })).rejects.toThrow('Endpoint /api/registros/ não encontrado')
})

test.each([
  [120, { bare: true }],
  [150, { bare: true }],
  [120, {}],
  [3000, { knowsStatus: true }],
])('the cards of %i rows in short pages are exact, with %j', async (size, habits) => {
  expect(await summariseRecords(pagedServer(size, habits), {})).toMatchObject({
    total: size,
    minhas: size,
    concluido: size / 3,
    aguardando_diagnostico: size / 3,
    aguardando_amostra: size / 3,
    atLeast: size > 1000 ? ['especies'] : [],
  })
})

test('a count that a large base server cannot give is marked as a lower bound', async () => {
  const ignoring = await summariseRecords(pagedServer(3000), {})
  expect(ignoring).toMatchObject({ total: 3000, concluido: 17 })
  expect(ignoring.atLeast).toEqual(['especies', 'concluido', 'aguardando_diagnostico', 'aguardando_amostra'])
  const uncounted = await summariseRecords(pagedServer(3000, { bare: true }), {})
  expect(uncounted).toMatchObject({ total: 1000, atLeast: expect.arrayContaining(['total']) })
})

test('a bare array of exactly one page is not counted twice', async () => {
  const caller = before(() => [200, Array.from({ length: 50 }, (_, index) => ({ id: index + 1 }))])
  expect(await summariseRecords(caller, {})).toMatchObject({ total: 50, atLeast: [] })
})

test('details come from whichever call exists, under either set of names, and are null without one', async () => {
  const body = {
    registro: ROWS[1],
    aliquotas: [{ id: 3, material_entity: '1', sample_size_value_volume: '2.50' }],
    diagnosticos: [{ notes: 'Lido por Bia Secreta', id: 4, patogeno_alvo: 'Lyssavirus', resultado: true }],
    colecao: { numero_tombamento: 'T-1', responsavelTombamento: 'Bia Secreta' },
  }
  const caller = before(({ pathname }) =>
    pathname === '/api/specimens/registros/2/detalhes/' ? [200, body] : [404],
  )
  const detail = await fetchDetail(caller, { kind: 'sample', id: 2 })
  expect(detail).toMatchObject({
    aliquotas: [{ sample_size_value_volume: 2.5 }],
    diagnosticos: [{ patogeno_scientific_name: 'Lyssavirus', sample_attribute: 'positivo' }],
    colecao: { colecao_numero: 'T-1' },
  })
  expect(JSON.stringify(detail)).not.toContain('Secreta')
  expect(await fetchDetail(caller, { kind: 'sample', id: 9 })).toBeNull()
})

const CALLS = {
  list,
  detail: (caller) => fetchDetail(caller, { kind: 'sample', id: 1 }),
  delete: ({ api }) => deleteRecord(api, { kind: 'sample', id: 1 }),
  request: ({ api }) => requestInformation(api, { registro_id: 1, message: 'Olá' }),
}

test.each([
  ['list', 404, {}, 'Endpoint /api/registros/ não encontrado'],
  ['list', 500, '<html>', 'Erro interno do servidor'],
  ['list', 403, {}, 'Acesso negado. Verifique suas permissões.'],
  ['list', 418, { detail: 'Sou um bule' }, 'Erro da API: 418 - Sou um bule'],
  ['list', 400, { error: 'Filtro ruim' }, 'Erro da API: 400 - Filtro ruim'],
  ['list', 200, '<html>', 'Resposta inválida do backend'],
  ['list', 200, { count: 3 }, 'campo results não encontrado'],
  ['detail', 403, { detail: 'Negado' }, 'Erro: Negado'],
  ['detail', 500, '<html>', 'Erro ao carregar dados do registro'],
  ['delete', 404, {}, 'Registro não encontrado. Pode ter sido removido anteriormente.'],
  ['delete', 403, {}, 'Você não tem permissão para deletar este registro.'],
  ['delete', 500, '<html>', 'Erro no servidor.'],
  ['request', 404, {}, 'Endpoint não encontrado'],
  ['request', 404, { detail: 'Registro não encontrado.', code: 'not_found' }, 'Registro não encontrado.'],
  ['request', 401, {}, 'Não autorizado. Faça login novamente.'],
  ['request', 403, {}, 'Acesso negado.'],
  ['request', 500, '<html>', 'Erro interno do servidor'],
])('%s answered with %i %j says %j', async (name, status, body, message) => {
  await expect(CALLS[name](before(() => [status, body]))).rejects.toThrow(message)
})

test('a list that gets no answer says so', async () => {
  const caller = before(() => {
    throw new TypeError('fetch failed')
  })
  await expect(list(caller)).rejects.toThrow('Não foi possível conectar ao backend.')
})
