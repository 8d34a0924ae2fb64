import { afterEach, beforeEach, expect, test } from 'vitest'
import { batchesOf, diagnosis, host, imported, previewed, sample, tableOf } from '../../support/imports.ts'
import { startTestServer } from '../../support/server.ts'

let server, owner

beforeEach(async () => {
  server = await startTestServer()
  owner = await server.signIn()
})
afterEach(() => server.close())

const hosts = (column) => tableOf(server, 'hosts').then((rows) => rows.map((row) => row[column]))

async function warnings(client, sheets) {
  const reports = await (await previewed(client, sheets)).rows('warnings')
  return reports.flatMap((report) => report.warnings.map(({ code }) => `${report.entity} ${code}`))
}

test('text kept from another column adds to the stored notes, once; a column of notes replaces them', async () => {
  await imported(owner, { host: [host('A', { notes: 'Asa ferida' })] })
  const kept = () => [
    { ...batchesOf({ host: [host('A', { notes: 'Peso: leve' })] })[0], noteLabels: ['Peso'] },
  ]
  await imported(owner, kept())
  expect(await hosts('notes')).toEqual(['Asa ferida\nPeso: leve'])
  expect((await previewed(owner, kept())).counts).toEqual({ unchanged: 1 })

  await imported(owner, { host: [host('A', { notes: 'a'.repeat(3995) })] })
  expect(await hosts('notes')).toEqual(['a'.repeat(3995)])
  expect(await (await previewed(owner, kept())).errors()).toEqual(['Hospedeiros!G2 too_long'])
})

test('a row that differs from a stored record only by a blank makes no second record', async () => {
  await imported(owner, { host: [host('A')], sample: [sample('A', 'S1')], diagnosis: [diagnosis('S1')] })
  const counts = async (client, sheets) => (await previewed(client, sheets)).counts
  const filled = {
    sample: [sample('A', null, { event_date: '2024-03-06' })],
    diagnosis: [diagnosis('S1', { event_date: '2024-04-01', sample_attribute: 'positivo' })],
  }
  expect(await counts(owner, filled)).toEqual({ updated: 1, conflict: 1 })
  const withProject = { host: [host('A', { project: 'Raiva 2024' })] }
  expect(await counts(owner, withProject)).toEqual({ updated: 1 })
  expect(await counts(await server.signIn(), withProject)).toEqual({ created: 1 })
  const others = {
    sample: [sample('A', null, { material_sample: 'soro' })],
    diagnosis: [diagnosis('S1', { patogeno_scientific_name: 'Leptospira interrogans' })],
  }
  expect((await previewed(owner, others)).entities).toMatchObject({
    sample: { created: 1 },
    diagnosis: { created: 1 },
  })
})

test('a new UF that leaves the stored point outside is warned of, once', async () => {
  const point = { decimal_latitude: -22.9, decimal_longitude: -47.06 }
  await imported(owner, { host: [host('A', { state_province: 'SP', municipality: 'Campinas', ...point })] })
  const moved = { host: [host('A', { state_province: 'AM', municipality: 'Manaus' })] }
  expect(await warnings(owner, moved)).toEqual(['host point-outside-uf'])
  await imported(owner, moved)
  const weighed = host('A', { state_province: 'AM', municipality: 'Manaus', measurement_value_weight: 30 })
  expect(await warnings(owner, { host: [weighed] })).toEqual([])
})

test('an undo does not bring back the value of an import that was undone before it', async () => {
  const jobs = []
  for (const weight of [10, 20, 30])
    jobs.push(await imported(owner, { host: [host('A', { measurement_value_weight: weight })] }))
  await jobs[1].undo()
  expect(await hosts('measurement_value_weight')).toEqual([30])
  await jobs[2].undo()
  expect(await hosts('measurement_value_weight')).toEqual([10])
  await jobs[0].undo()
  expect(await hosts('id')).toEqual([])
})
