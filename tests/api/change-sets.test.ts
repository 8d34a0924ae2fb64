import fc from 'fast-check'
import { afterEach, beforeEach, expect, test } from 'vitest'
import { fieldEntries } from '../../electron/domain/catalogue/entities.ts'
import { applyChanges } from '../../electron/server/store/changes/apply.ts'
import { writeAs } from '../../electron/server/store/changes/writer.ts'
import { undoChangeSet } from '../../electron/server/store/undo/undo.ts'
import { editByHand, host, imported, previewed, sample, tableOf } from '../support/imports.ts'
import { ALIQUOT, DIAGNOSIS, HOST, SAMPLE, seedRecord } from '../support/records.ts'
import { startTestServer } from '../support/server.ts'
import { validValues } from '../support/valid-data.ts'

let server, owner

beforeEach(async () => {
  server = await startTestServer()
  owner = await server.signIn()
})
afterEach(() => server.close())

const write = (work) => writeAs(server.ctx, { userId: owner.user.id, workstation: 'teste' }, work)
const last = async (table) => (await tableOf(server, table)).at(-1)
const undo = ({ id }) => write((writer) => undoChangeSet(writer, id, { ownerIds: [owner.user.id] }))
const ranks = ({ vernacular_name, classe, order, family, genus }) => [
  vernacular_name,
  classe,
  order,
  family,
  genus,
]

test.each([
  ['leaves the ranks out', {}],
  [
    "still carries the bat's ranks",
    { vernacular_name: 'morcego-vampiro-comum', order: 'Chiroptera', genus: 'Desmodus' },
  ],
])('a sheet that corrects a bat to an unlisted opossum and %s clears them', async (_, stale) => {
  await imported(owner, { host: [host('M1')] })
  expect(await last('hosts')).toMatchObject({ vernacular_name: 'morcego-vampiro-comum', order: 'Chiroptera' })
  const file = { host: [host('M1', { scientific_name: 'Marmosops fictus', ...stale })] }
  await imported(owner, file, { accept: 'all' })

  expect(ranks(await last('hosts'))).toEqual([null, null, null, null, null])
  expect((await last('hosts')).original_scientific_name).toBe('Desmodus rotundus')
  expect((await previewed(owner, file)).counts).toEqual({ unchanged: 1 })
})

test("a sample that is the capture's follows its host, by form, import and undo, until it is given a date of its own", async () => {
  const rows = [{ mesmo_captura: true }, { material_sample: 'fezes', event_date: '2024-03-05' }]
  await imported(owner, {
    host: [host('M1', { sis_bio: '111' })],
    sample: rows.map((values) => sample('M1', null, values)),
  })
  const dates = async () =>
    (await tableOf(server, 'samples')).map((row) => `${row.event_date} ${row.sis_bio}`)
  expect(await dates()).toEqual(['2024-03-05 111', '2024-03-05 null'])

  const { id } = await last('hosts')
  await owner.put(`/api/hospedeiros/${id}/`, { event_date: '2024-03-04' })
  const job = await imported(owner, { host: [host('M1', { event_date: null, sis_bio: '222' })] })
  expect(await dates()).toEqual(['2024-03-04 222', '2024-03-05 null'])
  await job.undo()
  expect(await dates()).toEqual(['2024-03-04 111', '2024-03-05 null'])

  const [following] = await tableOf(server, 'samples')
  expect(
    (await owner.put(`/api/ext/samples/${following.id}/`, { event_date: '2024-03-09' })).body.mesmo_captura,
  ).toBe(false)
  await owner.put(`/api/hospedeiros/${id}/`, { sis_bio: '333' })
  expect(await dates()).toEqual(['2024-03-09 111', '2024-03-05 null'])
})

test('a blank that an old sheet leaves stays blank', async () => {
  await imported(owner, { host: [host('M1', { event_date: null })], sample: [sample('M1', 'S1')] })
  expect(await last('hosts')).toMatchObject({ vitality: null, event_date: null, locality: null, sex: 'D' })
  expect(await last('samples')).toMatchObject({
    event_date: null,
    mesmo_captura: null,
    colecao_voucher: null,
  })
})

test('a transfer of ownership is one change set, and raises each version', async () => {
  const records = [await seedRecord(server, owner), await seedRecord(server, owner)]
  const admin = await server.signIn({ is_staff: true })
  await admin.post(`/api/ext/admin/users/${owner.user.id}/transfer/`, { to: admin.user.id })
  expect((await tableOf(server, 'hosts')).map(({ version }) => version)).toEqual(records.map(() => 2))
  const set = await last('change_sets')
  expect(set).toMatchObject({ kind: 'transfer', user_id: admin.user.id, site: server.ctx.site })
  expect(await tableOf(server, 'history', { change_set_id: set.id, entity: 'host' })).toHaveLength(2)
})

test('a change set names its rows by UUID, and a stale version or a taken place writes nothing', async () => {
  const { host: stored, aliquot } = await seedRecord(server, owner, {
    aliquot: { freezer: 'F', box: 'C', box_position: 'A1' },
  })
  const uuid = crypto.randomUUID()
  const changes = (version, box_position) => [
    { entity: 'sample', uuid, values: { ...SAMPLE, host_id: stored.uuid } },
    { entity: 'aliquot', values: { ...ALIQUOT, sample_id: uuid, freezer: 'F', box: 'C', box_position } },
    { entity: 'host', uuid: stored.uuid, version, values: { identified_by: null } },
  ]
  const before = await tableOf(server, 'change_sets')
  await expect(write((writer) => applyChanges(writer, changes(2, 'A2')))).rejects.toMatchObject({
    status: 409,
  })
  await expect(write((writer) => applyChanges(writer, changes(1, 'A1')))).rejects.toMatchObject({
    status: 400,
  })
  await write((writer) =>
    applyChanges(writer, [{ entity: 'aliquot', uuid: aliquot.uuid, values: { box: 'C' } }]),
  )
  expect(await tableOf(server, 'change_sets')).toEqual(before)

  await write((writer) => applyChanges(writer, changes(1, 'A2')))
  expect(await last('aliquots')).toMatchObject({ tube_id: `${stored.catalog_number}-Sample-002-A1` })
  expect(await last('hosts')).toMatchObject({ identified_by: null, version: 2 })
  expect(await tableOf(server, 'change_sets')).toHaveLength(before.length + 1)
})

test('a change set is undone by a new one, which can itself be undone', async () => {
  const { host: stored, sample: first, aliquot, diagnosis } = await seedRecord(server, owner)
  const state = async () => {
    const tables = await Promise.all(
      ['hosts', 'samples', 'aliquots', 'diagnoses', 'boxes'].map((name) => tableOf(server, name)),
    )
    return tables.map((rows) => rows.map(({ version, modified, ...values }) => values))
  }
  const before = await state()
  await write((writer) =>
    applyChanges(writer, [
      { entity: 'diagnosis', uuid: diagnosis.uuid, values: null },
      { entity: 'box', values: { freezer: 'F', box: 'C', row_count: 9, column_count: 9 } },
      {
        entity: 'aliquot',
        uuid: aliquot.uuid,
        values: { material_entity: 2, freezer: 'F', box: 'C', box_position: 'B2' },
      },
      { entity: 'aliquot', values: { ...ALIQUOT, sample_id: first.uuid } },
      { entity: 'host', uuid: stored.uuid, values: { scientific_name: 'Didelphis albiventris' } },
    ]),
  )
  const after = await state()
  expect((await undo(await last('change_sets'))).kept).toEqual([])
  expect(await state()).toEqual(before)
  expect((await undo(await last('change_sets'))).kept).toEqual([])
  expect(await state()).toEqual(after)
})

test('an undo keeps and lists what was changed or relied on since', async () => {
  const { sample: stored, aliquot } = await seedRecord(server, owner, { diagnosis: null })
  const set = await last('change_sets')
  await editByHand(server, owner, 'aliquot', aliquot.id, { notes: 'visto' })
  const { kept } = await undo(set)
  expect(kept.slice(0, 2)).toEqual([
    { entity: 'aliquot', record: aliquot.tube_id, reason: 'Foi alterado depois.' },
    { entity: 'sample', record: stored.material_sample_id, reason: 'Tem alíquotas que permanecem.' },
  ])
  expect(await tableOf(server, 'aliquots')).toHaveLength(1)
})

/** Valid values without the generated ones, and with what the forms' routes require. */
function typed(entity, required, more = {}) {
  const generated = fieldEntries(entity).flatMap(([name, field]) => (field.generated ? name : []))
  return fc.tuple(validValues(entity), fc.record(more, { requiredKeys: [] })).map(([values, extra]) => {
    const given = Object.entries({ ...values, ...extra }).filter(
      ([name, value]) => value !== null && !generated.includes(name),
    )
    return { ...required, ...Object.fromEntries(given) }
  })
}

test('a form and an import store the same rows from the same values', async () => {
  const species = fc.constantFrom('Desmodus rotundus', 'Didelphis albiventris', 'Marmosops fictus')
  const record = fc.record({
    host: typed(
      'host',
      { event_date: HOST.event_date, sex: 'F' },
      { scientific_name: species, order: fc.constant(null) },
    ),
    sample: typed('sample', SAMPLE, {
      mesmo_captura: fc.constant(true),
      sis_bio: fc.constant(null),
      depositado_colecao: fc.constant(true),
      colecao_voucher: fc.constant(null),
    }),
    aliquot: typed('aliquot', ALIQUOT, { box_position: fc.constant(null) }),
    diagnosis: typed('diagnosis', DIAGNOSIS).map((values) => ({
      ...values,
      state_province: 'SP',
      municipality: 'Campinas',
    })),
    corrected: species,
  })
  const twin = await startTestServer()
  const importer = await twin.signIn()
  const saved = async (reply) => {
    const { status, body } = await reply
    expect(status, JSON.stringify(body)).toBeLessThan(300)
    return body
  }
  /** Each installation has its own site code, UUIDs and clock. */
  async function rowsOf(installation) {
    const tables = await Promise.all(
      ['hosts', 'samples', 'aliquots', 'diagnoses'].map((name) => tableOf(installation, name)),
    )
    const rows = tables
      .flat()
      .map(({ uuid, created_at, modified, import_id, diagnostico_id, ...values }) => values)
    return JSON.parse(JSON.stringify(rows).replaceAll(installation.ctx.site, 'SITE'))
  }
  const file = { host: [], sample: [], aliquot: [], diagnosis: [] }
  const edits = new Map()
  try {
    for (const [index, values] of fc.sample(record, { seed: 20_261_229, numRuns: 40 }).entries()) {
      const id = `M${index}`
      const animal = { ...values.host, other_catalog_numbers: id }
      // The form's route says 'vivo' for a blank, which a sheet leaves blank.
      if (!animal.vitality)
        Object.assign(animal, {
          vitality: 'vivo',
          pathway: null,
          euthanasia_protocol: null,
          decomposition_state: null,
        })
      const stored = await saved(owner.post('/api/hospedeiros/', animal))
      const taken = await saved(
        owner.post('/api/amostras/', { ...values.sample, other_sample_id: id, hospedeiro: stored.id }),
      )
      const tube = await saved(
        owner.post('/api/aliquotas/', {
          ...values.aliquot,
          material_sample_id_input: taken.material_sample_id,
        }),
      )
      await saved(
        owner.post('/api/diagnostics/diagnosticos/', { ...values.diagnosis, aliquota_id_input: tube.id }),
      )
      file.host.push(animal)
      file.sample.push({ ...values.sample, other_sample_id: null, material_sample_id: id, hospedeiro: id })
      file.aliquot.push({ ...values.aliquot, material_sample_id: id })
      file.diagnosis.push({
        ...values.diagnosis,
        material_sample_id: id,
        material_entity: tube.material_entity,
      })
      edits.set(stored.id, { ...animal, scientific_name: values.corrected, event_date: '2001-02-03' })
    }
    await imported(importer, file)
    expect(await rowsOf(twin)).toEqual(await rowsOf(server))

    for (const [id, edit] of edits) await saved(owner.put(`/api/hospedeiros/${id}/`, edit))
    await imported(importer, { host: [...edits.values()] }, { accept: 'all' })
    expect(await rowsOf(twin)).toEqual(await rowsOf(server))
  } finally {
    await twin.close()
  }
})
