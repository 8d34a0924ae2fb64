import { afterAll, beforeAll, expect, test } from 'vitest'
import { checkWorkbook } from '../../electron/sheets/check/check.ts'
import { guessMapping } from '../../electron/sheets/mapping/guess.ts'
import { openWorkbook } from '../../electron/sheets/read/open.ts'
import { exported, sheetsOf } from '../support/exports.ts'
import { imported, previewed, tableOf, uploaded } from '../support/imports.ts'
import { seedRecord } from '../support/records.ts'
import { startTestServer } from '../support/server.ts'

const TUBES = '/api/ext/storage/tubes/'
let server, owner, other

beforeAll(async () => {
  server = await startTestServer()
  owner = await server.signIn()
  other = await server.signIn()
})
afterAll(() => server.close())

const volume = (value, unit = 'μL') => ({ sample_size_value_volume: value, sample_size_unit_volume: unit })
const tube = async (aliquot: object = volume(500), who = owner) =>
  (await seedRecord(server, who, { aliquot, diagnosis: null })).aliquot
const act = ({ id }, action) => owner.post(`${TUBES}${id}/`, action)
const actOn = (tubes, action) =>
  owner.post('/api/ext/storage/actions/', { ...action, tubes: tubes.map(({ id }) => ({ id })) })
const withdraw = (amount) => ({ action: 'withdraw', amount })
const undo = async (set) => (await owner.post(`/api/ext/changes/${set.id}/undo/`)).body
const life = async ({ id }) => (await owner.get(`${TUBES}${id}/events/`)).body
const now = async (it) => (await life(it)).tube
const kinds = async (it) => (await life(it)).results.map(({ kind }) => kind)
const RNA = { action: 'derive', amount: '140 µL', derivative: 'rna', derived_amount: '60 µL' }

async function makeBox(box, rows = 9, columns = 9) {
  const address = { freezer: 'Ultra 1', box }
  await owner.post('/api/ext/storage/boxes/', { ...address, rows, columns })
  return address
}

test('what is left is the initial amount less what was taken, in any unit, and an overdraft says it', async () => {
  const it = await tube(volume(0.5, 'mL'))
  expect((await act(it, withdraw('140 µL'))).body).toMatchObject({ remaining_ul: 360, remaining_mg: null })
  expect((await act(it, withdraw('0,06 mL'))).body.remaining_ul).toBe(300)
  for (const amount of ['900 uL', '5 mg'])
    expect(await act(it, withdraw(amount))).toMatchObject({
      status: 400,
      body: { detail: expect.stringContaining('Restam 300 μL') },
    })
  for (const amount of ['140', '-5 µL', '0 µL', 'um pouco', '1.500 mL', undefined])
    expect((await act(it, withdraw(amount))).body.amount, amount).toHaveLength(1)
  expect((await owner.get(`/api/aliquotas/${it.id}/`)).body).toMatchObject({
    sample_size_value_volume: 0.5,
    remaining_ul: 300,
  })

  const tissue = await tube({ sample_size_value_weight: 0.0003, sample_size_unit_weight: 'g' })
  for (const left of [0.2, 0.1, 0])
    expect((await act(tissue, withdraw('100 µg'))).body.remaining_mg).toBe(left)
})

test('nothing happens to a tube before its sample was taken', async () => {
  const it = await tube()
  for (const action of [withdraw('10 µL'), { action: 'thaw' }, { action: 'use-up' }, RNA])
    expect((await act(it, { ...action, event_date: '04/03/2024' })).body.event_date).toEqual([
      expect.stringContaining('em 05/03/2024'),
    ])
  expect((await act(it, { ...withdraw('10 µL'), event_date: '05/03/2024' })).body.remaining_ul).toBe(490)
})

test('a tube whose record is in the bin is not used or sent, but may be moved and thrown away', async () => {
  const { sample, aliquot: it } = await seedRecord(server, owner, { aliquot: volume(500), diagnosis: null })
  await owner.delete(`/api/registros/${sample.id}/`)
  const send = {
    action: 'send',
    whole: true,
    sent_to: 'Lab B',
    sent_date: '01/04/2024',
    sent_amount: '',
    return_due_date: '',
  }
  for (const action of [withdraw('10 µL'), RNA, send])
    expect((await act(it, action)).body.code, action.action).toBe('in_bin')
  const place = { action: 'place', ...(await makeBox('Descarte')), box_position: 'A1' }
  expect((await act(it, place)).body).toMatchObject({ box_position: 'A1', remaining_ul: 500 })
  expect((await act(it, { action: 'use-up' })).body.tube_status).toBe('esgotado')
})

test('two people cannot both take the last of a tube, and the emptied tube frees its position', async () => {
  const place = { freezer: 'Ultra 1', box: 'Sem grade', box_position: 'A1' }
  const it = await tube({ ...volume(300), ...place })
  await tube({ ...place, box_position: 'A2' })
  const replies = await Promise.all([1, 2].map(() => actOn([it], withdraw('300 µL'))))
  expect(replies.map(({ status }) => status).sort()).toEqual([200, 400])
  expect(replies.find(({ status }) => status === 400).body.detail).toContain('Restam 0 μL')
  expect(await now(it)).toMatchObject({ remaining_ul: 0, tube_status: 'esgotado', box_position: null })
  expect((await act(it, { action: 'reinstate' })).status).toBe(400)
  const stored = await owner.put(`/api/aliquotas/${it.id}/`, { ...place, tube_status: 'armazenado' })
  expect(stored.body.tube_status).toEqual([expect.stringContaining('Não resta nada')])

  const back = await undo(replies.find(({ status }) => status === 200).body)
  expect(await now(it)).toMatchObject({ remaining_ul: 300, thaw_count: 0, ...place })
  await undo(back)
  expect(await now(it)).toMatchObject({ remaining_ul: 0, thaw_count: 1, box_position: null })
  expect(await kinds(it)).toEqual(['withdrawal', 'undo', 'withdrawal'])
})

test('an amount comes back even where the position was taken meanwhile, but not into a tube that was thrown away', async () => {
  const place = { ...(await makeBox('Tomada')), box_position: 'A1' }
  const [it, discarded] = [await tube({ ...volume(100), ...place }), await tube()]
  const { body: set } = await actOn([it, discarded], withdraw('100 µL'))
  await tube(place)
  await act(discarded, { action: 'use-up' })
  expect((await undo(set)).kept.map(({ record }) => record).sort()).toEqual([it.tube_id, discarded.tube_id])
  expect(await now(it)).toMatchObject({ remaining_ul: 100, tube_status: 'armazenado', box_position: null })
  expect((await now(discarded)).remaining_ul).toBe(0)
  expect((await act(discarded, { action: 'reinstate' })).body.remaining_ul).toBe(400)
})

test('a disposal that was already taken back does not put an emptied tube back in its box', async () => {
  const it = await tube({ ...volume(100), ...(await makeBox('Descartes')), box_position: 'A1' })
  const { body: set } = await actOn([it], { action: 'use-up' })
  await act(it, { action: 'reinstate' })
  await act(it, withdraw('100 µL'))
  expect(await undo(set)).toMatchObject({ undone: 0, kept_count: 1 })
  expect(await now(it)).toMatchObject({ remaining_ul: 0, box_position: null })
})

test('an unknown amount stays unknown and can be used, and only a frozen tube counts a thaw', async () => {
  const [frozen, dry] = [
    await tube({}),
    await tube({ preparations: 'cartao_fta_whatman', storage_location: 'Armário' }),
  ]
  expect((await actOn([frozen, dry], withdraw('9 mL'))).body.results).toMatchObject([
    { remaining_ul: null, thaw_count: 1, tube_status: null },
    { remaining_ul: null, thaw_count: 0 },
  ])
  expect((await act(frozen, { action: 'thaw' })).body.thaw_count).toBe(2)
  expect((await act(frozen, { action: 'correct', amount: '1 mL' })).body.code).toBe('unknown_amount')
  expect((await act(frozen, withdraw('tudo'))).body).toMatchObject({
    remaining_ul: null,
    tube_status: 'esgotado',
  })
})

test('a correction adds the difference, and the initial amount cannot be edited to less than was taken', async () => {
  const it = await tube({ ...volume(500), freezer: 'F', box: 'Correções', box_position: 'A1' })
  await act(it, withdraw('200 µL'))
  expect((await act(it, { action: 'correct', amount: '320 µL', notes: 'Medido' })).body).toMatchObject({
    remaining_ul: 320,
    thaw_count: 1,
  })
  expect((await life(it)).results[1]).toMatchObject({ change_ul: 20, notes: 'Medido', user: owner.user.name })
  const edit = async (value) => (await owner.put(`/api/aliquotas/${it.id}/`, volume(value))).body
  expect((await edit(100)).sample_size_value_volume[0]).toContain('Já saíram 180 μL')
  expect((await edit(400)).remaining_ul).toBe(220)
  expect(await edit(180)).toMatchObject({ remaining_ul: 0, box_position: null })
})

test('an action on many tubes is one change set, and one tube that cannot take it stops all', async () => {
  const box = await makeBox('Pilha', 2, 2)
  const tubes = [await tube(), await tube(volume(50))]
  expect((await actOn(tubes, withdraw('100 µL'))).body.detail).toContain(tubes[1].tube_id)
  expect((await actOn([tubes[0], await tube({}, other)], withdraw('1 µL'))).status).toBe(403)
  expect((await actOn([tubes[0], tubes[0]], withdraw('1 µL'))).status).toBe(400)
  expect(await kinds(tubes[0])).toEqual([])

  await tube({ ...box, box_position: 'A2' })
  const placing = (box_position) => actOn(tubes, { action: 'place', ...box, box_position })
  expect((await placing('B2')).body.box_position[0]).toContain('1 posição livre')
  const { body: set } = await placing('A1')
  expect(set.results.map(({ box_position }) => box_position)).toEqual(['A1', 'B1'])
  expect(await undo(set)).toMatchObject({ undone: 2, kept_count: 0 })
  await owner.put(`/api/aliquotas/${tubes[0].id}/`, { ...box, box_position: 'B2' })
  expect((await life(tubes[0])).results).toMatchObject([
    { kind: 'move', to_place: 'Ultra 1 › Pilha › A1', undone: true },
    { kind: 'undo' },
    { kind: 'move', from_place: null, to_place: 'Ultra 1 › Pilha › B2' },
  ])

  await actOn(tubes, withdraw('10 µL'))
  expect((await owner.get('/api/ext/changes/')).body.results[0]).toMatchObject({
    summary: 'Registrou 2 retiradas',
    rows: [{ note: 'Retirada −10 μL' }, {}],
  })
})

test('48 tubes give 48 extracts in a box in one call, and one undo takes all of it back', async () => {
  const box = await makeBox('Extratos')
  const sources = []
  while (sources.length < 48) sources.push(await tube())
  const { body: set } = await actOn(sources, {
    ...RNA,
    extraction_kit: 'Kit fictício',
    event_date: '05/04/2024',
    concentrations: sources.map((_, index) => (index === 0 ? '12,5' : null)),
    place: { ...box, box_position: 'A1' },
  })
  expect(set.results).toMatchObject(sources.map(() => ({ remaining_ul: 360, thaw_count: 1 })))
  expect(set.derived).toMatchObject(
    sources.map(({ tube_id }) => ({
      derived_from: tube_id,
      code: tube_id.replace(/1$/, '2'),
      remaining_ul: 60,
      material: 'RNA de Sangue',
    })),
  )
  expect(set.derived.at(-1).box_position).toBe('F3')
  expect((await owner.get(`/api/aliquotas/${set.derived[0].id}/`)).body).toMatchObject({
    extraction_kit: 'Kit fictício',
    concentration: 12.5,
    event_date: '2024-04-05',
  })

  await act(set.derived[1], withdraw('5 µL'))
  const back = await undo(set)
  expect(back.kept.map(({ record }) => record)).toEqual([set.derived[1].code, sources[1].tube_id])
  expect([await now(sources[0]), await now(sources[1])]).toMatchObject([
    { remaining_ul: 500 },
    { remaining_ul: 360 },
  ])
  expect((await owner.get(`/api/aliquotas/${set.derived[0].id}/`)).status).toBe(404)
  await undo(back)
  expect([await now(sources[0]), await now(set.derived[0])]).toMatchObject([
    { remaining_ul: 360 },
    { box_position: 'A1' },
  ])
})

test('a test on an extract counts for its animal, and the extract keeps its source', async () => {
  const { sample, aliquot } = await seedRecord(server, owner, { aliquot: volume(500), diagnosis: null })
  const [extract] = (await actOn([aliquot], RNA)).body.derived
  await imported(owner, {
    diagnosis: [
      {
        material_sample_id: extract.code,
        patogeno_scientific_name: 'Lyssavirus rabies',
        sample_attribute: 'positivo',
      },
    ],
  })
  expect(await tableOf(server, 'diagnoses', { aliquot_id: extract.id })).toHaveLength(1)
  expect((await owner.get('/api/registros/?result=positivo')).body.results).toMatchObject([{ id: sample.id }])
  expect((await owner.delete(`/api/aliquotas/${aliquot.id}/`)).body.code).toBe('has_derived')
  const { body: renumbered } = await owner.put(`/api/aliquotas/${aliquot.id}/`, { material_entity: 7 })
  expect((await now(extract)).derived_from).toBe(renumbered.tube_id)
})

test('a form and a sheet add the move or the disposal that they stand for, and take it back', async () => {
  const box = await makeBox('Planilha')
  const { sample, aliquot: it } = await seedRecord(server, owner, {
    aliquot: { ...volume(500), ...box, box_position: 'A1' },
    diagnosis: null,
  })
  await act(it, withdraw('100 µL'))
  const put = async (values) => (await owner.put(`/api/aliquotas/${it.id}/`, values)).body
  const { material_sample_id } = sample
  const sheet = (values) =>
    imported(owner, { aliquot: [{ material_sample_id, material_entity: 1, ...values }] }, { accept: 'all' })
  const undoLast = async () => undo((await owner.get('/api/ext/changes/')).body.results[0])
  const last = async () => (await life(it)).results.at(-1)

  await sheet({ ...box, box_position: 'B2' })
  expect(await last()).toMatchObject({
    kind: 'move',
    from_place: 'Ultra 1 › Planilha › A1',
    to_place: 'Ultra 1 › Planilha › B2',
  })
  await undoLast()
  expect(await life(it)).toMatchObject({ tube: { box_position: 'A1' }, results: [{ kind: 'withdrawal' }] })

  const discarded = { tube_status: 'esgotado', freezer: null, box: null, box_position: null }
  expect(await put(discarded)).toMatchObject({ remaining_ul: 0 })
  expect(await last()).toMatchObject({
    kind: 'disposal',
    change_ul: -400,
    from_place: 'Ultra 1 › Planilha › A1',
  })
  expect(await undoLast()).toMatchObject({ kept_count: 0 })
  expect(await now(it)).toMatchObject({ remaining_ul: 400, box_position: 'A1' })
  await put(discarded)
  expect(await put({ tube_status: 'armazenado' })).toMatchObject({ remaining_ul: 400 })

  await sheet({ tube_status: 'esgotado' })
  expect(await last()).toMatchObject({ kind: 'disposal', change_ul: -400 })
  await sheet({ tube_status: 'armazenado' })
  expect(await now(it)).toMatchObject({ remaining_ul: 400 })
  await sheet({ tube_status: 'esgotado' })
  const [disposal] = (await owner.get('/api/ext/changes/')).body.results
  await act(it, { action: 'reinstate' })
  await undo(disposal)
  expect(await now(it)).toMatchObject({ remaining_ul: 400, tube_status: 'armazenado' })

  async function undoneAfterUse(values) {
    await sheet(values)
    const [made] = (await owner.get('/api/ext/changes/')).body.results
    await act(it, withdraw('50 µL'))
    return (await undo(made)).kept_count
  }
  expect(await undoneAfterUse({ ...box, box_position: 'C3' })).toBe(0)
  expect(await now(it)).toMatchObject({ remaining_ul: 350, box_position: null })
  expect((await life(it)).results.filter(({ kind }) => kind === 'move')).toEqual([])
  await put(discarded)
  expect(await undoneAfterUse({ tube_status: 'armazenado' })).toBe(1)
  expect(await now(it)).toMatchObject({ remaining_ul: 300, tube_status: 'armazenado' })

  await act(it, withdraw('300 µL'))
  const job = await sheet({ tube_status: 'armazenado', ...box, box_position: 'A1' })
  expect(await job.errors()).toEqual(['Alíquotas!C2 overdraft'])
  expect(await now(it)).toMatchObject({ tube_status: 'esgotado', box_position: null })
})

test('a merge of two animals, and its undo, leave their tubes with their events and extracts', async () => {
  const seed = () => seedRecord(server, owner, { aliquot: volume(500), diagnosis: null })
  const [kept, merged] = [await seed(), await seed()]
  const [extract] = (await actOn([merged.aliquot], RNA)).body.derived
  const lives = async () =>
    [await life(merged.aliquot), await life(extract)].map(({ tube, results }) => [
      tube.remaining_ul,
      tube.derived_from,
      results,
    ])
  const before = await lives()
  const merge = await owner.post('/api/ext/corrections/merge/', {
    kept: kept.host.uuid,
    merged: merged.host.uuid,
    take: [],
  })
  expect(merge.status).toBeLessThan(300)
  expect(await lives()).toEqual(before)
  expect(await undo(merge.body)).toMatchObject({ kept_count: 0 })
  expect(await lives()).toEqual(before)
})

test('a deleted tube comes back with its events', async () => {
  const it = await tube()
  await act(it, withdraw('300 µL'))
  expect((await owner.delete(`/api/aliquotas/${it.id}/`)).status).toBe(204)
  expect(await undo((await owner.get('/api/ext/changes/')).body.results[0])).toMatchObject({ kept_count: 0 })
  expect(await life(it)).toMatchObject({
    tube: { remaining_ul: 200, thaw_count: 1 },
    results: [{ kind: 'withdrawal' }],
  })
})

test('events and lineage are exported, and an import into an empty database gives the same amounts, once', async () => {
  const it = await tube()
  const [extract] = (await actOn([it], RNA)).body.derived
  const json = await exported(owner, { format: 'json' })
  expect(json.eventos_dos_tubos).toContainEqual(
    expect.objectContaining({ tube_id: it.tube_id, kind: 'derivation', change_ul: -140 }),
  )
  expect(json.aliquotas).toContainEqual(expect.objectContaining({ derived_from: it.tube_id }))

  const copy = await startTestServer()
  const guest = await copy.signIn()
  async function amounts(where) {
    const codes = new Set(json.aliquotas.map(({ tube_id }) => tube_id))
    const tubes = (await tableOf(where, 'aliquots')).filter(({ tube_id }) => codes.has(tube_id))
    return Object.fromEntries(
      tubes.map((row) => [
        row.tube_id,
        [row.remaining_ul, row.remaining_mg, row.thaw_count, row.derived_from, row.box_position],
      ]),
    )
  }
  const totals = async (file) => (await uploaded(guest, file)).summary.totals
  const undoLast = async () =>
    (await guest.post(`/api/ext/changes/${(await guest.get('/api/ext/changes/')).body.results[0].id}/undo/`))
      .body
  const file = await exported(owner, { format: 'excel' })
  expect((await sheetsOf(file))['Eventos dos tubos']).toHaveLength(json.eventos_dos_tubos.length)
  const { results } = await uploaded(guest, file)
  expect(Object.values(results).flatMap(({ errors }) => errors)).toEqual([])
  const first = await amounts(copy)
  expect(first).toEqual(await amounts(server))
  expect(await totals(file)).toEqual({ created: 0, updated: 0, errors: 0 })
  const csv = await openWorkbook({ name: 'dados.zip', data: await exported(owner, { format: 'csv' }) })
  const checked = await checkWorkbook(csv, guessMapping(csv).mapping)
  const { entities } = await previewed(guest, [...checked.batches()])
  expect(entities.tube_event.unchanged).toBe(json.eventos_dos_tubos.length)

  await act(it, withdraw('300 µL'))
  await act(extract, { action: 'place', ...(await makeBox('Viajante')), box_position: 'A1' })
  const later = await exported(owner, { format: 'excel' })
  expect(await totals(later)).toEqual({ created: 2, updated: 1, errors: 0 })
  expect(await tableOf(copy, 'tube_events')).toHaveLength(json.eventos_dos_tubos.length + 2)
  expect(await amounts(copy)).toEqual(await amounts(server))
  await undoLast()
  expect(await amounts(copy)).toEqual(first)

  const [there] = await tableOf(copy, 'aliquots', { tube_id: it.tube_id })
  await guest.post(`${TUBES}${there.id}/`, withdraw('100 µL'))
  expect((await uploaded(guest, later)).results.eventos_dos_tubos.errors).toEqual([
    expect.stringContaining('tiram 300 μL, e restam 260 μL'),
    expect.stringContaining('está em conflito'),
  ])

  const oldest = (await guest.get('/api/ext/changes/')).body.results.at(-1)
  await guest.post(`/api/ext/changes/${oldest.id}/undo/`)
  expect((await amounts(copy))[it.tube_id][0]).toBe(260)
  await copy.close()
})

test("another installation's export leaves no empty tube in a box", async () => {
  const [keeper, copy] = [await server.signIn(), await startTestServer()]
  const guest = await copy.signIn()
  const box = await makeBox('Dividida')
  const tubes = []
  for (const box_position of ['A1', 'A2', 'A3'])
    tubes.push(await tube({ ...volume(500), ...box, box_position }, keeper))
  const [halved, emptied, refilled] = tubes
  const there = async ({ tube_id }) => (await tableOf(copy, 'aliquots', { tube_id }))[0]
  async function carry() {
    const book = await openWorkbook({ name: 'dados.xlsx', data: await exported(keeper, { format: 'excel' }) })
    const checked = await checkWorkbook(book, guessMapping(book).mapping)
    return imported(guest, [...checked.batches()], { accept: 'all' })
  }
  await keeper.post(`${TUBES}${refilled.id}/`, withdraw('tudo'))
  await carry()
  await guest.post(`${TUBES}${(await there(halved)).id}/`, withdraw('250 µL'))
  await guest.post(`${TUBES}${(await there(emptied)).id}/`, withdraw('500 µL'))
  await keeper.post(`${TUBES}${halved.id}/`, withdraw('250 µL'))
  await keeper.post(`${TUBES}${refilled.id}/`, { action: 'correct', amount: '30 µL' })
  const states = () =>
    Promise.all(tubes.map(there)).then((rows) =>
      rows.map((row) => [row.remaining_ul, row.tube_status ?? 'armazenado', row.box_position]),
    )
  const before = await states()

  await carry()
  expect(await states()).toEqual([
    [0, 'esgotado', null],
    [0, 'esgotado', null],
    [30, 'armazenado', null],
  ])
  expect(await tableOf(copy, 'tube_events', { kind: 'move' })).toEqual([])
  await guest.post(`/api/ext/changes/${(await guest.get('/api/ext/changes/')).body.results[0].id}/undo/`)
  expect(await states()).toEqual(before)
  await copy.close()
})
