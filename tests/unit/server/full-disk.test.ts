import { spawn, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { appendFileSync, rmSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { expect, onTestFinished, test } from 'vitest'
import { CLI } from '../../support/cli.ts'
import { exported } from '../../support/exports.ts'
import { HOST } from '../../support/records.ts'
import { scratchFolder } from '../../support/scratch.ts'
import { apiClient, PASSWORD } from '../../support/server.ts'

const ADMIN = { email: 'ana@exemplo.test', password: PASSWORD }
const UNSHARE = [process.getuid?.() === 0 ? '-m' : '-rm', 'sh', '-c']
const MOUNT = 'mount -t tmpfs -o size=32m tmpfs "$0"'

/** The real server on a small disk of its own. `disk` is that disk as this process reaches it. */
async function serveOnSmallDisk(folder) {
  const script = `${MOUNT} && "$@" user add --data "$0" --email ${ADMIN.email} --name Ana --admin >&2 && exec "$@" serve --data "$0" --port 0`
  const child = spawn('unshare', [...UNSHARE, script, folder, process.execPath, CLI], {
    env: { ...process.env, BIONABIO_PASSWORD: PASSWORD },
    stdio: ['ignore', 'pipe', 'ignore'],
  })
  onTestFinished(() => void child.kill('SIGKILL'))
  const [line] = await once(createInterface(child.stdout), 'line')
  return { url: line.replace('listening on ', ''), disk: `/proc/${child.pid}/root${folder}` }
}

test('on a full disk, health and the backup say so, and people can still sign in and export', async ({
  skip,
}) => {
  const folder = scratchFolder()
  const canMount = spawnSync('unshare', [...UNSHARE, MOUNT, folder]).status === 0
  skip(!canMount && !process.env.CI, 'This system allows no private mount')
  const { url, disk } = await serveOnSmallDisk(folder)
  const visitor = apiClient(url)
  async function signIn() {
    const { status, body } = await visitor.post('/api/token/', ADMIN)
    expect(status).toBe(200)
    return apiClient(url, body.access)
  }
  function fill() {
    expect(() => appendFileSync(join(disk, 'enchimento'), Buffer.alloc(32 * 2 ** 20))).toThrow('ENOSPC')
  }
  let admin = await signIn()
  const backupStatus = async () => (await admin.get('/api/ext/backups/')).body
  expect((await admin.post('/api/hospedeiros/', { ...HOST, other_catalog_numbers: 'CHEIO-1' })).status).toBe(
    201,
  )
  await expect.poll(() => statSync(join(disk, 'reserve')).size, { timeout: 60_000 }).toBe(8 * 2 ** 20)
  expect((await visitor.get('/api/ext/health/')).status).toBe(200)

  fill()
  expect(await visitor.get('/api/ext/health/')).toMatchObject({ status: 507, body: { code: 'disk_full' } })
  await admin.post('/api/ext/backups/')
  await expect.poll(backupStatus, { timeout: 60_000 }).toMatchObject({
    running: false,
    disk_full: true,
    backups: [],
    failure: { message: expect.stringContaining('Não há espaço') },
  })
  admin = await signIn()
  expect(JSON.stringify(await exported(admin, { format: 'json' }))).toContain('CHEIO-1')
  expect((await visitor.get('/api/ext/health/')).status).toBe(507)

  // Another program takes what the reserve gave back.
  fill()
  for (let round = 0; round < 3; round++) admin = await signIn()

  rmSync(join(disk, 'enchimento'))
  expect((await visitor.get('/api/ext/health/')).status).toBe(200)
  await admin.post('/api/ext/backups/')
  await expect
    .poll(backupStatus, { timeout: 60_000 })
    .toMatchObject({ running: false, disk_full: false, failure: null })
})
