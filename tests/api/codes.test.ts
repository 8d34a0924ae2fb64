import { cpSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import ExcelJS from 'exceljs'
import pg from 'pg'
import { afterEach, describe, expect, test } from 'vitest'
import { tubeNumber } from '../../electron/domain/aliquots/number.ts'
import { restoreBackup } from '../../electron/server/exchange/backups/restore.ts'
import { exported } from '../support/exports.ts'
import {
  aliquot,
  diagnosis,
  host,
  imported,
  previewed,
  sample,
  tableOf,
  uploaded,
} from '../support/imports.ts'
import { ALIQUOT, SAMPLE, seedRecord } from '../support/records.ts'
import { scratchFolder } from '../support/scratch.ts'
import { apiClient, DIALECT, PASSWORD, startTestServer } from '../support/server.ts'

const running = []
afterEach(() => Promise.all(running.splice(0).map((server) => server.close())))

let people = 0

/** A server with one person at it. In a folder that was used before, that person takes over its records. */
async function installation(options?) {
  const server = await startTestServer(options)
  running.push(server)
  const person = await server.signIn({ email: `pessoa${++people}@exemplo.test` })
  await server.formGroup(...(await tableOf(server, 'users')).map((user) => ({ user })))
  const saved = async (reply) => {
    const { status, body } = await reply
    expect(status, JSON.stringify(body)).toBeLessThan(300)
    return body
  }
  return {
    server,
    person,
    seed: (parts?) => seedRecord(server, person, parts),
    addSample: (hospedeiro, material_sample) =>
      saved(person.post('/api/amostras/', { ...SAMPLE, hospedeiro, material_sample })),
    addTube: (material_sample_id_input, material_entity, values = {}) =>
      saved(
        person.post('/api/aliquotas/', { ...ALIQUOT, material_sample_id_input, material_entity, ...values }),
      ),
    scan: (code) => saved(person.get(`/api/ext/storage/tubes/find/?code=${code}`)),
    workbook: () => exported(person, { format: 'xlsx' }),
    stop: () => running.splice(running.indexOf(server), 1)[0].close(),
  }
}

const removed = (code) => ({ results: [], removed: { code, at: expect.stringMatching(/^\d{4}-\d\d-\d\dT/) } })

test('a number that is used again gets a new code, and the old label says that its tube was removed', async () => {
  const lab = await installation()
  const id = (await lab.seed()).sample.material_sample_id
  const first = await lab.addTube(id, 3)
  await lab.person.delete(`/api/aliquotas/${first.id}/`)
  const second = await lab.addTube(id, 3, { tube_id: first.tube_id })

  const again = { ...ALIQUOT, material_sample_id_input: id, material_entity: 4, uuid: first.uuid }
  expect((await lab.person.post('/api/aliquotas/', again)).body.uuid).toEqual([
    expect.stringContaining('removido'),
  ])
  expect([first.tube_id, second.tube_id]).toEqual([`${id}-A3`, `${id}-A3-2`])
  expect(await lab.scan(first.tube_id.toLowerCase())).toEqual(removed(first.tube_id))
  expect((await lab.scan(second.tube_id)).results).toMatchObject([{ id: second.id, code: second.tube_id }])
  expect((await lab.person.post('/api/ext/test-runs/targets/', { code: first.tube_id })).body).toEqual(
    removed(first.tube_id),
  )
})

test('a tube that is given another number keeps answering to its first label', async () => {
  const lab = await installation()
  const { sample: stored, aliquot: tube } = await lab.seed()
  const id = stored.material_sample_id
  const renumber = async (material_entity) =>
    (await lab.person.put(`/api/aliquotas/${tube.id}/`, { material_entity })).body.tube_id

  expect(await renumber(5)).toBe(`${id}-A5`)
  const other = await lab.addTube(id, 1)
  expect(other.tube_id).toBe(`${id}-A1-2`)
  expect((await lab.scan(`${id}-A1`)).results).toMatchObject([{ id: tube.id }])
  await lab.person.delete(`/api/aliquotas/${other.id}/`)
  expect(await renumber(1)).toBe(`${id}-A1`)
})

test('samples imported again in another order after an undo get new ids', async () => {
  const lab = await installation()
  await imported(lab.person, { host: [host('M1')] })
  const rows = ['sangue', 'fezes'].map((material_sample) => sample('M1', null, { material_sample }))
  const job = await imported(lab.person, { sample: rows })
  const [blood] = await tableOf(lab.server, 'samples')
  await job.undo()
  const taking = await previewed(lab.person, {
    sample: [{ ...rows[1], material_sample_id: blood.material_sample_id }],
  })
  expect(await taking.errors()).toEqual(['Amostras!B2 code-taken'])
  await imported(lab.person, { sample: rows.toReversed() })

  expect((await tableOf(lab.server, 'samples')).map((row) => row.material_sample_id.slice(-3))).toEqual([
    '003',
    '004',
  ])
  expect(await lab.scan(blood.material_sample_id)).toEqual(removed(blood.material_sample_id))
})

test('a file with catalogue numbers of its own comes in again after an undo, under the same codes', async () => {
  const lab = await installation()
  const file = {
    host: [host('M1', { catalog_number: 'MUSEU-7' })],
    sample: [sample('MUSEU-7', null, { material_sample: 'fezes' }), sample('MUSEU-7', 'MUSEU-7-Sample-001')],
    aliquot: [aliquot('MUSEU-7-Sample-001', 1)],
  }
  await (await imported(lab.person, file)).undo()
  await imported(lab.person, file)
  expect((await tableOf(lab.server, 'samples')).map((row) => row.material_sample_id)).toEqual([
    'MUSEU-7-Sample-003',
    'MUSEU-7-Sample-001',
  ])
  expect((await lab.scan('MUSEU-7-Sample-001-A1')).results).toMatchObject([{ material: 'Sangue' }])
})

test('two installations add samples and tubes to one host, and each then holds them all', async () => {
  const [a, b] = [await installation(), await installation()]
  const { host: animal, sample: shared } = await a.seed({ diagnosis: null })
  await uploaded(b.person, await a.workbook())
  const made = []
  for (const [lab, material, result] of [
    [a, 'fezes', 'negativo'],
    [b, 'soro', 'positivo'],
  ]) {
    const [{ id }] = await tableOf(lab.server, 'hosts')
    const own = await lab.addSample(id, material)
    const tube = await lab.addTube(shared.material_sample_id, 2)
    await imported(lab.person, {
      diagnosis: [own.material_sample_id, tube.tube_id].map((code) =>
        diagnosis(code, { sample_attribute: result }),
      ),
    })
    made.push(own.material_sample_id, tube.tube_id)
  }
  const [stem, site] = [animal.catalog_number, b.server.ctx.site]
  expect(made).toEqual([
    `${stem}-Sample-002`,
    `${stem}-Sample-001-A2`,
    `${stem}-Sample-002-${site}`,
    `${stem}-Sample-001-A2-${site}`,
  ])

  await uploaded(a.person, await b.workbook())
  await uploaded(b.person, await a.workbook())
  for (const lab of [a, b]) {
    const { diagnosticos } = await exported(lab.person, { format: 'json' })
    const results = Object.fromEntries(
      diagnosticos.map((row) => [row.tube_id ?? row.material_sample_id, row.sample_attribute]),
    )
    expect(made.map((code) => results[code])).toEqual(['negativo', 'negativo', 'positivo', 'positivo'])
    for (const code of made) expect((await lab.scan(code)).results).toMatchObject([{ code }])
  }
  const byNumber = await previewed(a.person, {
    diagnosis: [diagnosis(shared.material_sample_id, { material_entity: 2 })],
  })
  expect(await byNumber.errors()).toEqual(['Diagnósticos!D2 ambiguous'])
  const tubes = await tableOf(a.server, 'aliquots')
  expect(tubes.map((tube) => tubeNumber(tube.material_entity, tube.id, tubes))).toEqual([
    '#1',
    '#2',
    `#2-${site}`,
  ])
})

test("a sample that was moved to another installation's host is still numbered by the one that made it", async () => {
  const [a, b] = [await installation(), await installation()]
  const { host: theirs } = await b.seed({ host: { other_catalog_numbers: 'M2' }, sample: null })
  const { sample: moved } = await a.seed({ aliquot: null })
  await uploaded(a.person, await b.workbook())
  await a.person.post('/api/ext/corrections/move/', { sample_id: moved.id, host: theirs.uuid })
  await uploaded(b.person, await a.workbook())
  expect(await tableOf(b.server, 'samples')).toMatchObject([{ host_id: theirs.id }])

  const id = moved.material_sample_id
  expect([(await a.addTube(id, 1)).tube_id, (await b.addTube(id, 1)).tube_id]).toEqual([
    `${id}-A1`,
    `${id}-A1-${b.server.ctx.site}`,
  ])
})

test("a sheet may give a tube's label wherever it takes a sample's id", async () => {
  const lab = await installation()
  const { host: animal, sample: stored, aliquot: first } = await lab.seed({ diagnosis: null })
  const second = await lab.addTube(stored.material_sample_id, 2)
  const book = new ExcelJS.Workbook()
  book.addWorksheet('Alíquotas').addRows([
    ['ID da amostra', 'Observações'],
    [first.tube_id, 'um'],
    [second.tube_id, 'dois'],
  ])
  book.addWorksheet('Diagnósticos').addRows([
    ['ID da amostra', 'patogeno_scientific_name', 'sample_attribute'],
    [first.tube_id, 'Lyssavirus rabies', 'negativo'],
    [second.tube_id.toLowerCase(), 'Lyssavirus rabies', 'positivo'],
  ])
  await uploaded(lab.person, await book.xlsx.writeBuffer())
  expect((await tableOf(lab.server, 'aliquots')).map(({ notes }) => notes)).toEqual(['um', 'dois'])
  expect(
    (await tableOf(lab.server, 'diagnoses')).map((row) => [row.aliquot_id, row.sample_attribute]),
  ).toEqual([
    [first.id, 'negativo'],
    [second.id, 'positivo'],
  ])

  const codes = [first.tube_id, second.tube_id]
  const flat = await imported(lab.person, {
    sample: codes.map((code) => sample(animal.catalog_number, code)),
    diagnosis: codes.map((code) => diagnosis(code, { patogeno_scientific_name: 'Leptospira' })),
  })
  expect(flat.entities.sample.unchanged).toBe(2)
  expect((await tableOf(lab.server, 'diagnoses')).slice(2).map((row) => row.aliquot_id)).toEqual([
    first.id,
    second.id,
  ])
})

test("a tube's label names a sample that is new in the same file", async () => {
  const lab = await installation()
  const [animal, id] = ['BIONABIO-K7M2-000009', 'BIONABIO-K7M2-000009-Sample-001']
  const sheets = {
    Hospedeiros: [host('M1', { catalog_number: animal })],
    Amostras: [sample(animal, id)],
    Alíquotas: [aliquot(id, 1), aliquot(id, 2)],
    Diagnósticos: [diagnosis(`${id}-A2`)],
  }
  const book = new ExcelJS.Workbook()
  for (const [name, rows] of Object.entries(sheets))
    book.addWorksheet(name).addRows([Object.keys(rows[0]), ...rows.map(Object.values)])
  await uploaded(lab.person, await book.xlsx.writeBuffer())
  const [, second] = await tableOf(lab.server, 'aliquots')
  expect(second.tube_id).toBe(`${id}-A2`)
  expect(await tableOf(lab.server, 'diagnoses')).toMatchObject([{ aliquot_id: second.id }])
})

test('a database keeps its site code from one start to the next', async () => {
  const first = await installation(DIALECT === 'sqlite' ? { database: { dataDir: scratchFolder() } } : {})
  await first.stop()
  expect((await installation({ database: first.server.database })).server.ctx.site).toBe(
    first.server.ctx.site,
  )
})

test.runIf(DIALECT === 'postgres')('a copy of a PostgreSQL database takes a new site code', async () => {
  const first = await installation()
  await first.stop()
  const url = new URL(first.server.database.url)
  const client = new pg.Client(process.env.BIONABIO_TEST_POSTGRES)
  await client.connect()
  await client
    .query(`create database ${url.pathname.slice(1)}_copy template ${url.pathname.slice(1)}`)
    .finally(() => client.end())
  url.pathname += '_copy'
  expect((await installation({ database: { url: url.href } })).server.ctx.site).not.toBe(
    first.server.ctx.site,
  )
})

describe.runIf(DIALECT === 'sqlite')('a data folder', () => {
  const ANOTHER = { host: { other_catalog_numbers: 'M2' } }

  /** A folder with one host, a copy of it, and a sample of faeces that only the first has. */
  async function copiedFolder() {
    const [dataDir, copy] = [scratchFolder(), scratchFolder()]
    const open = (folder = dataDir) => installation({ database: { dataDir: folder } })
    let lab = await open()
    const { host: animal } = await lab.seed()
    await lab.stop()
    cpSync(dataDir, copy, { recursive: true, preserveTimestamps: true })
    lab = await open()
    const faeces = (await lab.addSample(animal.id, 'fezes')).material_sample_id
    const later = (await lab.seed(ANOTHER)).host.catalog_number
    await lab.stop()
    return { dataDir, copy, open, animal, faeces, later }
  }

  test('that is restored goes on from the codes that it had given', async () => {
    const { dataDir, copy, open, animal, faeces, later } = await copiedFolder()
    await restoreBackup(dataDir, join(copy, 'bionabio.sqlite'))
    const lab = await open()
    expect((await lab.addSample(animal.id, 'soro')).material_sample_id).toBe(
      `${animal.catalog_number}-Sample-003`,
    )
    expect((await lab.seed(ANOTHER)).host.catalog_number).toBe(later.replace(/2$/, '3'))
    expect(await lab.scan(faeces)).toEqual(removed(faeces))
  })

  test('that is restored gives no label to a draft that had been finished since', async () => {
    const [dataDir, copy] = [scratchFolder(), scratchFolder()]
    const open = () => installation({ database: { dataDir } })
    let lab = await open()
    const { host: animal } = await lab.seed()
    const draft = { hospedeiro: animal.id, uuid: crypto.randomUUID() }
    const { email } = lab.person.user
    await lab.person.post('/api/amostras/', { ...draft, is_draft: true })
    await lab.stop()
    cpSync(dataDir, copy, { recursive: true })
    async function finishDraft(material_sample) {
      lab = await open()
      const { access } = (await lab.server.visitor.post('/api/token/', { email, password: PASSWORD })).body
      const [{ uuid }] = await tableOf(lab.server, 'samples', { is_draft: 1 })
      const values = { ...SAMPLE, ...draft, uuid, material_sample }
      return (await apiClient(lab.server.url, access).post('/api/amostras/', values)).body.material_sample_id
    }
    const faeces = await finishDraft('fezes')
    await lab.stop()
    await restoreBackup(dataDir, join(copy, 'bionabio.sqlite'))

    expect(await finishDraft('soro')).toBe(`${animal.catalog_number}-Sample-003`)
    expect(await lab.scan(faeces)).toEqual(removed(faeces))
  })

  test.each([
    ['copied', ({ copy }) => copy],
    [
      'pasted over with an older copy',
      ({ copy, dataDir }) => (cpSync(copy, dataDir, { recursive: true }), dataDir),
    ],
    [
      'given an older database file',
      ({ copy, dataDir }) => (
        cpSync(join(copy, 'bionabio.sqlite'), join(dataDir, 'bionabio.sqlite')),
        dataDir
      ),
    ],
    [
      'restored over a damaged database',
      async ({ copy, dataDir }) => {
        writeFileSync(join(dataDir, 'bionabio.sqlite'), 'danificado')
        await restoreBackup(dataDir, join(copy, 'bionabio.sqlite'))
        return dataDir
      },
    ],
  ])('that is %s takes a new site code', async (_, act) => {
    const folder = await copiedFolder()
    const lab = await folder.open(await act(folder))
    const { site } = lab.server.ctx
    expect(folder.later).not.toContain(site)
    expect((await lab.addSample(folder.animal.id, 'soro')).material_sample_id).toBe(
      `${folder.faeces}-${site}`,
    )
    expect((await lab.seed(ANOTHER)).host.catalog_number).toBe(`BIONABIO-${site}-000002`)
    expect((await lab.scan(folder.faeces)).results).toEqual([])
  })
})
