import { afterAll, beforeAll, expect, test } from 'vitest'
import { deleteEntity, updateEntity } from '../../electron/server/store/changes/apply.ts'
import { writeAs } from '../../electron/server/store/changes/writer.ts'
import { seedRecord } from '../support/records.ts'
import { startTestServer } from '../support/server.ts'
import * as sheet from '../support/imports.ts'

let server, owner, other

beforeAll(async () => {
  server = await startTestServer()
  owner = await server.signIn({ name: 'Dona Fictícia' })
  other = await server.signIn()
})
afterAll(() => server.close())

const listed = async (query) =>
  (await owner.get(`/api/registros/?${new URLSearchParams(query)}`)).body.results
const bin = async (client) => (await client.get('/api/ext/records/bin/')).body.results

test('both detail calls give the record with all that hangs from it', async () => {
  const { sample } = await seedRecord(server, owner, {
    sample: { depositado_colecao: true, colecao_numero: 'T-9' },
  })
  const { body } = await owner.get(`/api/registros/${sample.id}/detalhes/`)
  expect(body).toMatchObject({
    registro: { id: sample.id, tem_colecao: true, colecao_tombada: true },
    hospedeiro: { scientific_name: 'Desmodus rotundus' },
    aliquotas: [{ material_entity: 1 }],
    diagnosticos: [{ aliquota_numero: 1, patogeno_alvo: 'Lyssavirus rabies', resultado: 'negativo' }],
    colecao: { colecao_numero: 'T-9' },
  })
  expect((await owner.get(`/api/specimens/registros/${sample.id}/detalhes/`)).body).toEqual(body)
  expect((await owner.get('/api/registros/999999/detalhes/')).status).toBe(404)
})

test('a removed record leaves every list, waits in the bin and comes back whole', async () => {
  const { host, sample } = await seedRecord(server, owner)
  const search = host.catalog_number
  const path = `/api/registros/${sample.id}/`
  const repeatable = { 'idempotency-key': 'remove-once' }
  expect((await owner.delete(path, undefined, repeatable)).status).toBe(204)
  expect((await owner.delete(path, undefined, repeatable)).status).toBe(204)
  expect((await owner.delete(path)).status).toBe(404)
  expect((await owner.get(`${path}detalhes/`)).status).toBe(404)
  expect(await listed({ search })).toEqual([])
  expect(await listed({ search, sem_amostra: true })).toMatchObject([{ id: host.id }])
  expect(await bin(owner)).toMatchObject([{ kind: 'sample', id: sample.id, code: sample.material_sample_id }])
  expect(await bin(other)).toEqual([])

  expect((await owner.post(`/api/ext/records/${sample.id}/restore/`)).status).toBe(204)
  expect(await listed({ search })).toMatchObject([
    { id: sample.id, total_aliquotas: 1, total_diagnosticos: 1 },
  ])
  expect(await listed({ search, sem_amostra: true })).toEqual([])
  expect(await bin(owner)).toEqual([])
})

test('a removed host is one item of the bin, and brings its samples back', async () => {
  const { host, sample } = await seedRecord(server, owner)
  await owner.delete(`/api/hospedeiros/${host.id}/`)
  expect(await bin(owner)).toMatchObject([{ kind: 'host', id: host.id }])
  await owner.post(`/api/ext/records/hosts/${host.id}/restore/`)
  expect(await listed({ search: host.catalog_number })).toMatchObject([{ id: sample.id }])
})

test('the history tells who changed what, where, newest first', async () => {
  const { host, sample, aliquot } = await seedRecord(server, owner, { diagnosis: null })
  await writeAs(server.ctx, { userId: owner.user.id, workstation: 'bancada-2' }, async (writer) => {
    await updateEntity(writer, 'host', host, { sex: 'M' })
    await deleteEntity(writer, 'aliquot', aliquot)
  })
  const author = { user: 'Dona Fictícia', workstation: 'bancada-2' }
  expect((await owner.get(`/api/ext/records/${sample.id}/history/`)).body.results).toMatchObject([
    { entity: 'aliquot', name: '#1', action: 'delete', before: { storage_location: 'Freezer 1' }, ...author },
    { entity: 'host', action: 'update', before: { sex: 'F' }, after: { sex: 'M' }, ...author },
    { entity: 'aliquot', name: '#1', action: 'create' },
    { entity: 'sample', action: 'create' },
    { entity: 'host', action: 'create' },
  ])
})

test('an imported record is listed at once, and its history names the import', async () => {
  await sheet.imported(owner, { host: [sheet.host('IMP-1')], sample: [sheet.sample('IMP-1', 'IMP-1-S')] })
  const [record] = await listed({ search: 'IMP-1-S' })
  const byImport = { action: 'create', user: 'Dona Fictícia', import_id: expect.any(Number) }
  expect((await owner.get(`/api/ext/records/${record.id}/history/`)).body.results).toMatchObject([
    { entity: 'sample', ...byImport },
    { entity: 'host', ...byImport },
  ])
})

async function ask(record, message = 'Ainda há material?') {
  return other.post('/api/accounts/request-info/', { registro_id: record.sample.id, message })
}

const requestsTo = ({ user }) =>
  server.ctx.db.read.selectFrom('inbox_messages').selectAll().where('user_id', '=', user.id).execute()

test("a request for information reaches the owner's inbox, and a blank one is refused", async () => {
  const record = await seedRecord(server, owner)
  expect((await ask(record, ' \n')).body).toEqual({ message: ['A mensagem não pode ficar em branco.'] })
  expect((await ask({ sample: { id: 999999 } })).status).toBe(404)
  expect((await ask(record)).status).toBe(200)
  expect(await requestsTo(owner)).toMatchObject([
    {
      kind: 'info-request',
      sender_id: other.user.id,
      subject: expect.stringContaining(record.sample.material_sample_id),
      body: 'Ainda há material?',
      link: `/registros?registro=${record.sample.id}`,
    },
  ])
})

test('a request about the record of someone who has left goes to a group mate', async () => {
  const [departed, mate] = [await server.signIn(), await server.signIn()]
  await server.formGroup(departed, mate)
  const record = await seedRecord(server, departed)
  await server.ctx.db.write(({ db }) =>
    db.updateTable('users').set({ is_active: 0 }).where('id', '=', departed.user.id).execute(),
  )
  await ask(record)
  expect([(await requestsTo(departed)).length, (await requestsTo(mate)).length]).toEqual([0, 1])
})
