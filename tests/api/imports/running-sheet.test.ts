import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import {
  aliquot,
  batchesOf,
  diagnosis,
  editByHand,
  host,
  imported,
  previewed,
  sample,
  tableOf,
  uploaded,
} from '../../support/imports.ts'
import { startTestServer } from '../../support/server.ts'

let server, owner

beforeAll(async () => {
  server = await startTestServer()
  owner = await server.signIn({ is_staff: true })
})
afterAll(() => server.close())

const POSITIVE = { sample_attribute: 'positivo' }

/** One animal with a sample, tube 1 and the given tests on that tube. */
const sheetOf = (id, tests = [{}], { ofHost = {}, ofTube = {} } = {}) => ({
  host: [host(id, ofHost)],
  sample: [sample(id, `${id}-S`)],
  aliquot: [aliquot(`${id}-S`, 1, ofTube)],
  diagnosis: tests.map((values) => diagnosis(`${id}-S`, { material_entity: 1, ...values })),
})

async function stored(id) {
  const hosts = await tableOf(server, 'hosts', { other_catalog_numbers: id })
  const samples = await tableOf(server, 'samples', { host_id: hosts[0]?.id ?? 0 })
  const under = (table) => tableOf(server, table, { sample_id: samples[0]?.id ?? 0 })
  return { hosts, samples, tubes: await under('aliquots'), tests: await under('diagnoses') }
}

const testsOf = async (id) => (await stored(id)).tests.map((each) => [each.event_date, each.sample_attribute])

/** `diagnosis removed` for each row that is held back. */
const held = async (job) =>
  (await job.rows('conflict')).map(
    ({ entity, changes }) => `${entity} ${changes.find(({ conflict }) => conflict).conflict}`,
  )

async function decided(job, decisions) {
  await job.preview(decisions)
  expect((await job.commit()).state).toBe('completed')
}

describe('a row deleted by hand', () => {
  test('is a conflict, also with its date filled in, and returns only when accepted', async () => {
    await imported(owner, sheetOf('D1', [POSITIVE]))
    expect(
      (await owner.delete(`/api/diagnostics/diagnosticos/${(await stored('D1')).tests[0].id}/`)).status,
    ).toBe(204)
    const again = await imported(owner, sheetOf('D1', [POSITIVE]))
    expect([await held(again), await testsOf('D1')]).toEqual([['diagnosis removed'], []])

    const dated = await previewed(owner, sheetOf('D1', [{ ...POSITIVE, event_date: '2024-03-10' }]), {
      keep: 'all',
    })
    expect(dated.counts).toEqual({ unchanged: 4 })
    await decided(dated, { accept: 'all' })
    expect(await testsOf('D1')).toEqual([['2024-03-10', 'positivo']])
  })

  test('holds back what is under it: a tube, and a host in the bin', async () => {
    await imported(owner, sheetOf('D2', []))
    const { tubes, hosts } = await stored('D2')
    expect((await owner.delete(`/api/aliquotas/${tubes[0].id}/`)).status).toBe(204)
    const job = await previewed(owner, sheetOf('D2'))
    expect([await held(job), job.counts]).toEqual([
      ['aliquot removed'],
      { unchanged: 2, conflict: 1, skipped: 1 },
    ])

    expect((await owner.delete(`/api/hospedeiros/${hosts[0].id}/`)).status).toBe(204)
    await job.preview({ keep: 'all' })
    expect((await job.errors()).map((error) => error.split(' ')[1])).toEqual(Array(3).fill('parent-deleted'))
    await decided(job, { accept: 'all' })
    expect(await stored('D2')).toMatchObject({
      hosts: [{ id: hosts[0].id, deleted_at: null }],
      samples: [{ deleted_at: null }],
      tubes: [{ tube_id: `${tubes[0].tube_id}-2` }],
      tests: [{ sample_attribute: 'negativo' }],
    })
  })

  test('a laboratory that was deleted or renamed is a conflict too', async () => {
    const place = { state_province: 'SP', municipality: 'Campinas' }
    const laboratory = ['Lab Um', 'Lab Dois'].map((laboratorio) => ({ laboratorio, ...place }))
    await imported(owner, { laboratory })
    const [first, second] = await tableOf(server, 'laboratories')
    expect((await owner.delete(`/api/ext/admin/laboratories/${first.id}/`)).status).toBe(204)
    await editByHand(server, owner, 'laboratory', second.id, { laboratorio: 'Lab 2' })
    expect(await held(await previewed(owner, { laboratory }))).toEqual([
      'laboratory removed',
      'laboratory corrected',
    ])
  })
})

describe('a tube renumbered by hand', () => {
  test('stays one tube with one test, and its old number is free once the sheet has the new one', async () => {
    await imported(owner, sheetOf('R1'))
    await editByHand(server, owner, 'aliquot', (await stored('R1')).tubes[0].id, { material_entity: 7 })
    const job = await imported(owner, sheetOf('R1'))
    expect([await held(job), job.counts]).toEqual([['aliquot corrected'], { unchanged: 3, conflict: 1 }])
    expect((await previewed(owner, { diagnosis: sheetOf('R1').diagnosis })).counts).toEqual({ unchanged: 1 })
    const both = await previewed(owner, { aliquot: [aliquot('R1-S', 1), aliquot('R1-S', 7)] })
    expect(both.counts).toEqual({ created: 1, unchanged: 1 })
  })

  test('lends neither its values nor its test to the tube that took its number', async () => {
    const sheet = sheetOf('R2', [POSITIVE], { ofTube: { notes: 'do primeiro' } })
    await imported(owner, { ...sheet, aliquot: [...sheet.aliquot, aliquot('R2-S', 2)] })
    const [first, second] = (await stored('R2')).tubes
    await editByHand(server, owner, 'aliquot', first.id, { material_entity: 7 })
    await editByHand(server, owner, 'aliquot', second.id, { material_entity: 1 })
    expect(await held(await imported(owner, sheet))).toEqual(['aliquot reused'])
    expect(await stored('R2')).toMatchObject({
      tubes: [{}, { notes: null }],
      tests: [{ aliquot_id: first.id }],
    })
  })
})

describe('a blank part of a key, filled in', () => {
  test('is the same row for a host, a sample and a test, and the older sheet then changes nothing', async () => {
    const before = sheetOf('B1')
    before.sample.push(sample('B1', null, { material_sample: 'fezes' }))
    const after = sheetOf('B1', [{ event_date: '2024-03-10', run: 'P1' }], { ofHost: { project: 'Serra' } })
    after.sample.push(sample('B1', 'B1-F', { material_sample: 'fezes', event_date: '2024-03-05' }))
    await imported(owner, before)
    expect((await imported(owner, after)).counts).toEqual({ updated: 3, unchanged: 2 })
    expect(await stored('B1')).toMatchObject({
      hosts: [{ project: 'Serra' }],
      samples: [{}, { other_sample_id: 'B1-F', event_date: '2024-03-05' }],
      tests: [{ event_date: '2024-03-10', run: 'P1' }],
    })
    expect((await previewed(owner, before)).counts).toEqual({ unchanged: 5 })
  })

  test('is a new row while the file still lists the blank one, even further down', async () => {
    await imported(owner, sheetOf('B2'))
    const { host: hosts, ...rest } = sheetOf('B2', [{ event_date: '2024-04-01' }, {}])
    const job = await previewed(owner, { host: [host('B2', { project: 'Litoral' }), ...hosts], ...rest })
    expect(job.counts).toEqual({ created: 2, unchanged: 4 })
  })
})

describe('a row that may be a correction or a new record', () => {
  const FIRST = { event_date: '2024-03-10' }
  const SECOND = { event_date: '2024-03-12', ...POSITIVE }

  test.each([
    ['same', [['2024-03-12', 'positivo']]],
    [
      'new',
      [
        ['2024-03-10', 'negativo'],
        ['2024-03-12', 'positivo'],
      ],
    ],
  ])("is a question that accepting conflicts does not answer, and '%s' does", async (answer, tests) => {
    const id = `Q-${answer}`
    await imported(owner, sheetOf(id, [FIRST]))
    const job = await previewed(owner, sheetOf(id, [SECOND]), { accept: 'all' })
    const [{ key, errors }] = await job.rows('conflict')
    expect(errors[0].message).toMatch(
      /^Mesmo teste ou novo teste\? .*"10\/03\/2024" gravado, "12\/03\/2024" no arquivo/,
    )
    await decided(job, { [answer]: [key] })
    expect(await testsOf(id)).toEqual(tests)
    expect((await previewed(owner, sheetOf(id, [SECOND]))).counts).toEqual({ unchanged: 4 })
  })

  test('is asked of each row that could be the correction, until one is', async () => {
    await imported(owner, sheetOf('Q1', [FIRST]))
    const job = await previewed(owner, sheetOf('Q1', [SECOND, { event_date: '2024-03-11' }]))
    const asked = await job.rows('conflict')
    expect(asked.map(({ line }) => line)).toEqual([2, 3])
    await decided(job, { same: [asked[1].key] })
    expect(await testsOf('Q1')).toEqual([
      ['2024-03-11', 'negativo'],
      ['2024-03-12', 'positivo'],
    ])
  })

  test('is asked of hosts, samples and tubes, and not of what is plainly another record', async () => {
    const sheet = (project, event_date, number) => ({
      host: [host('Q2', { project }), host('Q3')],
      sample: [sample('Q3', null, { material_sample: 'fezes', event_date }), sample('Q3', 'Q3-S')],
      aliquot: [aliquot('Q3-S', number, { other_material_entity: 'T-9' })],
    })
    await imported(owner, sheet('Sera', '2024-03-05', 1))
    const job = await previewed(owner, sheet('Serra', '2024-03-06', 2))
    expect(await held(job)).toEqual(['host similar', 'sample similar', 'aliquot similar'])
    expect((await job.preview({ same: 'all' })).preview.total).toMatchObject({ created: 0, updated: 3 })
    const others = await previewed(owner, {
      host: [host('Q2', { project: 'Litoral', event_date: '2023-01-01' })],
      sample: [sample('Q3', null, { material_sample: 'urina' })],
    })
    expect(others.counts).toEqual({ created: 2 })
  })
})

describe('a sheet that is edited', () => {
  test('asks about a changed type or pathogen, while a second sheet of the same animals does not', async () => {
    const sheet = (material_sample, patogeno_scientific_name, ids = ['T1', 'T2']) => ({
      host: ['T1', 'T2'].map((id) => host(id)),
      sample: [
        ...ids.flatMap((id) =>
          sample(id, null, { material_sample: id === 'T1' ? material_sample : 'fezes' }),
        ),
        ...ids.map((id) => sample(id, `${id}-S`)),
      ],
      diagnosis: ids.map((id) => diagnosis(`${id}-S`, id === 'T1' ? { patogeno_scientific_name } : {})),
    })
    await imported(owner, sheet('fezes', 'Lyssavirus rabies'))
    const edited = await previewed(owner, sheet('urina', 'Leptospira'))
    expect(await held(edited)).toEqual(['sample similar', 'diagnosis similar'])
    expect((await edited.preview({ same: 'all' })).preview.entities).toMatchObject({
      sample: { created: 0, updated: 1 },
      diagnosis: { created: 0, updated: 1 },
      pathogen: { created: 1 },
    })
    const second = await previewed(owner, sheet('urina', 'Leptospira', ['T1']))
    expect(second.counts).toEqual({ created: 3, unchanged: 3 })
  })

  test('replaces a Ct with "Undetermined", and that with a later Ct', async () => {
    async function ctAfter(values) {
      await imported(
        owner,
        batchesOf(sheetOf('C1', [values])).map((batch) => ({ ...batch, noteLabels: ['Ct'] })),
      )
      const [{ ct, notes }] = (await stored('C1')).tests
      return [ct, notes]
    }
    await ctAfter({ ct: 38, notes: 'repetir' })
    expect(await ctAfter({ notes: 'Ct: Undetermined' })).toEqual([null, 'repetir\nCt: Undetermined'])
    expect(await ctAfter({ ct: 39 })).toEqual([39, 'repetir'])
  })

  test('with numbered rows is neither written over other animals when sorted, nor doubled when renamed', async () => {
    const numbered = (name, ...weights) =>
      batchesOf({
        host: weights.map((weight, at) => host(`${name}-${at + 2}`, { measurement_value_weight: weight })),
      }).map((batch) => ({ ...batch, columns: batch.fields.map(() => null) }))
    await imported(owner, numbered('campo', 30, 35))
    expect(await held(await previewed(owner, numbered('campo', 35, 30)))).toEqual(
      Array(2).fill('host shifted'),
    )
    const renamed = await previewed(owner, numbered('campo v2', 30, 35, 40))
    expect([await held(renamed), renamed.counts.created]).toEqual([Array(2).fill('host similar'), 1])
  })

  test('stores neither "idem" nor "-" from an exported row', async () => {
    await imported(owner, { host: ['X1', 'X2'].map((id) => host(id, { place_name: 'Gruta' })) })
    const typed = async (id, place_name) => host(id, { uuid: (await stored(id)).hosts[0].uuid, place_name })
    const job = await previewed(owner, { host: [await typed('X1', '-'), await typed('X2', 'idem')] })
    expect([job.counts, await job.errors()]).toEqual([{ unchanged: 1, refused: 1 }, ['Hospedeiros!H3 ditto']])
  })
})

describe('an older export', () => {
  const at = (box_position) => ({ ofTube: { freezer: 'F', box: 'Antiga', box_position } })

  test('does not revert a later import, while a current one can be edited', async () => {
    const person = await server.signIn()
    await imported(person, sheetOf('E1', [{}], at('A1')))
    const exported = async () =>
      (await person.post('/api/data-import/export-database/', { format: 'excel' })).body
    const older = await exported()
    await imported(person, sheetOf('E1', [{}], at('B5')))
    const { results } = await uploaded(person, older)
    expect(results.aliquotas.errors).toEqual([expect.stringContaining('"B5", alterado depois da exportação')])
    const [{ uuid, box_position }] = (await stored('E1')).tubes
    expect(box_position).toBe('B5')

    const [previous, last] = (await tableOf(server, 'change_sets')).slice(-3)
    const moved = (export_stamp, to) =>
      previewed(person, { aliquot: [aliquot('E1-S', 1, { ...at(to).ofTube, uuid, export_stamp })] })
    expect((await moved(last.uuid, 'A1')).counts).toEqual({ updated: 1 })
    expect(await held(await moved(previous.uuid, 'C3'))).toEqual(['aliquot newer'])
    // With no stamp, and with the stamps that another installation made in 2020 and in 2100.
    expect(await held(await moved(null, 'A1'))).toEqual(['aliquot newer'])
    expect(await held(await moved('016f5e66-e800-7000-8000-000000000000', 'C3'))).toEqual(['aliquot newer'])
    expect((await moved('03bb2cc3-d800-7000-8000-000000000000', 'C3')).counts).toEqual({ updated: 1 })
  })
})

describe('an undo', () => {
  const redo = (job) => job.start('redo').then(job.ended)

  test('keeps what a later import listed, until that one is undone too', async () => {
    const ids = ['U1', 'U2', 'U3', 'U4', 'U5', 'U6']
    const left = async () => (await tableOf(server, 'hosts', { project: 'Cresce' })).length
    const sheet = (rows) => ({ host: ids.slice(0, rows).map((id) => host(id, { project: 'Cresce' })) })
    const [first, second] = [await imported(owner, sheet(3)), await imported(owner, sheet(6))]
    await first.undo()
    expect(await left()).toBe(6)
    expect((await first.kept()).map(({ reason }) => reason)).toEqual(
      Array(3).fill('Consta de uma importação posterior.'),
    )
    expect((await second.undo()).entry.undo.removed.host).toBe(6)
    await redo(second)
    expect(await left()).toBe(6)
  })

  test('is undone: rows return with their ids and codes, values too, and it can be undone again', async () => {
    await imported(owner, { host: [host('U7', { measurement_value_weight: 20 })] })
    const job = await imported(owner, sheetOf('U7', [POSITIVE], { ofHost: { measurement_value_weight: 22 } }))
    const lasting = async () =>
      JSON.stringify(await stored('U7'), (name, value) =>
        ['version', 'modified'].includes(name) ? undefined : value,
      )
    const before = await lasting()
    expect((await job.undo()).entry).toMatchObject({ can_undo: false, can_redo: true })
    expect(await redo(job)).toMatchObject({
      state: 'completed',
      entry: {
        can_undo: true,
        undo: null,
        redo: { restored: { host: 1, sample: 1, aliquot: 1, diagnosis: 1 } },
      },
    })
    expect(await lasting()).toBe(before)
    expect((await owner.get('/api/registros/?search=U7-S')).body.count).toBe(1)
    await job.undo()
    expect(await stored('U7')).toMatchObject({ hosts: [{ measurement_value_weight: 20 }], samples: [] })
  })

  test('lets its rows be imported again with no conflict, and is then not undone into twins', async () => {
    await imported(owner, sheetOf('U8', []))
    const job = await imported(owner, sheetOf('U8'))
    await job.undo()
    expect((await imported(owner, sheetOf('U8'))).counts).toEqual({ created: 1, unchanged: 3 })
    await redo(job)
    expect(await job.kept()).toMatchObject([
      { entity: 'diagnosis', reason: expect.stringContaining('de novo') },
    ])
    expect(await testsOf('U8')).toHaveLength(1)
  })
})
