import { randomUUID } from 'node:crypto'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { ALIQUOT, DIAGNOSIS, HOST, SAMPLE, seedRecord } from '../../support/records.ts'
import { startTestServer } from '../../support/server.ts'

const HOSTS = '/api/hospedeiros/'
const SAMPLES = '/api/amostras/'
const ALIQUOTS = '/api/aliquotas/'
const TESTS = '/api/diagnostics/diagnosticos/'

let server, owner, mate, other

beforeAll(async () => {
  server = await startTestServer()
  ;[owner, mate, other] = [await server.signIn(), await server.signIn(), await server.signIn()]
  await server.formGroup(owner, mate)
})
afterAll(() => server.close())

const record = (parts?) => seedRecord(server, owner, parts)
const testsOf = async ({ sample }) =>
  (await owner.get(`${TESTS}by_amostra/?material_sample_id=${sample.material_sample_id}`)).body

describe('a client of the base API', () => {
  test('goes from a host to a diagnosis with labels, form names and dd/mm/aaaa', async () => {
    const { body: host } = await owner.post(HOSTS, {
      instituicao: 'INST',
      especie: 'Turdus rufiventris',
      sexo: 'Macho',
      uf: 'sp',
      municipio: 'sao carlos',
      dataCaptura: '05/03/2024',
      sis_bio: '123',
      measurement_value_ct: '24.5',
      measurement_unit_ct: 'cm',
    })
    expect(host).toMatchObject({
      catalog_number: expect.stringMatching(/^BIONABIO-\w+-\d{6}$/),
      classe: 'Aves',
      vitality: 'vivo',
      municipality: 'São Carlos',
      measurement_value_ct: 245,
      status: { code: 'parcial', label: 'Parcial' },
      available_steps: { amostragem: true, diagnostico: false },
      workflow_actions: { pode_criar_amostra: true, pode_criar_diagnostico: false },
    })
    const advance = (next_step) => owner.post(`${HOSTS}${host.id}/advance_workflow/`, { next_step })
    expect((await advance('diagnostico')).body).toEqual({
      next_step: ['Salve uma amostra antes desta etapa.'],
    })
    expect((await advance('amostragem')).body.current_step).toBe('amostragem')

    const { body: sample } = await owner.post(SAMPLES, {
      ...SAMPLE,
      event_date: '',
      hospedeiro: host.id,
      mesmoCaptura: true,
      depositadoColecao: true,
    })
    const id = `${host.catalog_number}-Sample-001`
    expect(sample).toMatchObject({
      material_sample_id: id,
      event_date: '2024-03-05',
      sis_bio: '123',
      colecao_voucher: expect.stringMatching(/^VOUCHER-/),
      colecao_numero: expect.stringMatching(/^TOMB-/),
    })
    expect(
      (
        await owner.get(
          `${SAMPLES}?hospedeiro=${host.id}&fields=material_sample_id,hospedeiro_catalog_number`,
        )
      ).body.results,
    ).toEqual([{ id: sample.id, material_sample_id: id, hospedeiro_catalog_number: host.catalog_number }])

    const { body: tube } = await owner.post(ALIQUOTS, {
      ...ALIQUOT,
      material_sample_id_input: id,
      sample_size_value_volume: '1.250',
    })
    expect(tube).toMatchObject({ sample_size_value_volume: 1.25, sample_size_unit_volume: 'μL' })
    const available = async () =>
      (await owner.get(`${TESTS}aliquotas_disponiveis/?material_sample_id=${id}`)).body
    expect(await available()).toMatchObject([{ id: tube.id }])

    await owner.post(TESTS, { ...DIAGNOSIS, aliquota_id_input: tube.id, sample_attribute: true })
    expect(await available()).toEqual([])
    expect(await testsOf({ sample })).toMatchObject([
      {
        diagnostico_id: expect.stringMatching(/^DIAG-\d+/),
        aliquota_numero: 1,
        amostra_material_sample_id: id,
        categoria_patogeno: 'Vírus',
        patogeno_alvo: 'Lyssavirus rabies',
        resultado: 'positivo',
        data_diagnostico: '2024-03-20',
        laboratorio: 'Laboratório Fictício',
      },
    ])
    expect((await owner.get(`${HOSTS}${host.id}/status/`)).body).toMatchObject({
      status: { code: 'completo' },
      current_step: 'diagnostico',
    })
  })

  test('removes a host together with its samples, whose ids are not given again', async () => {
    const { host, sample, aliquot } = await record()
    await owner.delete(`${HOSTS}${host.id}/`)
    for (const path of [
      `${HOSTS}${host.id}/`,
      `${SAMPLES}${sample.id}/`,
      `${ALIQUOTS}${aliquot.id}/`,
      `/api/registros/${sample.id}/detalhes/`,
    ])
      expect((await owner.get(path)).status, path).toBe(404)
    expect((await owner.post(SAMPLES, { ...SAMPLE, hospedeiro: host.id })).status).toBe(400)
    expect((await owner.post(HOSTS, HOST)).body.catalog_number > host.catalog_number).toBe(true)
  })
})

describe('repeats and races', () => {
  test('a form sent twice makes one row, and a changed one is shown beside the first', async () => {
    const { host, sample, aliquot } = await record()
    const forms = [
      [HOSTS, HOST],
      [SAMPLES, { ...SAMPLE, hospedeiro: host.id }],
      [ALIQUOTS, { material_entity: 2, material_sample_id_input: sample.material_sample_id }],
      [TESTS, { ...DIAGNOSIS, aliquota_id_input: aliquot.id }],
    ]
    for (const [path, values] of forms) {
      const body = { ...values, uuid: randomUUID(), notes: 'primeira' }
      const [first, second] = await Promise.all([owner.post(path, body), owner.post(path, body)])
      expect([first.status, second.status, second.body.id], path).toEqual([201, 201, first.body.id])
      const changed = await owner.post(path, { ...body, notes: 'segunda' })
      expect(changed, path).toMatchObject({
        status: 409,
        body: { current: { id: first.body.id, notes: 'primeira' } },
      })
    }
  })

  test('a retry under the same idempotency key makes one row', async () => {
    const send = () => owner.post(HOSTS, HOST, { 'idempotency-key': 'chave' })
    expect((await send()).body.id).toBe((await send()).body.id)
  })

  test('people saving at once get different ids', async () => {
    const { host, aliquot } = await record()
    const people = [owner, mate, owner, mate, owner, mate]
    const cases = [
      [HOSTS, HOST, 'catalog_number'],
      [SAMPLES, { ...SAMPLE, hospedeiro: host.id }, 'material_sample_id'],
      [TESTS, { ...DIAGNOSIS, aliquota_id_input: aliquot.id }, 'diagnostico_id'],
    ]
    for (const [path, body, id] of cases) {
      const replies = await Promise.all(people.map((person) => person.post(path, body)))
      expect(new Set(replies.map((reply) => reply.body[id])).size, path).toBe(people.length)
    }
  })

  test('a save over a newer version is refused with what is stored now', async () => {
    const { host, sample, aliquot, diagnosis } = await record()
    for (const path of [
      `${HOSTS}${host.id}/`,
      `/api/ext/samples/${sample.id}/`,
      `${ALIQUOTS}${aliquot.id}/`,
      `${TESTS}${diagnosis.id}/`,
    ]) {
      expect((await mate.put(path, { version: 1, notes: 'dela' })).body.version).toBe(2)
      expect(await owner.put(path, { version: 1, notes: 'minha' }), path).toMatchObject({
        status: 409,
        body: { code: 'stale_version', current: { version: 2, notes: 'dela' } },
      })
    }
  })
})

describe('drafts', () => {
  test('keep what does not parse, for their author alone, and take no number until finished', async () => {
    const uuid = randomUUID()
    await owner.post(`${HOSTS}save_draft/`, { uuid, project: 'Antigo' })
    const { body: draft } = await owner.post(`${HOSTS}save_draft/`, {
      uuid,
      dataCaptura: '31/02/2024',
      notes: 'do rascunho',
    })
    expect(draft).toMatchObject({ catalog_number: null, project: null, status: { code: 'rascunho' } })
    expect((await owner.get('/api/ext/drafts/')).body.results).toMatchObject([
      { id: draft.id, form: { uuid, event_date: '31/02/2024' } },
    ])
    expect((await mate.get('/api/ext/drafts/')).body.results).toEqual([])
    expect((await mate.get(`${HOSTS}${draft.id}/`)).status).toBe(404)
    expect((await other.post(HOSTS, { ...HOST, uuid })).body).toEqual({ uuid: ['Este UUID já existe.'] })
    expect((await owner.post(SAMPLES, { ...SAMPLE, hospedeiro: draft.id })).status).toBe(400)

    const { body: host } = await owner.post(HOSTS, { ...HOST, uuid })
    expect(host).toMatchObject({
      id: draft.id,
      uuid,
      is_draft: false,
      notes: null,
      catalog_number: expect.any(String),
    })
    expect((await owner.get('/api/ext/drafts/')).body.results).toEqual([])
    expect((await owner.post(`${HOSTS}save_draft/`, { uuid })).body.code).toBe('not_a_draft')
  })

  test('of a sample are in no list, and can be finished or discarded', async () => {
    const { host } = await record({ sample: null })
    const body = { hospedeiro: host.id, uuid: randomUUID() }
    const { body: kept } = await owner.post(`${SAMPLES}save_draft/`, body)
    const { body: unwanted } = await owner.post(SAMPLES, { hospedeiro: host.id, is_draft: true })
    expect((await owner.get(`${SAMPLES}?hospedeiro=${host.id}`)).body.count).toBe(0)
    await owner.delete(`/api/ext/drafts/sample/${unwanted.id}/`)
    expect((await owner.post(SAMPLES, { ...SAMPLE, ...body })).body).toMatchObject({
      id: kept.id,
      material_sample_id: `${host.catalog_number}-Sample-001`,
    })
    expect((await owner.delete(`/api/ext/drafts/sample/${kept.id}/`)).status).toBe(404)
    expect((await owner.get('/api/ext/drafts/')).body.results).toEqual([])
    expect((await owner.get(`/api/registros/${kept.id}/detalhes/`)).status).toBe(200)
  })
})

describe('corrections', () => {
  test('check only what changed, and never change an id', async () => {
    const { host, sample } = await record({
      host: { sex: null, event_date: '2009' },
      sample: { transport: null },
    })
    const edited = await owner.put(`${HOSTS}${host.id}/`, { project: 'Novo', catalog_number: 'OUTRO' })
    expect(edited.body).toMatchObject({
      project: 'Novo',
      event_date: '2009',
      catalog_number: host.catalog_number,
    })
    expect((await owner.put(`${HOSTS}${host.id}/`, { vitality: 'morto' })).body).toHaveProperty('pathway')
    expect((await owner.put(`/api/ext/samples/${sample.id}/`, { body_part: 'Baço' })).status).toBe(200)
  })

  test('of a species replace its ranks, keep the first name, and apply to all hosts or none', async () => {
    const [one, two, theirs] = [
      await record(),
      await record({ sample: null }),
      await seedRecord(server, other),
    ]
    const correct = (scientific_name, ...more) =>
      owner.post('/api/ext/hosts/species/', {
        scientific_name,
        record_ids: [one.sample.id, ...more],
        host_ids: [two.host.id],
      })
    const read = async () => (await owner.get(`${HOSTS}${one.host.id}/`)).body
    expect((await correct('Turdus rufiventris', theirs.sample.id)).status).toBe(403)
    expect((await read()).scientific_name).toBe('Desmodus rotundus')
    expect((await correct('Turdus rufiventris')).body).toEqual({
      corrected: 2,
      unchanged: 0,
      other_captures: [],
    })
    expect(await read()).toMatchObject({ classe: 'Aves', vernacular_name: 'sabiá-laranjeira' })
    await correct('Inventus novus')
    expect(await read()).toMatchObject({
      classe: null,
      vernacular_name: null,
      original_scientific_name: 'Desmodus rotundus',
    })
  })

  test('never move a row to another sample, nor delete a tested aliquot', async () => {
    const [one, two] = [await record(), await record()]
    expect(
      (
        await owner.put(`${ALIQUOTS}${one.aliquot.id}/`, {
          material_sample_id_input: two.sample.material_sample_id,
        })
      ).status,
    ).toBe(400)
    expect(
      (await owner.put(`${TESTS}${one.diagnosis.id}/`, { aliquota_id_input: two.aliquot.id })).status,
    ).toBe(400)
    expect((await owner.delete(`${ALIQUOTS}${one.aliquot.id}/`)).body.code).toBe('has_diagnoses')
  })
})

test('captures that share a mark are found together, whatever its case', async () => {
  await record({ host: { individual_mark: 'Ab-1' } })
  await seedRecord(server, other, { host: { individual_mark: 'AB-1' } })
  await record({ host: { individual_mark: 'AB-10' } })
  const count = async (query) => (await owner.get(`${HOSTS}with_status/?${query}`)).body.count
  expect(await count('individual_mark=ab-1')).toBe(2)
  expect(await count('search=ab-1&mine=true')).toBe(2)
  expect(await count('search=%25')).toBe(0)
})

test('hosts and samples are searched without accents, and a host whose own id is the text comes first', async () => {
  const first = await record({ host: { project: 'Igapó Açu', other_catalog_numbers: 'Z7' } })
  const second = await record({ host: { project: 'Igapó Açu', other_catalog_numbers: 'Z70' } })
  const found = async (path, text) =>
    (await owner.get(`${path}?mine=true&search=${encodeURIComponent(text)}`)).body.results.map(({ id }) => id)
  for (const text of ['igapo acu', 'AÇU IGAPÓ']) {
    expect(await found(`${HOSTS}with_status/`, text)).toEqual([second.host.id, first.host.id])
    expect(await found(SAMPLES, text)).toEqual([second.sample.id, first.sample.id])
  }
  expect(await found(`${HOSTS}with_status/`, 'z7')).toEqual([first.host.id, second.host.id])
  expect(await found(SAMPLES, `${first.sample.material_sample_id}-A1`)).toEqual([first.sample.id])
})

test('retests form a chain that has no fork or loop, and closes over a deleted one', async () => {
  const seeded = await record()
  const retest = (supersedes) =>
    owner.post(TESTS, { ...DIAGNOSIS, aliquota_id_input: seeded.aliquot.id, supersedes })
  const first = seeded.diagnosis.id
  const second = (await retest(first)).body.id
  const third = (await retest(second)).body.id
  expect((await retest(first)).body).toHaveProperty('supersedes')
  expect((await owner.put(`${TESTS}${first}/`, { supersedes: third })).body).toHaveProperty('supersedes')
  await owner.delete(`${TESTS}${second}/`)
  expect(await testsOf(seeded)).toMatchObject([
    { id: first, superseded_by: third },
    { id: third, supersedes: first, superseded_by: null },
  ])
})

describe('a test run', () => {
  const run = (tests, shared = {}) =>
    owner.post('/api/ext/test-runs/', { shared: { ...DIAGNOSIS, run: 'P1', ...shared }, tests })

  test('records every tube or none, naming the lines that are wrong', async () => {
    const [one, two] = [await record({ diagnosis: null }), await record({ aliquot: null })]
    const first = { aliquota_id_input: one.aliquot.id, uuid: randomUUID() }
    const second = {
      material_sample_id_input: two.sample.material_sample_id,
      sample_attribute: 'positivo',
      ct: 21.5,
    }
    const refused = await run([first, { ...second, ct: -1 }, first, { aliquota_id_input: 99999 }])
    expect(Object.keys(refused.body)).toEqual(['tests.1.ct', 'tests.2.target', 'tests.3.target'])
    expect(Object.keys((await run([first], { event_date: '' })).body)).toEqual(['event_date'])
    expect(await testsOf(one)).toEqual([])

    expect((await run([first, second])).body.created).toBe(2)
    expect((await run([first, second])).body.code).toBe('already_recorded')
    expect(await testsOf(one)).toMatchObject([{ resultado: 'negativo', run: 'P1', ct: null }])
    expect(await testsOf(two)).toMatchObject([{ resultado: 'positivo', run: 'P1', ct: 21.5, aliquota: null }])
  })

  test("finds a tube by its label, its sample's or the laboratory's own code", async () => {
    const { sample, aliquot } = await record({ aliquot: { other_material_entity: 'CRIO-9' } })
    const id = sample.material_sample_id
    const find = async (code) => (await owner.post('/api/ext/test-runs/targets/', { code })).body.results
    for (const code of [`${id}-A1`, `${id}-A1`.toLowerCase(), id, 'crio-9'])
      expect(await find(code), code).toMatchObject([
        { aliquot_id: aliquot.id, code: `${id}-A1`, tests: 1, is_owner: true },
      ])
    expect(await find(`${id}-A2`)).toEqual([])
  })
})
