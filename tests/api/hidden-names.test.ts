import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { noticeOverdue } from '../../electron/server/specimens/shipments/overdue.ts'
import { attachFile, ATTACHMENTS, contentOf } from '../support/attachments.ts'
import { exported } from '../support/exports.ts'
import { foreignPackage, openPackage, PACKAGES, receiveAll, replyTo, SHIPMENTS } from '../support/packages.ts'
import { HIDDEN_NAME, seedRecord } from '../support/records.ts'
import { issue, ORDER, REPORTS } from '../support/result-reports.ts'
import { actOn, planRun, runWith } from '../support/runs.ts'
import { startTestServer } from '../support/server.ts'

const REMARKS = { notes: `Equipe: ${HIDDEN_NAME}`, extras: { Auxiliar: HIDDEN_NAME } }
let server, owner, other, admin, record

beforeAll(async () => {
  server = await startTestServer()
  owner = await server.signIn({ name: `Dono ${HIDDEN_NAME}` })
  other = await server.signIn()
  admin = await server.signIn({ is_staff: true })
  const sample = { ...REMARKS, depositado_colecao: true, colecao_observacoes: `Entregue a ${HIDDEN_NAME}` }
  record = await seedRecord(server, owner, { host: REMARKS, sample, aliquot: REMARKS, diagnosis: REMARKS })
})
afterAll(() => server.close())

test('the owner reads every note and extra value of a record, and nobody else does', async () => {
  const path = `/api/registros/${record.sample.id}/detalhes/`
  const parts = (remarks) => ({
    hospedeiro: remarks,
    amostra: remarks,
    aliquotas: [remarks],
    diagnosticos: [remarks],
  })
  expect((await owner.get(path)).body).toMatchObject(parts(REMARKS))
  for (const person of [other, admin]) {
    const { body } = await person.get(path)
    expect(body).toMatchObject({
      ...parts({ notes: null, extras: null }),
      colecao: { colecao_observacoes: null },
    })
    expect(JSON.stringify(body)).not.toContain(HIDDEN_NAME)
  }
})

test('no search finds a record by a name, a note or an extra value', async () => {
  for (const path of ['/api/registros/', '/api/hospedeiros/with_status/', '/api/amostras/']) {
    const count = async (word) => (await other.get(`${path}?search=${word}`)).body.results.length
    expect([await count('Desmodus'), await count(HIDDEN_NAME), await count('Equipe')], path).toEqual([
      1, 0, 0,
    ])
  }
})

test("an export holds the notes of another member's institution only for an administrator", async () => {
  await seedRecord(server, other)
  await server.ctx.db.write(({ db }) =>
    db
      .updateTable('institutions')
      .set({ notes: REMARKS.notes, extras: JSON.stringify(REMARKS.extras), created_by_id: owner.user.id })
      .execute(),
  )
  const textFor = async (person) =>
    JSON.stringify(await exported(person, { format: 'json', includeRelations: true }))
  expect(await textFor(other)).not.toMatch(/Equipe|Auxiliar/)
  expect(await textFor(admin)).toContain(REMARKS.notes)
})

test('an administrator reads what changed in a history, but no name, note or workstation', async () => {
  const heir = await server.signIn({ name: `Herdeira ${HIDDEN_NAME}` })
  const change = { sex: 'M', identified_by: `Outro ${HIDDEN_NAME}` }
  await owner.put(`/api/hospedeiros/${record.host.id}/`, change, { 'x-workstation': `PC-${HIDDEN_NAME}` })
  await admin.post(`/api/ext/admin/users/${owner.user.id}/transfer/`, { to: heir.user.id })

  const path = `/api/ext/records/${record.sample.id}/history/`
  const update = async (person) =>
    (await person.get(path)).body.results.find(({ action }) => action === 'update')
  expect(await update(heir)).toMatchObject({ user: owner.user.name, after: change })
  expect(await update(admin)).toMatchObject({
    user: null,
    workstation: null,
    after: { sex: 'M', identified_by: null },
  })
  expect(JSON.stringify((await admin.get(path)).body)).not.toContain(HIDDEN_NAME)
})

function leaveGroups({ user }) {
  return server.ctx.db.write(({ db }) =>
    db.deleteFrom('work_group_members').where('user_id', '=', user.id).execute(),
  )
}

describe('a colleague who works in two groups', () => {
  const LOAN = { kind: 'loan', recipient: `Destinatário ${HIDDEN_NAME}` }
  const PERMIT = { kind: 'sis_bio', number: '77', issued_date: '01/02/2020' }
  const activity = async (person) => (await person.get('/api/ext/changes/?page_size=100')).body.results
  let first, colleague, second, report

  beforeAll(async () => {
    ;[first, colleague, second] = [await server.signIn(), await server.signIn(), await server.signIn()]
    await server.formGroup(first, colleague)
    await server.formGroup(colleague, second)
    const [sent, kept, pooled] = [
      await seedRecord(server, first),
      await seedRecord(server, first),
      await seedRecord(server, first),
    ]
    const ship = async (person, { aliquot: { id } }, send) =>
      (await person.post(SHIPMENTS, { ...LOAN, tubes: [{ id }], send })).body
    const shipment = await ship(first, sent, true)
    const permit = (await first.post('/api/ext/permits/', PERMIT)).body
    const run = await planRun(first, [kept.aliquot])
    const [unwanted, old] = [await ship(first, kept), (await attachFile(first, 'permit', permit)).body]
    const request = { ...LOAN, purpose: 'Triagem', records: [kept.sample.id] }
    const asked = (await other.post('/api/ext/sample-requests/', request)).body

    await replyTo(server, colleague, shipment)
    await attachFile(colleague, 'shipment', shipment)
    await attachFile(colleague, 'run', run)
    await attachFile(colleague, 'permit', permit, 'nova.pdf')
    await colleague.send('DELETE', `${ATTACHMENTS}${old.uuid}/`)
    await colleague.send('DELETE', `${SHIPMENTS}${unwanted.uuid}/`)
    await colleague.put(`/api/ext/permits/${permit.uuid}/`, { ...PERMIT, holder: HIDDEN_NAME })
    await colleague.post('/api/ext/pools/', { pools: [[kept.aliquot.id, pooled.aliquot.id]] })
    await colleague.post(`/api/ext/sample-requests/${asked.uuid}/answer/`, { tubes: [] })
    await ship(colleague, pooled)
    report = (await issue(colleague, { ids: kept.sample.id }, { requester: HIDDEN_NAME })).body
  })

  test("shows what they did for one group in that group's activity alone, where alone it is undone", async () => {
    const done = (await activity(first)).filter(({ user }) => user === colleague.user.name)
    expect(done).toHaveLength(11)
    expect(await activity(second)).toEqual([])
    for (const { id } of done) expect((await second.post(`/api/ext/changes/${id}/undo/`)).status).toBe(404)
  })

  test('issues a report that the other group can neither read nor cancel', async () => {
    const path = `${REPORTS}${report.uuid}/`
    expect((await first.get(path)).body.requester).toBe(HIDDEN_NAME)
    expect((await second.get(path)).status).toBe(404)
    expect((await second.get(REPORTS)).body.results).toEqual([])
    const cancel = { ...ORDER, tests: [], replaces: report.uuid, reason: 'Engano' }
    expect((await second.post(REPORTS, cancel)).status).toBe(404)
  })

  test('undoes none of it once the group has parted', async () => {
    await leaveGroups(first)
    const statuses = []
    for (const { id } of await activity(colleague))
      statuses.push((await colleague.post(`/api/ext/changes/${id}/undo/`)).status)
    expect(statuses).toEqual(Array(11).fill(409))
  })
})

test('someone who left a group reads the files of the run that tested their tube, and changes none', async () => {
  const [maker, leaver] = [await server.signIn(), await server.signIn()]
  await server.formGroup(maker, leaver)
  const run = await runWith(maker, [(await seedRecord(server, leaver)).aliquot], [[null, null, 25]])
  await actOn(maker, run, 'release')
  const file = (await attachFile(maker, 'run', run)).body
  await leaveGroups(leaver)
  expect((await contentOf(leaver, file)).status).toBe(200)
  expect((await attachFile(leaver, 'run', run, 'outra.jpg')).status).toBe(403)
  expect((await leaver.send('DELETE', `${ATTACHMENTS}${file.uuid}/`)).status).toBe(403)
})

test('a package leaves its opener with its tubes', async () => {
  const [opener, heir] = [await server.signIn(), await server.signIn()]
  const pack = (await openPackage(opener, foreignPackage(HIDDEN_NAME))).body
  await receiveAll(opener, pack)
  await admin.post(`/api/ext/admin/users/${opener.user.id}/transfer/`, { to: heir.user.id })
  expect((await heir.get(`${PACKAGES}${pack.uuid}/`)).body.sender).toBe(HIDDEN_NAME)
  expect((await opener.get(`${PACKAGES}${pack.uuid}/`)).status).toBe(404)
  expect((await opener.get(PACKAGES)).body.results).toEqual([])
})

test('an administrator who stands in for a deactivated owner hears of a late loan, and not of who has it', async () => {
  const lender = await server.signIn()
  const tubes = [{ id: (await seedRecord(server, lender)).aliquot.id }]
  const dates = { sent_date: '01/04/2024', return_due_date: '01/05/2024' }
  const loan = { kind: 'loan', recipient: HIDDEN_NAME, tubes, send: true, ...dates }
  const { code } = (await lender.post(SHIPMENTS, loan)).body
  await server.ctx.db.write(async ({ db }) => {
    await db.updateTable('users').set({ is_active: 0 }).where('id', '=', lender.user.id).execute()
    await db.deleteFrom('overdue_notices').execute()
    await noticeOverdue({ db, now: new Date().toISOString() })
  })
  const inbox = JSON.stringify((await admin.get('/api/ext/inbox/')).body)
  expect(inbox).toContain(`${code}: devolução prevista para 01/05/2024.`)
  expect(inbox).not.toContain(HIDDEN_NAME)
})
