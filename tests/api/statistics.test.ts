import { afterAll, beforeAll, expect, test } from 'vitest'
import { today } from '../../electron/domain/parse/date.ts'
import { insertEntity } from '../../electron/server/store/changes/apply.ts'
import { writeAs } from '../../electron/server/store/changes/writer.ts'
import { DIAGNOSIS, seedRecord } from '../support/records.ts'
import { startTestServer } from '../support/server.ts'

let server, member

const detailed = async (query, client = member) =>
  (await client.get(`/api/statistics/detailed/?${new URLSearchParams(query)}`)).body

beforeAll(async () => {
  server = await startTestServer()
  member = await server.signIn()
  const seed = (host, sample_attribute, sample = {}) =>
    seedRecord(server, member, { host, sample, diagnosis: { sample_attribute } })

  // One banded bat caught twice: negative, then positive.
  await seed({ individual_mark: 'A-1', project: 'Raiva', sis_bio: '111' }, 'negativo')
  await seed({ individual_mark: 'a-1', project: 'Raiva' }, 'positivo', { event_date: '2024-05-01' })
  await seed({ state_province: 'MG', municipality: 'Lavras' }, 'inconclusivo', { event_date: '2023' })
  const retested = await seed({ scientific_name: 'Didelphis albiventris' }, 'positivo', {
    material_sample: 'soro',
    depositado_colecao: true,
  })
  await writeAs(server.ctx, { userId: member.user.id, workstation: null }, async (writer) => {
    const sample_id = retested.sample.id
    await insertEntity(writer, 'diagnosis', { ...DIAGNOSIS, sample_id, supersedes_id: retested.diagnosis.id })
    await insertEntity(writer, 'diagnosis', {
      ...DIAGNOSIS,
      sample_id,
      target_pathogen: 'Bactéria',
      patogeno_scientific_name: 'Leptospira interrogans',
    })
  })
  await seedRecord(server, member, { host: { event_date: today(), sis_bio: '222-3' }, sample: null })
  await seedRecord(server, member, { host: { event_date: today(), sis_bio: '2223' }, sample: null })
  const removed = await seed(
    { scientific_name: 'Ara ararauna', event_date: today(), sis_bio: '999' },
    'positivo',
  )
  await member.delete(`/api/hospedeiros/${removed.host.id}/`)
  await member.post('/api/accounts/request-info/', { registro_id: retested.sample.id, message: 'Olá' })
})
afterAll(() => server.close())

test('the general statistics count live data, for anyone', async () => {
  expect((await server.visitor.get('/api/statistics/general/')).body).toEqual({
    vertebrados: { total_especimes: 5, especies_unicas: 2, familias_unicas: 2 },
    patogenos: { total_diagnosticos: 6, patogenos_unicos: 2, tipos_patogenos: 2 },
    laboratorios: { total_parceiros: 0, projetos_ativos: 1, colaboracoes: 1 },
    amostras: { total_amostras: 4, em_colecao: 1, tipos_diferentes: 2 },
  })
})

test('samples are counted by month, and those with no month apart', async () => {
  expect(await detailed({})).toMatchObject({
    total_amostras: 4,
    amostras_por_mes: [
      { mes: '2024-03', total: 2 },
      { mes: '2024-05', total: 1 },
    ],
    amostras_sem_mes: 1,
  })
  expect((await detailed({ year: 2023 })).total_amostras).toBe(1)
  expect((await detailed({ year: 2024, uf: 'MG' })).total_amostras).toBe(0)
})

test('a recaptured animal counts once; superseded tests never, and inconclusive ones apart', async () => {
  expect((await detailed({})).positividade).toEqual({
    unidade: 'animais',
    total: { positivos: 1, testados: 2, inconclusivos: 1 },
    por_ano: [
      { nome: '2024', positivos: 1, testados: 2, inconclusivos: 0 },
      { nome: '2023', positivos: 0, testados: 0, inconclusivos: 1 },
    ],
    por_patogeno: [
      { nome: 'Lyssavirus rabies', positivos: 1, testados: 2, inconclusivos: 1 },
      { nome: 'Leptospira interrogans', positivos: 0, testados: 1, inconclusivos: 0 },
    ],
    por_especie: [
      { nome: 'Desmodus rotundus', positivos: 1, testados: 1, inconclusivos: 1 },
      { nome: 'Didelphis albiventris', positivos: 0, testados: 1, inconclusivos: 0 },
    ],
    por_uf: [
      { nome: 'SP', positivos: 1, testados: 2, inconclusivos: 0 },
      { nome: 'MG', positivos: 0, testados: 0, inconclusivos: 1 },
    ],
    por_projeto: [
      { nome: null, positivos: 0, testados: 1, inconclusivos: 1 },
      { nome: 'Raiva', positivos: 1, testados: 1, inconclusivos: 0 },
    ],
  })
})

test('tests can be counted instead, for all pathogens or one', async () => {
  const total = async (query) => (await detailed({ unit: 'testes', ...query })).positividade.total
  expect(await total({})).toEqual({ positivos: 1, testados: 4, inconclusivos: 1 })
  expect(await total({ pathogen: 'Leptospira interrogans' })).toEqual({
    positivos: 0,
    testados: 1,
    inconclusivos: 0,
  })
})

test('a visitor gets the sampling effort, and nothing of the tests', async () => {
  expect(await detailed({ uf: 'SP', pathogen: 'Leptospira interrogans' }, server.visitor)).toMatchObject({
    total_amostras: 3,
    positividade: null,
  })
})
