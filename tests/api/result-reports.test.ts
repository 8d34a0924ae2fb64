import { afterAll, beforeAll, expect, onTestFinished, test, vi } from 'vitest'
import { documentHtml } from '../../electron/domain/documents/html.ts'
import { restoreBackup } from '../../electron/server/exchange/backups/restore.ts'
import { copyDatabase } from '../../electron/server/platform/db/backup.ts'
import { deleteEntity, insertEntity, updateEntity } from '../../electron/server/store/changes/apply.ts'
import { writeAs } from '../../electron/server/store/changes/writer.ts'
import { diagnosis, host, imported, sample, tableOf } from '../support/imports.ts'
import { testPooled } from '../support/pools.ts'
import { DIAGNOSIS, seedRecord } from '../support/records.ts'
import { draftOf, issue, ORDER, REPORTS } from '../support/result-reports.ts'
import { actOn, CONTROLS, DUPLEX, readRun, runWith, saveAssay } from '../support/runs.ts'
import { scratchFolder } from '../support/scratch.ts'
import { DIALECT, startTestServer } from '../support/server.ts'

const PIXEL =
  'data:image/png;base64,iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg=='
let server, owner, other, admin

beforeAll(async () => {
  server = await startTestServer()
  owner = await server.signIn({ name: 'Dona Fictícia', institution: 'Instituto Fictício' })
  other = await server.signIn()
  admin = await server.signIn({ is_staff: true })
})
afterAll(() => server.close())

const record = (parts?) => seedRecord(server, owner, parts)
const of = (...records) => ({ ids: records.map((each) => each.sample.id).join() })
const write = (work) => writeAs(server.ctx, { userId: owner.user.id, workstation: 'teste' }, work)
const edit = (entity, row, values) => write((writer) => updateEntity(writer, entity, row, values))
const retest = ({ sample }, values) =>
  write((writer) => insertEntity(writer, 'diagnosis', { ...DIAGNOSIS, sample_id: sample.id, ...values }))
const read = async ({ uuid }) => (await owner.get(`${REPORTS}${uuid}/`)).body
const lastChange = async () => (await owner.get('/api/ext/changes/')).body.results[0]
const undo = async ({ id }) => (await owner.post(`/api/ext/changes/${id}/undo/`)).body
const resultsOf = async (subject) => (await draftOf(owner, subject)).lines.map(({ result }) => result)

test('a report holds what was issued, as text, whatever changes later', async () => {
  const bat = await record({ diagnosis: { sample_attribute: 'positivo', ct: 21.5 } })
  const first = await read((await issue(owner, { animal: bat.host.uuid })).body)
  expect(first.document.letterhead).toEqual({ name: 'Instituto Fictício', details: '', logo: null })

  const letterhead = { name: 'Laboratório <b>', details: 'Rua Fictícia', logo: PIXEL }
  await admin.put(`${REPORTS}letterhead/`, letterhead)
  const issued = await read((await issue(owner, of(bat), { remarks: '</style><h1>' })).body)
  expect([first, issued].map(({ number }) => number.slice(-5))).toEqual(['-0001', '-0002'])
  const html = documentHtml(issued.document)
  for (const text of [
    PIXEL,
    'Laboratório &lt;b&gt;',
    '&lt;/style&gt;',
    bat.aliquot.tube_id,
    bat.host.scientific_name,
  ])
    expect(html).toContain(text)
  for (const text of ['<b>Positivo</b><br>Ct 21,5', 'Liberado por Dona Fictícia', ...Object.values(ORDER)])
    expect(html).toContain(text)
  expect(await draftOf(owner, of(bat))).toMatchObject({
    registration: ORDER.registration,
    lines: [{ reported_in: expect.any(String) }],
  })
  expect(await draftOf(other, of(bat))).toMatchObject({ registration: '', lines: [], foreign_count: 1 })

  await admin.put(`${REPORTS}letterhead/`, { name: 'Outro nome', details: '', logo: null })
  await edit('diagnosis', bat.diagnosis, { notes: 'Não muda o resultado' })
  expect((await read(issued)).changes).toEqual([])
  await edit('diagnosis', bat.diagnosis, { sample_attribute: 'negativo' })
  const later = await read(issued)
  expect(later.document).toEqual(issued.document)
  expect(later.changes).toEqual([expect.stringContaining('Resultado era Positivo, e agora é Negativo')])
  const { results } = (await owner.get(`${REPORTS}?search=secretaria ficticia 0002`)).body
  expect(results).toMatchObject([{ uuid: issued.uuid, changes: later.changes }])
})

test('a correction follows a retest, says what it replaces, and marks the old report', async () => {
  const [bat, rat] = [await record(), await record()]
  await retest(bat, { patogeno_scientific_name: 'Deixado de fora' })
  const { lines } = await draftOf(owner, of(bat, rat))
  const old = (await owner.post(REPORTS, { ...ORDER, tests: lines.slice(1) })).body
  await retest(bat, { sample_attribute: 'positivo', supersedes_id: bat.diagnosis.id })
  expect((await read(old)).changes).toEqual([
    expect.stringMatching(/deixou de valer; há um teste novo: Positivo/),
  ])

  const subject = { replaces: old.uuid }
  expect((await issue(owner, subject)).body.reason).toEqual(['Diga o motivo da nova versão.'])
  const corrected = await read((await issue(owner, subject, { reason: 'Reteste' })).body)
  expect(corrected).toMatchObject({ edition: 2, test_count: 2, replaces: old, changes: [] })
  expect(documentHtml(corrected.document)).toContain(`substitui o laudo ${old.number}`)
  expect(documentHtml(corrected.document)).toContain('<b>Positivo</b>')
  expect((await read(old)).document.warning).toContain(`substituído pelo laudo ${corrected.number}`)
  const again = { ...ORDER, ...subject, tests: [], reason: 'De novo' }
  expect((await owner.post(REPORTS, again)).body.code).toBe('already_replaced')

  const cancelled = await read((await owner.post(REPORTS, { ...again, replaces: corrected.uuid })).body)
  expect(documentHtml(cancelled.document)).toContain(`cancela o laudo ${corrected.number}`)
})

test('nothing is issued unseen, empty, unsigned or under a logo that is no picture', async () => {
  const bat = await record()
  const { lines: tests } = await draftOf(owner, of(bat))
  expect((await owner.post(REPORTS, { ...ORDER, tests: [] })).status).toBe(400)
  expect((await owner.post(REPORTS, { ...ORDER, tests, registration: ' ' })).body.registration).toBeDefined()
  await edit('diagnosis', bat.diagnosis, { sample_attribute: 'positivo' })
  expect((await owner.post(REPORTS, { ...ORDER, tests })).body.code).toBe('results_changed')
  const logo = `data:image/png;base64,${btoa('<svg/>')}`
  expect((await admin.put(`${REPORTS}letterhead/`, { name: '', details: '', logo })).body.logo).toBeDefined()
})

test('a pooled negative says so, and who waits in a positive pool is neither positive nor negative', async () => {
  const clean = [await record({ diagnosis: null }), await record({ diagnosis: null })]
  await testPooled(server, owner, clean, { sample_attribute: 'negativo' })
  expect(await resultsOf(of(...clean))).toEqual(['Negativo, em pool', 'Negativo, em pool'])

  const [bat, negativeBefore] = [
    await record({ diagnosis: null }),
    await record({ diagnosis: { event_date: '2024-03-06' } }),
  ]
  await testPooled(server, owner, [bat, negativeBefore], {
    sample_attribute: 'positivo',
    event_date: '2024-06-01',
    ct: 30,
  })
  const pooled = await lastChange()
  expect(await resultsOf(of(bat, negativeBefore))).toEqual([
    'Sem resultado individual',
    'Sem resultado individual',
  ])
  const report = await read((await issue(owner, of(bat, negativeBefore))).body)
  expect(documentHtml(report.document)).not.toMatch(/Positivo|Negativo|Ct 30/)
  expect((await undo(pooled)).kept[0].reason).toContain(report.number)

  await retest(bat, { sample_attribute: 'positivo', event_date: '2024-06-02' })
  expect(await resultsOf(of(bat, negativeBefore))).toEqual(['Positivo', 'Sem resultado individual'])
  expect((await read(report)).changes).toHaveLength(1)
})

test('an undo keeps and lists what a report in force says, but may take back a later slip', async () => {
  const bat = await record()
  const made = await lastChange()
  await edit('host', bat.host, { scientific_name: 'Artibeus lituratus' })
  const renamed = await lastChange()
  const second = await retest(bat, { sample_attribute: 'positivo', supersedes_id: bat.diagnosis.id })
  await write((writer) => deleteEntity(writer, 'diagnosis', second))
  const deleted = await lastChange()
  await edit('diagnosis', bat.diagnosis, { sample_attribute: 'inconclusivo' })
  const edited = await lastChange()
  const report = (await issue(owner, of(bat))).body
  expect(await lastChange()).toMatchObject({
    summary: 'Emitiu um laudo',
    refusal: expect.stringContaining('não se desfaz'),
  })

  for (const change of [edited, deleted, renamed, made]) {
    const { undone, kept } = await undo(change)
    expect(undone).toBe(0)
    expect(kept[0].reason).toContain(`Consta do laudo ${report.number}`)
  }
  await edit('diagnosis', bat.diagnosis, { sample_attribute: 'positivo' })
  expect((await undo(await lastChange())).undone).toBe(1)
  expect((await read(report)).changes).toEqual([])
})

test("a run's report has that run's results and its assay, and holds its release", async () => {
  const bat = await record()
  const run = await runWith(owner, [bat.aliquot], [[25, null, 26]])
  await actOn(owner, run, 'release')
  const release = await lastChange()
  const report = await read((await issue(owner, { run: run.uuid })).body)
  expect(report.test_count).toBe(2)
  expect(documentHtml(report.document)).toMatch(/Duplex \d+ · positivo até Ct 36; duvidoso até 39/)
  expect((await undo(release)).undone).toBe(0)
  expect((await readRun(owner, run)).state).toBe('released')
})

test('a doubt in one gene is reported beside the negative of another, and leaves a pool with no negatives', async () => {
  const [alone, ...members] = await Promise.all([1, 2, 3].map(() => record({ diagnosis: null })))
  const made = await owner.post('/api/ext/pools/', { pools: [members.map(({ aliquot }) => aliquot.id)] })
  const [alfa, beta, control] = DUPLEX.targets
  const targets = [alfa, { ...beta, pathogen: alfa.pathogen }, control]
  const assay = (await saveAssay(owner, { targets })).uuid
  const wells = [
    { well: 'A1', kind: 'tube', uuid: alone.aliquot.uuid },
    { well: 'A2', kind: 'pool', uuid: made.body.results[0].uuid },
    ...CONTROLS,
  ]
  async function reported(ct) {
    const cts = [ct, null, 26]
    await actOn(owner, await runWith(owner, [], [cts, cts], { assay, wells }), 'release')
    return [await resultsOf(of(alone)), await resultsOf(of(members[0]))]
  }
  expect(await reported(38)).toEqual([['Inconclusivo', 'Negativo'], ['Inconclusivo, em pool']])
  expect(await reported(null)).toEqual([Array(3).fill('Negativo'), Array(2).fill('Negativo, em pool')])
})

test("a repeat of two tubes of one sample replaces each one's inconclusive", async () => {
  const bat = await record({ diagnosis: null })
  const { id } = await write((writer) => insertEntity(writer, 'aliquot', { sample_id: bat.sample.id }))
  const tubes = [bat.aliquot, ...(await tableOf(server, 'aliquots', { id }))]
  async function released(ct) {
    const run = await runWith(owner, tubes, Array(2).fill([ct, null, 26]))
    await actOn(owner, run, 'release')
    return tableOf(server, 'diagnoses', { run_uuid: run.uuid, gene: 'RdRp' })
  }
  const replaced = (await released(38)).map(({ id, aliquot_id }) => ({ supersedes_id: id, aliquot_id }))
  expect(await released(null)).toMatchObject(replaced)
  expect(await resultsOf(of(bat))).not.toContain('Inconclusivo')
})

test("numbers start again each year, and a correction takes the new year's", async () => {
  const bat = await record()
  const year = new Date().getFullYear() - 2
  onTestFinished(() => vi.useRealTimers())
  vi.useFakeTimers({ toFake: ['Date'], now: new Date(year, 11, 31, 23, 59) })
  const old = (await issue(owner, of(bat))).body
  vi.setSystemTime(new Date(year + 1, 0, 1, 0, 1))
  const corrected = await read((await issue(owner, { replaces: old.uuid }, { reason: 'Nome' })).body)
  const next = (await issue(owner, of(bat))).body
  expect([old, corrected, next].map(({ number }) => number.slice(-9))).toEqual([
    `${year}-0001`,
    `${year + 1}-0001`,
    `${year + 1}-0002`,
  ])
  expect(documentHtml(corrected.document)).toContain(`01/01/${year + 1}`)
})

test("an import's undo keeps the reported test, with its sample and animal", async () => {
  await imported(owner, {
    host: [host('L-1'), host('L-2')],
    sample: [sample('L-1', 'LA-1'), sample('L-2', 'LA-2')],
    diagnosis: [diagnosis('LA-1'), diagnosis('LA-2')],
  })
  const change = await lastChange()
  const [{ uuid }] = await tableOf(server, 'hosts', { other_catalog_numbers: 'L-1' })
  const report = (await issue(owner, { animal: uuid })).body
  expect((await undo(change)).kept.map(({ entity }) => entity)).toEqual(
    expect.arrayContaining(['diagnosis', 'sample', 'host']),
  )
  expect(await tableOf(server, 'hosts', { other_catalog_numbers: 'L-2' })).toEqual([])
  expect((await read(report)).changes).toEqual([])
})

test.runIf(DIALECT === 'sqlite')('a number is not given again after a restore', async () => {
  const dataDir = scratchFolder()
  async function issueOne(email) {
    const lab = await startTestServer({ database: { dataDir } })
    const person = await lab.signIn({ email })
    const { number } = (await issue(person, of(await seedRecord(lab, person)))).body
    await lab.close()
    return number
  }
  await issueOne('um@exemplo.test')
  const backup = copyDatabase(dataDir, scratchFolder(), 'manual')
  const lost = await issueOne('dois@exemplo.test')
  restoreBackup(dataDir, backup)
  expect(await issueOne('tres@exemplo.test')).toBe(lost.replace(/2$/, '3'))
})
