import { sql } from 'kysely'
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest'
import { papersHtml, papersOf } from '../../electron/domain/shipments/documents.ts'
import { DEFAULT_TERMS } from '../../electron/domain/shipments/terms.ts'
import { shipments as migration } from '../../electron/server/platform/db/migrations/0020-shipments.ts'
import { watchDeadlines } from '../../electron/server/specimens/shipments/overdue.ts'
import { attachFile, attachmentsOf, contentOf } from '../support/attachments.ts'
import { exported } from '../support/exports.ts'
import { tableOf, uploaded } from '../support/imports.ts'
import { HIDDEN_NAME, seedRecord } from '../support/records.ts'
import { startTestServer } from '../support/server.ts'

const SHIPMENTS = '/api/ext/shipments/'
const REQUESTS = '/api/ext/sample-requests/'
const TUBES = '/api/ext/storage/tubes/'
const LOAN = { kind: 'loan', recipient: 'Laboratório Fictício' }
let server, owner, other, admin
let boxes = 0

beforeAll(async () => {
  server = await startTestServer()
  owner = await server.signIn({ name: `Dona ${HIDDEN_NAME}` })
  other = await server.signIn({ name: 'Quem Pede' })
  admin = await server.signIn({ is_staff: true })
})
afterAll(() => server.close())

async function tube(values = {}, by = owner) {
  const place = { freezer: 'F1', box: `Caixa ${++boxes}`, box_position: 'A1' }
  const aliquot = { ...place, sample_size_value_volume: 500, sample_size_unit_volume: 'μL', ...values }
  return (await seedRecord(server, by, { aliquot })).aliquot
}
const now = async ({ tube_id }) => (await owner.get(`${TUBES}find/?code=${tube_id}`)).body.results[0]
const ship = (tubes, rest = {}) => owner.post(SHIPMENTS, { ...LOAN, tubes, ...rest })
const sent = async (tubes, rest = {}) => (await ship(tubes, { send: true, ...rest })).body
const act = ({ uuid }, action, rest = {}) => owner.post(`${SHIPMENTS}${uuid}/`, { action, ...rest })
const read = async ({ uuid }) => (await owner.get(`${SHIPMENTS}${uuid}/`)).body
const takeBack = (...items) => owner.post(`${SHIPMENTS}returns/`, { items })
const onTube = ({ id }, action) => owner.post(`${TUBES}${id}/`, action)
const listed = async (query, by = owner) => (await by.get(`${SHIPMENTS}?${query}`)).body.results
const inbox = async (person) => (await person.get('/api/ext/inbox/')).body.results
const lastChange = async (by = owner) => (await by.get('/api/ext/changes/')).body.results[0]
const undo = ({ id }, by = owner) => by.post(`/api/ext/changes/${id}/undo/`)
const SEND = {
  action: 'send',
  whole: false,
  sent_to: 'A',
  sent_date: '05/04/2024',
  sent_amount: '',
  return_due_date: '',
}

test('a shipment is prepared, checked, sent, returned in part and closed, and the amounts follow', async () => {
  const [whole, part] = [await tube(), await tube()]
  const details = { carrier: 'Correios', tracking_code: 'BR123', return_due_date: '01/01/2090' }
  const shipment = (await ship([whole, { id: part.id, amount: '0,2 mL' }], details)).body
  expect(shipment).toMatchObject({
    state: 'prepared',
    tube_count: 2,
    carrier: 'Correios',
    return_due_date: '2090-01-01',
  })
  expect((await now(part)).remaining_ul).toBe(500)
  expect((await act(shipment, 'check', { tubes: [(await tube()).id] })).body.code).toBe('not_in_shipment')
  expect((await act(shipment, 'check', { tubes: [whole.id] })).body.state).toBe('prepared')
  expect((await act(shipment, 'send')).body.detail).toContain('Falta conferir 1 tubo')
  expect((await act(shipment, 'check', { tubes: [part.id] })).body.state).toBe('checked')

  const { state, items } = (await act(shipment, 'send')).body
  expect(state).toBe('sent')
  expect((await act(shipment, 'send')).body.code).toBe('already_sent')
  expect((await act(shipment, 'remove', { tubes: [part.id] })).body.code).toBe('already_sent')
  expect(await now(whole)).toMatchObject({
    remaining_ul: 0,
    tube_status: 'enviado',
    box: null,
    thaw_count: 0,
  })
  expect(await now(part)).toMatchObject({ remaining_ul: 300, box_position: 'A1', sent_to: LOAN.recipient })
  for (const search of ['br123', 'ficticio', part.tube_id])
    expect(await listed(`search=${search}`)).toMatchObject([{ uuid: shipment.uuid }])

  expect((await takeBack({ uuid: items[0].uuid, amount: '501 μL' })).body.code).toBe('more_than_sent')
  expect((await takeBack({ uuid: items[0].uuid, amount: 'metade' })).body.code).toBe('bad_amount')
  await takeBack({ uuid: items[0].uuid, amount: '350 μL', condition: 'thawed' })
  expect(await now(whole)).toMatchObject({ remaining_ul: 350, tube_status: 'armazenado', thaw_count: 1 })
  expect((await takeBack({ uuid: items[0].uuid })).body.code).toBe('not_sent')
  expect(await read(shipment)).toMatchObject({
    state: 'partly_returned',
    items: [{ returned_amount: '350 μL', condition: 'thawed' }, { returned_date: null }],
  })
  expect((await act(shipment, 'close')).body.state).toBe('closed')
  await takeBack({ uuid: items[1].uuid })
  expect((await now(part)).remaining_ul).toBe(500)
})

test('one tube that cannot go stops the whole shipment, even when two are sent at once', async () => {
  const [scarce, fine] = [await tube(), await tube()]
  expect((await ship([{ id: scarce.id, amount: '900 μL' }])).body.detail).toContain('Restam 500 μL')
  expect((await ship([{ id: scarce.id, amount: '300' }])).body.code).toBe('bad_amount')
  expect((await ship([scarce, scarce])).status).toBe(400)
  expect((await ship([scarce], { kind: 'transfer', return_due_date: '2090' })).body).toHaveProperty(
    'return_due_date',
  )
  const tubes = [fine, scarce].map(({ id }) => ({
    id,
    checked: true,
    amount: id === fine.id ? '10 μL' : '300 μL',
  }))
  const both = [(await ship(tubes)).body, (await ship(tubes)).body]
  const replies = await Promise.all(both.map((shipment) => act(shipment, 'send')))
  expect(replies.map(({ status }) => status).sort()).toEqual([200, 400])
  expect([(await now(scarce)).remaining_ul, (await now(fine)).remaining_ul]).toEqual([200, 490])
})

test('a tube comes back empty, and one of unknown amount stays unknown', async () => {
  const [known, unknown] = [
    await tube(),
    await tube({ sample_size_value_volume: null, sample_size_unit_volume: null }),
  ]
  const shipment = await sent([known, unknown])
  await takeBack(
    { uuid: shipment.items[0].uuid, condition: 'empty' },
    { uuid: shipment.items[1].uuid, amount: '90 μL' },
  )
  expect(await now(known)).toMatchObject({ tube_status: 'esgotado', remaining_ul: 0 })
  expect(await now(unknown)).toMatchObject({ tube_status: 'armazenado', remaining_ul: null })
  expect((await read(shipment)).state).toBe('closed')
})

test("a tube's send action makes a shipment, subtracts what it can read, and erases no earlier loan", async () => {
  const lent = await tube({ sent_to: 'Da planilha', sent_date: '2024-03-10', sent_amount: '100 μL' })
  expect((await onTube(lent, { ...SEND, sent_amount: '900 µL' })).body.detail).toContain('Restam 500 μL')
  expect((await onTube(lent, { ...SEND, sent_amount: '200 µL' })).body.remaining_ul).toBe(300)
  expect((await onTube(lent, { ...SEND, sent_to: 'B', sent_amount: 'um pouco' })).body).toMatchObject({
    remaining_ul: 300,
    sent_to: 'B',
    sent_amount: 'um pouco',
  })
  expect(
    (await listed(`search=${lent.tube_id}`)).map((each) => [each.recipient, each.needs_review]).sort(),
  ).toEqual([
    ['A', false],
    ['B', false],
    ['Da planilha', true],
  ])
  const back = async () => (await onTube(lent, { action: 'return', returned_date: '20/04/2024' })).body
  expect(await back()).toMatchObject({ remaining_ul: 300, sent_to: 'A', returned_date: null })
  expect(await back()).toMatchObject({ remaining_ul: 500, sent_to: 'Da planilha' })
  expect(await back()).toMatchObject({ remaining_ul: 500, returned_date: '2024-04-20' })
  expect((await back()).code).toBe('not_sent')
})

test('an undo takes back a preparation or a return, but only a recall takes back a dispatch', async () => {
  const [whole, part] = [await tube(), await tube()]
  const creation = await lastChange()
  const dropped = (await ship([whole])).body
  const undone = (await undo(await lastChange())).body
  expect((await read(dropped)).code).toBe('not_found')
  await undo(undone)
  expect((await read(dropped)).tube_count).toBe(1)
  expect((await owner.delete(`${SHIPMENTS}${dropped.uuid}/`)).status).toBe(204)

  const shipment = (await ship([whole, { id: part.id, amount: '500 μL' }])).body
  const preparation = await lastChange()
  expect((await undo(creation)).body.kept[0]).toMatchObject({
    record: part.tube_id,
    reason: 'Está em uma remessa.',
  })
  const { items } = (await act(shipment, 'send', { unchecked: true })).body
  for (const change of [preparation, await lastChange()])
    expect((await undo(change)).body.detail).toContain(`${shipment.code} foi enviada`)
  expect((await owner.delete(`/api/aliquotas/${whole.id}/`)).status).toBe(400)

  await takeBack(...items.map(({ uuid }) => ({ uuid })))
  expect((await act(shipment, 'recall')).body.code).toBe('has_returns')
  expect((await undo(await lastChange())).body.kept).toEqual([])
  expect(await now(whole)).toMatchObject({ remaining_ul: 0, tube_status: 'enviado', returned_date: null })
  expect((await act(shipment, 'recall')).body.state).toBe('prepared')
  for (const each of [whole, part])
    expect(await now(each)).toMatchObject({
      remaining_ul: 500,
      tube_status: 'armazenado',
      box_position: 'A1',
      sent_to: null,
    })
})

test('returns that are undone out of order leave the state that the tubes are in', async () => {
  const shipment = await sent([await tube(), await tube(), await tube()])
  const returns = []
  for (const { uuid } of shipment.items) {
    await takeBack({ uuid })
    returns.push(await lastChange())
  }
  const states = []
  for (const index of [1, 0, 2]) {
    await undo(returns[index])
    states.push((await read(shipment)).state)
  }
  expect(states).toEqual(['partly_returned', 'partly_returned', 'sent'])
})

test('a return whose contents were used since is not undone by halves', async () => {
  const lent = await tube()
  const shipment = await sent([lent])
  await takeBack({ uuid: shipment.items[0].uuid })
  const returned = await lastChange()
  await onTube(lent, { action: 'withdraw', amount: '100 μL' })
  expect((await undo(returned)).body).toMatchObject({ undone: 0 })
  expect([(await read(shipment)).state, (await now(lent)).remaining_ul]).toEqual(['closed', 400])
})

test('a tube that left whole goes in no second shipment, whatever its fields were changed to', async () => {
  const lent = await tube()
  const shipment = await sent([lent])
  await owner.put(`/api/aliquotas/${lent.id}/`, { tube_status: 'armazenado' })
  expect((await sent([lent])).detail).toContain(`saiu inteiro na remessa ${shipment.code}`)
  await takeBack({ uuid: shipment.items[0].uuid })
  expect((await sent([lent])).items).toMatchObject([{ amount: '500 μL' }])
})

test('a recall puts no tube back in a box that it was taken out of since', async () => {
  const lent = await tube()
  const shipment = await sent([{ id: lent.id, amount: '100 μL' }])
  await onTube(lent, { action: 'take-out' })
  await act(shipment, 'recall')
  expect(await now(lent)).toMatchObject({ remaining_ul: 500, box_position: null })
})

test('a recall takes back the thaw, and gives no place to a tube that was thrown away since', async () => {
  const lent = await tube()
  const shipment = await sent([{ id: lent.id, amount: '100 μL' }])
  await act(shipment, 'recall')
  await act(shipment, 'send', { unchecked: true })
  expect(await now(lent)).toMatchObject({ remaining_ul: 400, thaw_count: 1 })
  await onTube(lent, { action: 'use-up' })
  await act(shipment, 'recall')
  expect(await now(lent)).toMatchObject({ remaining_ul: 100, box_position: null, thaw_count: 0 })
})

test('a tube that is back with 0 μL is used up, and one that was written off is stored again', async () => {
  const unknown = { sample_size_value_volume: null, sample_size_unit_volume: null }
  const both = { sample_size_value_weight: 20, sample_size_unit_weight: 'mg' }
  const tubes = [await tube(), await tube(unknown), await tube(both), await tube(unknown)]
  const { items } = await sent(tubes)
  await onTube(tubes[3], { action: 'use-up' })
  await takeBack(...items.map(({ uuid }, index) => ({ uuid, amount: index < 3 ? '0 μL' : null })))
  expect((await Promise.all(tubes.map(now))).map((it) => it.tube_status)).toEqual([
    'esgotado',
    'esgotado',
    'armazenado',
    'armazenado',
  ])
})

test('the undo of an earlier return or closing shows the loan that is still out', async () => {
  const [lent, mate] = [await tube(), await tube()]
  const first = await sent([{ id: lent.id, amount: '100 μL' }, mate], { return_due_date: '01/05/2090' })
  const second = await sent([{ id: lent.id, amount: '50 μL' }], { recipient: 'Outro' })
  await takeBack({ uuid: first.items[0].uuid })
  const returned = await lastChange()
  await takeBack({ uuid: second.items[0].uuid, condition: 'empty' })
  await undo(returned)
  const awaited = { sent_to: LOAN.recipient, returned_date: null, return_due_date: '2090-05-01' }
  expect(await now(lent)).toMatchObject({ ...awaited, remaining_ul: 350 })

  const { body: third } = await ship([{ id: lent.id, amount: '10 μL' }, await tube()], { send: true })
  await act(third, 'close')
  const closed = await lastChange()
  await takeBack({ uuid: third.items[1].uuid })
  await undo(closed)
  expect((await read(third)).state).toBe('partly_returned')
})

test('each owner takes their own tubes out of a shipment that a transfer has divided', async () => {
  const [leaving, heir] = [await server.signIn(), await server.signIn()]
  await admin.post('/api/ext/admin/groups/', {
    name: 'Dividido',
    member_ids: [owner.user.id, leaving.user.id],
  })
  const [own, theirs] = [await tube(), await tube({}, leaving)]
  const shipment = (await ship([own, theirs])).body
  await admin.post(`/api/ext/admin/users/${leaving.user.id}/transfer/`, { to: heir.user.id })
  expect((await act(shipment, 'send', { unchecked: true })).status).toBe(403)
  expect((await act(shipment, 'remove', { tubes: [theirs.id] })).status).toBe(403)
  await heir.post(`${SHIPMENTS}${shipment.uuid}/`, { action: 'remove', tubes: [theirs.id] })
  expect(await listed('', heir)).toEqual([])
  expect((await act(shipment, 'send', { unchecked: true })).body).toMatchObject({
    state: 'sent',
    tube_count: 1,
  })
})

test('a part that came back is still there after its tube comes back empty', async () => {
  const lent = await tube()
  const [part, rest] = [await sent([{ id: lent.id, amount: '100 μL' }]), await sent([lent])]
  await takeBack({ uuid: part.items[0].uuid })
  await takeBack({ uuid: rest.items[0].uuid, condition: 'empty' })
  expect(await now(lent)).toMatchObject({ remaining_ul: 100, tube_status: 'armazenado' })
})

test("a tube's fields show the loan that is awaited, and no deadline once it is closed", async () => {
  const lent = await tube()
  const dates = { sent_date: '01/04/2024', return_due_date: '01/05/2090' }
  const loan = await sent([{ id: lent.id, amount: '100 μL' }], dates)
  await act(loan, 'close')
  expect(await now(lent)).toMatchObject({ sent_amount: '100 μL', return_due_date: null })
  await undo(await lastChange())
  await sent([{ id: lent.id, amount: '50 μL' }], { kind: 'transfer' })
  expect(await now(lent)).toMatchObject({ sent_amount: '100 μL', return_due_date: '2090-05-01' })
  await onTube(lent, { action: 'return', returned_date: '01/06/2024' })
  expect((await now(lent)).remaining_ul).toBe(450)
})

test('a tube that was written off while away is away again when that is taken back', async () => {
  const lent = await tube()
  await sent([lent])
  await onTube(lent, { action: 'use-up' })
  expect((await onTube(lent, { action: 'reinstate' })).body.tube_status).toBe('enviado')
})

test("a shipment's files and the address book are its owners' alone", async () => {
  await admin.post('/api/ext/admin/laboratories/', {
    laboratorio: 'Lab da Rede',
    contato1: 'lab@exemplo.test',
  })
  const shipment = (await ship([await tube()], { recipient: 'Museu', address: 'Rua 1', remember: true })).body
  const book = async (person) => (await person.get(`${SHIPMENTS}recipients/`)).body.results
  expect(await book(owner)).toMatchObject([
    { recipient: 'Lab da Rede' },
    { recipient: 'Museu', address: 'Rua 1' },
  ])
  expect(await book(other)).toMatchObject([{ recipient: 'Lab da Rede', contact: 'lab@exemplo.test' }])

  const file = (await attachFile(owner, 'shipment', shipment, 'termo.pdf')).body
  expect((await contentOf(owner, file)).status).toBe(200)
  expect((await contentOf(admin, file)).status).toBe(404)
  expect((await attachFile(other, 'shipment', shipment)).status).toBe(404)
  await owner.delete(`${SHIPMENTS}${shipment.uuid}/`)
  await undo(await lastChange())
  expect(await attachmentsOf(owner, 'shipment', shipment)).toMatchObject([{ name: 'termo.pdf' }])
})

test("an overdue loan reaches its owner's inbox once for each deadline", async () => {
  const shipment = await sent([await tube()], { sent_date: '01/04/2024', return_due_date: '01/01/2090' })
  const notices = async () => (await inbox(owner)).filter(({ link }) => link === `/remessas/${shipment.uuid}`)
  const sweep = () => watchDeadlines({ ...server.ctx, closing: AbortSignal.abort() })
  await sweep()
  expect(await notices()).toEqual([])
  await server.ctx.db.write(({ db }) =>
    db
      .updateTable('shipments')
      .set({ return_due_date: '2024-05-01' })
      .where('uuid', '=', shipment.uuid)
      .execute(),
  )
  await sweep()
  await sweep()
  expect(await notices()).toMatchObject([{ body: expect.stringContaining('01/05/2024') }])
  expect(await listed('state=overdue')).toMatchObject([{ uuid: shipment.uuid, overdue: true }])
  await act(shipment, 'edit', { ...LOAN, sent_date: '01/04/2024', return_due_date: '01/06/2024' })
  expect(await notices()).toHaveLength(2)
  expect(await inbox(other)).toEqual([])
})

test('each owner approves all, part or none of a request, and is named only by answering', async () => {
  const [first, second, third] = [await tube(), await tube(), await tube({}, admin)]
  const records = [first, second, third, await tube({}, other)].map(({ sample_id }) => sample_id)
  const request = (await other.post(REQUESTS, { ...LOAN, records, purpose: 'Triagem', address: 'Rua 2' }))
    .body
  const seenBy = async (person) => (await person.get(REQUESTS)).body.results[0].samples
  const answer = (person, body) => person.post(`${REQUESTS}${request.uuid}/answer/`, body)
  expect(await seenBy(other)).toMatchObject(Array(3).fill({ decision: 'pending', answered_by: null }))
  expect(JSON.stringify([request, await seenBy(other), await inbox(other)])).not.toContain(HIDDEN_NAME)
  expect(await seenBy(owner)).toHaveLength(2)
  expect((await owner.get(REQUESTS)).body.results[0].address).toBe('Rua 2')
  expect((await inbox(owner))[0]).toMatchObject({
    subject: 'Solicitação de 2 amostras',
    body: expect.stringContaining('Quem Pede'),
  })

  expect((await answer(owner, { tubes: [third] })).status).toBe(403)
  expect((await answer(owner, { tubes: [await tube()] })).body.code).toBe('not_requested')
  const { shipment } = (
    await answer(owner, { tubes: [{ id: first.id, amount: '50 μL' }], answer: 'Só uma.' })
  ).body
  expect(await read({ uuid: shipment })).toMatchObject({
    state: 'prepared',
    address: 'Rua 2',
    items: [{ amount: '50 μL' }],
  })
  expect((await answer(owner, { tubes: [second] })).body.code).toBe('already_answered')
  expect(await seenBy(other)).toMatchObject([
    { decision: 'approved', answered_by: expect.stringContaining(HIDDEN_NAME), shipment: null },
    { decision: 'refused', answer: 'Só uma.' },
    { decision: 'pending', answered_by: null },
  ])
  expect((await inbox(other))[0].body).toContain('aprovou 1 de 2 amostras')
  expect((await answer(admin, { tubes: [] })).body).toEqual({ shipment: null })

  await other.post(REQUESTS, { ...LOAN, records, purpose: 'Engano' })
  await undo(await lastChange(other), other)
  expect((await owner.get(REQUESTS)).body.results).toMatchObject([{ purpose: 'Triagem' }])
})

test("the papers hold the administrator's term, keep typed text as text, and add the support sheet abroad", async () => {
  const save = (loan) => admin.put(`${SHIPMENTS}terms/`, { ...DEFAULT_TERMS, loan })
  expect((await save('Para {destino}')).body.loan[0]).toContain('{destino} não existe')
  await save('Cedo {tubos} a {destinatario} <já>')
  const terms = (await owner.get(`${SHIPMENTS}terms/`)).body
  const print = (shipment) =>
    papersHtml(papersOf(shipment), { shipment, terms, barcodeOf: (code) => `[${code}]` })
  const tubes = [await tube(), await tube()]
  const home = print((await ship(tubes, { recipient: '<b>Museu</b>', country: 'brasil' })).body)
  expect(home).toContain('Cedo 2 a &lt;b&gt;Museu&lt;/b&gt; &lt;já&gt;')
  for (const { tube_id } of tubes) expect(home).toContain(`[${tube_id}]`)
  expect(home).not.toMatch(/<b>Museu|Folha de apoio|UN3373|UN1845/)
  const abroad = print((await ship(tubes, { country: 'Peru', un3373: true, dry_ice_kg: '2,5' })).body)
  expect(abroad).toMatch(/UN1845.*2,5 kg[^]*UN3373[^]*Folha de apoio[^]*não atesta conformidade/)
  expect(abroad).toMatch(/<td>Desmodus rotundus<\/td>(<td>[^<]+<\/td>){3}<td>2<\/td>/)
})

test('shipments are in the exports, and an import brings them back, then their returns, once', async () => {
  const person = await server.signIn()
  const [whole, part] = [await tube({}, person), await tube({}, person)]
  const body = { ...LOAN, country: 'Peru', tracking_code: '007', dry_ice_kg: '2,5', un3373: true, send: true }
  const shipment = (
    await person.post(SHIPMENTS, { ...body, tubes: [whole, { id: part.id, amount: '200 μL' }] })
  ).body
  expect(await exported(person, { format: 'json' })).toMatchObject({
    remessas: [{ code: shipment.code, state: 'sent' }],
    tubos_das_remessas: [{ tube_id: whole.tube_id, whole: true }, { taken_ul: 200 }],
  })
  const copy = await startTestServer()
  onTestFinished(() => copy.close())
  const guest = await copy.signIn()
  const bring = async (file) => {
    const { results, summary } = await uploaded(guest, file)
    expect(Object.values(results).flatMap(({ errors }) => errors)).toEqual([])
    return summary.totals
  }
  async function seenBy(client) {
    const { version, items, ...rest } = (await client.get(`${SHIPMENTS}${shipment.uuid}/`)).body
    const tubes = (await client.get(`${TUBES}?which=aliquots&filtro_responsavel=minhas`)).body.results
    return {
      ...rest,
      items: items?.map(({ tube_id, record_id, ...item }) => item),
      left: tubes.map((it) => it.remaining_ul),
    }
  }
  const older = await exported(person, { format: 'excel' })
  await bring(older)
  expect(await seenBy(guest)).toEqual(await seenBy(person))
  const undone = (await undo(await lastChange(guest), guest)).body
  expect([undone.kept, await tableOf(copy, 'shipments'), await tableOf(copy, 'shipment_items')]).toEqual([
    [],
    [],
    [],
  ])

  await bring(older)
  await person.post(`${SHIPMENTS}returns/`, { items: [{ uuid: shipment.items[1].uuid, amount: '50 μL' }] })
  await bring(await exported(person, { format: 'excel' }))
  expect(await seenBy(guest)).toEqual({ ...(await seenBy(person)), state: 'partly_returned', left: [0, 350] })
  await bring(older)
  expect(await seenBy(guest)).toEqual(await seenBy(person))
  const intruder = await copy.signIn()
  await uploaded(intruder, older)
  expect(await listed('', intruder)).toEqual([])
})

test('the upgrade makes shipments of old dispatches, those in the history too, and subtracts nothing', async () => {
  const person = await server.signIn()
  const [twice, mate, mistaken] = [await tube({}, person), await tube({}, person), await tube({}, person)]
  const write = ({ id }, values) => person.put(`/api/aliquotas/${id}/`, values)
  const first = { sent_to: 'Primeiro', sent_date: '2024-04-01', sent_amount: '100 μL' }
  for (const each of [twice, mate, mistaken]) await write(each, first)
  await undo(await lastChange(person), person)
  await write(twice, { returned_date: '2024-04-20' })
  await write(twice, {
    sent_to: 'Segundo',
    sent_date: '2024-05-01',
    sent_amount: '900 μL',
    returned_date: null,
  })
  const oldDispatch = await lastChange(person)
  const second = await server.signIn()
  const [redone, misspelt] = [await tube({}, second), await tube({}, second)]
  const edit = ({ id }, values) => second.put(`/api/aliquotas/${id}/`, values)
  await edit(redone, first)
  await edit(redone, { sent_to: 'Refeito' })
  await undo((await undo(await lastChange(second), second)).body, second)
  const gone = { tube_status: 'enviado', freezer: null, box: null, box_position: null }
  await edit(misspelt, { ...gone, sent_to: 'Intero', sent_date: '2024-06-01' })
  await edit(misspelt, { sent_to: 'Inteiro' })

  await server.ctx.db.write(async (tx) => {
    await sql`delete from attachments`.execute(tx.db)
    await sql`drop index attachments_shipment`.execute(tx.db)
    await sql`alter table attachments drop column shipment_id`.execute(tx.db)
    for (const table of [
      'overdue_notices',
      'requested_samples',
      'sample_requests',
      'recipients',
      'shipment_items',
      'shipments',
    ])
      await sql`drop table ${sql.table(table)}`.execute(tx.db)
    await migration.main(tx)
  })

  const found = await listed('state=to_review', person)
  expect(found).toMatchObject([
    { recipient: 'Segundo', state: 'sent', tube_count: 1 },
    { recipient: 'Primeiro', state: 'partly_returned', tube_count: 2, sent_date: '2024-04-01' },
  ])
  expect((await listed('', second)).map(({ recipient }) => recipient)).toEqual([
    'Inteiro',
    'Refeito',
    'Primeiro',
  ])
  expect((await now(twice)).remaining_ul).toBe(500)
  expect((await undo(oldDispatch, person)).body.detail).toContain(found[0].code)
  await person.post(`${TUBES}${twice.id}/`, { action: 'return', returned_date: '2024-06-01' })
  expect((await now(twice)).remaining_ul).toBe(500)
  await person.post(`${SHIPMENTS}${found[0].uuid}/`, { action: 'reviewed' })
  expect(await listed('state=to_review', person)).toHaveLength(1)
})
