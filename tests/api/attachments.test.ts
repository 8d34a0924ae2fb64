import { createHash, randomBytes } from 'node:crypto'
import { readdirSync, writeFileSync } from 'node:fs'
import { request } from 'node:http'
import { join } from 'node:path'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { applyChanges, insertEntity } from '../../electron/server/store/changes/apply.ts'
import { writeAs } from '../../electron/server/store/changes/writer.ts'
import { undoChangeSet } from '../../electron/server/store/undo/undo.ts'
import { moveToBin, takeFromBin } from '../../electron/server/store/visibility/bin.ts'
import { findSubject } from '../../electron/server/store/visibility/find.ts'
import { attachFile, ATTACHMENTS, attachmentsOf, contentOf, fileForm } from '../support/attachments.ts'
import { HOST, seedRecord } from '../support/records.ts'
import { DIALECT, startTestServer } from '../support/server.ts'

const MB = 2 ** 20
const sha256 = (content) => createHash('sha256').update(content).digest('hex')

let server, owner
beforeAll(async () => {
  server = await startTestServer()
  owner = await server.signIn()
})
afterAll(() => server.close())

const record = (parts?) => seedRecord(server, owner, parts)
const write = (work) => writeAs(server.ctx, { userId: owner.user.id, workstation: 'teste' }, work)
const namesOn = async (entity, row) => (await attachmentsOf(owner, entity, row)).map(({ name }) => name)
const lastSet = async () =>
  (await server.ctx.db.read.selectFrom('change_sets').select('id').orderBy('id', 'desc').executeTakeFirst())
    .id
async function undo(id?) {
  id ??= await lastSet()
  return (await write((writer) => undoChangeSet(writer, id, { ownerIds: [owner.user.id] }))).kept
}

/** An upload whose body the test writes by hand. `answer` resolves whether or not the body has ended. */
function openUpload(host, headers = {}) {
  const upload = request(`${server.url}${ATTACHMENTS}?entity=host&uuid=${host.uuid}`, {
    method: 'POST',
    headers: {
      authorization: `Bearer ${owner.access}`,
      'content-type': 'multipart/form-data; boundary=limite',
      ...headers,
    },
  })
  const answer = new Promise((resolve) =>
    upload.on('response', ({ statusCode }) => resolve(statusCode)).on('error', resolve),
  )
  upload.write('--limite\r\ncontent-disposition: form-data; name="file"; filename="grande.bin"\r\n\r\n')
  return { upload, answer }
}

describe('an upload', () => {
  test('comes back byte for byte, and its bytes are stored once', async () => {
    const { host, sample, diagnosis } = await record()
    const content = randomBytes(2.5 * MB)
    for (const [entity, row] of Object.entries({ host, sample, diagnosis })) {
      const { status, body } = await attachFile(owner, entity, row, `${entity}.bin`, content)
      expect([status, body.size, body.sha256]).toEqual([201, content.length, sha256(content)])
      expect(sha256((await contentOf(owner, body)).body)).toBe(sha256(content))
      expect((await attachFile(owner, entity, row, `${entity}.bin`, content)).body.uuid).toBe(body.uuid)
      expect(await attachmentsOf(owner, entity, row)).toEqual([body])
    }
    const chunks = await server.ctx.db.read.selectFrom('attachment_chunks').select('position').execute()
    expect(chunks).toHaveLength(DIALECT === 'postgres' ? 3 : 0)
    if (DIALECT === 'sqlite')
      expect(readdirSync(join(server.database.dataDir, 'attachments'), { recursive: true })).toHaveLength(2)
  })

  test.each([
    ['Açaí; 100% "ok".html', 'Açaí; 100% "ok".html'],
    ['../../fora.svg', 'fora.svg'],
    ['foto\u202Egpj.exe', 'foto_gpj.exe'],
  ])('keeps the name %s as text, and is never served inline', async (given, name) => {
    const { body } = await attachFile(owner, 'host', (await record()).host, given, '<script>1</script>')
    const { headers } = await contentOf(owner, body)
    expect(body.name).toBe(name)
    expect(headers.get('content-type')).toBe('application/octet-stream')
    const [, encoded] = /^attachment; filename="[\w.-]+"; filename\*=UTF-8''([^;"]+)$/.exec(
      headers.get('content-disposition'),
    )
    expect(decodeURIComponent(encoded)).toBe(name)
  })

  test('over 100 MB is refused before its body, or as it passes the limit; exactly 100 MB is taken', async () => {
    const { host } = await record()
    for (const headers of [{ 'content-length': 101 * MB }, { 'x-file-size': 100 * MB + 1 }]) {
      const { upload, answer } = openUpload(host, headers)
      expect(await answer).toBe(413)
      upload.destroy()
    }
    const over = openUpload(host)
    over.upload.write(Buffer.alloc(101 * MB))
    expect(await over.answer).toBe(413)
    over.upload.destroy()
    expect(await namesOn('host', host)).toEqual([])

    const exact = openUpload(host)
    exact.upload.write(Buffer.alloc(100 * MB))
    exact.upload.end('\r\n--limite--\r\n')
    expect(await exact.answer).toBe(201)
  })

  test('that is empty, cut short, doubled or no form stores nothing', async () => {
    const { host } = await record()
    const path = `${ATTACHMENTS}?entity=host&uuid=${host.uuid}`
    expect((await attachFile(owner, 'host', host, 'vazio.txt', '')).body).toEqual({
      file: ['O arquivo está vazio.'],
    })
    expect((await owner.post(path, {})).status).toBe(415)
    const form = fileForm('a.txt', 'a')
    form.append('file', new File(['b'], 'b.txt'))
    expect((await owner.post(path, form)).body).toEqual({ file: ['Envie um arquivo de cada vez.'] })
    const cut = openUpload(host)
    cut.upload.end('metade')
    expect(await cut.answer).toBe(400)
    expect((await attachFile(owner, 'sample', host)).status).toBe(404)
    expect(await namesOn('host', host)).toEqual([])
  })

  test('whose stored bytes were damaged is not delivered, and attaching it again mends it', async () => {
    const { host } = await record()
    const { body } = await attachFile(owner, 'host', host, 'a.txt', 'certo')
    if (DIALECT === 'sqlite')
      writeFileSync(
        join(server.database.dataDir, 'attachments', body.sha256.slice(0, 2), body.sha256),
        'torto',
      )
    else
      await write((writer) =>
        writer.db.deleteFrom('attachment_chunks').where('sha256', '=', body.sha256).execute(),
      )
    expect(await contentOf(owner, body)).toMatchObject({ status: 404, body: { code: 'file_missing' } })
    await attachFile(owner, 'host', host, 'a.txt', 'certo')
    expect(String((await contentOf(owner, body)).body)).toBe('certo')
  })
})

describe('an attachment', () => {
  test('is in the history for its owners, and not for an administrator', async () => {
    const { sample, diagnosis } = await record()
    await attachFile(owner, 'diagnosis', diagnosis, 'laudo.pdf')
    const history = async (client) =>
      (await client.get(`/api/ext/records/${sample.id}/history/`)).body.results
    expect((await history(owner))[0]).toMatchObject({
      entity: 'attachment',
      action: 'create',
      name: 'laudo.pdf',
    })
    const seen = await history(await server.signIn({ is_staff: true }))
    expect(seen.map(({ entity }) => entity).sort()).toEqual(['aliquot', 'diagnosis', 'host', 'sample'])
  })

  test('goes to the bin and back, and to a new owner, with its record', async () => {
    const { host, diagnosis } = await record()
    const heir = await server.signIn()
    const { body } = await attachFile(owner, 'diagnosis', diagnosis)
    const statuses = async () => [(await contentOf(owner, body)).status, (await contentOf(heir, body)).status]
    await write(async (writer) =>
      moveToBin(writer, await findSubject(writer.db, { kind: 'host', id: host.id })),
    )
    expect(await statuses()).toEqual([404, 404])
    await write(async (writer) =>
      takeFromBin(writer, await findSubject(writer.db, { kind: 'host', id: host.id })),
    )
    expect(await statuses()).toEqual([200, 404])
    await write((writer) =>
      applyChanges(writer, [{ entity: 'host', uuid: host.uuid, values: { owner_id: heir.user.uuid } }]),
    )
    expect(await statuses()).toEqual([404, 200])
  })

  test('comes back by an undo, whether it was removed alone or with its test', async () => {
    const { diagnosis } = await record()
    const { body } = await attachFile(owner, 'diagnosis', diagnosis, 'laudo.pdf')
    for (const path of [`${ATTACHMENTS}${body.uuid}/`, `/api/diagnostics/diagnosticos/${diagnosis.id}/`]) {
      expect((await owner.delete(path)).status).toBe(204)
      expect((await contentOf(owner, body)).status).toBe(404)
      expect(await undo()).toEqual([])
      expect(String((await contentOf(owner, body)).body)).toBe('conteúdo de laudo.pdf')
    }
  })

  test('follows a merge, as a file named after the merged record does, and goes back by its undo', async () => {
    const [{ host: kept }, { host: merged }] = [await record(), await record()]
    await attachFile(owner, 'host', merged)
    const { body } = await owner.post('/api/ext/corrections/merge/', { kept: kept.uuid, merged: merged.uuid })
    expect(await namesOn('host', kept)).toEqual(['foto.jpg'])
    const files = [merged.catalog_number, merged.other_catalog_numbers].map((id) => ({
      path: `${id}.jpg`,
      size: 1,
    }))
    const { results } = (await owner.post(`${ATTACHMENTS}match/`, { files })).body
    expect(results).toMatchObject(Array(2).fill({ candidates: [{ uuid: kept.uuid }] }))
    await owner.post(`/api/ext/changes/${body.id}/undo/`, {})
    expect([await namesOn('host', kept), await namesOn('host', merged)]).toEqual([[], ['foto.jpg']])
  })

  test('is removed and brought back from the activity', async () => {
    const { host } = await record()
    await owner.delete(`${ATTACHMENTS}${(await attachFile(owner, 'host', host)).body.uuid}/`)
    const [latest] = (await owner.get('/api/ext/changes/')).body.results
    expect(latest.summary).toMatch(/1 anexo/)
    await owner.post(`/api/ext/changes/${latest.id}/undo/`, {})
    expect(await namesOn('host', host)).toEqual(['foto.jpg'])
  })

  test('keeps its row from the undo of what created it, until it is itself undone', async () => {
    const host = await write((writer) => insertEntity(writer, 'host', HOST))
    const creation = await lastSet()
    await attachFile(owner, 'host', host)
    const upload = await lastSet()
    expect(await undo(creation)).toEqual([
      { entity: 'host', record: host.catalog_number, reason: 'Tem anexos.' },
    ])
    expect(await undo(upload)).toEqual([])
    expect(await namesOn('host', host)).toEqual([])
    expect(await undo(creation)).toEqual([])
  })
})

test("a folder's names are matched to the caller's records, and a doubt is never settled for them", async () => {
  const bat = await record({
    host: { other_catalog_numbers: 'MZ-012' },
    sample: { other_sample_id: 'MZ-012' },
    aliquot: { other_material_entity: 'Tubo 77' },
  })
  const longer = await record({ host: { other_catalog_numbers: 'MZ-012-B' } })
  const numbered = await record({ host: { other_catalog_numbers: '12' } })
  const slashed = await record({ host: { other_catalog_numbers: 'Ação 3/2024' } })
  const twins = [
    await record({ host: { other_catalog_numbers: 'R1', project: 'Norte' } }),
    await record({ host: { other_catalog_numbers: 'R1', project: 'Sul' } }),
  ]
  await seedRecord(server, await server.signIn(), { host: { other_catalog_numbers: 'ALHEIO-1' } })
  await attachFile(owner, 'host', bat.host, 'MZ-012.jpg', 'x')
  const expected = {
    'MZ-012.jpg': [bat.host],
    'foto mz_012 (2).JPG': [bat.host],
    'MZ012/IMG_12.jpg': [bat.host],
    'MZ-012-B.jpg': [longer.host],
    'MZ-0123.jpg': [],
    'MZ-012c.jpg': [],
    '12 dorsal.jpg': [numbered.host],
    '12-03-2024.jpg': [],
    'acao 3-2024.pdf': [slashed.host],
    'tubo_77.ab1': [bat.sample],
    [`${bat.host.catalog_number}.pdf`]: [bat.host],
    [`${bat.sample.material_sample_id.toLowerCase()}.pdf`]: [bat.sample],
    [`${bat.aliquot.tube_id}_F.fasta`]: [bat.sample],
    [`laudo ${bat.diagnosis.diagnostico_id}.pdf`]: [bat.diagnosis],
    'R1.jpg': twins.map(({ host }) => host),
    '12 e MZ-012.jpg': [numbered.host, bat.host],
    'ALHEIO-1.jpg': [],
  }
  const files = Object.keys(expected).map((path) => ({ path, size: 1 }))
  const { results } = (await owner.post(`${ATTACHMENTS}match/`, { files })).body
  const uuids = (rows) => rows.map(({ uuid }) => uuid)
  expect(results.map(({ path, candidates }) => [path, uuids(candidates)])).toEqual(
    Object.entries(expected).map(([path, rows]) => [path, uuids(rows)]),
  )
  expect(results.filter(({ candidates }) => candidates[0]?.attached).map(({ path }) => path)).toEqual([
    'MZ-012.jpg',
  ])
})
