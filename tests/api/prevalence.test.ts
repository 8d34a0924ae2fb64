import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { aliquot, diagnosis, host, imported, sample } from '../support/imports.ts'
import { startTestServer } from '../support/server.ts'

const PCR = 'Molecular (PCR)'
const SEROLOGY = 'Sorológico'
const ALPHA = 'Alphacoronavirus'
const BETA = 'Betacoronavirus'

let server, owner, other

const result = (id, pathogen, sample_attribute, diagnostic_technique = PCR) =>
  diagnosis(id, { patogeno_scientific_name: pathogen, sample_attribute, diagnostic_technique })

beforeAll(async () => {
  server = await startTestServer()
  owner = await server.signIn()
  other = await server.signIn()
  const opossum = { scientific_name: 'Didelphis albiventris', state_province: 'MG', municipality: 'Lavras' }
  const hosts = [
    host('A', {
      sex: 'F',
      life_stage: 'adulto',
      sis_bio: '12.345-1',
      individual_mark: 'AN-1',
      project: 'Cavernas',
    }),
    // The same bat, a year later.
    host('B', { sex: 'F', life_stage: 'adulto', individual_mark: 'AN-1', event_date: '2025-02-01' }),
    host('C', { sex: 'M', life_stage: 'jovem', event_date: '2024' }),
    host('D', { ...opossum, sex: 'M' }),
    host('E', { ...opossum, ex_situ: 'Zoológico' }),
    host('F', opossum),
  ]
  const ids = hosts.map((it) => it.other_catalog_numbers)
  await imported(owner, {
    host: hosts,
    sample: [
      ...ids.map((id) =>
        sample(id, `${id}1`, { recorded_by: 'Pessoa Oculta', ceua: id === 'D' ? '77/2024' : null }),
      ),
      sample('A', 'A2', { material_sample: 'swab_oral' }),
    ],
    aliquot: ids.map((id) => aliquot(`${id}1`, 1)),
    diagnosis: [
      result('A1', ALPHA, 'negativo'),
      result('A1', ALPHA, 'positivo', SEROLOGY),
      result('A2', ALPHA, 'positivo'),
      result('A2', BETA, 'negativo'),
      result('B1', ALPHA, 'negativo'),
      result('C1', ALPHA, 'inconclusivo'),
      result('D1', BETA, 'negativo'),
      result('D1', 'Leptospira', 'positivo', SEROLOGY),
      result('E1', BETA, 'positivo'),
    ],
  })
})
afterAll(() => server.close())

async function get(path, query, as = owner) {
  const reply = await as.get(`${path}?${new URLSearchParams(query)}`)
  expect(reply.status, JSON.stringify(reply.body)).toBe(200)
  return reply.body
}

async function listed(filter, as) {
  const { results } = await get('/api/registros/', { ...filter, page_size: 1000 }, as)
  return results.map((row) => row.other_catalog_numbers + (row.material_sample === 'sangue' ? 1 : 2)).sort()
}

describe("the records' filters", () => {
  test.each([
    [{ sex: 'Fêmea' }, 'A1 A2 B1'],
    [{ sex: 'M', life_stage: 'Jovem' }, 'C1'],
    [{ taxon: 'chiroptera' }, 'A1 A2 B1 C1'],
    [{ taxon: 'Mammalia', genus: 'Didelphis' }, 'D1 E1 F1'],
    [{ family: 'Chiroptera' }, ''],
    [{ permit: '123451' }, 'A1 A2'],
    [{ permit: '77-2024' }, 'D1'],
    [{ permit: '2345' }, ''],
    [{ permit: '%' }, ''],
    [{ captive: true }, 'E1'],
    [{ captive: false, uf: 'MG' }, 'D1 F1'],
    [{ technique: 'sorologia' }, 'A1 D1'],
    [{ technique: SEROLOGY, pathogen: BETA }, ''],
    [{ technique: PCR, result: 'positivo' }, 'A2 E1'],
    [{ pathogen: ALPHA, result: 'positivo' }, 'A1 A2'],
    [{ pathogen: ALPHA, result: 'negativo', detection: 'direct' }, 'A1 B1'],
    [{ detection: 'serology', result: 'sem_teste', uf: 'MG' }, 'E1 F1'],
    [{ detection: 'all', uf: 'MG' }, 'D1 E1'],
    [{ missing: 'life_stage' }, 'D1 E1 F1'],
    [{ missing: 'month,project' }, 'C1'],
  ])('%o finds %s', async (filter, expected) => {
    expect((await listed(filter)).join(' ')).toBe(expected)
  })

  test('a row shows each pathogen once, with the result of the tests that the filter counts', async () => {
    const testsOfA1 = async (filter) =>
      (await get('/api/registros/', { permit: '123451', material_sample: 'sangue', ...filter })).results[0]
        .tests
    expect(await testsOfA1({})).toEqual([{ pathogen: ALPHA, result: 'positivo' }])
    expect(await testsOfA1({ detection: 'direct' })).toEqual([{ pathogen: ALPHA, result: 'negativo' }])
  })

  test('a correction of the tests by one technique leaves out the others of their samples', async () => {
    const { results } = await get('/api/ext/corrections/rows/', {
      entity: 'diagnosis',
      technique: 'sorologia',
    })
    expect(results.map(({ values }) => values.diagnostic_technique)).toEqual([SEROLOGY, SEROLOGY])
  })

  test('filters and their options follow an edit', async () => {
    const options = async () => (await get('/api/registros/filter-options/', {})).licencas
    const [{ host_id }] = (await get('/api/registros/', { uf: 'MG', result: 'sem_teste' })).results
    await owner.put(`/api/hospedeiros/${host_id}/`, { sis_bio: '999' })
    expect(await listed({ permit: '999' })).toEqual(['F1'])
    expect(await options()).toEqual(['12.345-1', '77/2024', '999'])
    await owner.put(`/api/hospedeiros/${host_id}/`, { sis_bio: null })
    expect(await options()).toEqual(['12.345-1', '77/2024'])
    expect(await listed({ permit: '999' }, other)).toEqual([])
  })
})
