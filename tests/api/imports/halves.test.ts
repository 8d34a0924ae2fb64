import { afterAll, beforeAll, expect, test } from 'vitest'
import { aliquot, editByHand, host, imported, previewed, sample, tableOf } from '../../support/imports.ts'
import { startTestServer } from '../../support/server.ts'

const amounts = (volume, volumeUnit, weight, weightUnit) => ({
  sample_size_value_volume: volume,
  sample_size_unit_volume: volumeUnit,
  sample_size_value_weight: weight,
  sample_size_unit_weight: weightUnit,
})
const STORED = amounts(500, 'μL', 20, 'mg')

let server, owner

beforeAll(async () => {
  server = await startTestServer()
  owner = await server.signIn()
})
afterAll(() => server.close())

async function storeTube(id, values) {
  await imported(owner, {
    host: [host(id)],
    sample: [sample(id, `${id}-A`)],
    aliquot: [aliquot(`${id}-A`, 1, values)],
  })
  return (await tableOf(server, 'aliquots')).at(-1)
}
const tubeNow = async ({ id }) => (await tableOf(server, 'aliquots', { id }))[0]

test('a unit beside a blank amount leaves the stored amount as it is, and says so', async () => {
  const tube = await storeTube('U', STORED)
  const job = await previewed(owner, { aliquot: [aliquot('U-A', 1, amounts(null, 'mL', null, 'g'))] })
  expect(job.counts).toEqual({ unchanged: 1 })
  const [{ warnings }] = await job.rows('warnings')
  expect(warnings.map(({ code }) => code)).toEqual(['unit-alone', 'unit-alone'])

  await imported(owner, { aliquot: [aliquot('U-A', 1, amounts(0, 'mL', null, 'g'))] })
  expect(await tubeNow(tube)).toMatchObject(amounts(0, 'mL', 20, 'mg'))
})

test("keeping a corrected amount or position keeps its unit or box, and takes the file's other values", async () => {
  const place = { freezer: 'F1', box: 'C1', box_position: 'A1' }
  const tube = await storeTube('K', { ...STORED, ...place })
  await editByHand(server, owner, 'aliquot', tube.id, { sample_size_value_volume: 400, box_position: 'B2' })
  const row = aliquot('K-A', 1, { ...amounts(0.5, 'mL', 1, 'g'), ...place, box: 'C2' })
  await imported(owner, { aliquot: [row] }, { keep: 'all' })
  expect(await tubeNow(tube)).toMatchObject({ ...amounts(400, 'μL', 1, 'g'), box: 'C1', box_position: 'B2' })
})

test('keeping a species or a corrected latitude keeps its family or longitude', async () => {
  const stored = { family: 'Phyllostomidae', decimal_latitude: -22.8, decimal_longitude: -47.1 }
  await imported(owner, { host: [host('P', { ...stored, decimal_latitude: -22.9 })] })
  const [{ id }] = await tableOf(server, 'hosts', { other_catalog_numbers: 'P' })
  await editByHand(server, owner, 'host', id, { decimal_latitude: -22.8 })
  const other = { scientific_name: 'Didelphis aurita', family: 'Didelphidae', sex: 'F' }
  const row = host('P', { ...other, decimal_latitude: -22.7, decimal_longitude: -47.3 })
  await imported(owner, { host: [row] }, { keep: 'all' })
  expect(await tableOf(server, 'hosts', { id })).toMatchObject([{ ...stored, sex: 'F' }])
})

test.each([
  ['named', 'N', {}],
  ['given in the same file', 'D', { sample: [sample('D', 'D-A')] }],
])('a changed tube is reported by its whole id, when its sample is %s', async (_, id, parents) => {
  const { sample_id } = await storeTube(id, STORED)
  const [{ material_sample_id }] = await tableOf(server, 'samples', { id: sample_id })
  const job = await previewed(owner, { ...parents, aliquot: [aliquot(`${id}-A`, 1, { notes: 'x' })] })
  expect(await job.rows('updated')).toMatchObject([{ record: `${material_sample_id}-A1` }])
})

test.each([
  ['amount', 'UA', amounts(500, 'mL'), { sample_size_value_volume: 2 }],
  ['unit', 'UU', amounts(400, 'μL'), { sample_size_unit_volume: 'mL' }],
])(
  'undo keeps a tube whose %s was corrected after the import changed the other half',
  async (_, id, row, edit) => {
    const tube = await storeTube(id, STORED)
    const job = await imported(owner, { aliquot: [aliquot(`${id}-A`, 1, row)] })
    await editByHand(server, owner, 'aliquot', tube.id, edit)
    const edited = await tubeNow(tube)
    await job.undo()
    expect(await tubeNow(tube)).toEqual(edited)
    expect(await job.kept()).toHaveLength(1)
  },
)

test('undo restores an amount whose unit was changed and changed back, past an edit of another field', async () => {
  const tube = await storeTube('UB', STORED)
  const job = await imported(owner, { aliquot: [aliquot('UB-A', 1, amounts(400, 'μL'))] })
  await editByHand(server, owner, 'aliquot', tube.id, { sample_size_unit_volume: 'mL' })
  await editByHand(server, owner, 'aliquot', tube.id, { sample_size_unit_volume: 'μL', notes: 'x' })
  await job.undo()
  expect(await tubeNow(tube)).toMatchObject({ ...STORED, notes: 'x' })
})

test('undoing two imports, the older first, gives back an amount with its own unit', async () => {
  const tube = await storeTube('UO', STORED)
  const older = await imported(owner, { aliquot: [aliquot('UO-A', 1, amounts(1, 'mL'))] })
  const newer = await imported(owner, { aliquot: [aliquot('UO-A', 1, amounts(2, 'mL'))] })
  await older.undo()
  expect(await tubeNow(tube)).toMatchObject(amounts(2, 'mL', 20, 'mg'))
  await newer.undo()
  expect(await tubeNow(tube)).toMatchObject(STORED)
})
