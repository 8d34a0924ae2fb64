import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { encodeBatch } from '../../../electron/domain/imports/rows.ts'
import {
  batchesOf,
  counted,
  host,
  importAt,
  IMPORTS,
  previewed,
  sample,
  tableOf,
} from '../../support/imports.ts'
import { startTestServer } from '../../support/server.ts'

let server, owner

beforeAll(async () => {
  server = await startTestServer()
  owner = await server.signIn()
})
afterAll(() => server.close())

async function openJob() {
  const { id } = (await owner.post(IMPORTS, { file_name: 'a.xlsx' })).body
  return {
    ...importAt(owner, id),
    put: async (number, batch) => (await owner.put(`${IMPORTS}${id}/batches/${number}/`, batch)).status,
    begin: async (batches) => (await owner.post(`${IMPORTS}${id}/preview/`, { batches })).status,
    cancel: () => owner.post(`${IMPORTS}${id}/cancel/`),
  }
}

describe('a preview begun before its batches', () => {
  const sheets = { host: [host('E1'), host('E2')], sample: [sample('E1', 'E1-A')] }
  const [hosts, samples] = batchesOf(sheets)

  test('waits for them all, even when one overtakes another, and makes the same plan', async () => {
    const job = await openJob()
    expect(await job.begin(null)).toBe(202)
    expect(await job.put(1, samples)).toBe(204)
    expect(await job.begin(2)).toBe(400)
    expect(await job.put(0, hosts)).toBe(204)
    expect((await job.status()).state).toBe('previewing')
    expect(await job.begin(2)).toBe(202)
    const { preview } = await job.ended()
    expect(counted(preview.total)).toEqual({ created: 4 })
    expect(preview.digest).toBe((await (await previewed(owner, sheets)).status()).preview.digest)
  })

  test('takes a batch again, but lets none be changed or dropped, and can be cancelled as it waits', async () => {
    const job = await openJob()
    await job.begin(null)
    expect([await job.put(0, hosts), await job.put(0, hosts), await job.put(0, samples)]).toEqual([
      204, 204, 409,
    ])
    expect(await job.begin(0)).toBe(409)
    await job.cancel()
    expect((await job.ended()).state).toBe('cancelled')
  })

  test('fails when a parent comes after it has gone on to the children', async () => {
    const job = await openJob()
    await job.begin(null)
    await job.put(0, samples)
    await job.until(({ progress }) => progress?.done === 1)
    await job.put(1, hosts)
    expect(await job.ended()).toMatchObject({ state: 'failed', error: { code: 'batch_order' } })
  })
})

describe('a batch with dictionaries', () => {
  const places = [
    ['PI', 'Bom Jesus'],
    ['SP', 'Bom Jesus'],
    ['SP', 'Campinas'],
  ]
  const hosts = Array.from({ length: 150 }, (_, index) => {
    const [state_province, municipality] = places[index % 3]
    const notes = index % 2 ? 'Ótimo estado' : null
    return host(`D${index}`, {
      project: 'Lote',
      state_province,
      municipality,
      notes,
      measurement_value_weight: index + 1,
    })
  })
  const packed = () => JSON.parse(new TextDecoder().decode(encodeBatch(batchesOf({ host: hosts })[0]).json))

  test('is checked value by value, and stores what its rows stand for', async () => {
    const batch = packed()
    expect(batch.dictionaries[batch.fields.indexOf('municipality')]).toEqual(['Bom Jesus', 'Campinas'])
    const job = await openJob()
    await job.put(0, batch)
    await job.begin(1)
    expect((await job.ended()).preview.entities.host).toMatchObject({ created: 100, refused: 50 })
    await job.commit()
    const stored = (await tableOf(server, 'hosts', { project: 'Lote' })).toSorted((a, b) => a.id - b.id)
    expect(stored).toMatchObject(hosts.filter((_, index) => index % 3 !== 1))
  })

  test('is refused when a cell is not in its dictionary', async () => {
    const batch = packed()
    batch.rows[7][3 + batch.fields.indexOf('municipality')] = 2
    expect(await (await openJob()).put(0, batch)).toBe(400)
  })
})
