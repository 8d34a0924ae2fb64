import { execFile } from 'node:child_process'
import { existsSync, mkdirSync, readdirSync, readFileSync } from 'node:fs'
import { promisify } from 'node:util'
import { expect, test } from '@playwright/test'
import { CAN_RUN_WINE } from '../../build/setup/wine.mjs'
import { labWorkbook } from '../support/lab-workbook.ts'
import { CHECKOUT, HOME, LAUNCHER, WindowsComputer } from '../support/windows-computer.ts'

const LAB = `${HOME}\\Laboratório de vírus`
const DATA = ['--data', `${LAB}\\dados`]
const EMAIL = ['--email', 'joao@exemplo.test']
const PASSWORD = 'Ação-comprida#42'
const PATIENT = { timeout: 240_000 }

/** The tests that rename, replace, hold or remove files, and those of the console and of the data folders. */
const FILE_TESTS = [
  'tests/unit/atomic-file',
  'tests/unit/data-folders',
  'tests/unit/held-files',
  'tests/unit/server/backups',
  'tests/api/attachment-backups',
  'tests/api/lent-console',
]

let windows: WindowsComputer

test.skip(!CAN_RUN_WINE && !process.env.CI, 'The Windows tests need Linux x64 and micromamba.')
test.describe.configure({ timeout: 900_000 })
test.beforeAll(() => {
  test.setTimeout(900_000)
  windows = new WindowsComputer()
})
test.afterAll(() => windows?.dispose())

const evaluate = (script, env) => windows.run(['--input-type=module', '-e', script], env)

test('the npm command runs the main job, a backup and a restore', async () => {
  const bionabio = (...args) => windows.run([LAUNCHER, ...args], { BIONABIO_PASSWORD: PASSWORD })
  async function whileServing(work) {
    const server = windows.startInConsole([LAUNCHER, 'serve', ...DATA, '--port', '0'])
    await expect.poll(server.output, PATIENT).toMatch(/listening on \S+\s/)
    await work(['--server', /listening on (\S+)/.exec(server.output())[1], ...EMAIL])
    server.type('\x03')
    expect(await server.ended).toMatchObject({ code: 0 })
    // A server that was killed would have left its log.
    expect(existsSync(windows.path(`${LAB}\\dados\\bionabio.sqlite-wal`))).toBe(false)
  }
  async function exported(account) {
    await bionabio('export', ...account, '--format', 'json', '--out', `${LAB}\\exportação.json`)
    return readFileSync(windows.path(`${LAB}\\exportação.json`), 'utf8')
  }
  const workbook = await labWorkbook({ hosts: 20 })
  windows.write(`${LAB}\\coleção.xlsx`, readFileSync(workbook.path))
  windows.write(
    `${LAB}\\Hospedeiros.csv`,
    'ID Hospedeiro;Instituição;Espécie;UF;Município\nTARDIO;INST;Desmodus rotundus;SP;Mairiporã',
  )
  mkdirSync(windows.path(`${LAB}\\cópias`))

  await test.step('it sets itself up under an accented name, and asks for a password without echo', async () => {
    const adding = windows.startInConsole([
      LAUNCHER,
      'user',
      'add',
      ...DATA,
      ...EMAIL,
      '--name',
      'João',
      '--admin',
    ])
    await expect.poll(adding.output, PATIENT).toContain('Senha')
    adding.type(`${PASSWORD}\r`)
    const { code, output } = await adding.ended
    expect([code, output]).toEqual([0, expect.stringContaining('Conta criada')])
    expect(output).not.toContain('comprida')
    expect(readdirSync(windows.path(`${HOME}\\AppData\\Local\\bionabio`))).toHaveLength(1)
  })

  let before
  await whileServing(async (account) => {
    expect(await bionabio('import', `${LAB}\\coleção.xlsx`, ...account)).toContain('Hospedeiros: 20 criados')
    before = await exported(account)
    await bionabio('backup', ...DATA, '--to', `${LAB}\\cópias`)
    expect(await bionabio('import', `${LAB}\\Hospedeiros.csv`, ...account)).toContain('Hospedeiros: 1 criado')
  })
  const [backup] = readdirSync(windows.path(`${LAB}\\cópias`))
  expect(await bionabio('restore', `${LAB}\\cópias\\${backup}`, ...DATA)).toContain('Cópia restaurada')
  await whileServing(async (account) => {
    const after = await exported(account)
    const uuids = (text) => new Set(text.match(/"uuid": ?"[^"]+"/g))
    expect(uuids(before).size).toBeGreaterThan(100)
    expect(uuids(after)).toEqual(uuids(before))
    expect(after).not.toContain('TARDIO')
  })
})

test('the keychain keeps tokens for the next start, and forgets them at a sign-out', async () => {
  const keychain = `const { Keychain } = await import('./electron/main/session/keychain.ts')
    const keychain = new Keychain(process.cwd(), () => {})`
  const tokens = { access: 'a'.repeat(2000), refresh: 'r'.repeat(2000) }
  await evaluate(`${keychain}; await keychain.write('laboratório', ${JSON.stringify(tokens)})`)
  const output = await evaluate(`${keychain}
    const kept = await keychain.read('laboratório')
    await keychain.clear()
    console.log(JSON.stringify([kept, await keychain.read('laboratório'), keychain.available]))`)
  expect(JSON.parse(output)).toEqual([tokens, null, true])
})

test('setting ProgramData escapes no policy, and moves no database', async () => {
  const script = `process.env.ProgramData = 'C:/outra'
    const { findPolicyFile, readPolicy } = await import('./electron/main/policy.ts')
    const { chooseFolders } = await import('./electron/main/folders/choose.ts')
    const { DatabasePlace } = await import('./electron/main/folders/database-place.ts')
    const place = new DatabasePlace(chooseFolders({ product: 'BIONABIO', userData: process.env.APPDATA + '/BIONABIO' }))
    console.log(JSON.stringify([readPolicy(findPolicyFile()), place.prepare(), place.prepare(true)]))`
  windows.write('C:\\outra\\BIONABIO\\policy.json', '{}')
  windows.write(
    'C:\\ProgramData\\BIONABIO\\policy.json',
    Buffer.from('\uFEFF{"idleMinutes": 5}\r\n', 'utf16le'),
  )
  expect(JSON.parse(await evaluate(script))).toEqual([
    { idleMinutes: 5 },
    'C:\\ProgramData\\BIONABIO-dados\\data',
    `${HOME}\\AppData\\Local\\BIONABIO-dados\\example`,
  ])
})

test('the file-handling tests pass', async () => {
  const vitest = [`${HOME}\\node_modules\\vitest\\vitest.mjs`, 'run', '-c', 'tests/vitest.config.ts']
  const projects = ['--project', 'unit', '--project', 'api-sqlite']
  // Mounting a disk is for Linux, so in CI too those tests skip here.
  const output = await windows.run([...vitest, ...projects, ...FILE_TESTS], { CI: undefined })
  expect(output).toContain(`${FILE_TESTS.length} passed (${FILE_TESTS.length})`)
})

test('the Windows folder of the app is built, and its native modules load', async () => {
  const out = `${CHECKOUT}\\release`
  const options = ['--windows-runtime', windows.runtime, '--out', windows.path(out)]
  await promisify(execFile)('npm', ['run', '-s', 'dist', '--', ...options])
  const app = `${out}\\win-unpacked`
  expect(readFileSync(windows.path(`${app}\\BIONABIO.exe`)).includes('BIONABIO', 0, 'utf16le')).toBe(true)
  expect(readFileSync(windows.path(`${app}\\resources\\app.asar`)).includes('server-process.js')).toBe(true)
  const unpacked = `${app}\\resources\\app.asar.unpacked`
  const native = readdirSync(windows.path(unpacked), { recursive: true }).filter((name) =>
    name.endsWith('.node'),
  )
  expect(native).toEqual([expect.stringContaining('win32-x64'), expect.stringContaining('win32-x64')])
  const load = "for (const file of process.argv.slice(1)) console.log(Object.keys(require(file)).join(' '))"
  const exported = await windows.run(['-e', load, ...native.map((name) => `${unpacked}/${name}`)])
  expect(exported).toContain('Database')
  expect(exported).toContain('getPassword')
})
