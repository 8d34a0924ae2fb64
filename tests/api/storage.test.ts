import { buffer } from 'node:stream/consumers'
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest'
import { createApi } from '../../electron/client/api.ts'
import { memoryTokenStore } from '../../electron/client/token-store.ts'
import { chosenIds, tubesWithIds, tubesWorkbook } from '../../electron/client/tube-list.ts'
import { findingKey, findingsOf } from '../../electron/domain/storage/inventory.ts'
import { exported, sheetsOf } from '../support/exports.ts'
import { aliquot, host, imported, sample, uploaded } from '../support/imports.ts'
import { seedRecord } from '../support/records.ts'
import { startTestServer } from '../support/server.ts'

const STORAGE = '/api/ext/storage/'
let server, owner, other

beforeAll(async () => {
  server = await startTestServer()
  owner = await server.signIn()
  other = await server.signIn()
})
afterAll(() => server.close())

const get = (path, query = {}, client = owner) =>
  client.get(`${STORAGE}${path}/?${new URLSearchParams(query)}`)
const post = (path, body, client = owner) => client.post(`${STORAGE}${path}/`, body)
const tube = async (aliquot = {}, as = owner, host = {}) =>
  (await seedRecord(server, as, { aliquot, host, diagnosis: null })).aliquot
const act = async ({ id }, action) => expect((await post(`tubes/${id}`, action)).status).toBe(200)
const listed = async (filter) => (await get('tube-list', filter)).body.results
const idsOf = (tubes) => tubes.map(({ id }) => id)
const volume = (value, unit = 'μL') => ({ sample_size_value_volume: value, sample_size_unit_volume: unit })

async function undoLast(client = owner) {
  const [set] = (await client.get('/api/ext/changes/')).body.results
  expect((await client.post(`/api/ext/changes/${set.id}/undo/`, {})).status, set.refusal).toBe(200)
  return set.summary
}

describe('the list of tubes', () => {
  const project = 'Lista'
  let a10, a2, racked, loose, gone

  beforeAll(async () => {
    const at = (rack, box, box_position) => ({ freezer: 'Lista 01', rack, box, box_position })
    a10 = await tube({ ...at('R1', 'Cx 1', 'A10'), ...volume(0.5, 'mL') }, owner, { project })
    a2 = await tube({ ...at('R1', 'Cx 1', 'A2'), ...volume(200), other_material_entity: '=1+1' }, owner, {
      project,
    })
    racked = await tube(at('R2', 'Cx 12', 'A1'), other, { project, scientific_name: 'Bos taurus' })
    loose = await tube(
      { freezer: 'LISTA 1', rack: 'r2', sample_size_value_weight: 1, sample_size_unit_weight: 'g' },
      owner,
      { project },
    )
    gone = await tube({ ...volume(100), tube_status: 'esgotado' }, owner, { project })
    await tube({ ...at('R1', 'Cx 1', 'A1'), freezer: 'Lista 10' })
    await act(a2, { action: 'withdraw', amount: '140 µL' })
  })

  test('each filter finds exactly its tubes, alone and with those of the records', async () => {
    for (const [filter, tubes] of [
      [{ freezer: 'lista 1' }, [a2, a10, racked, loose]],
      [{ freezer: 'lista 1', rack: 'R02' }, [racked, loose]],
      [{ freezer: 'lista 1', box: 'cx 01' }, [a2, a10]],
      [{ box: 'Cx 12' }, [racked]],
      [{ rack: 'r2' }, [racked, loose]],
      [{ project, has_diagnostico: false, max_ul: 60 }, [a2, gone]],
      [{ freezer: 'lista 1', filtro_responsavel: 'minhas', rack: 'R2' }, [loose]],
      [{ freezer: 'lista 1', search: 'taurus' }, [racked]],
      [{ project }, [a10, a2, racked, loose, gone]],
      [{ project, state: 'esgotado' }, [gone]],
      [{ project, state: 'sem_posicao' }, [loose]],
      [{ project, state: 'armazenado', max_ul: 60 }, [a2]],
      [{ min_ul: 61 }, [a10]],
      [{ min_mg: 1000 }, [loose]],
      [{ min_thaws: 1 }, [a2]],
      [{ freezer: 'lista 1', max_thaws: 0, max_ul: 500 }, [a10]],
      [{ tubes: idsOf([a10, gone]).join() }, [a10, gone]],
      [{ freezer: 'nenhum' }, []],
    ]) {
      const found = idsOf(await listed(filter))
      // Only a freezer's tubes have an order that this test fixes.
      const inOrder = (ids) => (filter.freezer ? ids : ids.toSorted())
      expect(inOrder(found), JSON.stringify(filter)).toEqual(inOrder(idsOf(tubes)))
      expect((await get('tube-list/count', filter)).body.count).toBe(tubes.length)
    }
    expect((await get('tube-list', { min_ul: 'muito' })).body).toEqual({ min_ul: ['Informe um número.'] })
  })

  test('pages go on from the boxes to the tubes that are in none', async () => {
    const pages = []
    for (const page of [1, 2, 3, 4, 5])
      pages.push((await get('tube-list', { freezer: 'lista 1', page, page_size: 1 })).body)
    expect(pages.flatMap(({ results }) => idsOf(results))).toEqual(idsOf([a2, a10, racked, loose]))
    expect(pages.map(({ has_next }) => has_next)).toEqual([true, true, true, false, false])
  })

  test('a tube of an old record is found behind newer records that have no match', async () => {
    for (let count = 0; count < 4; count++)
      await seedRecord(server, owner, { host: { project }, aliquot: null })
    expect(idsOf(await listed({ project, min_ul: 500, page_size: 1 }))).toEqual([a10.id])
  })

  test('its spreadsheet has the chosen tubes and no other, with text kept as text', async () => {
    const tokens = memoryTokenStore()
    await tokens.write({ access: owner.access, refresh: owner.refresh })
    const api = createApi({ baseUrl: server.url, tokens })
    const filter = { freezer: 'lista 1', box: 'Cx 1' }
    const file = await buffer(tubesWorkbook(tubesWithIds(api, await chosenIds(api, filter, 2)), () => {}))
    expect((await sheetsOf(file)).Tubos).toMatchObject([
      {
        'Código da etiqueta': a2.tube_id,
        'Código no laboratório': '=1+1',
        'Resta (μL)': 60,
        Descongelamentos: 1,
      },
      { 'Código da etiqueta': a10.tube_id, Posição: 'A10', 'Resta (μL)': 500 },
    ])
    await expect(chosenIds(api, filter, 1)).rejects.toThrow('São mais de 1 tubos')
  })

  test('a search finds a freezer or a box by its name, an empty box too', async () => {
    await post('boxes', { freezer: 'Lista 10', box: 'Sorotéca', rows: 2, columns: 2 })
    const found = async (search) => (await get('search', { search })).body.results
    expect(await found('lista 10')).toEqual([{ freezer: 'Lista 10', rack: null, box: null }])
    expect(await found('CX 012')).toEqual([{ freezer: 'Lista 01', rack: 'R2', box: 'Cx 12' }])
    expect(await found('sorote')).toMatchObject([{ box: 'Sorotéca' }])
    expect(await found('%')).toEqual([])
  })
})

test("a box's label names it after a move, and never the box that takes its name", async () => {
  const [from, to] = [
    { freezer: 'Rótulo', box: 'A' },
    { freezer: 'Outro', rack: 'R9', box: 'B' },
  ]
  const inside = await tube({ ...from, box_position: 'A1' })
  const label = (await post('boxes/code', from)).body
  await owner.put(`${STORAGE}boxes/?${new URLSearchParams(from)}`, { ...to, rows: 9, columns: 9 })
  await post('boxes', { ...from, rows: 9, columns: 9 })
  expect((await get('boxes/find', label)).body).toEqual(to)
  expect((await post('boxes/code', to)).body).toEqual(label)

  await act(inside, { action: 'take-out' })
  await owner.delete(`${STORAGE}boxes/?${new URLSearchParams(to)}`)
  await post('boxes', { ...to, rows: 9, columns: 9 })
  expect((await get('boxes/find', label)).body.detail).toContain('foi excluída')
})

test("a box's grid and label travel in an export, and leave with the import's undo", async () => {
  const box = { freezer: 'Viagem', box: 'Placa' }
  await post('boxes', { ...box, rows: 8, columns: 12 })
  await tube({ ...box, box_position: 'B2' }, owner, { project: 'Viagem' })
  const label = (await post('boxes/code', box)).body
  const abroad = await startTestServer()
  try {
    const there = await abroad.signIn()
    await uploaded(there, await exported(owner, { format: 'excel', filters: { project: 'Viagem' } }))
    expect((await get('boxes/contents', box, there)).body.box).toMatchObject({
      rows: 8,
      columns: 12,
      used: 1,
    })
    expect((await get('boxes/find', label, there)).body).toMatchObject(box)
  } finally {
    await abroad.close()
  }

  const place = (box, box_position, box_grid) => ({ freezer: 'Viagem', box, box_position, box_grid })
  const job = await imported(owner, {
    host: [host('V1')],
    sample: [sample('V1', 'V1-S')],
    aliquot: [place('Placa', 'A1', '2x2'), place('Curta', 'C5', '2x8'), place('Torta', 'A1', 'grande')].map(
      (values, index) => aliquot('V1-S', index + 1, values),
    ),
  })
  const grids = async () =>
    (await get('boxes')).body.results.flatMap((it) =>
      it.freezer === 'Viagem' ? `${it.box} ${it.rows}x${it.columns}` : [],
    )
  expect(await grids()).toEqual(['Curta 3x8', 'Placa 8x12', 'Torta 9x9'])
  await job.undo()
  expect(await grids()).toEqual(['Placa 8x12'])
})

describe('an inventory', () => {
  /** What the window would send: `scanned` is a code by position, and `choices` a settlement by code. */
  async function inventory(box, scanned, choices) {
    const scans = []
    for (const [position, code] of Object.entries(scanned))
      scans.push({ position, code, found: (await get('tubes/find', { code })).body.results })
    const findings = findingsOf((await get('boxes/contents', box)).body, scans).filter(
      ({ code }) => choices[code],
    )
    return {
      ...box,
      scans,
      settlements: Object.fromEntries(findings.map((it) => [findingKey(it), choices[it.code]])),
    }
  }
  const positions = async (box) =>
    Object.fromEntries((await listed(box)).map((it) => [it.box_position, it.code]))

  test('settles each finding in one change set, which the box remembers and which can be undone', async () => {
    const box = { freezer: 'Conferido', box: '1' }
    const codes = []
    for (const box_position of ['A1', 'A2', 'A3', 'A4', 'A5'])
      codes.push((await tube({ ...box, box_position, ...volume(50) })).tube_id)
    const [right, second, third, lost, empty] = codes
    const stray = (await tube({ ...box, box: '2', box_position: 'A1' })).tube_id
    const before = await positions(box)
    const body = await inventory(
      box,
      { A1: right, A2: third, A3: second, A4: stray, B1: 'SEM-DONO' },
      {
        [second]: 'record-here',
        [third]: 'record-here',
        [stray]: 'record-here',
        [lost]: 'take-out',
        [empty]: 'use-up',
        'SEM-DONO': 'pending',
      },
    )
    expect((await post('boxes/checks', body)).status).toBe(201)
    expect(await positions(box)).toEqual({ A1: right, A2: third, A3: second, A4: stray })
    const { check } = (await get('boxes/checks/last', box)).body
    expect(check).toMatchObject({ right: 1, checked_by: owner.user.name })
    expect(check.findings.map(({ position, kind }) => `${position} ${kind}`)).toEqual([
      'A2 misplaced',
      'A3 misplaced',
      'A4 misplaced',
      'B1 unknown',
      'A4 missing',
      'A5 missing',
    ])

    expect(await undoLast()).toContain('1 conferência de caixa')
    expect(await positions(box)).toEqual(before)
    expect((await listed(box)).map(({ remaining_ul }) => remaining_ul)).toEqual(Array(5).fill(50))
    expect((await get('boxes/checks/last', box)).body.check).toBeNull()
  })

  test('does not call right a tube that is recorded as sent, and keeps the box that a stray came from', async () => {
    const [box, source] = ['4', '5'].map((box) => ({ freezer: 'Conferido', box }))
    const away = (await tube({ ...box, box_position: 'A1', tube_status: 'enviado' })).tube_id
    const stray = (await tube({ ...source, box_position: 'A1' })).tube_id
    const body = await inventory(box, { A1: away, A2: stray }, { [away]: 'removed', [stray]: 'record-here' })
    expect((await post('boxes/checks', body)).status).toBe(201)
    expect((await get('boxes/checks/last', box)).body.check.right).toBe(0)
    expect((await get('boxes/contents', source)).body.box).toMatchObject({ used: 0 })
  })

  test("is refused whole if a finding is open, stale, another's to settle, or wants a taken place", async () => {
    const box = { freezer: 'Conferido', box: '3' }
    const own = await tube({ ...box, box_position: 'A1' })
    const [mine, theirs] = [own.tube_id, (await tube({ ...box, box_position: 'A2' }, other)).tube_id]
    const refusal = async (choices) =>
      (await post('boxes/checks', await inventory(box, { A2: mine }, choices))).body.detail
    expect(await refusal({ [mine]: 'put-back' })).toContain(`Falta dizer o que fazer com ${theirs}`)
    expect(await refusal({ [mine]: 'put-back', [theirs]: 'take-out' })).toContain('Só o responsável')
    expect(await refusal({ [mine]: 'record-here', [theirs]: 'pending' })).toContain('A2 continua registrada')
    const stale = await inventory(box, { A3: mine }, { [mine]: 'record-here', [theirs]: 'pending' })
    await act(own, { action: 'place', ...box, box_position: 'B1' })
    expect((await post('boxes/checks', stale)).status).toBe(409)
    expect(await positions(box)).toEqual({ A2: theirs, B1: mine })
    expect((await get('boxes/checks/last', box)).body.check).toBeNull()
  })
})

describe('a freezer failure', () => {
  const [failed, safe] = [
    { freezer: 'Falho 1', box: 'F' },
    { freezer: 'Seguro', box: 'S' },
  ]
  const period = {
    freezer: 'falho 01',
    started_at: '2025-03-10T00:00:00-03:00',
    ended_at: '2025-03-12T23:59:59-03:00',
  }
  let column = 0
  const into = (box) => ({ ...box, box_position: `A${++column}` })

  /** Dates what `work` writes. */
  function on(day, work) {
    vi.useFakeTimers({ toFake: ['Date'], now: new Date(`2025-${day}T15:00:00Z`) })
    return work().finally(() => vi.useRealTimers())
  }

  test('marks the tubes that were in it then, and not those that are now; its undo takes the marks back', async () => {
    for (const box of [failed, safe]) await post('boxes', { ...box, rows: 1, columns: 30 })
    const stored = (box, as = owner) => on('01-05', () => tube(into(box), as))
    const move = (day, it, box) => on(day, () => act(it, { action: 'place', ...into(box) }))
    const [stayed, theirs, rescued, usedUp, leftBefore] = [
      await stored(failed),
      await stored(failed, other),
      await stored(failed),
      await stored(failed),
      await stored(failed),
    ]
    const [cameAfter, passedThrough, mistaken] = [await stored(safe), await stored(safe), await stored(safe)]
    await move('03-09', leftBefore, safe)
    await move('03-09', mistaken, failed)
    await on('03-20', undoLast)
    await move('03-10', passedThrough, failed)
    await move('03-11', passedThrough, safe)
    await move('03-11', rescued, safe)
    await move('03-13', cameAfter, failed)
    await on('04-01', () => act(usedUp, { action: 'use-up' }))
    const enteredLater = await tube(into(failed))
    await tube({ ...into(failed), event_date: '2025-06-01' })

    expect((await get('failures/reach', period)).body).toEqual({ tubes: 5, left_since: 3, entered_later: 1 })
    const { body } = await post('failures', { ...period, temperature: 4 })
    const marked = [stayed, theirs, rescued, usedUp, passedThrough]
    expect((await listed({ failure: body.uuid })).map((it) => [it.id, it.thaw_count, it.failures])).toEqual(
      marked.map(({ id }) => [id, 1, 1]),
    )
    expect((await post('failures', { ...period, temperature: 4 }, other)).body.started_at[0]).toContain(
      'já tem uma falha registrada em 10/03/2025 a 12/03/2025',
    )

    expect(await undoLast()).toContain('1 falha de freezer')
    expect((await get('failures')).body.results).toEqual([])
    expect(await listed({ tubes: idsOf(marked).join() })).toMatchObject(
      Array(5).fill({ thaw_count: 0, failures: 0 }),
    )

    const cold = (await post('failures', { ...period, temperature: -30, with_entered_later: true })).body
    expect((await listed({ failure: cold.uuid })).map((it) => [it.id, it.thaw_count])).toEqual(
      [...marked, enteredLater].map(({ id }) => [id, 0]),
    )
  })

  test('goes by the day of a dispatch or a disposal, ignores a cancelled dispatch, and is not redone over its correction', async () => {
    const box = { freezer: 'Falho 2', box: 'F' }
    const stored = () => on('01-05', () => tube(into(box)))
    const [recalled, sentDuring, sentBefore, usedBefore] = [
      await stored(),
      await stored(),
      await stored(),
      await stored(),
    ]
    const send = (it, sent_date) =>
      owner.post('/api/ext/shipments/', {
        kind: 'loan',
        recipient: 'Lab',
        send: true,
        sent_date,
        tubes: [it],
      })
    const { uuid } = (await on('03-05', () => send(recalled))).body
    await owner.post(`/api/ext/shipments/${uuid}/`, { action: 'recall' })
    await send(sentDuring, '10/03/2025')
    await send(sentBefore, '09/03/2025')
    await act(usedBefore, { action: 'use-up', event_date: '01/03/2025' })
    const record = (client) => post('failures', { ...period, freezer: box.freezer, temperature: 4 }, client)
    expect(idsOf(await listed({ failure: (await record(owner)).body.uuid }))).toEqual(
      idsOf([recalled, sentDuring]),
    )

    await undoLast()
    await record(other)
    const [undo] = (await owner.get('/api/ext/changes/')).body.results
    expect((await owner.post(`/api/ext/changes/${undo.id}/undo/`, {})).body.detail).toContain(
      'já tem uma falha',
    )
    expect(await listed(box)).toMatchObject([{ id: recalled.id, thaw_count: 1 }])
  })

  test('is refused with its cause if the dates, the temperature or the freezer make no sense', async () => {
    const refusal = async (changes) =>
      (await post('failures', { ...period, freezer: 'Vazio', temperature: 0, ...changes })).body
    expect(await refusal({ ended_at: '2025-03-09T10:00:00Z' })).toEqual({
      ended_at: ['O fim não pode ser anterior ao início.'],
    })
    expect(await refusal({ ended_at: '2999-01-01T10:00:00Z' })).toEqual({
      ended_at: ['O fim não pode estar no futuro.'],
    })
    expect(await refusal({ temperature: 400 })).toHaveProperty('temperature')
    expect((await refusal({})).freezer[0]).toContain('Nenhum tubo consta')
  })
})
