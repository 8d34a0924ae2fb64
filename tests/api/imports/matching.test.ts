import { randomUUID } from 'node:crypto'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import {
  aliquot,
  batchesOf,
  diagnosis,
  host,
  imported,
  previewed,
  sample,
  tableOf,
} from '../../support/imports.ts'
import { HIDDEN_NAME, seedRecord } from '../../support/records.ts'
import { startTestServer } from '../../support/server.ts'

let server, owner, mate, other, admin

beforeAll(async () => {
  server = await startTestServer()
  owner = await server.signIn({ name: `Dono ${HIDDEN_NAME}` })
  mate = await server.signIn()
  other = await server.signIn()
  admin = await server.signIn({ is_staff: true })
  await server.formGroup(owner, mate)
})
afterAll(() => server.close())

const one = async (table, where) => (await tableOf(server, table, where))[0]
const hostNamed = (id) => one('hosts', { other_catalog_numbers: id })
const sampleNamed = (code) => one('samples', { other_sample_id: code })

describe('new rows', () => {
  const file = {
    host: [host('N1', { institution_code: 'Instituto Novo', municipality: 'MAIRIPORA' })],
    sample: [sample('N1', 'N1-A'), sample('N1', null, { material_sample: 'soro' })],
    aliquot: [aliquot('N1-A', 1)],
    diagnosis: [
      diagnosis('N1-A', { material_entity: 1, patogeno_scientific_name: 'lyssavirus RABIES' }),
      diagnosis('N1-A', { patogeno_scientific_name: 'Agente fictício', target_pathogen: 'Vírus' }),
    ],
  }

  test('get ids, listed ranks and links, are searchable, and the same file again changes nothing', async () => {
    const job = await previewed(owner, file)
    expect(job.counts).toEqual({ created: 8 })
    expect(await hostNamed('N1')).toBeUndefined()
    await job.commit()

    const { id: importId } = await one('imports', { job_id: job.id })
    const stored = await hostNamed('N1')
    expect(stored).toMatchObject({
      catalog_number: `BIONABIO-${server.ctx.site}-000001`,
      sex: 'D',
      municipality: 'Mairiporã',
      family: 'Phyllostomidae',
      original_scientific_name: 'Desmodus rotundus',
      owner_id: owner.user.id,
      import_id: importId,
    })
    const samples = await tableOf(server, 'samples', { host_id: stored.id })
    expect(samples.map((each) => [each.material_sample_id, each.other_sample_id])).toEqual([
      [`${stored.catalog_number}-Sample-001`, 'N1-A'],
      [`${stored.catalog_number}-Sample-002`, null],
    ])
    const tube = await one('aliquots', { sample_id: samples[0].id })
    const tests = await tableOf(server, 'diagnoses', { sample_id: samples[0].id })
    expect(tests).toMatchObject([
      { aliquot_id: tube.id, patogeno_scientific_name: 'Lyssavirus rabies' },
      { aliquot_id: null, diagnostico_id: expect.stringMatching(/^DIAG-\d+-[0-9A-F]{12}$/) },
    ])
    expect(await one('pathogens', { import_id: importId })).toMatchObject({
      scientific_name: 'Agente fictício',
      type: 'Vírus',
    })
    expect(await one('institutions', { import_id: importId })).toMatchObject({ name_key: 'instituto novo' })
    expect(await tableOf(server, 'history', { import_id: importId })).toMatchObject([{ entity: 'import' }])
    expect((await owner.get('/api/registros/?search=N1-A')).body.count).toBe(1)

    expect((await imported(owner, file)).counts).toEqual({ unchanged: 6 })
    expect(await hostNamed('N1')).toEqual(stored)
    expect((await seedRecord(server, owner)).host.catalog_number).toMatch(/-000002$/)
  })

  test('are checked again whatever the client says, and children of a failed row are skipped apart', async () => {
    const job = await imported(owner, {
      host: [
        host('B1', { event_date: '2020-02-31', sex: '40g' }),
        host('B2', { municipality: 'Curitiba' }),
        host('B3', { scientific_name: null }),
        host(null),
        host('B5', { vitality: 'vivo', pathway: 'colecao' }),
        host('B6', { measurement_value_weight: { a: 1 } }),
        host('B7'),
        host('b7'),
      ],
      sample: [sample('B1', 'B1-A'), sample('nenhum', 'B0-A')],
      aliquot: [aliquot('B1-A', 1)],
    })
    expect(job.counts).toEqual({ created: 1, refused: 8, skipped: 2 })
    expect(await job.errors()).toEqual([
      'Hospedeiros!G2 unknown-term',
      'Hospedeiros!F2 date_impossible',
      'Hospedeiros!E3 unknown_municipality',
      'Hospedeiros!C4 missing',
      'Hospedeiros!B5 missing',
      'Hospedeiros!I6 inconsistent',
      'Hospedeiros!J7 wrong-kind',
      'Hospedeiros!B9 duplicate',
      'Amostras!A2 parent-failed',
      'Amostras!A3 unknown-parent',
      'Alíquotas!A2 parent-failed',
    ])
    const messages = (await job.rows('errors')).map(({ errors }) => errors[0].message)
    expect(messages[6]).toContain('Hospedeiros!B8')
    expect(messages[7]).toContain('Hospedeiros!A2')
  })

  test('keep their catalogue numbers, which are never given again', async () => {
    const own = (serial) => `BIONABIO-${server.ctx.site}-${serial}`
    const job = await imported(owner, {
      host: [
        host('C1'),
        host('C2', { catalog_number: own('000500') }),
        host('C3', { catalog_number: 'BIONABIO-OUTRO-000009' }),
      ],
      sample: [
        sample('C3', 'C3-A'),
        sample('C3', 'BIONABIO-OUTRO-000009-Sample-007'),
        sample('C3', `${own('000500')}-Sample-001`),
      ],
    })
    expect((await tableOf(server, 'hosts')).slice(-3).map((each) => each.catalog_number)).toEqual([
      own('000501'),
      own('000500'),
      'BIONABIO-OUTRO-000009',
    ])
    expect((await sampleNamed('C3-A')).material_sample_id).toBe(
      `BIONABIO-OUTRO-000009-Sample-008-${server.ctx.site}`,
    )
    expect(await job.errors()).toEqual(['Amostras!B4 other-parent'])

    await job.undo()
    const again = await imported(owner, { host: [host('C1'), host('C4', { catalog_number: own('000501') })] })
    expect(await again.errors()).toEqual(['Hospedeiros!G3 number-retired'])
    expect((await hostNamed('C1')).catalog_number).toBe(own('000502'))
  })
})

describe('stored rows', () => {
  test('are updated by a group mate, with blanks left alone and the old values in history', async () => {
    await imported(owner, { host: [host('U1', { sex: 'F', notes: 'Antiga', extras: { cor: 'parda' } })] })
    const job = await imported(mate, {
      host: [
        {
          institution_code: 'inst',
          other_catalog_numbers: 'U1',
          sex: null,
          measurement_value_weight: 31.5,
          extras: { dente: '2' },
        },
      ],
    })
    expect((await job.rows('updated'))[0].changes).toMatchObject([
      { label: 'Peso (g)', before: '', after: '31,5' },
      { before: 'cor: parda', after: 'cor: parda; dente: 2' },
    ])
    const stored = await hostNamed('U1')
    expect(stored).toMatchObject({
      sex: 'F',
      notes: 'Antiga',
      institution_code: 'INST',
      version: 2,
      owner_id: owner.user.id,
    })
    const event = await one('history', { host_id: stored.id })
    expect(event).toMatchObject({ action: 'update', user_id: mate.user.id })
    expect(JSON.parse(event.before)).toEqual({ measurement_value_weight: null, extras: { cor: 'parda' } })
  })

  test('are found by UUID first, and never change their ids', async () => {
    await imported(owner, { host: ['I1', 'I2', 'I3', 'I4'].map((id) => host(id)) })
    const [first, second, third] = await Promise.all(['I1', 'I2', 'I3'].map(hostNamed))
    const job = await imported(owner, {
      host: [
        host('I9', { uuid: first.uuid, catalog_number: null }),
        host('I2', { uuid: randomUUID(), catalog_number: second.catalog_number }),
        host('I4', { catalog_number: third.catalog_number }),
      ],
    })
    expect(await job.errors()).toEqual(['Hospedeiros!G3 identity-mismatch', 'Hospedeiros!B4 id-taken'])
    expect((await hostNamed('I9')).id).toBe(first.id)
  })

  test('take children by either id, and a lab id that two projects share needs its project', async () => {
    await imported(owner, { host: [host('R1', { project: 'Um' }), host('R1', { project: 'Dois' })] })
    const [first, second] = await tableOf(server, 'hosts', { other_catalog_numbers: 'R1' })
    const job = await imported(owner, {
      sample: [
        sample('R1', 'R-A'),
        sample('r1', 'R-B', { project: 'dois' }),
        sample(first.catalog_number, 'R-C', { event_date: '2020' }),
      ],
    })
    expect(await job.errors()).toEqual(['Amostras!A2 ambiguous-parent'])
    expect(await job.rows('warnings')).toMatchObject([
      { line: 4, warnings: [{ code: 'date-before-parent' }] },
    ])
    expect((await sampleNamed('R-B')).host_id).toBe(second.id)

    const ours = (await sampleNamed('R-C')).material_sample_id
    const children = await imported(owner, {
      sample: [sample(first.catalog_number, 'R-D')],
      aliquot: [aliquot('R-B', 1), aliquot(ours, 1)],
      diagnosis: [diagnosis('R-C', { material_entity: 1 }), diagnosis('R-C', { material_entity: 2 })],
    })
    expect(children.counts).toEqual({ created: 4, refused: 1 })
    expect((await sampleNamed('R-D')).material_sample_id).toBe(`${first.catalog_number}-Sample-002`)
  })

  test("of someone else's are errors that name nobody, for an administrator too", async () => {
    const record = await seedRecord(server, owner)
    for (const stranger of [other, admin]) {
      const job = await imported(stranger, [
        ...batchesOf({
          host: [
            host(record.host.other_catalog_numbers, { notes: 'x' }),
            host('X', { uuid: record.host.uuid }),
          ],
        }),
        ...batchesOf({
          sample: [sample(record.host.catalog_number, 'X-A')],
          aliquot: [aliquot(record.sample.material_sample_id, 2)],
        }),
      ])
      expect((await job.errors()).map((error) => error.split(' ')[1])).toEqual(Array(4).fill('not-owner'))
      expect(JSON.stringify(await job.rows('errors'))).not.toContain(HIDDEN_NAME)
    }
    const hijack = await imported(other, {
      host: [host('X1')],
      sample: [sample('X1', 'X1-A'), sample('X1', null, { uuid: record.sample.uuid, notes: 'x' })],
      aliquot: [aliquot('X1-A', 1, { uuid: record.aliquot.uuid, notes: 'x' })],
      diagnosis: [diagnosis('X1-A', { diagnostico_id: record.diagnosis.diagnostico_id })],
    })
    expect((await hijack.errors()).map((error) => error.split(' ')[1])).toEqual(Array(3).fill('other-parent'))
  })

  test('in the bin are neither changed nor made again', async () => {
    const file = { host: [host('L1')], sample: [sample('L1', 'L1-A'), sample('L1', 'L1-B')] }
    await imported(owner, file)
    await owner.delete(`/api/registros/${(await sampleNamed('L1-A')).id}/`)
    expect((await previewed(owner, file)).counts).toEqual({ unchanged: 2, conflict: 1 })
    expect(await (await previewed(owner, { aliquot: [aliquot('L1-A', 1)] })).errors()).toEqual([
      'Alíquotas!A2 in-bin',
    ])
  })
})

describe('tubes', () => {
  const at = (number, box_position, box = 'Cx1') =>
    aliquot('T1-A', number, { freezer: 'F1', box, box_position })
  const places = async () =>
    (await tableOf(server, 'aliquots', { freezer: 'F1' })).map((tube) => `${tube.box} ${tube.box_position}`)

  test('never share a position, may swap, and leave the box when used up', async () => {
    const first = await imported(owner, {
      host: [host('T1')],
      sample: [sample('T1', 'T1-A')],
      aliquot: [at(1, 'A1'), at(2, 'A2'), at(3, 'A3'), at(4, 'a03')],
    })
    expect(await first.errors()).toEqual(['Alíquotas!E5 position-taken'])

    const queue = await imported(owner, { aliquot: [at(1, 'A2'), at(2, 'A3'), at(4, 'A1')] })
    expect(queue.counts).toEqual({ refused: 3 })

    const swap = await imported(owner, {
      aliquot: [at(4, 'A3'), at(1, 'A2'), at(2, 'A1'), at(3, 'A3', 'Cx2')],
    })
    expect(await places()).toEqual(['Cx1 A2', 'Cx1 A1', 'Cx2 A3', 'Cx1 A3'])
    await swap.undo()
    expect(await places()).toEqual(['Cx1 A1', 'Cx1 A2', 'Cx1 A3'])

    await imported(owner, { aliquot: [at(5, 'A1'), aliquot('T1-A', 1, { tube_status: 'esgotado' })] })
    expect(await places()).toEqual(['Cx1 null', 'Cx1 A2', 'Cx1 A3', 'Cx1 A1'])
  })
})

test('a retest supersedes one test of its own sample, wherever that is in the file', async () => {
  const test = (id, supersedes?, code = 'S1-A') => diagnosis(code, { diagnostico_id: id, supersedes })
  const file = {
    host: [host('S1')],
    sample: [sample('S1', 'S1-A'), sample('S1', 'S1-B')],
    diagnosis: [
      test('D3', 'D2'),
      test('D2', 'D1'),
      test('D1'),
      test('D4', 'D1'),
      test('D5', 'D6'),
      test('D6', 'D5'),
      test('D7', 'D3', 'S1-B'),
      test('D8', 'D4'),
    ],
  }
  const job = await imported(owner, file)
  expect((await job.errors()).sort()).toEqual(
    [
      'Diagnósticos!E5 already-superseded',
      'Diagnósticos!E6 circular',
      'Diagnósticos!E7 circular',
      'Diagnósticos!E8 unknown-parent',
      'Diagnósticos!A9 parent-failed',
    ].sort(),
  )
  const [d1, d2, d3] = await Promise.all(
    ['D1', 'D2', 'D3'].map((id) => one('diagnoses', { diagnostico_id: id })),
  )
  expect([d1.supersedes_id, d2.supersedes_id, d3.supersedes_id]).toEqual([null, d1.id, d2.id])
  expect((await previewed(owner, file)).counts).toEqual({ unchanged: 6, refused: 4, skipped: 1 })

  const later = await imported(owner, { diagnosis: [test('D1', 'D3'), test('D9')] })
  expect(await later.errors()).toEqual(['Diagnósticos!E2 circular'])
  const linked = await imported(owner, { diagnosis: [test('D9', 'D10'), test('D10')] })
  expect((await one('diagnoses', { diagnostico_id: 'D9' })).supersedes_id).toBe(
    (await one('diagnoses', { diagnostico_id: 'D10' })).id,
  )
  expect((await linked.undo()).entry.undo).toMatchObject({
    removed: { diagnosis: 1 },
    restored: { diagnosis: 1 },
  })
})

test('a member adds pathogens and institutions but no laboratory, and an unchanged laboratory is no error', async () => {
  const laboratory = { laboratorio: 'Laboratório Fictício', contato1: 'lab@exemplo.test' }
  await imported(admin, {
    laboratory: [laboratory],
    institution: [{ institution_code: 'UFX', name: 'Universidade Fictícia' }],
  })
  const job = await imported(other, {
    laboratory: [{ ...laboratory, uuid: randomUUID() }, { laboratorio: 'Outro' }],
    institution: [{ institution_code: 'ufx', name: 'Outro nome' }, { institution_code: 'UFY' }],
    pathogen: [{ scientific_name: 'Patógeno fictício', type: 'Fungo' }],
  })
  expect(job.counts).toEqual({ created: 2, unchanged: 1, refused: 2 })
  expect(await job.errors()).toEqual(['Instituições!B2 not-owner', 'Laboratórios!A3 admin-only'])
  const changed = { laboratory: [{ ...laboratory, contato1: 'outro@exemplo.test' }] }
  expect((await previewed(other, changed)).counts).toEqual({ refused: 1 })
  expect((await previewed(admin, changed)).counts).toEqual({ updated: 1 })
})
