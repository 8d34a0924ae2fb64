import { readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest'
import { exportThroughJob, saveExportJob } from '../../electron/client/exports.ts'
import { openSession } from '../../electron/client/session.ts'
import { exportRequestSchema } from '../../electron/domain/exports/schemas.ts'
import { fromNow } from '../../electron/server/platform/jobs/jobs.ts'
import runExport from '../../electron/server/exchange/exports/task.ts'
import { IMPORT_LIMITS } from '../../electron/server/exchange/exports/write-parts.ts'
import { checkWorkbook } from '../../electron/sheets/check/check.ts'
import { guessMapping } from '../../electron/sheets/mapping/guess.ts'
import { openWorkbook } from '../../electron/sheets/read/open.ts'
import { seedLab } from '../support/bulk-records.ts'
import { serve } from '../support/cli.ts'
import { finishedJob, sheetsOf, unzipped, whenFinished } from '../support/exports.ts'
import { seedRecord } from '../support/records.ts'
import { scratchFolder } from '../support/scratch.ts'
import { apiClient, PASSWORD, startTestServer } from '../support/server.ts'
import { startSmtpServer } from '../support/smtp.ts'

const HOSTS = 300
const PATIENCE = { timeout: 40_000, interval: 50 }
const EXCEL = exportRequestSchema.parse({})

let server, owner, api

beforeAll(async () => {
  server = await startTestServer()
  owner = await server.signIn({ is_researcher: true })
  await seedLab(server.ctx.db, owner.user.id, HOSTS)
  api = (await openSession({ server: server.url, email: owner.user.email, password: PASSWORD })).api
})
afterAll(() => server.close())

const changeJob = ({ ctx }, id, values) =>
  ctx.db.live.write((tx) => tx.db.updateTable('jobs').set(values).where('id', '=', id).execute())

async function rowsLeft() {
  const { read } = server.ctx.db.live
  return [
    ...(await read.selectFrom('jobs').select('id').execute()),
    ...(await read.selectFrom('job_files').select('job_id').execute()),
  ]
}

/** A job that another process seems to be running, so that this server leaves it alone. */
function heldJob(on, user, request = {}) {
  const row = {
    id: crypto.randomUUID(),
    user_uuid: user.uuid,
    request: JSON.stringify(request),
    kind: 'export',
    name: 'dados',
    state: 'processing',
    run_id: 'outro',
    touched_at: fromNow(600_000),
    must_announce: Number(request.async ?? false),
    created_at: fromNow(0),
    expires_at: fromNow(600_000),
  }
  return on.ctx.db.live.write((tx) =>
    tx.db.insertInto('jobs').values(row).returningAll().executeTakeFirstOrThrow(),
  )
}

const runHere = (job, limits?) =>
  runExport({ ...server.ctx, cancelled: () => false }, { job, limits: { ...IMPORT_LIMITS, ...limits } })

async function jobInParts(format, limits) {
  const job = await heldJob(server, owner.user, { format })
  const { files, notes } = await runHere(job, limits)
  await changeJob(server, job.id, {
    state: 'completed',
    run_id: null,
    result: JSON.stringify({ files, notes }),
  })
  onTestFinished(() => owner.delete(`/api/ext/exports/${job.id}/`))
  return api.call('exports.job', { id: job.id })
}

describe('an export that someone waits for', () => {
  test('reports progress, saves the file, and leaves nothing on the server', async () => {
    const path = join(scratchFolder(), 'dados.xlsx')
    const progress = []
    expect(await exportThroughJob(api, EXCEL, path, { onProgress: (step) => progress.push(step) })).toEqual({
      paths: [path],
      notes: [],
    })
    expect((await sheetsOf(readFileSync(path))).Alíquotas).toHaveLength(HOSTS * 3)
    expect(progress.at(-1)).toEqual({ stage: 'saving', fraction: 1 })
    await owner.post('/api/data-import/export-database/', { format: 'csv' })
    await expect.poll(rowsLeft, PATIENCE).toEqual([])
  })

  test.each(['queued', 'saving'])('cancelled when %s, it keeps the file that was there', async (stage) => {
    const folder = scratchFolder()
    writeFileSync(join(folder, 'dados.json'), 'anterior')
    const cancel = new AbortController()
    const { signal } = cancel
    const onProgress = (step) => step.stage === stage && cancel.abort()
    await expect(
      exportThroughJob(api.with({ signal }), { ...EXCEL, format: 'json' }, join(folder, 'dados.json'), {
        signal,
        onProgress,
      }),
    ).rejects.toMatchObject({ code: 'CANCELLED' })
    expect(readdirSync(folder)).toEqual(['dados.json'])
    expect(readFileSync(join(folder, 'dados.json'), 'utf8')).toBe('anterior')
    expect(await rowsLeft()).toEqual([])
  })

  test('a job that was deleted stops without writing', async () => {
    const job = await heldJob(server, owner.user)
    await owner.delete(`/api/ext/exports/${job.id}/`)
    expect(await runHere(job)).toBeNull()
    expect(await rowsLeft()).toEqual([])
  })

  test('it runs while an import holds the writer, and sees none of that import', async () => {
    const job = await server.ctx.db.write(async ({ db }) => {
      await db.updateTable('hosts').set({ place_name: 'Ainda não gravado' }).where('id', '=', 1).execute()
      return finishedJob(owner, { format: 'json' })
    })
    expect(
      (await owner.get(`/api/ext/exports/${job.id}/download/`)).body.hospedeiros[0].place_name,
    ).toBeNull()
    await owner.delete(`/api/ext/exports/${job.id}/`)
  })
})

describe('an export too large to import again', () => {
  test.each([
    ['excel', { bytes: 130_000 }],
    ['excel', { rows: 1000 }],
    ['csv', { characters: 300_000 }],
  ])('%s over %o is saved as parts that are each whole', async (format, limits) => {
    const job = await jobInParts(format, limits)
    const { paths, notes } = await saveExportJob(api, job, join(scratchFolder(), 'dados.bin'))
    expect(paths.length).toBeGreaterThan(1)
    expect(paths[0]).toMatch(new RegExp(`dados_parte1de${paths.length}.bin$`))
    expect(notes).toEqual([expect.stringContaining(`${paths.length} partes`)])

    const uuids = new Set()
    for (const path of paths) {
      const workbook = await openWorkbook(path)
      const checked = await checkWorkbook(workbook, guessMapping(workbook).mapping, {})
      const batches = [...checked.batches()]
      const rows = batches.flatMap((batch) => batch.rows)
      expect(readFileSync(path).length).toBeLessThanOrEqual(limits.bytes ?? Infinity)
      expect(rows.length).toBeLessThanOrEqual((limits.rows ?? Infinity) + 5)
      for (const { entity, fields, rows } of batches.filter((batch) => batch.entity !== 'pathogen')) {
        expect(rows.filter(([, , parent]) => parent === null).length).toBe(
          entity === 'host' ? rows.length : 0,
        )
        for (const row of rows) uuids.add(row[3 + fields.indexOf('uuid')])
      }
    }
    expect(uuids.size).toBe(HOSTS * 8)
  })

  test('parts replace no file, come as one zip to a caller who names none, and are all saved or none', async () => {
    const job = await jobInParts('excel', { rows: 1200 })
    const folder = scratchFolder()
    writeFileSync(join(folder, 'dados_parte1de2.xlsx'), 'anterior')
    const { paths } = await saveExportJob(api, job, join(folder, 'dados.xlsx'))
    expect(paths).toEqual([join(folder, 'dados_parte1de2 (2).xlsx'), join(folder, 'dados_parte2de2.xlsx')])
    const bundle = await unzipped((await owner.get(`/api/ext/exports/${job.id}/download/`)).body)
    expect(Object.keys(bundle)).toEqual(['dados_parte1de2.xlsx', 'dados_parte2de2.xlsx'])
    expect(bundle['dados_parte2de2.xlsx'].equals(readFileSync(paths[1]))).toBe(true)

    await server.ctx.db.live.write((tx) => tx.db.deleteFrom('job_files').where('file', '=', 0).execute())
    const empty = scratchFolder()
    await expect(saveExportJob(api, job, join(empty, 'dados.xlsx'))).rejects.toThrow(
      'excluída durante a transferência',
    )
    expect(readdirSync(empty)).toEqual([])
  })
})

describe('an asynchronous export', () => {
  test('is made once for a repeated request, announced by e-mail and in the inbox, and kept until it expires', async () => {
    const smtp = await startSmtpServer()
    onTestFinished(() => smtp.close())
    const admin = await server.signIn({ is_staff: true })
    expect((await admin.put('/api/ext/admin/smtp/', smtp.settings)).status).toBe(200)
    const start = () =>
      owner.post(
        '/api/data-import/export-database/',
        { format: 'csv', async: true, allData: true },
        { 'idempotency-key': 'uma' },
      )
    const { status, body } = await start()
    expect([status, body.message]).toEqual([
      202,
      'Export iniciado! Você receberá um email quando estiver pronto.',
    ])
    expect((await start()).body.task_id).toBe(body.task_id)

    await expect
      .poll(() => smtp.lettersTo(owner.user.email), PATIENCE)
      .toMatchObject([{ text: expect.stringContaining('está pronta') }])
    expect((await owner.get('/api/ext/inbox/')).body.results).toMatchObject([
      { kind: 'export', link: `/exportacoes?id=${body.task_id}` },
    ])
    expect((await owner.get('/api/ext/exports/')).body.results).toMatchObject([
      { id: body.task_id, status: 'completed', progress: 1 },
    ])
    const download = () => owner.get(`/api/ext/exports/${body.task_id}/download/`)
    expect((await sheetsOf((await download()).body)).hospedeiros).toHaveLength(HOSTS)

    const setRole = (is_researcher) =>
      server.ctx.db.write((tx) =>
        tx.db.updateTable('users').set({ is_researcher }).where('id', '=', owner.user.id).execute(),
      )
    await setRole(0)
    expect((await download()).status).toBe(403)
    await setRole(1)
    await changeJob(server, body.task_id, { expires_at: fromNow(-1) })
    expect(await download()).toMatchObject({
      status: 404,
      body: { detail: expect.stringContaining('expirou') },
    })
  })

  test('survives a killed server: another finishes it, gives up on one that keeps failing, and clears the expired', async () => {
    const first = await startTestServer()
    onTestFinished(() => first.close())
    const person = await first.signIn({ is_researcher: true })
    await seedRecord(first, person)
    const [stale, cursed] = [
      await heldJob(first, person.user),
      await heldJob(first, person.user, { async: true }),
    ]
    // With both turns taken, the killed server can only have stored the job.
    const killed = await serve(first.database)
    const { body } = await apiClient(killed.url, person.access).post('/api/data-import/export-database/', {
      format: 'json',
      async: true,
    })
    await killed.stop('SIGKILL')
    await changeJob(first, stale.id, { expires_at: fromNow(-1) })
    await changeJob(first, cursed.id, { touched_at: fromNow(-60_000), attempts: 3 })

    const second = await startTestServer({ database: first.database })
    onTestFinished(() => second.close())
    const client = apiClient(second.url, person.access)
    expect(await whenFinished(client, body.task_id)).toMatchObject({ status: 'completed' })
    expect((await client.get(`/api/ext/exports/${body.task_id}/download/`)).body.amostras).toHaveLength(1)
    const subjects = async () =>
      (await client.get('/api/ext/inbox/')).body.results.map(({ subject }) => subject).sort()
    await expect.poll(subjects, PATIENCE).toEqual(['Sua exportação está pronta', 'Sua exportação falhou'])
    expect(await second.ctx.db.live.read.selectFrom('jobs').select('id').execute()).toHaveLength(2)
  })

  test('a person may have five unfinished, and none can be downloaded yet', async () => {
    const person = await server.signIn()
    const jobs = await Promise.all(Array.from({ length: 5 }, () => heldJob(server, person.user)))
    expect(await person.post('/api/ext/exports/', {})).toMatchObject({
      status: 429,
      body: { code: 'too_many_exports' },
    })
    expect((await person.get(`/api/ext/exports/${jobs[0].id}/download/`)).status).toBe(409)
    for (const { id } of jobs) await person.delete(`/api/ext/exports/${id}/`)
  })
})
