import { expect, onTestFinished, test } from 'vitest'
import { seedRecord } from '../../support/records.ts'
import { startTestServer } from '../../support/server.ts'

test("the cursor moves with anyone's save of a record or a box, and tells nothing else", async () => {
  const server = await startTestServer()
  onTestFinished(() => server.close())
  const [owner, colleague] = [await server.signIn(), await server.signIn()]
  const latest = async () => (await colleague.get('/api/ext/changes/latest/')).body
  const seen = [(await latest()).cursor]
  async function expectMove(moves) {
    const { cursor } = await latest()
    expect(seen.includes(cursor)).toBe(!moves)
    seen.push(cursor)
  }

  const { host, aliquot } = await seedRecord(server, owner)
  await expectMove(true)
  const edit = { changes: [{ entity: 'host', uuid: host.uuid, values: { sex: 'M' } }] }
  const saved = (await owner.post('/api/ext/changes/', edit)).body
  expect(await latest()).toEqual({ cursor: saved.id })
  await expectMove(true)
  await owner.post('/api/ext/changes/', edit)
  await expectMove(false)
  expect((await colleague.post(`/api/ext/changes/${saved.id}/undo/`)).status).toBe(404)
  await owner.post(`/api/ext/changes/${saved.id}/undo/`)
  await expectMove(true)

  const box = { freezer: 'Ultra 1', rack: 'R1', box: 'C1' }
  await owner.post('/api/ext/storage/boxes/', { ...box, rows: 9, columns: 9 })
  await expectMove(true)
  await owner.post(`/api/ext/storage/tubes/${aliquot.id}/`, { action: 'place', ...box, box_position: 'A1' })
  await expectMove(true)
})
