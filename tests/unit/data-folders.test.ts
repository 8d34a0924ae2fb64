import { execFile } from 'node:child_process'
import {
  chmodSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { describe, expect, onTestFinished, test } from 'vitest'
import { hazardOf, refuseUnsafeFolder } from '../../electron/disk/unsafe-folder.ts'
import { chooseFolders } from '../../electron/main/folders/choose.ts'
import { DatabasePlace } from '../../electron/main/folders/database-place.ts'
import { programDataFolders } from '../../electron/main/folders/system.ts'
import { restoreBackup } from '../../electron/server/exchange/backups/restore.ts'
import { copyDatabase } from '../../electron/server/platform/db/backup.ts'
import { connect } from '../../electron/server/platform/db/connect.ts'
import { LATEST_VERSION, migrate } from '../../electron/server/platform/db/migrate.ts'
import { openDatabase } from '../../electron/server/platform/db/open.ts'
import { bionabio } from '../support/cli.ts'
import { seedRecord } from '../support/records.ts'
import { scratchFolder } from '../support/scratch.ts'
import { startTestServer } from '../support/server.ts'

const POSIX = process.platform !== 'win32'

/** A computer whose folders are all under one scratch folder, laid out as on Windows. */
function computer() {
  const root = scratchFolder()
  const common = join(root, 'ProgramData', 'BIONABIO-dados')
  function account(name, policyFolder) {
    const userData = join(root, name, 'AppData', 'Roaming', 'BIONABIO')
    const env = { BIONABIO_COMPUTER_FOLDER: common, LOCALAPPDATA: join(root, name, 'AppData', 'Local') }
    const folders = chooseFolders({ product: 'BIONABIO', userData, policyFolder, env })
    return { userData, folders, place: new DatabasePlace(folders, name) }
  }
  return { root, common, account }
}

function storeDatabase(dataDir, content) {
  mkdirSync(join(dataDir, 'attachments'), { recursive: true })
  for (const name of ['bionabio.sqlite', 'attachments/foto']) writeFileSync(join(dataDir, name), content)
  return dataDir
}

const contentOf = (dataDir) =>
  ['bionabio.sqlite', 'attachments/foto'].map((name) => readFileSync(join(dataDir, name), 'utf8'))
const retired = ({ userData }) =>
  readdirSync(userData).flatMap((name) =>
    name.startsWith('data-anterior-') ? contentOf(join(userData, name)) : [],
  )

async function serve(dataDir) {
  const server = await startTestServer({ database: { dataDir } })
  onTestFinished(() => server.close())
  return server
}

describe('the accounts of one computer', () => {
  test('work in one database at once, and neither it nor the example roams', async () => {
    const { common, account } = computer()
    const [ana, bia] = [account('ana'), account('bia')]
    const [first, second] = [await serve(ana.place.prepare()), await serve(bia.place.prepare())]
    expect(bia.place.state).toEqual({
      folder: join(common, 'data'),
      allAccounts: true,
      offer: null,
      keptApartBy: [],
    })
    const one = await seedRecord(first, await first.signIn())
    const other = await seedRecord(second, await second.signIn({ email: 'bia@exemplo.test' }))
    expect([one, other].map(({ host }) => host.catalog_number)).toEqual(
      ['000001', '000002'].map((serial) => `BIONABIO-${first.ctx.site}-${serial}`),
    )
    expect(hazardOf(ana.place.prepare(true))).toBeNull()
  })

  test("an update waits for the other account's older app to close", async () => {
    const dataDir = scratchFolder()
    const older = await connect({ dataDir })
    await migrate(older, LATEST_VERSION - 1)
    await expect(openDatabase({ dataDir })).rejects.toThrow('em todas as contas deste computador')
    await older.close()
    await (await openDatabase({ dataDir })).close()
  })

  test("a database in one account's folder is found there, and the others are told, until it is moved", async () => {
    const { common, account } = computer()
    const [ana, bia] = [account('ana'), account('bia')]
    const own = storeDatabase(join(ana.userData, 'data'), 'de Ana')
    mkdirSync(join(ana.userData, 'example'))
    expect(ana.place.prepare(true)).toBe(join(ana.userData, 'example'))
    ana.place.prepare()
    expect(ana.place.state).toEqual({ folder: own, allAccounts: false, offer: 'move', keptApartBy: [] })
    expect(() => bia.place.prepare()).toThrow('está na conta "ana" do sistema')
    expect(existsSync(join(common, 'data'))).toBe(false)

    await ana.place.joinComputer('move')
    expect(contentOf(bia.place.prepare())).toEqual(['de Ana', 'de Ana'])
    expect(ana.place.prepare()).toBe(bia.place.prepare())
    expect(retired(ana)).toEqual(['de Ana', 'de Ana'])
  })

  test('where there are two databases, neither replaces the other', async () => {
    const { account } = computer()
    const [ana, bia] = [account('ana'), account('bia')]
    const own = storeDatabase(join(ana.userData, 'data'), 'de Ana')
    ana.place.prepare()
    bia.place.allowAnother()
    const other = storeDatabase(bia.place.prepare(), 'de Bia')
    expect(bia.place.state.keptApartBy).toEqual(['ana'])
    await expect(ana.place.joinComputer('move')).rejects.toThrow('Nada foi alterado')
    expect([ana.place.prepare(), ana.place.state.offer]).toEqual([own, 'switch'])

    await ana.place.joinComputer('switch')
    expect([ana.place.prepare(), bia.place.prepare(), bia.place.state.keptApartBy]).toEqual([
      other,
      other,
      [],
    ])
    expect([contentOf(other), retired(ana)]).toEqual([
      ['de Bia', 'de Bia'],
      ['de Ana', 'de Ana'],
    ])
  })

  test("a database that never got an administrator keeps no account from the lab's", async () => {
    const { common, account } = computer()
    const [ana, bia, caio] = ['ana', 'bia', 'caio'].map((name) => account(name))
    const own = join(ana.userData, 'data')
    const lab = await serve(own)
    await lab.signIn()
    await lab.close()
    await (await openDatabase({ dataDir: join(bia.userData, 'data') })).close()

    // Caio comes before Ana has run this version, and stops at the first administrator's form.
    const open = await openDatabase({ dataDir: caio.place.prepare() })
    ana.place.prepare()
    expect(readdirSync(common)).toEqual(['data', 'kept-by-ana'])
    await open.close()
    for (const { place } of [caio, bia])
      expect(() => place.prepare()).toThrow('está na conta "ana" do sistema')
    expect([ana.place.prepare(), ana.place.state.offer]).toEqual([own, 'move'])
    await ana.place.joinComputer('move')
    expect(bia.place.prepare()).toBe(join(common, 'data'))
  })

  test('a blank database beside the backups of a lost one stays', async () => {
    const ana = computer().account('ana')
    const dataDir = join(ana.userData, 'data')
    await (await openDatabase({ dataDir })).close()
    copyDatabase(dataDir, join(dataDir, 'backups'), 'diaria')
    expect(ana.place.prepare()).toBe(dataDir)
  })

  test.runIf(POSIX)('a move that fails leaves the database where it was, and no half copy', async () => {
    const { common, account } = computer()
    const ana = account('ana')
    const own = storeDatabase(join(ana.userData, 'data'), 'de Ana')
    symlinkSync('nenhum', join(own, 'ilegível'))
    ana.place.prepare()
    await expect(ana.place.joinComputer('move')).rejects.toThrow('Nada foi alterado')
    expect([ana.place.prepare(), readdirSync(common)]).toEqual([own, ['kept-by-ana']])
  })

  test('with no folder for the computer, a new database is in a folder that does not roam', () => {
    const { root, account } = computer()
    writeFileSync(join(root, 'ProgramData'), '')
    const { place } = account('ana')
    expect(place.prepare()).toBe(join(root, 'ana', 'AppData', 'Local', 'BIONABIO-dados', 'data'))
    expect(place.state).toMatchObject({ allAccounts: false, offer: null })
  })

  test("a policy's folder holds the database of all, and the settings and lock of only one", () => {
    const { root, account } = computer()
    const managed = join(root, 'Laboratório')
    const first = account('ana', managed)
    expect([first, account('ana', managed)].map(({ folders }) => folders.account)).toEqual([managed, managed])
    writeFileSync(join(managed, 'account'), 'outra conta')
    const second = account('bia', managed)
    storeDatabase(join(second.userData, 'data'), 'de antes da política')
    expect(second.folders.account).toBe(second.userData)
    expect([first, second].map(({ place }) => place.prepare())).toEqual(Array(2).fill(join(managed, 'data')))
  })

  test("another account starts from the settings in a policy's folder, signed out, and then keeps its own", () => {
    const { root, account } = computer()
    const managed = account('ana', join(root, 'Laboratório')).folders.account
    const store = (settings) => writeFileSync(join(managed, 'settings.json'), JSON.stringify(settings))
    const ofSecond = () => JSON.parse(readFileSync(join(account('bia', managed).userData, 'settings.json')))
    writeFileSync(join(managed, 'account'), 'outra conta')
    store({ colorScheme: 'dark', session: { user: 'Ana' } })
    expect(ofSecond()).toEqual({ colorScheme: 'dark', session: null })
    store({ colorScheme: 'light' })
    expect(ofSecond().colorScheme).toBe('dark')
  })

  test("BIONABIO_USER_DATA keeps the app away from the computer's folder", () => {
    const folder = scratchFolder()
    const env = { BIONABIO_USER_DATA: folder, LOCALAPPDATA: join(folder, 'outra') }
    expect(chooseFolders({ product: 'BIONABIO', userData: 'outra', env })).toEqual({
      account: folder,
      local: folder,
      common: null,
      managed: false,
    })
  })

  test.runIf(POSIX)(
    'each real account uses what another stored, even if that one crashed',
    async ({ skip }) => {
      skip(process.getuid() !== 0 && !process.env.CI, 'Changing accounts needs root')
      const root = scratchFolder()
      chmodSync(root, 0o1777)
      const script = join(import.meta.dirname, '../support/as-account.ts')
      const as = async (uid, ...steps) =>
        JSON.parse((await promisify(execFile)(process.execPath, [script, root, uid, ...steps])).stdout)

      // As a version that knew only one account left it.
      await as(61001, 'private')
      expect(await as(61002, 'work')).toMatchObject({
        failure: expect.stringContaining('outra conta deste computador'),
      })
      expect(await as(61001, 'work')).toMatchObject({ account: join(root, 'managed'), files: 1 })
      expect(await as(61002, 'work', 'restore')).toMatchObject({ account: join(root, '61002'), files: 2 })
      expect(await as(61001, 'work')).toMatchObject({ files: 3, secret: 'senha' })
    },
  )

  test.runIf(POSIX)('a backup to a folder that is open to all stays private', async () => {
    const [{ database }, open] = [await serve(scratchFolder()), scratchFolder()]
    chmodSync(open, 0o777)
    expect(statSync(copyDatabase(database.dataDir, open, 'manual')).mode & 0o777).toBe(0o600)
  })
})

test('ProgramData is looked for on the drive of Windows, whatever the variables say', () => {
  const env = { ProgramData: 'E:\\outra', SystemDrive: 'E:', SystemRoot: 'E:\\Windows' }
  expect(programDataFolders(env, () => 'D:\\Windows')).toEqual(['D:\\ProgramData', 'E:\\outra'])
  expect(programDataFolders({}, () => statSync(join(scratchFolder(), 'nenhum')))).toEqual(['C:\\ProgramData'])
})

describe('a new database', () => {
  test.each([
    ['\\\\servidor\\lab\\dados', 'network'],
    ['\\\\?\\UNC\\servidor\\lab', 'network'],
    ['C:\\Users\\João\\AppData\\Roaming\\BIONABIO\\data', 'roaming'],
    ['C:\\Users\\João\\OneDrive - Universidade\\Documentos', 'synced'],
    ['d:\\nuvem\\dados', 'synced'],
    ['G:\\Meu Drive\\dados', 'synced'],
    ['/home/ana/Dropbox', 'synced'],
    ['/Users/ana/Library/CloudStorage/Box/dados', 'synced'],
    ['\\\\?\\C:\\ProgramData\\BIONABIO-dados', null],
    ['D:\\Nuvem2\\dados', null],
    ['/srv/sem-dropbox/dados', null],
  ])('in %s is at risk: %s', (path, hazard) => expect(hazardOf(path, { OneDrive: 'D:\\Nuvem' })).toBe(hazard))

  test('is refused in such a folder by the app, the commands and a restore; an existing one opens', async () => {
    const { root, account } = computer()
    const synced = join(root, 'Dropbox')
    const dataDir = join(synced, 'data')
    const refusal = 'é sincronizada com a nuvem'
    const { place } = account('ana', synced)
    expect(() => place.prepare()).toThrow(refusal)
    expect(() => restoreBackup(dataDir, 'copia.sqlite')).toThrow(refusal)
    expect((await bionabio(['serve', '--data', dataDir, '--port', '0'])).stderr).toContain(refusal)
    if (POSIX) {
      symlinkSync(synced, join(root, 'atalho'))
      expect(() => refuseUnsafeFolder(join(root, 'atalho', 'data'))).toThrow(refusal)
    }
    expect(existsSync(dataDir)).toBe(false)
    expect(storeDatabase(dataDir, 'antigo')).toBe(place.prepare())
  })
})
