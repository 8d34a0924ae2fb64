import { spawnSync } from 'node:child_process'
import {
  copyFileSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  truncateSync,
  writeFileSync,
} from 'node:fs'
import { join } from 'node:path'
import Sqlite from 'better-sqlite3'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { expiredBackups } from '../../../electron/domain/backups/rotation.ts'
import { listBackups } from '../../../electron/server/platform/db/backup-folder.ts'
import { makeBackup } from '../../../electron/server/platform/db/backup.ts'
import { restoreBackup } from '../../../electron/server/exchange/backups/restore.ts'
import { backUpIfDue } from '../../../electron/server/exchange/backups/schedule.ts'
import { connect, liveFile, mainFile } from '../../../electron/server/platform/db/connect.ts'
import { inspect, versionOf } from '../../../electron/server/platform/db/inspect.ts'
import { LATEST_VERSION, migrate } from '../../../electron/server/platform/db/migrate.ts'
import { openDatabase } from '../../../electron/server/platform/db/open.ts'
import { writeAs } from '../../../electron/server/store/changes/writer.ts'
import { storeFile } from '../../../electron/server/platform/files/files.ts'
import { damageHosts } from '../../support/damage.ts'
import { bionabio, CLI } from '../../support/cli.ts'
import { seedRecord } from '../../support/records.ts'
import { scratchFolder } from '../../support/scratch.ts'
import { apiClient, startTestServer } from '../../support/server.ts'

async function start(dataDir, options = {}) {
  const server = await startTestServer({ database: { dataDir }, ...options })
  onTestFinished(() => server.close())
  return server
}

async function lab(options = {}) {
  const dataDir = scratchFolder()
  const server = await start(dataDir, options)
  const admin = await server.signIn({ is_staff: true })
  return { dataDir, server, admin, first: await seedRecord(server, admin) }
}

const column = (path, query) => inspect(path, (file) => file.prepare(query).pluck().all())
const numbersIn = (path) => column(path, 'select catalog_number from hosts order by id')
const upload = (server, content) =>
  writeAs(server.ctx, { userId: null, workstation: null }, (writer) =>
    storeFile(writer, { name: 'termo.pdf', content_type: 'application/pdf', content }),
  )

describe('backing up', () => {
  test('an administrator gets a checked copy, with the uploaded documents, in the chosen folder', async () => {
    const { server, admin, first } = await lab()
    await upload(server, Buffer.from('%PDF-1.4 termo'))
    const folder = scratchFolder()
    expect((await admin.patch('/api/ext/backups/settings/', { folder })).body.folder).toBe(folder)
    await admin.post('/api/ext/backups/')
    await expect
      .poll(async () => (await admin.get('/api/ext/backups/')).body, { timeout: 40_000 })
      .toMatchObject({ running: false, failure: null, backups: [{ reason: 'manual' }] })
    const [name, ...others] = readdirSync(folder)
    expect(others).toEqual([])
    expect(numbersIn(join(folder, name))).toEqual([first.host.catalog_number])
    expect(column(join(folder, name), 'select content from files').map(String)).toEqual(['%PDF-1.4 termo'])
  })

  test('a folder that is missing is refused, and one that vanishes later shows as a failure', async () => {
    const { dataDir, admin } = await lab()
    const folder = join(scratchFolder(), 'disco')
    expect((await admin.patch('/api/ext/backups/settings/', { folder })).body.folder[0]).toContain(
      'não foi encontrada',
    )
    mkdirSync(folder)
    await admin.patch('/api/ext/backups/settings/', { folder })
    rmSync(folder, { recursive: true })
    expect(() => makeBackup(dataDir, 'diaria')).toThrow('não foi encontrada')
    expect((await admin.get('/api/ext/backups/')).body.failure.message).toContain(folder)
  })

  test('administrators are asked for a second disk until they choose one or decline', async () => {
    const { admin } = await lab()
    const configure = async (settings) => (await admin.patch('/api/ext/backups/settings/', settings)).body
    expect(await configure({})).toMatchObject({ same_disk: true, second_disk_declined: false })
    expect(await configure({ folder: scratchFolder() })).toMatchObject({ same_disk: true })
    await configure({ second_disk_declined: true })
    expect(await configure({ keep: 5 })).toMatchObject({ second_disk_declined: true })
  })

  test.runIf(process.platform === 'linux')(
    'a folder on another disk is told from one on the same',
    async () => {
      const { admin } = await lab()
      const folder = mkdtempSync('/dev/shm/bionabio-')
      onTestFinished(() => rmSync(folder, { recursive: true }))
      expect((await admin.patch('/api/ext/backups/settings/', { folder })).body.same_disk).toBe(false)
    },
  )

  test('a manual copy does not stand in for the daily one', async () => {
    const { dataDir, server } = await lab()
    makeBackup(dataDir, 'manual')
    await backUpIfDue(server.ctx, dataDir)
    expect(listBackups(dataDir).map(({ reason }) => reason)).toEqual(['diaria', 'manual'])
  })

  test('manual copies evict only manual copies', () => {
    const copies = (count, reason, time) =>
      Array.from({ length: count }, (_, ago) => ({ made_at: new Date(time(ago)).toISOString(), reason }))
    const manual = copies(20, 'manual', (ago) => Date.UTC(2026, 5, 21, 23 - ago))
    const daily = copies(14, 'diaria', (ago) => Date.UTC(2026, 5, 20 - ago))
    expect(expiredBackups([...manual, ...daily], 14)).toEqual(manual.slice(14))
  })

  test('the daily backup runs once a day', async () => {
    const { dataDir, server } = await lab()
    await backUpIfDue(server.ctx, dataDir)
    await backUpIfDue(server.ctx, dataDir, Date.now() + 3_600_000)
    expect(listBackups(dataDir)).toHaveLength(1)
    await backUpIfDue(server.ctx, dataDir, Date.now() + 24 * 3_600_000)
    expect(listBackups(dataDir).map(({ reason }) => reason)).toEqual(['diaria', 'diaria'])
  })

  test("rotation deletes this database's oldest copies and nothing else in the folder", async () => {
    const { dataDir, admin } = await lab()
    await admin.patch('/api/ext/backups/settings/', { keep: 2 })
    const oldest = makeBackup(dataDir, 'diaria')
    const foreign = oldest.replace(/Z-\w{8}-/, 'Z-00000000-')
    copyFileSync(oldest, foreign)
    const newer = [makeBackup(dataDir, 'diaria'), makeBackup(dataDir, 'diaria')]
    expect([oldest, foreign, ...newer].map(existsSync)).toEqual([false, true, true, true])
  })

  test('rotation spares the last copy of each of twelve months', () => {
    const days = Array.from({ length: 500 }, (_, ago) => ({
      made_at: new Date(Date.UTC(2026, 5, 10 - ago)).toISOString(),
      reason: 'diaria',
    }))
    const expired = expiredBackups(days, 3)
    const kept = days.filter((day) => !expired.includes(day)).map(({ made_at }) => made_at.slice(0, 10))
    expect(kept.slice(0, 5)).toEqual(['2026-06-10', '2026-06-09', '2026-06-08', '2026-05-31', '2026-04-30'])
    expect(kept.at(-1)).toBe('2025-07-31')
  })

  test('a database is backed up as it was before a migration', async () => {
    const dataDir = scratchFolder()
    const old = await connect({ dataDir })
    await migrate(old, 1)
    await old.close()
    await (await openDatabase({ dataDir })).close()
    const [backup] = listBackups(dataDir)
    expect([backup.reason, inspect(backup.path, versionOf), inspect(mainFile(dataDir), versionOf)]).toEqual([
      'migracao',
      1,
      LATEST_VERSION,
    ])
  })
})

describe('restoring', () => {
  test('the commands restore a copy, keep what it replaces, end sign-ins and reuse no catalogue number or id', async () => {
    const { dataDir, server, admin, first } = await lab()
    const backup = (await bionabio(['backup', '--data', dataDir])).stdout.trim()
    const second = await seedRecord(server, admin)
    expect(await bionabio(['restore', backup, '--data', dataDir])).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('está em uso'),
    })
    await server.close()

    const { stdout } = await bionabio(['restore', backup, '--data', dataDir])
    expect(numbersIn(mainFile(dataDir))).toEqual([first.host.catalog_number])
    expect(numbersIn(/guardado em (.+)/.exec(stdout)[1])).toEqual([
      first.host.catalog_number,
      second.host.catalog_number,
    ])
    const restored = await start(dataDir)
    expect((await apiClient(restored.url, admin.access).get('/api/ext/me/')).status).toBe(401)
    expect((await seedRecord(restored, admin)).host).toMatchObject({
      id: second.host.id + 1,
      catalog_number: `BIONABIO-${server.ctx.site}-000003`,
    })
  })

  test('when the lost database cannot be read, new numbers get a new site code, and ids skip ahead', async () => {
    const { dataDir, server, admin } = await lab()
    const backup = makeBackup(dataDir, 'manual')
    const lost = await seedRecord(server, admin)
    await server.close()
    writeFileSync(mainFile(dataDir), 'lixo'.repeat(2000))
    restoreBackup(dataDir, backup)
    const restored = await start(dataDir)
    expect(restored.databaseId).toBe(server.databaseId)
    expect(restored.ctx.site).not.toBe(server.ctx.site)
    expect((await seedRecord(restored, admin)).host.id).toBeGreaterThan(lost.host.id)
  })

  test.each([
    ['cut short', (path) => truncateSync(path, statSync(path).size / 2), 'danificado'],
    ['not a database', (path) => writeFileSync(path, 'planilha'.repeat(500)), 'não é uma cópia'],
    [
      'from a newer version',
      (path) => new Sqlite(path).exec("insert into migrations values (999, '')").close(),
      'versão mais nova',
    ],
    ['missing', (path) => rmSync(path), 'não encontrado'],
  ])('a backup that is %s changes nothing', async (_name, spoil, message) => {
    const { dataDir, server } = await lab()
    const backup = makeBackup(dataDir, 'manual')
    await server.close()
    const before = readFileSync(mainFile(dataDir))
    spoil(backup)
    expect(() => restoreBackup(dataDir, backup)).toThrow(message)
    expect(readFileSync(mainFile(dataDir)).equals(before)).toBe(true)
    expect(readdirSync(dataDir).filter((name) => /restoring|replaced/.test(name))).toEqual([])
  })
})

describe('opening', () => {
  test.each([
    ['with a spoilt page', damageHosts, 'DATABASE_DAMAGED'],
    ['emptied', (dataDir) => truncateSync(mainFile(dataDir), 0), 'DATABASE_DAMAGED'],
    ['cut short', (dataDir) => truncateSync(mainFile(dataDir), 40_960), 'DATABASE_DAMAGED'],
    [
      'from a newer version',
      (dataDir) => new Sqlite(mainFile(dataDir)).exec("insert into migrations values (999, '')").close(),
      'DATABASE_NEWER',
    ],
  ])('a database %s is refused untouched', async (_name, spoil, code) => {
    const { dataDir, server } = await lab()
    await server.close()
    spoil(dataDir)
    const before = readFileSync(mainFile(dataDir))
    await expect(openDatabase({ dataDir })).rejects.toMatchObject({ code })
    expect(readFileSync(mainFile(dataDir)).equals(before)).toBe(true)
  })

  test('a large damaged database is found just after the start, and refused from then on', async () => {
    const { dataDir, server } = await lab()
    await upload(server, Buffer.alloc(34 * 2 ** 20))
    await server.close()
    damageHosts(dataDir)
    const onDamage = vi.fn()
    const again = await start(dataDir, { onDamage })
    await vi.waitFor(() => expect(onDamage).toHaveBeenCalled(), 45_000)
    again.errors.length = 0
    await again.close()
    await expect(openDatabase({ dataDir })).rejects.toMatchObject({ code: 'DATABASE_DAMAGED' })
  })

  test('a folder that cannot be written is refused, not served for reading alone', async ({ skip }) => {
    const { dataDir, server } = await lab()
    await server.close()
    const unshare = [process.getuid?.() === 0 ? '-m' : '-rm', 'sh', '-c']
    const mount = 'mount --bind "$0" "$0" && mount -o remount,ro,bind "$0"'
    const canMount = spawnSync('unshare', [...unshare, mount, dataDir]).status === 0
    skip(
      !canMount && !(process.env.CI && process.platform === 'linux'),
      'This system allows no private mount',
    )
    const script = `${mount} && exec "$@" user list --data "$0"`
    const { status, stderr } = spawnSync('unshare', [...unshare, script, dataDir, process.execPath, CLI])
    expect([status, String(stderr)]).toEqual([1, expect.stringContaining('Sem permissão')])
  })

  test('a damaged file of sign-ins is made anew, and the records stay', async () => {
    const { dataDir, server, first } = await lab()
    await server.close()
    writeFileSync(liveFile(dataDir), 'lixo'.repeat(2000))
    const again = await start(dataDir)
    expect((await (await again.signIn({ email: 'outra@exemplo.test' })).get('/api/ext/me/')).status).toBe(200)
    expect(numbersIn(mainFile(dataDir))).toEqual([first.host.catalog_number])
  })
})
