import { afterAll, beforeAll, expect, test } from 'vitest'
import { captureMap } from '../../electron/domain/animals/map.ts'
import { animalSchema } from '../../electron/domain/animals/schemas.ts'
import { animalSheetHtml } from '../../electron/domain/animals/sheet.ts'
import { BUILT_IN_VOCABULARIES } from '../../electron/domain/catalogue/vocabularies.ts'
import { insertEntity } from '../../electron/server/store/changes/apply.ts'
import { writeAs } from '../../electron/server/store/changes/writer.ts'
import { DIAGNOSIS, HIDDEN_NAME, SAMPLE, seedRecord } from '../support/records.ts'
import { startTestServer } from '../support/server.ts'

let server, owner, other, admin, first, recapture, unsampled

const ask = (person, uuid) => person.get(`/api/ext/animals/${uuid}/`)
const read = async (person, { host }) => animalSchema.parse((await ask(person, host.uuid)).body)
const add = (entity, values) =>
  writeAs(server.ctx, { userId: owner.user.id, workstation: 'teste' }, (writer) =>
    insertEntity(writer, entity, values),
  )

beforeAll(async () => {
  server = await startTestServer()
  owner = await server.signIn({ name: `Dono ${HIDDEN_NAME}` })
  other = await server.signIn({ name: 'Outra Pessoa' })
  admin = await server.signIn({ is_staff: true })
  recapture = await seedRecord(server, other, {
    host: {
      individual_mark: 'an-7',
      event_date: '2024-09-01',
      identified_by: 'Outra Pessoa',
      notes: '<b>asa</b> & orelha',
      measurement_value_weight: 35.5,
      municipality: 'Ubatuba',
      decimal_latitude: null,
      decimal_longitude: null,
    },
    sample: { event_date: '2024-09-01', recorded_by: 'Outra Pessoa' },
    aliquot: null,
  })
  first = await seedRecord(server, owner, {
    host: { individual_mark: 'AN 7', measurement_value_weight: 31, notes: `Equipe ${HIDDEN_NAME}` },
    aliquot: {
      freezer: 'Ultra 1',
      box: 'Soros',
      box_position: 'B2',
      sent_to: HIDDEN_NAME,
      sent_date: '2024-04-01',
    },
    diagnosis: {
      patogeno_scientific_name: 'Leptospira interrogans',
      sample_attribute: 'inconclusivo',
      notes: HIDDEN_NAME,
    },
  })
  await add('diagnosis', {
    ...DIAGNOSIS,
    patogeno_scientific_name: 'Bartonella henselae',
    diagnostico_id: null,
    sample_id: first.sample.id,
  })
  unsampled = await seedRecord(server, owner, {
    host: { individual_mark: 'AN7', event_date: '2025-01-10' },
    sample: null,
  })
  await seedRecord(server, owner, { host: { individual_mark: 'AN 7', scientific_name: 'Myotis nigricans' } })
})
afterAll(() => server.close())

test("any capture's address gives all the animal's captures, oldest first, with their own parts", async () => {
  for (const asked of [first, recapture, unsampled]) {
    const { uuid, captures } = await read(owner, asked)
    expect(uuid).toBe(asked.host.uuid)
    expect(captures).toMatchObject([
      {
        host: { id: first.host.id },
        point: { latitude: -22.9, longitude: -47.06, approximate: false },
        samples: [
          {
            aliquots: [{ box_position: 'B2' }],
            diagnoses: [{ sample_attribute: 'inconclusivo' }, { sample_attribute: 'negativo' }],
          },
        ],
      },
      {
        host: { id: recapture.host.id },
        point: { approximate: true },
        samples: [{ aliquots: [], diagnoses: [] }],
      },
      { host: { id: unsampled.host.id }, samples: [] },
    ])
  }
})

test('each capture hides its own names and history, in the reply and on paper', async () => {
  const animal = await read(other, first)
  const sheet = animalSheetHtml(animal, BUILT_IN_VOCABULARIES)
  for (const text of [JSON.stringify(animal), sheet]) {
    expect(text).not.toContain(HIDDEN_NAME)
    expect(text).toContain('Outra Pessoa')
  }
  expect(animal.captures.map(({ history }) => history !== null)).toEqual([false, true, false])
  for (const text of [
    'Oculto',
    'Inconclusivo',
    'Ultra 1 › Soros › B2',
    '&lt;b&gt;asa&lt;/b&gt; &amp; orelha',
  ])
    expect(sheet).toContain(text)
  expect(sheet).toContain('<td>Peso (g)</td><td>31</td><td>35,5</td><td>—</td>')

  const administered = await read(admin, first)
  expect(administered.captures[0].history).toHaveLength(5)
  expect(JSON.stringify(administered)).not.toMatch(new RegExp(`${HIDDEN_NAME}|Outra Pessoa`))
  expect((await read(owner, first)).captures[0].history).toContainEqual(
    expect.objectContaining({ entity: 'aliquot', name: '#1 (Amostra 1)', user: `Dono ${HIDDEN_NAME}` }),
  )
})

test('the map joins captures at one spot, and puts the coast east and south of Campinas', async () => {
  const [campinas, coast] = captureMap((await read(owner, first)).captures).marks
  expect([campinas, coast]).toMatchObject([
    { numbers: [1, 3], approximate: false },
    { numbers: [2], approximate: true },
  ])
  expect([coast.x > campinas.x, coast.y > campinas.y]).toEqual([true, true])
})

test('what is in the bin leaves the page, and stays in its history', async () => {
  const lone = await seedRecord(server, owner)
  const kept = await add('sample', { ...SAMPLE, host_id: lone.host.id })
  await owner.delete(`/api/registros/${lone.sample.id}/`)
  const { captures } = await read(owner, lone)
  expect(captures).toMatchObject([{ samples: [{ sample: { id: kept.id }, aliquots: [] }] }])
  expect(captures[0].history[0]).toMatchObject({ entity: 'sample', action: 'delete', name: '1' })

  await owner.delete(`/api/hospedeiros/${lone.host.id}/`)
  for (const uuid of [lone.host.uuid, crypto.randomUUID()]) expect((await ask(owner, uuid)).status).toBe(404)
})

test("a merged record's address leads to the one that was kept, and its sample brings its history", async () => {
  const [kept, merged, linked] = [
    await seedRecord(server, owner, { sample: null }),
    await seedRecord(server, owner),
    await seedRecord(server, owner, { sample: null }),
  ]
  await owner.post('/api/ext/corrections/merge/', { kept: kept.host.uuid, merged: merged.host.uuid })
  await owner.post('/api/ext/corrections/link/', { host: linked.host.uuid, same_as: kept.host.uuid })
  const { uuid, captures } = await read(owner, merged)
  expect(uuid).toBe(kept.host.uuid)
  expect(captures.map(({ host }) => host.id)).toEqual([kept.host.id, linked.host.id])
  expect(captures[0].history.map(({ entity, action }) => `${entity} ${action}`).sort()).toEqual([
    'aliquot create',
    'diagnosis create',
    'host create',
    'host link',
    'host merge',
    'sample create',
    'sample move',
  ])
})

test("the list names each pathogen's result, the most telling first, and under a filter that pathogen's alone", async () => {
  const row = async (query = '') =>
    (await other.get(`/api/registros/?ids=${first.sample.id}${query}`)).body.results[0]
  const negative = { pathogen: 'Bartonella henselae', result: 'negativo' }
  expect(await row()).toMatchObject({
    host_uuid: first.host.uuid,
    result: 'inconclusivo',
    tests: [{ pathogen: 'Leptospira interrogans', result: 'inconclusivo' }, negative],
  })
  expect(await row('&pathogen=Bartonella henselae')).toMatchObject({ result: 'negativo', tests: [negative] })
})
