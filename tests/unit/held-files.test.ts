import { spawnSync } from 'node:child_process'
import { readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test, vi } from 'vitest'
import { writeFileAtomically } from '../../electron/client/atomic-file.ts'
import { remove, removeSync, rename, renameSync, retried, retriedSync } from '../../electron/disk/retry.mjs'
import { restoreBackup } from '../../electron/server/exchange/backups/restore.ts'
import { swapIn } from '../../electron/server/exchange/backups/swap.ts'
import { makeBackup } from '../../electron/server/platform/db/backup.ts'
import { liveFile, mainFile } from '../../electron/server/platform/db/connect.ts'
import { restorableReplaced } from '../../electron/server/platform/db/replaced.ts'
import { CLI } from '../support/cli.ts'
import { holdFile } from '../support/hold-file.ts'
import { seedRecord } from '../support/records.ts'
import { scratchFolder } from '../support/scratch.ts'
import { startTestServer } from '../support/server.ts'

const failing = (code, times) =>
  vi.fn(() => {
    if (times-- > 0) throw Object.assign(new Error(code), { code })
    return 'done'
  })

/** A stopped database that has one record more than its backup. */
async function lab() {
  const dataDir = scratchFolder()
  const server = await startTestServer({ database: { dataDir } })
  const backup = makeBackup(dataDir, 'manual')
  await seedRecord(server, await server.signIn())
  await server.close()
  const state = () => ({
    files: [mainFile(dataDir), liveFile(dataDir)].map((path) => readFileSync(path, 'base64')),
    leftovers: readdirSync(dataDir).filter((name) => /restoring|outdated/.test(name)),
    replaced: restorableReplaced(dataDir),
  })
  return { dataDir, backup, state, before: state() }
}

test.each([
  ['retried', (operation) => retried(async () => operation())],
  ['retriedSync', async (operation) => retriedSync(operation)],
])('%s waits out a busy file, and no other failure', async (_name, attempt) => {
  expect(await attempt(failing('EBUSY', 3))).toBe('done')
  const missing = failing('ENOENT', 1)
  await expect(attempt(missing)).rejects.toThrow('ENOENT')
  expect(missing).toHaveBeenCalledOnce()
})

test.runIf(process.platform === 'linux')(
  'a restore that cannot replace the database, at its very last step, says why and undoes the others',
  async ({ skip }) => {
    const { dataDir, backup, state, before } = await lab()
    // A file that is a mount point gives the EBUSY that an open one gives on Windows.
    const unshare = [process.getuid() === 0 ? '-m' : '-rm', 'sh', '-c']
    const mount = 'mount --bind "$0" "$0"'
    const canMount = spawnSync('unshare', [...unshare, mount, mainFile(dataDir)]).status === 0
    skip(!canMount && !process.env.CI, 'This system allows no private mount')
    const command = [process.execPath, CLI, 'restore', backup, '--data', dataDir]
    const { stderr } = spawnSync('unshare', [
      ...unshare,
      `${mount} && exec "$@"`,
      mainFile(dataDir),
      ...command,
    ])
    expect(String(stderr)).toMatch(/bionabio.sqlite está em uso por outro programa.*Nada foi alterado/)
    expect(state()).toEqual(before)
  },
)

describe.runIf(process.platform === 'win32')('on Windows, while another program has the file open', () => {
  test.each([
    ['rename', (path) => rename(path, `${path}2`), ['coleção2']],
    ['renameSync', (path) => renameSync(path, `${path}2`), ['coleção2']],
    ['remove', remove, []],
    ['removeSync', removeSync, []],
  ])('%s waits for a moment', async (_name, operation, left) => {
    const folder = scratchFolder()
    writeFileSync(join(folder, 'coleção'), '')
    await holdFile(join(folder, 'coleção'), 300)
    await operation(join(folder, 'coleção'))
    expect(readdirSync(folder)).toEqual(left)
  })

  test('a save waits for a moment, and then says that the file is open', async () => {
    const path = join(scratchFolder(), 'dados.xlsx')
    writeFileSync(path, 'primeiro')
    await holdFile(path, 300)
    await writeFileAtomically(path, 'segundo')
    const { release } = await holdFile(path)
    await expect(writeFileAtomically(path, 'terceiro')).rejects.toMatchObject({ code: 'FILE_IN_USE' })
    await release()
    expect(readFileSync(path, 'utf8')).toBe('segundo')
  })

  test.each([
    ['bionabio.sqlite', mainFile],
    ['live.sqlite', liveFile],
  ])('a restore names %s, changes nothing, and works once it is closed', async (name, fileOf) => {
    const { dataDir, backup, state, before } = await lab()
    const { release } = await holdFile(fileOf(dataDir))
    const message = `${name} está em uso por outro programa`
    expect(() => restoreBackup(dataDir, backup)).toThrow(message)
    // As when the program opens the file after the restore has begun.
    expect(() => swapIn(backup, dataDir)).toThrow(message)
    await release()
    expect(state()).toEqual(before)
    expect(restoreBackup(dataDir, backup).replaced.sound).toBe(true)
  })
})
