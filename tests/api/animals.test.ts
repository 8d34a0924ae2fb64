import { afterAll, beforeAll, expect, test } from 'vitest'
import { exported, unzipped } from '../support/exports.ts'
import { seedRecord } from '../support/records.ts'
import { startTestServer } from '../support/server.ts'

let server, owner, other

const seed = (project, host, sample_attribute = 'negativo', person = owner) =>
  seedRecord(server, person, { host: { project, ...host }, diagnosis: { sample_attribute } })

async function share(project) {
  const { total } = (await owner.get(`/api/statistics/detailed/?project=${project}`)).body.positividade
  return `${total.positivos}/${total.testados}`
}

beforeAll(async () => {
  server = await startTestServer()
  owner = await server.signIn()
  other = await server.signIn()
})
afterAll(() => server.close())

test('a bat and an opossum of another institution, both with band 12, are two animals', async () => {
  await seed('doze', { individual_mark: '12' }, 'positivo')
  await seed('doze', {
    individual_mark: '12',
    scientific_name: 'Didelphis albiventris',
    institution_code: 'OUTRA',
  })
  expect(await share('doze')).toBe('1/2')
})

test('bats marked "sem anilha" are one animal each, and no recapture', async () => {
  for (const result of ['positivo', 'negativo', 'negativo'])
    await seed('sem', { individual_mark: 'sem anilha' }, result)
  expect(await share('sem')).toBe('1/3')
  expect((await owner.get('/api/hospedeiros/with_status/?individual_mark=sem anilha')).body.count).toBe(0)
})

test('"AN 7781" is "AN-7781" in the panel, the look-up and the published files', async () => {
  await seed('grafia', { individual_mark: 'AN 7781' }, 'positivo')
  await seed('grafia', { individual_mark: 'AN-7781' })
  const { host } = await seed('grafia', { individual_mark: 'AN7781', institution_code: 'OUTRA' })
  expect(await share('grafia')).toBe('1/2')
  expect((await owner.get('/api/hospedeiros/with_status/?individual_mark=an.7781')).body.count).toBe(3)

  await owner.put('/api/ext/export-publication/', {
    title: 'Título',
    description: 'Descrição',
    creators: ['Fictícia'],
    organisation: 'Instituto Fictício',
    contactEmail: 'contato@exemplo.test',
    licence: 'CC0-1.0',
  })
  const filters = { project: 'grafia' }
  const [ours, theirs] = ['INST', 'OUTRA'].map((code) => `${code}:desmodus_rotundus:AN7781`)
  expect((await exported(owner, { format: 'wdds-json', filters })).disease_data.animalID).toEqual([
    ours,
    ours,
    theirs,
  ])
  const core = String((await unzipped(await exported(owner, { format: 'dwca', filters })))['occurrence.csv'])
  expect(core.match(/\w+:desmodus_rotundus:\w+/g)).toEqual([ours, ours, ours, ours, theirs, theirs])

  await owner.put(`/api/hospedeiros/${host.id}/`, { mark_institution: 'INST' })
  expect(await share('grafia')).toBe('1/1')
})

test("correcting a capture's species names the animal's other captures, and no other animal's", async () => {
  const first = await seed('especie', { individual_mark: 'B-5' })
  const second = await seed('especie', { individual_mark: 'b 5' })
  const foreign = await seed('especie', { individual_mark: 'B5' }, 'negativo', other)
  await seed('outro', { individual_mark: 'B-5', scientific_name: 'Myotis nigricans' })
  const correct = async ({ host }) =>
    (await owner.post('/api/ext/hosts/species/', { host_ids: [host.id], scientific_name: 'Diaemus youngii' }))
      .body

  expect((await correct(first)).other_captures).toMatchObject([
    { id: second.host.id, is_owner: true },
    { id: foreign.host.id, is_owner: false, identified_by: null },
  ])
  expect(await share('especie')).toBe('0/2')
  expect((await correct(first)).other_captures).toEqual([])
})
