import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { exported } from '../support/exports.ts'
import { diagnosis, host, imported, sample } from '../support/imports.ts'
import { startTestServer } from '../support/server.ts'

let server, admin, member

const get = async (path, query) => (await member.get(`${path}?${new URLSearchParams(query)}`)).body
const listed = async (query) =>
  (await get('/api/registros/', query)).results
    .map((row) => `${row.other_catalog_numbers} ${row.result}`)
    .sort()
const panel = async (query) => (await get('/api/statistics/detailed/', query)).positividade
const setParent = (scientific_name, parent_name) =>
  admin.put('/api/ext/pathogens/parent/', { scientific_name, parent_name })
const groupsOf = async (q) =>
  (await admin.get(`/api/ext/pathogens/?${new URLSearchParams({ q })}`)).body.results[0].groups

const TESTS = {
  C1: { Coronaviridae: 'positivo' },
  C2: { Coronaviridae: 'positivo', Alphacoronavirus: 'positivo', Betacoronavirus: 'negativo' },
  C3: { Alphacoronavirus: 'negativo' },
  C4: { Alphacoronavirus: 'negativo', 'SARS-CoV-2': 'negativo' },
  C5: { Alphacoronavirus: 'negativo', 'Lyssavirus rabies': 'positivo' },
  R1: { Raiva: 'negativo' },
  H1: { 'Orthohantavirus andesense': 'negativo', 'Agente X': 'inconclusivo', 'Agente V': 'negativo' },
}

beforeAll(async () => {
  server = await startTestServer()
  admin = await server.signIn({ is_staff: true })
  member = await server.signIn()
  const ids = Object.keys(TESTS)
  await imported(member, {
    host: ids.map((id) => host(id)),
    sample: ids.map((id) => sample(id, `${id}-s`)),
    diagnosis: ids.flatMap((id) =>
      Object.entries(TESTS[id]).map(([patogeno_scientific_name, sample_attribute]) =>
        diagnosis(`${id}-s`, { patogeno_scientific_name, sample_attribute }),
      ),
    ),
  })
})
afterAll(() => server.close())

describe('a pathogen includes those below it', () => {
  const FAMILY = { pathogen: 'Coronaviridae' }

  test('in the panel, which counts an animal once and names the targets', async () => {
    const { total, alvos, por_patogeno } = await panel(FAMILY)
    expect(total).toEqual({ positivos: 2, testados: 5, inconclusivos: 0 })
    expect(alvos).toEqual(['Alphacoronavirus', 'Betacoronavirus', 'Coronaviridae', 'SARS-CoV-2'])
    expect(por_patogeno.map((row) => [row.nome, row.positivos, row.testados, row.alvos?.length])).toEqual([
      ['Coronaviridae', 2, 5, 4],
      ['Alphacoronavirus', 1, 4, undefined],
      ['Betacoronavirus', 0, 2, 2],
      ['SARS-CoV-2', 0, 1, undefined],
    ])
    expect((await panel({ ...FAMILY, unit: 'testes' })).total).toMatchObject({ positivos: 3, testados: 8 })
    expect((await panel({ unit: 'testes' })).total).toEqual({ positivos: 4, testados: 12, inconclusivos: 1 })
  })

  test('in the list, each record once, with the result of them all', async () => {
    const [positives, negatives] = [
      ['C1 positivo', 'C2 positivo'],
      ['C3 negativo', 'C4 negativo', 'C5 negativo'],
    ]
    for (const ordering of ['-modified', 'scientific_name']) {
      expect(await listed({ ...FAMILY, ordering })).toEqual([...positives, ...negatives])
      expect(await listed({ ...FAMILY, ordering, result: 'positivo' })).toEqual(positives)
      expect(await listed({ ...FAMILY, ordering, result: 'negativo' })).toEqual(negatives)
    }
    expect(await listed({ ...FAMILY, result: 'sem_teste' })).toEqual(['H1 sem_teste', 'R1 sem_teste'])
    expect(await listed({ pathogen: 'Betacoronavirus' })).toEqual(['C2 negativo', 'C4 negativo'])
  })

  test('in the map and the exports', async () => {
    expect((await get('/api/ext/records/map/', { ...FAMILY, zoom: 4 })).clusters).toMatchObject([
      { count: 5, results: { positivo: 2, negativo: 3 } },
    ])
    expect((await exported(member, { format: 'json', filters: FAMILY })).hospedeiros).toHaveLength(5)
  })
})

test.each([
  ['raiva', ['C5', 'R1']],
  ['Rabies virus', ['C5', 'R1']],
  ['hantavirus', ['H1']],
  ['Hantaviridae', ['H1']],
  ['covid-19', ['C4']],
])('the search and the filter find %s', async (name, hosts) => {
  for (const query of [{ search: name }, { pathogen: name }])
    expect((await listed(query)).map((row) => row.slice(0, 2))).toEqual(hosts)
})

test('the filter offers the groups, with their common names, and a synonym is no pathogen of its own', async () => {
  const { gruposPatogenos } = await get('/api/registros/filter-options/', {})
  const patogenos = gruposPatogenos.map(({ name }) => name)
  expect(patogenos).toEqual(expect.arrayContaining(['Rhabdoviridae', 'Orthohantavirus', 'Agente X']))
  expect(patogenos).not.toContain('Raiva')
  expect(gruposPatogenos).toContainEqual({ name: 'Lyssavirus rabies', common: 'vírus da raiva (RABV)' })
  expect((await panel({ pathogen: 'raiva' })).por_patogeno).toEqual([
    {
      nome: 'Lyssavirus rabies',
      positivos: 1,
      testados: 2,
      inconclusivos: 0,
      alvos: ['Lyssavirus rabies', 'Raiva'],
    },
  ])
})

describe('a parent', () => {
  test('that an administrator gives holds at once, is exported, and can be taken away', async () => {
    expect((await setParent('agente x', 'Zoonoses novas')).status).toBe(204)
    await setParent('Zoonoses novas', 'Coronaviridae')
    expect(await groupsOf('Agente X')).toEqual(['Zoonoses novas', 'Coronaviridae'])
    expect(await listed({ pathogen: 'Zoonoses novas' })).toEqual(['H1 inconclusivo'])
    expect(await listed({ search: 'zoonoses' })).toEqual(['H1 inconclusivo'])
    expect((await exported(member, { format: 'json' })).patogenos).toEqual(
      expect.arrayContaining([
        expect.objectContaining({ scientific_name: 'Agente X', parent_name: 'Zoonoses novas' }),
        expect.objectContaining({ scientific_name: 'Zoonoses novas', parent_name: 'Coronaviridae' }),
      ]),
    )

    await setParent('Agente X', null)
    expect(await listed({ search: 'zoonoses' })).toEqual([])
    expect((await panel({ pathogen: 'Coronaviridae' })).total.inconclusivos).toBe(0)
  })

  test('cannot close a circle', async () => {
    expect(await setParent('Coronaviridae', 'SARS-CoV-2')).toMatchObject({
      status: 400,
      body: { parent_name: [expect.stringContaining('já pertence a "Coronaviridae"')] },
    })
    expect((await setParent('Nenhum', 'Coronaviridae')).status).toBe(404)
  })

  test("is imported, but for a circle and for a member's change to a pathogen that is not theirs", async () => {
    const pathogen = [
      ['Agente V', 'Agente Y'],
      ['Agente Y', 'Agente Z'],
      ['Agente Z', 'Agente V'],
      ['Alphacoronavirus', 'Rhabdoviridae'],
    ].map(([scientific_name, parent_name]) => ({ scientific_name, parent_name }))
    await imported(member, { pathogen })
    expect(await groupsOf('Agente V')).toEqual(['Agente Y', 'Agente Z'])
    expect(await listed({ pathogen: 'Agente Z' })).toEqual(['H1 negativo'])
    expect(await groupsOf('Alphacoronavirus')).toEqual(['Coronaviridae'])
  })

  test("comes from a checklist's ranks, which leave an administrator's own group alone", async () => {
    await setParent('Gammacoronavirus', 'Vírus de aves')
    const body = new FormData()
    const rows = ['Alpha', 'Gamma'].map(
      (it) => `Nidovirales;Coronaviridae;Orthocoronavirinae;${it}coronavirus;Fictício ${it} virus`,
    )
    body.append('file', new File([['Order;Family;Subfamily;Genus;Species', ...rows].join('\n')], 'virus.csv'))
    expect((await admin.post('/api/ext/checklists/', body)).body).toMatchObject({ created: 4 })
    expect(await groupsOf('Fictício Alpha')).toEqual([
      'Alphacoronavirus',
      'Orthocoronavirinae',
      'Coronaviridae',
      'Nidovirales',
    ])
    expect(await groupsOf('Gammacoronavirus')).toEqual(['Vírus de aves'])
    expect(await listed({ pathogen: 'Nidovirales' })).toHaveLength(5)
  })
})
