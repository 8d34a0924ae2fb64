import { readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { expect, test } from 'vitest'
import { restoreBackup } from '../../electron/server/exchange/backups/restore.ts'
import { copyDatabase, makeBackup } from '../../electron/server/platform/db/backup.ts'
import { updateBackupState } from '../../electron/server/platform/db/backup-folder.ts'
import { moveToPostgres } from '../../electron/server/platform/db/move.ts'
import { attachFile, ATTACHMENTS, attachmentsOf, contentOf } from '../support/attachments.ts'
import { createPostgresDatabase } from '../support/postgres.ts'
import { seedRecord } from '../support/records.ts'
import { scratchFolder } from '../support/scratch.ts'
import { apiClient, DIALECT, PASSWORD, startTestServer } from '../support/server.ts'

/** Serves a database for the length of `work`, as its first account. */
async function served(database, work) {
  const server = await startTestServer({ database })
  try {
    const { body } = await server.visitor.post('/api/token/', {
      email: 'conta1@exemplo.test',
      password: PASSWORD,
    })
    return await work(body.access ? apiClient(server.url, body.access) : await server.signIn(), server)
  } finally {
    await server.close()
  }
}

/** A host with one attachment, and another that was removed. */
async function lab() {
  const dataDir = scratchFolder()
  return served({ dataDir }, async (owner, server) => {
    const { host } = await seedRecord(server, owner)
    const photo = (await attachFile(owner, 'host', host, 'foto.jpg')).body
    const removed = (await attachFile(owner, 'host', host, 'engano.jpg')).body
    await owner.delete(`${ATTACHMENTS}${removed.uuid}/`)
    return { dataDir, host, photo, removed }
  })
}

function storedIn(parent) {
  const files = readdirSync(parent, { recursive: true, withFileTypes: true }).filter(
    ({ name }) => name.length === 64,
  )
  return Object.fromEntries(files.map(({ name, parentPath }) => [name, join(parentPath, name)]))
}

const textOf = (database, attachment) =>
  served(database, async (owner) => String((await contentOf(owner, attachment)).body))

if (DIALECT === 'postgres') {
  test('move carries the files, those of removed attachments too', async () => {
    const { dataDir, photo, removed } = await lab()
    const target = { url: await createPostgresDatabase() }
    await moveToPostgres(dataDir, target)
    rmSync(join(dataDir, 'attachments'), { recursive: true })
    await served(target, async (owner, { ctx }) => {
      expect(String((await contentOf(owner, photo)).body)).toBe('conteúdo de foto.jpg')
      const chunks = await ctx.db.read.selectFrom('attachment_chunks').select('sha256').execute()
      expect(chunks).toContainEqual({ sha256: removed.sha256 })
    })
  })
} else {
  test('a backup folder alone restores everything, and each file is copied to it once', async () => {
    const { dataDir, photo, removed } = await lab()
    const [disk, fresh] = [scratchFolder(), scratchFolder()]
    copyDatabase(dataDir, disk, 'manual')
    const copied = statSync(storedIn(disk)[photo.sha256]).ino
    const backup = copyDatabase(dataDir, disk, 'manual')
    expect(statSync(storedIn(disk)[photo.sha256]).ino).toBe(copied)
    expect(readFileSync(backup).includes('conteúdo de foto.jpg')).toBe(false)

    expect(restoreBackup(fresh, backup).missing).toBeNull()
    expect(Object.keys(storedIn(fresh)).sort()).toEqual([photo.sha256, removed.sha256].sort())
    expect(await textOf({ dataDir: fresh }, photo)).toBe('conteúdo de foto.jpg')
  })

  test.each([
    ['without the pool', (path) => rmSync(dirname(dirname(path)), { recursive: true })],
    ['from a damaged pool', (path) => writeFileSync(path, 'conteúdo de f0t0.jpg')],
  ])('a restore %s succeeds, lists what is missing, and is backed up in its turn', async (_, spoil) => {
    const { dataDir, host, photo } = await lab()
    const [disk, fresh] = [scratchFolder(), scratchFolder()]
    const backup = copyDatabase(dataDir, disk, 'manual')
    spoil(storedIn(disk)[photo.sha256])

    const { missing } = restoreBackup(fresh, backup)
    expect([missing.count, readFileSync(missing.list, 'utf8')]).toEqual([
      1,
      `${host.catalog_number}\tfoto.jpg\n`,
    ])
    makeBackup(fresh, 'manual')
    await served({ dataDir: fresh }, async (owner) => {
      expect(await attachmentsOf(owner, 'host', host)).toEqual([{ ...photo, available: false }])
      await attachFile(owner, 'host', host, 'foto.jpg')
      expect(await attachmentsOf(owner, 'host', host)).toEqual([photo])
    })
  })

  test('rotation keeps a file for as long as a kept backup names it', async () => {
    const { dataDir, host, photo } = await lab()
    updateBackupState(dataDir, { keep: 2 })
    const before = copyDatabase(dataDir, scratchFolder(), 'manual')
    const later = await served(
      { dataDir },
      async (owner) => (await attachFile(owner, 'host', host, 'nova.jpg')).body,
    )
    makeBackup(dataDir, 'manual')
    restoreBackup(dataDir, before)
    const pooled = () => Object.keys(storedIn(join(dataDir, 'backups')))

    makeBackup(dataDir, 'manual')
    expect(pooled()).toContain(later.sha256)
    makeBackup(dataDir, 'manual')
    expect(pooled()).not.toContain(later.sha256)
    expect(pooled()).toContain(photo.sha256)
  })
}
