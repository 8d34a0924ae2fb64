import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { afterEach, beforeEach, describe, expect, onTestFinished, test } from 'vitest'
import { fetchCheckLists } from '../../electron/client/import-lists.ts'
import { openSession } from '../../electron/client/session.ts'
import { StagedImport } from '../../electron/client/staged-import.ts'
import { createSheetSession } from '../../electron/sheets/session/sheet-session.ts'
import { bionabio } from '../support/cli.ts'
import { aliquot, diagnosis, host, imported, sample, tableOf } from '../support/imports.ts'
import { startProxy } from '../support/proxy.ts'
import { scratchFolder } from '../support/scratch.ts'
import { PASSWORD, startTestServer } from '../support/server.ts'
import { UNDECIDED } from '../../electron/domain/imports/jobs.ts'

const HEADERS = 'ID Hospedeiro;Instituição;Espécie;UF;Município'
const A1 = 'A1;INST;Desmodus rotundus;SP;Campinas'

let server, owner, email

beforeEach(async () => {
  server = await startTestServer()
  owner = await server.signIn()
  email = owner.user.email
})
afterEach(() => server.close())

function fileOf(name, ...lines) {
  const path = join(scratchFolder(), name)
  writeFileSync(path, lines.join('\n'))
  return path
}

async function stored() {
  const hosts = await server.ctx.db.read.selectFrom('hosts').selectAll().orderBy('id').execute()
  return hosts.map((host) => `${host.other_catalog_numbers} ${host.scientific_name}`)
}

describe('bionabio import', () => {
  const run = (file, flags = [], url = server.url) =>
    bionabio(['import', file, '--server', url, '--email', email, ...flags], { BIONABIO_PASSWORD: PASSWORD })

  test('an error writes nothing unless asked; a conflict waits for its flag', async () => {
    const faulty = fileOf('Hospedeiros.csv', HEADERS, A1, 'A2;INST;Desmodus rotundus;SP;Campnas')
    expect(await run(faulty)).toMatchObject({
      code: 1,
      stdout: expect.stringContaining('ERRO Hospedeiros!E3: '),
      stderr: expect.stringContaining('Nada foi gravado'),
    })
    expect(await stored()).toEqual([])
    expect(await run(faulty, ['--only-valid'])).toMatchObject({
      code: 1,
      stdout: expect.stringContaining('Hospedeiros: 1 criado'),
    })

    const renamed = fileOf('Hospedeiros.csv', HEADERS, 'A1;INST;Artibeus lituratus;SP;Campinas')
    expect(await run(renamed)).toMatchObject({
      code: 1,
      stdout: expect.stringContaining('CONFLITO Hospedeiros!2: Espécie'),
    })
    expect(await stored()).toEqual(['A1 Desmodus rotundus'])
    expect(await run(renamed, ['--accept-conflicts'])).toMatchObject({ code: 0 })
    expect(await stored()).toEqual(['A1 Artibeus lituratus'])
  })

  test('a test that may be a correction is held, with its question, until --similar answers', async () => {
    const first = diagnosis('A1-A', { event_date: '2024-03-10' })
    await imported(owner, { host: [host('A1')], sample: [sample('A1', 'A1-A')], diagnosis: [first] })
    const columns = 'material_sample_id;patogeno_scientific_name;event_date;sample_attribute'
    const file = fileOf('Diagnósticos.csv', columns, 'A1-A;Lyssavirus rabies;13/03/2024;positivo')
    expect(await run(file, ['--accept-conflicts'])).toMatchObject({
      code: 1,
      stdout: expect.stringMatching(/PERGUNTA Diagnósticos!2: Mesmo teste ou novo teste\?[^]*--similar same/),
    })
    expect(await run(file, ['--similar', 'same'])).toMatchObject({ code: 0 })
    expect(await tableOf(server, 'diagnoses')).toMatchObject([
      { event_date: '2024-03-13', sample_attribute: 'positivo' },
    ])
  })

  test("the server's warnings are printed, with their cause", async () => {
    const tube = aliquot('A1-A', 1, { sample_size_value_volume: 500, sample_size_unit_volume: 'μL' })
    await imported(owner, { host: [host('A1')], sample: [sample('A1', 'A1-A')], aliquot: [tube] })
    const columns = 'material_sample_id;material_entity;sample_size_value_volume;sample_size_unit_volume'
    const { stdout } = await run(fileOf('Alíquotas.csv', columns, 'A1-A;1;;mL'))
    expect(stdout).toMatch(/AVISO Alíquotas: .*\(1 linha\)\. A linha traz a unidade, mas não a quantidade/)
  })

  test('another layout is never imported on a guess, and goes to a base server as a template', async () => {
    const file = fileOf('campo.csv', 'Bicho;Nome', '007;Didelphis aurita')
    expect(await run(file)).toMatchObject({ code: 1, stderr: expect.stringContaining('--mapping') })

    const columns = [
      { header: 'Bicho', as: 'field', field: 'host.other_catalog_numbers' },
      { header: 'Nome', as: 'field', field: 'host.scientific_name' },
    ]
    const fixed = {
      'host.institution_code': 'INST',
      'host.state_province': 'SP',
      'host.municipality': 'Campinas',
    }
    const mapping = fileOf(
      'mapa.json',
      JSON.stringify({ version: 1, sheets: [{ name: 'campo', columns, fixed }] }),
    )
    const base = await startProxy(server.url, { base: true })
    onTestFinished(base.close)
    expect(await run(file, ['--mapping', mapping], base.url)).toMatchObject({ code: 0, stderr: '' })
    expect(await stored()).toEqual(['007 Didelphis aurita'])
  })
})

describe('a staged import', () => {
  async function compared(...rows) {
    const { api } = await openSession({ server: server.url, email, password: PASSWORD })
    const ask = createSheetSession()
    await ask('read', { path: fileOf('Hospedeiros.csv', HEADERS, ...rows) })
    const { mapping } = await ask('begin', { lists: await fetchCheckLists(api, []), saved: [] })
    const report = await ask('check', { mapping, fixes: [] })
    const staged = new StagedImport(api, ask, 'Hospedeiros.csv')
    await staged.compare(report, UNDECIDED, {})
    return (watch = {}) => staged.commit(report, false, watch)
  }

  test('a commit that is cancelled while it waits writes nothing', async () => {
    const commit = await compared(A1)
    const cancel = new AbortController()
    const { promise: released, resolve: release } = Promise.withResolvers()
    const otherWrite = server.ctx.db.write(() => released)
    const outcome = commit({ signal: cancel.signal, onProgress: () => cancel.abort() })
    await expect(outcome).rejects.toMatchObject({ code: 'CANCELLED' }).finally(release)
    await otherWrite
    expect(await stored()).toEqual([])
  })

  test('records that changed since the review are shown again before anything is written', async () => {
    const late = await compared(
      'A1;INST;Artibeus lituratus;SP;Campinas',
      'A2;INST;Desmodus rotundus;SP;Campinas',
    )
    await (
      await compared(A1)
    )()
    expect(await late()).toMatchObject({
      kind: 'changed',
      comparison: { tally: { total: { created: 1, conflict: 1 } } },
    })
    expect(await stored()).toEqual(['A1 Desmodus rotundus'])
    expect(await late()).toMatchObject({ kind: 'ended', result: { created: 1, held: 1 } })
  })
})
