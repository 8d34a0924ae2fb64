import { execFile, execFileSync } from 'node:child_process'
import {
  createReadStream,
  existsSync,
  mkdtempSync,
  readFileSync,
  readlinkSync,
  rmSync,
  writeFileSync,
} from 'node:fs'
import { createServer } from 'node:http'
import { tmpdir } from 'node:os'
import { basename, join } from 'node:path'
import { promisify } from 'node:util'
import { ADMIN, expect, test } from '../support/app.ts'
import { runMainJob } from '../support/main-job.ts'
import { privateCertificate } from '../support/private-certificate.ts'
import { startSmtpServer } from '../support/smtp.ts'

const PACKAGE = 'bionabio-desktop-teste'
const executablePath = `/usr/bin/${PACKAGE}`
const canInstall = process.platform === 'linux' && process.getuid() === 0
const installedVersion = () =>
  execFileSync('dpkg-query', ['-W', '-f', '${Version}', PACKAGE], { encoding: 'utf8' })

const HOST = {
  institution_code: 'INST',
  scientific_name: 'Desmodus rotundus',
  sex: 'F',
  state_province: 'SP',
  municipality: 'Mairiporã',
  event_date: '2024-03-05',
}
const SAMPLE = {
  material_sample: 'sangue',
  event_date: '2024-03-05',
  recorded_by: 'Equipe fictícia',
  transport: 'gelo_seco',
}

let work

/** Serves the newer package. `rewrite` changes what the feed file announces. */
async function startFeed() {
  const feed = { requests: [], rewrite: (text) => text }
  const server = createServer((request, response) => {
    const name = basename(new URL(request.url, 'http://feed').pathname)
    feed.requests.push(name)
    const path = join(work, '1.0.1', name)
    if (name.endsWith('.yml')) response.end(feed.rewrite(readFileSync(path, 'utf8')))
    else
      createReadStream(path)
        .on('error', () => response.writeHead(404).end())
        .pipe(response)
  })
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve))
  server.unref()
  return Object.assign(feed, { url: `http://127.0.0.1:${server.address().port}` })
}

/** The process that holds a data folder's single-instance lock. */
function runningPid(dataFolder) {
  try {
    return Number(readlinkSync(join(dataFolder, 'SingletonLock')).split('-').pop())
  } catch {
    return null
  }
}

test.skip(!canInstall && !process.env.CI, 'Installing a .deb needs Linux and root.')

test.beforeAll(async () => {
  test.setTimeout(900_000)
  work = mkdtempSync(join(tmpdir(), 'bionabio-deb-'))
  for (const version of ['1.0.0', '1.0.1']) {
    await promisify(execFile)('npm', [
      'run',
      '-s',
      'dist',
      '--',
      '--for-tests',
      '--version',
      version,
      '--out',
      join(work, version),
    ])
  }
  execFileSync('dpkg', ['-i', join(work, '1.0.0', `${PACKAGE}-1.0.0-amd64.deb`)])
})

test.afterAll(() => {
  rmSync(work, { recursive: true, force: true })
  execFileSync('dpkg', ['--purge', PACKAGE])
})

test('the main job runs in the installed app', ({ launch }) => runMainJob(() => launch({ executablePath })))

test('the installed app trusts NODE_EXTRA_CA_CERTS, and loads no code from NODE_OPTIONS', async ({
  launch,
}) => {
  const { tls, file } = await privateCertificate(work)
  const servers = await Promise.all([tls, {}].map((it) => startSmtpServer({ ...it, disabledCommands: [] })))
  const [vouched, unknown] = servers.map(({ settings }) => ({ ...settings, security: 'starttls' }))
  const [script, mark] = [join(work, 'preload.cjs'), join(work, 'loaded')]
  writeFileSync(script, `require('node:fs').writeFileSync(${JSON.stringify(mark)}, '')`)
  // Playwright keeps NODE_OPTIONS from the app that it starts, so a script sets it.
  const launcher = join(work, 'launch')
  writeFileSync(launcher, `#!/bin/sh\nNODE_OPTIONS='--require ${script}' exec ${executablePath} "$@"\n`, {
    mode: 0o755,
  })
  const app = await launch({ executablePath, launcher, env: { NODE_EXTRA_CA_CERTS: file } })
  await app.setUpAdmin()

  expect(await app.call('smtp.test', vouched)).toEqual({ sent_to: ADMIN.email })
  expect((await app.invoke('smtp.test', unknown)).error.message).toContain('certificado')
  expect(existsSync(mark)).toBe(false)
  await Promise.all(servers.map((server) => server.close()))
})

test('the installed app updates itself, only with consent and a right checksum, and keeps its data', async ({
  launch,
}) => {
  test.setTimeout(600_000)
  const feed = await startFeed()
  const policy = join(work, 'policy.json')
  writeFileSync(policy, '{}')
  const app = await launch({
    executablePath,
    env: { XDG_CACHE_HOME: join(work, 'cache'), BIONABIO_POLICY_FILE: policy },
  })
  await app.setUpAdmin()
  const host = await app.call('hosts.save', { values: HOST })
  const sample = await app.call('samples.save', { values: { ...SAMPLE, hospedeiro: host.id } })
  const records = () => app.call('records.detail', { kind: 'sample', id: sample.id })
  const before = await records()
  expect(before.hospedeiro).toMatchObject(HOST)
  const status = (text) =>
    expect(app.page.getByRole('status').filter({ hasText: text })).toBeVisible({ timeout: 120_000 })
  const saveFeed = async (address) => {
    await app.page.getByLabel('Endereço das atualizações').fill(address)
    await app.page.getByRole('button', { name: 'Salvar endereço' }).click()
  }

  await app.goto('/configuracoes')
  await status('não consulta nenhum servidor')
  await saveFeed('ftp://127.0.0.1/')
  await expect(app.page.getByText('deve começar com https://')).toBeVisible()

  feed.rewrite = (text) => text.replace('version: 1.0.1', 'version: 0.9.0')
  await saveFeed(feed.url)
  await status('Não há versão mais nova')
  expect(new Set(feed.requests)).toEqual(new Set(['latest-linux.yml']))

  feed.rewrite = (text) => text.replace(/sha512: .{8}/, 'sha512: AAAAAAAA')
  await app.page.getByRole('button', { name: 'Verificar agora' }).click()
  await status('não confere com o anunciado')
  expect(await app.invoke('updates.install')).toMatchObject({ ok: false, error: { code: 'NO_UPDATE' } })

  // From here the policy file names the feed, and the check at start does the rest.
  feed.rewrite = (text) => text
  await app.call('updates.setFeed', '')
  writeFileSync(policy, JSON.stringify({ updateFeedUrl: feed.url }))
  await app.restart()
  await status('A versão 1.0.1 está pronta para instalar')
  await app.restart()
  expect(installedVersion()).toBe('1.0.0')
  await status('A versão 1.0.1 está pronta para instalar')
  await app.goto('/configuracoes')
  await expect(app.page.getByLabel('Endereço das atualizações')).toBeDisabled()
  await app.screenshot('updates')
  await app.checkAccessibility()

  const restart = app.page.getByRole('button', { name: 'Reiniciar e atualizar' }).first()
  await app.call('app.setUnsaved', { unsaved: true })
  await expect(restart).toBeDisabled()
  expect(await app.invoke('updates.install')).toMatchObject({ ok: false, error: { code: 'BUSY' } })
  await app.call('app.setUnsaved', { unsaved: false })

  const oldPid = runningPid(app.dataFolder)
  await restart.click({ noWaitAfter: true })
  await expect.poll(() => app.log(), { timeout: 180_000 }).toContain('BIONABIO 1.0.1 on Electron')
  expect(installedVersion()).toBe('1.0.1')

  // The app restarted by itself, out of Playwright's reach, so it is stopped and launched once more.
  const newPid = runningPid(app.dataFolder)
  expect(newPid).not.toBe(oldPid)
  process.kill(newPid, 'SIGKILL')
  await app.restart()
  expect((await app.call('app.state')).version).toBe('1.0.1')
  await app.userMenu.waitFor()
  expect(await records()).toEqual(before)
})
