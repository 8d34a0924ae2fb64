import { afterAll, beforeAll, expect, test } from 'vitest'
import { exported } from '../support/exports.ts'
import { HIDDEN_NAME, seedRecord } from '../support/records.ts'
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
