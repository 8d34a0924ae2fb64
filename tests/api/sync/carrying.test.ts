import { randomBytes } from 'node:crypto'
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { afterAll, beforeAll, expect, test } from 'vitest'
import {
  answerFile,
  copyStatus,
  enrol,
  openAnswer,
  saveForLab,
  syncNow,
} from '../../../electron/client/sync.ts'
import { bionabio } from '../../support/cli.ts'
import { apiAt, newCatch, ok, rowAt, save, signInAt, startLaptop } from '../../support/field.ts'
import { HIDDEN_NAME, seedRecord } from '../../support/records.ts'
import { DIALECT, PASSWORD, startTestServer } from '../../support/server.ts'

let lab, laptop, copy, ana, bia, field, north, south, foreign
const folder = mkdtempSync(join(tmpdir(), 'bionabio-sync-'))
const [toLab, toField] = [join(folder, 'ida.bionabio-sync'), join(folder, 'volta.bionabio-sync')]
const nameless = { identified_by: null }
const sync = (options = {}) => syncNow({ lab: apiAt(lab), copy, ...options })
const enrolHere = (person) =>
  enrol({ lab: apiAt(lab, person), copy, password: PASSWORD, name: 'Notebook', projects: ['norte'] })

beforeAll(async () => {
  ;[lab, laptop] = [await startTestServer(), await startLaptop()]
  copy = { api: apiAt(laptop), key: laptop.launchKey }
  ana = await lab.signIn()
  bia = await lab.signIn({ name: `Bia ${HIDDEN_NAME}` })
  north = await seedRecord(lab, ana, {
    host: { project: 'Norte', ...nameless },
    sample: { recorded_by: 'Ana' },
  })
  south = await seedRecord(lab, ana, { host: { project: 'Sul' } })
  foreign = await seedRecord(lab, bia, { host: { project: 'Norte', institution_code: 'OUTRA' } })
  await enrolHere(ana)
  await sync()
  field = await signInAt(laptop, ana)
})
afterAll(async () => {
  await Promise.all([lab.close(), laptop.close()])
  rmSync(folder, { recursive: true, force: true })
})

async function attach(person, { host }, bytes) {
  const form = new FormData()
  form.set('file', new File([bytes], `foto-${bytes.length}.jpg`))
  return ok(await person.post(`/api/ext/attachments/?entity=host&uuid=${host.uuid}`, form)).uuid
}

async function expectFile(person, uuid, bytes) {
  expect(ok(await person.get(`/api/ext/attachments/${uuid}/content/`)).equals(bytes)).toBe(true)
}

const changeSets = async (server) =>
  (await server.ctx.db.read.selectFrom('change_sets').select('id').execute()).length

test("a copy holds its people's chosen projects, and no other record, name or password hash", async () => {
  expect(await rowAt(laptop, 'diagnoses', north.diagnosis.uuid)).toMatchObject({
    diagnostico_id: north.diagnosis.diagnostico_id,
  })
  const stored = Buffer.concat(
    ['', '-wal'].map((suffix) => readFileSync(join(laptop.database.dataDir, `bionabio.sqlite${suffix}`))),
  )
  expect(stored.includes(north.host.uuid)).toBe(true)
  for (const secret of [
    south.host.uuid,
    foreign.host.uuid,
    HIDDEN_NAME,
    bia.user.email,
    ana.user.password_hash,
  ])
    expect(stored.includes(secret), secret).toBe(false)
})

test('a person signs in to the copy only after enrolling, which brings their records', async () => {
  const signIn = ({ user }) => laptop.visitor.post('/api/token/', { email: user.email, password: PASSWORD })
  expect([(await signIn(ana)).status, (await signIn(bia)).status]).toEqual([200, 401])
  await enrolHere(bia)
  await sync()
  expect((await signIn(bia)).status).toBe(200)
  const { id } = await rowAt(laptop, 'hosts', foreign.host.uuid)
  expect(JSON.stringify(ok(await field.get(`/api/hospedeiros/${id}/`)))).not.toContain(HIDDEN_NAME)
  expect(ok(await ana.get('/api/ext/sync/copies/')).results).toMatchObject([
    { name: 'Notebook', people: [ana.user.name, bia.user.name], last_sync_at: expect.any(String) },
  ])
})

test('an animal caught on the trip stays on the laptop in any project, and one that the lab moves out leaves', async () => {
  const [caught, moved] = [newCatch(), newCatch({ host: { project: 'Norte' } })]
  ok(await save(field, ...caught.changes))
  ok(await save(ana, ...moved.changes))
  expect(await sync()).toMatchObject({ sent: 1 })
  expect(await rowAt(laptop, 'aliquots', moved.tube)).toBeDefined()
  ok(await save(ana, { entity: 'host', uuid: moved.host, values: { project: 'Sul' } }))
  await sync()
  expect(await rowAt(laptop, 'aliquots', moved.tube)).toBeUndefined()
  expect((await rowAt(laptop, 'aliquots', caught.tube)).tube_id).toBe(
    (await rowAt(lab, 'aliquots', caught.tube)).tube_id,
  )
})

test('a copy counts a technique as serology once its lab does', async () => {
  const admin = await lab.signIn({ is_staff: true })
  const term = ok(await admin.post('/api/ext/vocabularies/', { vocabulary: 'technique', label: 'Luminex' }))
  await seedRecord(lab, ana, { host: { project: 'Norte' }, diagnosis: { diagnostic_technique: term.code } })
  const serology = async () => {
    await sync()
    return ok(await field.get('/api/statistics/detailed/?detection=serology')).positividade.total.testados
  }
  expect(await serology()).toBe(0)
  ok(await admin.patch(`/api/ext/vocabularies/${term.id}/`, { label: term.label, detection: 'serology' }))
  expect(await serology()).toBe(1)
})

test('attachments follow both ways, and go on from where a cut sync stopped', async () => {
  const [up, down] = [randomBytes(5 * 2 ** 20), randomBytes(5 * 2 ** 20 + 1)]
  const [fromField, fromLab] = [await attach(field, north, up), await attach(ana, north, down)]
  let [calls, carried] = [0, 0]
  async function flaky(request, init) {
    if (++calls === 3) throw new TypeError('fetch failed')
    carried += (await request.clone().arrayBuffer()).byteLength
    return fetch(request, init)
  }
  const cut = apiAt(lab, undefined, { fetch: flaky })
  await expect(sync({ lab: cut })).rejects.toThrow()
  expect(await copyStatus(copy)).toMatchObject({ waiting: 0, files_to_send: 1, files_to_receive: 1 })
  await sync({ lab: cut })
  expect(carried).toBeLessThan(up.length * 1.05)
  await expectFile(ana, fromField, up)
  await expectFile(field, fromLab, down)
  expect(await copyStatus(copy)).toMatchObject({ files_to_send: 0, files_to_receive: 0 })
})

test('a photo whose sync was cut comes whole in the next file', async () => {
  const bytes = randomBytes(5 * 2 ** 20)
  const uuid = await attach(field, north, bytes)
  let calls = 0
  async function losingSecondAnswer(request, init) {
    const answer = await fetch(request, init)
    if (++calls === 1) return answer
    await answer.arrayBuffer()
    throw new TypeError('fetch failed')
  }
  await expect(sync({ lab: apiAt(lab, undefined, { fetch: losingSecondAnswer }) })).rejects.toThrow()
  await saveForLab(copy, toLab)
  await answerFile(apiAt(lab), toLab, toField)
  await expectFile(ana, uuid, bytes)
  expect(await openAnswer(copy, toField)).toMatchObject({ more: false })
})

test('a file that two records have still comes, after one of them has lost it on the way', async () => {
  const [bytes, other] = [randomBytes(900), await seedRecord(lab, ana, { host: { project: 'Norte' } })]
  const [removed, kept] = [await attach(ana, north, bytes), await attach(ana, other, bytes)]
  function onProgress() {
    throw new Error('Cut after the rows, before the files')
  }
  await expect(sync({ onProgress })).rejects.toThrow('Cut')
  expect(
    ok(await field.get(`/api/ext/attachments/?entity=host&uuid=${other.host.uuid}`)).results,
  ).toMatchObject([{ available: false, awaited: true }])
  ok(await ana.delete(`/api/ext/attachments/${removed}/`))
  await sync()
  await expectFile(field, kept, bytes)
})

test('a file each way carries changes and attachments, unreadable, and changes nothing twice', async () => {
  const [up, down] = [randomBytes(1000), randomBytes(2000)]
  const [fromField, fromLab] = [await attach(field, north, up), await attach(ana, north, down)]
  await saveForLab(copy, toLab)
  expect(readFileSync(toLab).includes(up.subarray(0, 32))).toBe(false)
  expect(await answerFile(apiAt(lab), toLab, toField)).toMatchObject({ copy: 'Notebook', received: 1 })
  expect(await answerFile(apiAt(lab), toLab, toField)).toMatchObject({ received: 0 })
  expect(await copyStatus(copy)).toMatchObject({ waiting: 1 })
  expect(await openAnswer(copy, toField)).toMatchObject({ sent: 1, received: 1, more: false })
  expect(await openAnswer(copy, toField)).toMatchObject({ outdated: true })
  await expectFile(ana, fromField, up)
  await expectFile(field, fromLab, down)
})

test("a file that is damaged, another lab's, newer or for the other side is refused by name, and nothing is written", async () => {
  ok(await save(field, ...newCatch().changes))
  await saveForLab(copy, toLab)
  const good = readFileSync(toLab)
  const header = good.subarray(0, good.indexOf('\n'))
  const withHeader = (changes) =>
    Buffer.concat([
      Buffer.from(JSON.stringify({ ...JSON.parse(header.toString()), ...changes })),
      good.subarray(header.length),
    ])
  const before = await changeSets(lab)
  const path = join(folder, 'ruim.bionabio-sync')
  for (const [bytes, problem] of [
    [good.map((byte, at) => (at === good.length - 40 ? byte ^ 1 : byte)), 'está danificado'],
    [good.subarray(0, -20), 'está danificado'],
    [Buffer.from('uma planilha'), 'está danificado'],
    [withHeader({ lab: 'outro' }), 'é de outro laboratório'],
    [withHeader({ schema: 9999 }), 'vem de uma versão mais nova'],
    [readFileSync(toField), 'é uma resposta do laboratório'],
  ]) {
    writeFileSync(path, bytes)
    await expect(answerFile(apiAt(lab), path, join(folder, 'nada'))).rejects.toThrow(
      `"ruim.bionabio-sync" ${problem}`,
    )
  }
  for (const [bytes, problem] of [
    [readFileSync(toField).subarray(0, -20), 'está danificado'],
    [withHeader({ copy: north.host.uuid, to: 'copy' }), 'é de outra cópia de campo'],
    [good, 'saiu desta cópia: abra-o no laboratório'],
  ]) {
    writeFileSync(path, bytes)
    await expect(openAnswer(copy, path)).rejects.toThrow(`"ruim.bionabio-sync" ${problem}`)
  }
  expect(await changeSets(lab)).toBe(before)
})

test('a copy that is given back is revoked only once the lab has its work', async () => {
  const animal = newCatch()
  ok(await save(field, ...animal.changes))
  expect(await sync({ retire: true })).toMatchObject({ revoked: true })
  expect(await rowAt(lab, 'hosts', animal.host)).toBeDefined()
})

test.runIf(DIALECT === 'sqlite')(
  'bionabio sync makes a copy in a new folder, later syncs it, and leaves a lab alone',
  async () => {
    const dataDir = join(folder, 'campo')
    const run = (data) =>
      bionabio(['sync', '--data', data, '--server', lab.url, '--email', ana.user.email], {
        BIONABIO_PASSWORD: PASSWORD,
      })
    expect(await run(dataDir)).toMatchObject({ code: 0, stderr: '' })
    const made = await startLaptop(dataDir)
    ok(
      await save(await signInAt(made, ana), {
        entity: 'host',
        uuid: south.host.uuid,
        values: { notes: 'Pela linha de comando' },
      }),
    )
    await made.close()
    expect((await run(dataDir)).stdout).toContain('Alterações enviadas: 1.')
    expect(await rowAt(lab, 'hosts', south.host.uuid)).toMatchObject({ notes: 'Pela linha de comando' })
    expect(await run(lab.database.dataDir)).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('não é uma cópia de campo'),
    })
    const admin = await lab.signIn({ is_staff: true })
    ok(await admin.patch(`/api/ext/admin/users/${ana.user.id}/`, { is_active: false }))
    expect((await run(dataDir)).stderr).toContain('espera lá como divergência')
  },
)
