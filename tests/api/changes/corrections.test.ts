import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest'
import { blanksToFill } from '../../../electron/domain/corrections/merge.ts'
import { exported } from '../../support/exports.ts'
import { host, imported, previewed, sample, tableOf, uploaded } from '../../support/imports.ts'
import { DIAGNOSIS, seedRecord } from '../../support/records.ts'
import { startTestServer } from '../../support/server.ts'

let server, owner

beforeAll(async () => {
  server = await startTestServer()
  owner = await server.signIn()
})
afterAll(() => server.close())

const correct = (what, body) => owner.post(`/api/ext/corrections/${what}/`, body)
const undo = async (id, client = owner) => (await client.post(`/api/ext/changes/${id}/undo/`)).body
const activity = async (client = owner) => (await client.get('/api/ext/changes/')).body.results
const stored = async (table, { id }) => (await tableOf(server, table, { id }))[0]
const found = async (search) =>
  (await owner.get(`/api/hospedeiros/with_status/?search=${search}`)).body.results.map(({ id }) => id)
const content = async (table) =>
  (await tableOf(server, table)).map((row) => ({ ...row, version: 0, modified: 0 }))
const seed = (labId, values = {}, parts = {}) =>
  seedRecord(server, owner, { host: { other_catalog_numbers: labId, ...values }, ...parts })

test('a merge keeps the chosen values, every number goes on finding the host, and its undo is exact', async () => {
  const kept = await seed('KA-1', { sex: 'M' }, { sample: { mesmo_captura: true } })
  const merged = await seed(
    'KB-1',
    { event_date: '2024-03-04' },
    { sample: { material_sample: 'fezes', event_date: '2024-03-04', mesmo_captura: true } },
  )
  const before = [await content('hosts'), await content('samples')]
  const request = {
    kept: kept.host.uuid,
    merged: merged.host.uuid,
    take: ['event_date', 'other_catalog_numbers'],
  }
  expect((await correct('merge', { ...request, take: ['owner_id'] })).status).toBe(400)
  expect((await correct('merge', { ...request, merged_version: 7 })).status).toBe(409)
  const { id } = (await correct('merge', request)).body

  expect(await stored('hosts', kept.host)).toMatchObject({
    sex: 'M',
    event_date: '2024-03-04',
    other_catalog_numbers: 'KB-1',
  })
  expect(await stored('hosts', merged.host)).toBeUndefined()
  for (const each of [kept, merged])
    expect(await stored('samples', each.sample)).toMatchObject({
      host_id: kept.host.id,
      event_date: '2024-03-04',
    })
  for (const name of ['KA-1', 'KB-1', kept.host.catalog_number, merged.host.catalog_number])
    expect(await found(name), name).toEqual([kept.host.id])
  expect((await activity())[0].summary).toBe(
    `Uniu KB-1 (${merged.host.catalog_number}) a KB-1 (${kept.host.catalog_number})`,
  )

  const oldSheet = await previewed(owner, {
    host: [
      host('KA-1'),
      host('KB-1', { catalog_number: merged.host.catalog_number, uuid: merged.host.uuid }),
    ],
    sample: [
      sample('KA-1', null, { event_date: '2024-03-04' }),
      sample(merged.host.catalog_number, null, { material_sample: 'fezes', event_date: '2024-03-04' }),
    ],
  })
  expect(oldSheet.counts).toEqual({ unchanged: 4 })
  const samplesOnly = [
    sample('KA-1', kept.sample.material_sample_id),
    sample(merged.host.catalog_number, merged.sample.material_sample_id, { material_sample: 'fezes' }),
  ]
  expect((await previewed(owner, { sample: samplesOnly })).counts).toEqual({ unchanged: 2 })

  expect(await undo(id)).toMatchObject({ kept: [] })
  expect([await content('hosts'), await content('samples')]).toEqual(before)
  expect(await found('KB-1')).toEqual([merged.host.id])
})

test('a removal is made again over edits that came before it, but not over a later one', async () => {
  const { diagnosis } = await seed('E-1')
  const path = `/api/diagnostics/diagnosticos/${diagnosis.id}/`
  await owner.put(path, { notes: 'Antes' })
  await owner.delete(path)
  const back = await undo((await activity())[0].id)
  const again = await undo(back.id)
  expect([again.kept, await stored('diagnoses', diagnosis)]).toEqual([[], undefined])

  const { id } = await undo(again.id)
  await owner.put(path, { notes: 'Depois' })
  expect((await undo(id)).kept).toMatchObject([{ reason: 'Foi alterado depois.' }])
})

test("a reason is in the record's history, for its owners alone", async () => {
  const { sample, diagnosis } = await seed('W-1')
  const changes = [{ entity: 'diagnosis', uuid: diagnosis.uuid, values: { sample_attribute: 'positivo' } }]
  await owner.post('/api/ext/changes/', { changes, reason: 'Relido pela Bia' })
  const newest = async (person) =>
    (await person.get(`/api/ext/records/${sample.id}/history/`)).body.results[0]
  expect(await newest(owner)).toMatchObject({ action: 'update', reason: 'Relido pela Bia' })
  expect(await newest(await server.signIn({ is_staff: true }))).toMatchObject({
    action: 'update',
    reason: null,
  })
})

test("a merge offers the other record's coordinates only where both are of one place", () => {
  const kept = { state_province: 'SP', municipality: 'Mairiporã' }
  const merged = { ...kept, decimal_latitude: -22.9, decimal_longitude: -48.4, ceua: '1' }
  expect(blanksToFill(kept, merged).sort()).toEqual(['ceua', 'decimal_latitude', 'decimal_longitude'])
  expect(blanksToFill(kept, { ...merged, municipality: 'Botucatu' })).toEqual(['ceua'])
})

test('a merge is not undone by half', async () => {
  const [kept, merged] = [await seed('HA-1', { sex: 'M' }), await seed('HB-1')]
  const { id } = (await correct('merge', { kept: kept.host.uuid, merged: merged.host.uuid, take: ['sex'] }))
    .body
  await owner.put(`/api/hospedeiros/${kept.host.id}/`, { sex: 'D' })
  const before = await tableOf(server, 'hosts')
  expect(await undo(id)).toMatchObject({ id: null, undone: 0, kept: [{ record: kept.host.catalog_number }] })
  expect(await tableOf(server, 'hosts')).toEqual(before)
})

test('a moved sample keeps its labels, and files from before and after the move import again', async () => {
  const [from, to] = [await seed('MA-1'), await seed('MB-1', {}, { sample: null })]
  const { id } = (await correct('move', { sample_id: from.sample.id, host: to.host.uuid })).body
  const listed = () =>
    server.ctx.db.read
      .selectFrom('records')
      .select(['host_id', 'sample_id'])
      .where('host_id', 'in', [from.host.id, to.host.id])
      .orderBy('host_id')
      .execute()
  expect((await listed()).map((row) => row.sample_id)).toEqual([null, from.sample.id])
  const scanned = await owner.get(`/api/ext/storage/tubes/find/?code=${from.aliquot.tube_id}`)
  expect(JSON.stringify(scanned.body.results)).toContain('MB-1')

  const oldSheet = { sample: [sample('MA-1', null, { event_date: '2024-03-05' })] }
  expect((await previewed(owner, oldSheet)).counts).toEqual({ unchanged: 1 })
  const [file, samples] = [await exported(owner), await tableOf(server, 'samples')]
  const empty = await startTestServer()
  onTestFinished(() => empty.close())
  await uploaded(await empty.signIn(), file)
  const [[host], [moved]] = [
    await tableOf(empty, 'hosts', { uuid: to.host.uuid }),
    await tableOf(empty, 'samples', { uuid: from.sample.uuid }),
  ]
  expect(moved).toMatchObject({ host_id: host.id, material_sample_id: from.sample.material_sample_id })
  expect((await tableOf(empty, 'hosts', { other_catalog_numbers: 'HA-1' }))[0].former_ids).toContain('HB-1')
  const again = await uploaded(owner, file)
  expect(await tableOf(server, 'samples'), JSON.stringify(again)).toEqual(samples)
  expect(again.status).toBe('completed')

  await undo(id)
  expect((await listed()).map((row) => row.sample_id)).toEqual([from.sample.id, null])
})

test('a link or an unlink overrides the band, in what counts animals', async () => {
  const band = { individual_mark: 'AN 77' }
  const [a, b, bare] = [await seed('R-1', band), await seed('R-2', band), await seed('R-3')]
  const animals = async () => {
    const ids = [a, b, bare].map(({ host }) => host.id)
    const rows = await server.ctx.db.read
      .selectFrom('records')
      .select('animal')
      .where('host_id', 'in', ids)
      .orderBy('host_id')
      .execute()
    return rows.map(({ animal }) => rows.findIndex((row) => row.animal === animal))
  }
  expect(await animals()).toEqual([0, 0, 2])
  await correct('link', { host: bare.host.uuid, same_as: a.host.uuid })
  expect(await animals()).toEqual([0, 0, 0])
  const { id } = (await correct('link', { host: a.host.uuid, same_as: null })).body
  expect(await animals()).toEqual([0, 1, 1])
  await undo(id)
  expect(await animals()).toEqual([0, 0, 0])
  const bird = await seed('R-4', { scientific_name: 'Gallus gallus' })
  expect((await correct('link', { host: bird.host.uuid, same_as: a.host.uuid })).body.detail).toContain(
    'espécies diferem',
  )
})

test('activity says what happened to a row of which no field changed', async () => {
  const [from, to] = [await seed('NA-1'), await seed('NB-1')]
  const newest = async () => (await activity())[0].rows.map(({ note, after }) => [note, after])
  const { id } = (await correct('move', { sample_id: from.sample.id, host: to.host.uuid })).body
  expect(await newest()).toEqual([[`Passou para NB-1 (${to.host.catalog_number})`, {}]])
  await undo(id)
  expect(await newest()).toEqual([[`Passou para NA-1 (${from.host.catalog_number})`, {}]])

  await correct('link', { host: from.host.uuid, same_as: to.host.uuid })
  expect(await newest()).toEqual(Array(2).fill(['Recaptura vinculada', {}]))

  await owner.delete(`/api/registros/${from.sample.id}/`)
  expect(await newest()).toEqual([['Foi para a lixeira', {}]])
  await undo((await activity())[0].id)
  expect(await newest()).toEqual([['Saiu da lixeira', {}]])
})

test("the grid gets one's own rows, and of tests only those that the filter means", async () => {
  const [mine] = [
    await seed('G-1', { project: 'Grade' }),
    await seedRecord(server, await server.signIn(), { host: { project: 'Grade' } }),
  ]
  const pathogen = mine.diagnosis.patogeno_scientific_name
  await owner.post('/api/diagnostics/diagnosticos/', {
    ...DIAGNOSIS,
    patogeno_scientific_name: 'Leptospira',
    aliquota_id_input: mine.aliquot.id,
  })
  const rows = async (query) =>
    (await owner.get(`/api/ext/corrections/rows/?project=Grade&${new URLSearchParams(query)}`)).body
  expect(await rows({ entity: 'aliquot' })).toMatchObject({
    others: 1,
    results: [{ uuid: mine.aliquot.uuid, version: 1 }],
  })
  expect((await rows({ entity: 'diagnosis' })).results).toHaveLength(2)
  expect((await rows({ entity: 'diagnosis', pathogen })).results).toMatchObject([
    { uuid: mine.diagnosis.uuid },
  ])
})

test("activity shows a colleague's work, but not what they did for another group", async () => {
  const [ana, bia, caio] = [await server.signIn(), await server.signIn(), await server.signIn()]
  await server.formGroup(ana, bia)
  await server.formGroup(bia, caio)
  const [anas, caios] = [await seedRecord(server, ana), await seedRecord(server, caio)]
  const edit = ({ host }, reason) =>
    bia.post('/api/ext/changes/', {
      changes: [{ entity: 'host', uuid: host.uuid, values: { sex: 'M' } }],
      reason,
    })
  await edit(anas, 'Da Ana')
  const { id } = (await edit(caios, 'Do Caio')).body
  await bia.put(`/api/diagnostics/diagnosticos/${anas.diagnosis.id}/`, {
    sample_attribute: 'positivo',
    reason: 'Relido',
  })
  expect(await activity(ana)).toMatchObject([
    { summary: 'Alterou 1 teste', reason: 'Relido' },
    {
      summary: 'Alterou 1 hospedeiro',
      reason: 'Da Ana',
      rows: [{ before: { sex: 'F' }, after: { sex: 'M' } }],
    },
    { summary: 'Cadastrou 1 hospedeiro, 1 amostra, 1 tubo e 1 teste' },
  ])
  expect((await undo(id, ana)).code).toBe('not_found')
})

test("undoing an import there marks the import's own entry", async () => {
  const job = await imported(owner, { host: [host('I-1', { project: 'Importado' })] })
  const [entry] = await activity()
  expect(entry.summary).toBe('Importou planilha.xlsx')
  expect(await undo(entry.id)).toMatchObject({ undone: 1, kept: [] })
  expect((await job.status()).state).toBe('undone')
  expect((await activity()).slice(0, 2)).toMatchObject([
    { refusal: expect.any(String) },
    { undone_at: expect.any(String) },
  ])
})

test('an administrator undoes a transfer, which gives back those hosts and no others', async () => {
  const [admin, from, to] = [
    await server.signIn({ is_staff: true }),
    await server.signIn(),
    await server.signIn(),
  ]
  const [moved, own] = [await seedRecord(server, from), await seedRecord(server, to)]
  await admin.post(`/api/ext/admin/users/${from.user.id}/transfer/`, { to: to.user.id })
  const [{ id, summary, rows }] = await activity(admin)
  expect([summary, rows]).toEqual([expect.stringMatching(/^Transferiu 1 hospedeiro de /), []])
  expect((await undo(id, from)).code).toBe('not_found')
  expect(await undo(id, admin)).toMatchObject({ undone: 1, kept: [] })
  expect((await stored('hosts', moved.host)).owner_id).toBe(from.user.id)
  expect((await stored('hosts', own.host)).owner_id).toBe(to.user.id)
})
