import { spawn, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { rmSync, statfsSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest'
import { CLI, isListening, serve } from '../../support/cli.ts'
import { host, importAt, previewed, sample, stage, tableOf } from '../../support/imports.ts'
import { HOST } from '../../support/records.ts'
import { scratchFolder } from '../../support/scratch.ts'
import { apiClient, DIALECT, PASSWORD, startTestServer } from '../../support/server.ts'

const HOSTS = 3000

let server, owner

beforeAll(async () => {
  server = await startTestServer()
  owner = await server.signIn()
})
afterAll(() => server.close())

function fileOf(project) {
  const ids = Array.from({ length: HOSTS }, (_, index) => `${project}-${index}`)
  return { host: ids.map((id) => host(id, { project })), sample: ids.map((id) => sample(id, `${id}-A`)) }
}

const hostsOf = async (project) => (await tableOf(server, 'hosts', { project })).length

/**
 * Starts a commit and runs `meanwhile` when rows are written but not committed. A commit notes its progress in the live
 * database between any two steps, so holding that database's writer holds the commit still, however fast the machine.
 */
async function duringCommit(job, meanwhile) {
  const progressOf = async (db) =>
    JSON.parse(
      (await db.selectFrom('jobs').select('progress').where('id', '=', job.id).executeTakeFirst()).progress,
    )
  await job.startCommit()
  for (let caught = false; !caught; await new Promise((resolve) => setTimeout(resolve, 25))) {
    caught = await server.ctx.db.live.write(async (live) => {
      const progress = await progressOf(live.db)
      if (!progress?.fraction) {
        expect((await job.status()).state).toBe('committing')
        return false
      }
      await meanwhile(live.db, progress)
      return true
    })
  }
}

/** Keeps the records' writer, as a long import does, until the returned function is called. */
async function holdWriter() {
  const [held, released] = [Promise.withResolvers(), Promise.withResolvers()]
  const ended = server.ctx.db.write(() => (held.resolve(), released.promise))
  await held.promise
  return () => (released.resolve(), ended)
}

test('during a commit lists and polls answer and show none of it, and a save waits for it', async () => {
  const other = await server.signIn()
  const job = await previewed(owner, fileOf('Espera'))
  const save = () =>
    other.post(
      '/api/hospedeiros/',
      { ...HOST, other_catalog_numbers: 'Manual' },
      { 'idempotency-key': 'uma' },
    )
  let saving
  await duringCommit(job, async (_live, progress) => {
    saving = save()
    expect((await other.get('/api/registros/')).body.count).toBe(0)
    expect((await job.status()).progress).toEqual(progress)
    expect(progress.total).toBeGreaterThanOrEqual(HOSTS)
    expect(await hostsOf('Espera')).toBe(0)
  })
  let saved = await saving
  while (saved.status === 503) saved = await save()
  expect([saved.status, saved.body.catalog_number]).toEqual([
    201,
    `BIONABIO-${server.ctx.site}-00${HOSTS + 1}`,
  ])
  expect((await other.get('/api/registros/')).body.count).toBe(HOSTS)
})

test('while the writer is taken people sign in, and an import is staged, waits its turn and can be cancelled', async () => {
  const release = await holdWriter()
  onTestFinished(release)
  expect(
    (await server.visitor.post('/api/token/', { email: owner.user.email, password: PASSWORD })).status,
  ).toBe(200)
  const [cancelled, patient] = [
    await previewed(owner, { host: [host('V1')] }),
    await previewed(owner, { host: [host('V2')] }),
  ]
  for (const job of [cancelled, patient]) {
    await job.startCommit()
    await job.until(({ progress }) => progress?.stage === 'waiting')
  }
  await cancelled.start('cancel')
  expect((await cancelled.ended()).state).toBe('cancelled')
  await release()
  expect((await patient.ended()).state).toBe('completed')
})

test('one person runs at most three imports at once', async () => {
  const release = await holdWriter()
  onTestFinished(release)
  const jobs = []
  for (const id of ['T1', 'T2', 'T3']) {
    jobs.push(await previewed(owner, { host: [host(id)] }))
    await jobs.at(-1).startCommit()
  }
  await expect(previewed(owner, { host: [host('T4')] })).rejects.toThrow('too_many_imports')
  await release()
  for (const job of jobs) expect((await job.ended()).state).toBe('completed')
})

test('imports whose client or server was killed never count against new ones', async () => {
  const person = await server.signIn()
  const [orphans, abandoned] = [[], []]
  for (const id of ['K1', 'K2', 'K3']) orphans.push((await stage(person, { host: [host(id)] })).id)
  await server.ctx.db.live.write(({ db }) =>
    db.updateTable('jobs').set({ state: 'committing', run_id: 'morto' }).where('id', 'in', orphans).execute(),
  )
  for (const id of ['K4', 'K5', 'K6']) {
    abandoned.push(await stage(person, { host: [host(id)] }))
    expect((await person.post(`${abandoned.at(-1).path}preview/`, { batches: null })).status).toBe(202)
  }
  const job = await previewed(person, { host: [host('K7')] })
  expect((await job.commit()).state).toBe('completed')
  expect((await abandoned[0].ended()).state).toBe('cancelled')
})

test('a cancel in the midst of writing leaves nothing', async () => {
  const job = await previewed(owner, fileOf('Cancelado'))
  await duringCommit(job, (live) =>
    live.updateTable('jobs').set({ cancel_requested: 1 }).where('id', '=', job.id).execute(),
  )
  expect(await job.ended()).toMatchObject({ state: 'cancelled', entry: null })
  expect(await hostsOf('Cancelado')).toBe(0)
})

test('after kill -9 in the midst of writing nothing is left, and another server shows the job failed and finishes it', async () => {
  const doomed = await serve(server.database)
  onTestFinished(() => doomed.stop())
  const here = await stage(owner, fileOf('Morto'))
  const there = importAt(apiClient(doomed.url, owner.access), here.id, 2)
  await there.preview()
  await duringCommit(there, () => doomed.stop('SIGKILL'))
  expect(await hostsOf('Morto')).toBe(0)

  expect(await here.ended()).toMatchObject({ state: 'failed', error: { code: 'interrupted' }, entry: null })
  expect((await owner.get(`/api/data-import/${here.id}/status/`)).body.status).toBe('failed')
  await here.preview()
  expect((await here.commit()).state).toBe('completed')
  expect(await hostsOf('Morto')).toBe(HOSTS)
})

test('SIGTERM in the midst of writing rolls the import back, says so, and ends the server cleanly', async () => {
  const closing = await serve(server.database)
  onTestFinished(() => closing.stop())
  const here = await stage(owner, fileOf('Parado'))
  const there = importAt(apiClient(closing.url, owner.access), here.id, 2)
  await there.preview()
  let stopped
  await duringCommit(there, async () => {
    stopped = closing.stop('SIGTERM')
    await expect.poll(() => isListening(closing.url), { timeout: 30_000 }).toBe(false)
  })
  expect(await stopped).toBe(0)
  expect(await here.status()).toMatchObject({ state: 'failed', error: { code: 'interrupted' }, entry: null })
  expect(await hostsOf('Parado')).toBe(0)
})

test.runIf(DIALECT === 'sqlite')(
  'a full disk leaves nothing, says so, and the import goes through once there is room',
  async ({ skip }) => {
    const folder = scratchFolder()
    const unshare = [process.getuid?.() === 0 ? '-m' : '-rm', 'sh', '-c']
    const mount = 'mount -t tmpfs -o size=40m tmpfs "$0"'
    const canMount = spawnSync('unshare', [...unshare, mount, folder]).status === 0
    skip(!canMount && !process.env.CI, 'This system allows no private mount')
    const script = `${mount} && "$@" user add --data "$0" --email a@exemplo.test --name A >&2 && exec "$@" serve --data "$0" --port 0`
    const child = spawn('unshare', [...unshare, script, folder, process.execPath, CLI], {
      env: { ...process.env, BIONABIO_PASSWORD: PASSWORD },
    })
    onTestFinished(() => void child.kill('SIGKILL'))
    const url = (await once(createInterface(child.stdout), 'line'))[0].replace('listening on ', '')
    const { access } = (
      await apiClient(url).post('/api/token/', { email: 'a@exemplo.test', password: PASSWORD })
    ).body
    const client = apiClient(url, access)
    const job = await previewed(client, fileOf('Cheio'))

    const disk = join(`/proc/${child.pid}/root`, folder)
    // The server sets some space aside soon after its start. Here that has been spent too.
    await expect
      .poll(() => statSync(join(disk, 'reserve'), { throwIfNoEntry: false })?.size)
      .toBe(8 * 2 ** 20)
    rmSync(join(disk, 'reserve'))
    const { bavail, bsize } = statfsSync(disk)
    writeFileSync(join(disk, 'lastro'), Buffer.alloc(bavail * bsize - 512 * 1024))
    expect(await job.commit()).toMatchObject({ state: 'failed', error: { code: 'disk_full' }, entry: null })
    expect((await client.get('/api/registros/')).body.count).toBe(0)

    rmSync(join(disk, 'lastro'))
    await job.preview()
    await job.commit()
    expect((await client.get('/api/registros/')).body.count).toBe(HOSTS)
  },
)
