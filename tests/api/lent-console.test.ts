import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { afterEach, beforeEach, expect, onTestFinished, test } from 'vitest'
import { CLI } from '../support/cli.ts'
import { startProxy } from '../support/proxy.ts'
import { scratchFolder } from '../support/scratch.ts'
import { PASSWORD, startTestServer } from '../support/server.ts'

const CONSOLE = new URL('../../build/setup/console.mjs', import.meta.url).href

/** On Windows no program can send another a Ctrl+C, or be its keyboard. So this launcher takes both from the test. */
const LAUNCHER = `const { runOnLentConsole } = await import(${JSON.stringify(CONSOLE)})
  process.stdin.isTTY = process.env.TYPING === 'yes'
  process.on('message', () => process.emit('SIGINT'))
  process.exit(await runOnLentConsole([process.execPath, ...process.argv.slice(1)], { env: process.env }))`

let server, email, file

beforeEach(async () => {
  server = await startTestServer()
  email = (await server.signIn()).user.email
  file = join(scratchFolder(), 'Hospedeiros.csv')
  writeFileSync(file, 'ID Hospedeiro;Instituição;Espécie;UF;Município\nA1;INST;Desmodus rotundus;SP;Campinas')
})
afterEach(() => server.close())

function startImport(env, url = server.url) {
  const args = [CLI, 'import', file, '--server', url, '--email', email]
  const child = spawn(process.execPath, ['--input-type=module', '-e', LAUNCHER, ...args], {
    env: { ...process.env, BIONABIO_PASSWORD: '', ...env },
    stdio: ['pipe', 'pipe', 'pipe', 'ipc'],
  })
  onTestFinished(() => void child.kill())
  let output = ''
  for (const stream of [child.stdout, child.stderr])
    stream.setEncoding('utf8').on('data', (text) => (output += text))
  return { child, output: () => output, ended: once(child, 'close').then(([code]) => [code, output]) }
}

const hosts = () => server.ctx.db.read.selectFrom('hosts').select('id').execute()

test('the launcher asks for the password, and shows what the command prints', async () => {
  const { child, output, ended } = startImport({ TYPING: 'yes' })
  await expect.poll(output).toContain('Senha: ')
  child.stdin.write(`${PASSWORD}\r`)
  expect(await ended).toEqual([0, expect.stringContaining('Importação concluída')])
  expect(output()).not.toContain(PASSWORD)
})

test('Ctrl+C at the prompt cancels, and with no terminal the variable is named', async () => {
  const { child, output, ended } = startImport({ TYPING: 'yes' })
  await expect.poll(output).toContain('Senha: ')
  child.stdin.write('\x03')
  expect(await ended).toEqual([1, expect.stringContaining('Operação cancelada')])
  expect(await startImport({}).ended).toEqual([1, expect.stringContaining('BIONABIO_PASSWORD')])
})

test('Ctrl+C cancels an import on the server, which would otherwise go on without the command', async () => {
  const proxy = await startProxy(server.url)
  onTestFinished(() => proxy.close())
  const committed = () => proxy.seen.some(({ path, status }) => path.endsWith('/commit/') && status)
  const gate = proxy.hold(/\/commit\/$/)
  const { child, ended } = startImport({ BIONABIO_PASSWORD: PASSWORD }, proxy.url)
  await gate.reached
  const { promise: released, resolve: release } = Promise.withResolvers()
  const otherWrite = server.ctx.db.write(() => released)
  onTestFinished(release)
  gate.release()
  await expect.poll(committed).toBe(true)

  child.send('Ctrl+C')
  expect(await ended).toEqual([1, expect.stringContaining('cancelada')])
  release()
  await otherWrite
  expect(proxy.seen.map(({ path }) => path)).toContainEqual(expect.stringMatching(/\/cancel\/$/))
  expect(await hosts()).toEqual([])
})
