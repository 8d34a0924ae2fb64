import { execFileSync, spawn } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { EXAMPLE_ACCOUNT } from '../../electron/domain/example.ts'
import { ADMIN, expect, test } from '../support/app.ts'

function serverProcessId(app) {
  return app.electron.evaluate(
    ({ app }) => app.getAppMetrics().find(({ name }) => name === 'BIONABIO server')?.pid,
  )
}

test('the window is confined, single and remembered', async ({ launch, labServer }) => {
  const app = await launch({ keepSize: true })
  const { page } = app
  await app.connectTo(labServer.url)

  await test.step('the page has no Node, network, inline script, device or way out', async () => {
    expect(page.url()).toMatch(/^bionabio:\/\/app\//)
    const window = await app.electron.browserWindow(page)
    expect(await window.evaluate((it) => it.webContents.getLastWebPreferences())).toMatchObject({
      sandbox: true,
      contextIsolation: true,
      nodeIntegration: false,
    })
    const attempts = await page.evaluate(async (url) => {
      document.head.append(
        Object.assign(document.createElement('script'), { text: 'window.injected = true' }),
      )
      return {
        node: [typeof require, typeof process],
        bridge: Object.keys(window.bionabio).sort(),
        injected: window.injected ?? false,
        fetched: await fetch(`${url}/api/ext/health/`, { mode: 'no-cors' }).then(Boolean, () => false),
        opened: window.open(url),
        notifications: await Notification.requestPermission(),
      }
    }, labServer.url)
    expect(attempts).toEqual({
      node: ['undefined', 'undefined'],
      bridge: ['cancel', 'invoke', 'on', 'registerDroppedFile'],
      injected: false,
      fetched: false,
      opened: null,
      notifications: 'denied',
    })
    await expect.poll(() => app.problems.join()).toMatch(/script-src[^]*connect-src/)
    app.problems = []
  })

  await test.step('the bridge checks access and arguments, and opens only web and mail links', async () => {
    expect((await app.invoke('workstationDrafts.read', { key: 'a' })).error.code).toBe('AUTH_ERROR')
    expect((await app.invoke('session.signIn', { email: 1 })).error.code).toBe('VALIDATION_ERROR')
    for (const name of ['app.unknown', 'app.constructor', 'constructor', 'toString.call'])
      expect((await app.invoke(name)).error.code).toBe('FORBIDDEN')
    const opened = await app.captureShell()
    expect((await app.invoke('app.openLink', { url: `file://${app.folder}` })).error.code).toBe(
      'LINK_REFUSED',
    )
    await app.call('app.openLink', { url: 'mailto:contato@exemplo.test' })
    expect(await opened()).toEqual(['mailto:contato@exemplo.test'])
  })

  await test.step('an unknown path shows the not-found page, under a Portuguese menu', async () => {
    await app.goto('/nada/aqui')
    await expect(page.getByRole('heading', { name: '404 - Page Not Found' })).toBeVisible()
    await expect(page.getByText("The page you're looking for doesn't exist.")).toBeVisible()
    const menus = await app.electron.evaluate(({ Menu }) =>
      Menu.getApplicationMenu().items.map((it) => it.label),
    )
    expect(menus.map((label) => label.replace('&', ''))).toEqual([
      'Arquivo',
      'Editar',
      'Exibir',
      'Ir',
      'Ajuda',
    ])
  })

  await test.step('a second launch hands over to the first', async () => {
    await app.electron.evaluate(
      ({ app }) => void app.once('second-instance', () => (globalThis.handedOver = true)),
    )
    const { executablePath, args, env } = app.command
    expect(await once(spawn(executablePath, args, { env, stdio: 'ignore' }), 'exit')).toEqual([0, null])
    await expect.poll(() => app.electron.evaluate(() => globalThis.handedOver)).toBe(true)
    expect(app.electron.windows()).toHaveLength(1)
  })

  await test.step('navigation away is stopped, and the size survives a restart', async () => {
    await app.electron.evaluate(({ BrowserWindow }) => {
      const [window] = BrowserWindow.getAllWindows()
      window.webContents.on('will-navigate', (event) => (globalThis.stopped = event.defaultPrevented))
      window.setSize(1111, 666)
    })
    await page.evaluate((url) => void setTimeout(() => (location.href = url)), labServer.url)
    await expect.poll(() => app.electron.evaluate(() => globalThis.stopped)).toBe(true)
    await app.restart()
    const size = await app.electron.evaluate(({ BrowserWindow }) =>
      BrowserWindow.getAllWindows()[0].getSize(),
    )
    expect(size).toEqual([1111, 666])
  })
})

test('a request to terminate closes the database first, and a wrong guess at launch leaves no process', async ({
  adminApp: app,
  labServer,
}) => {
  test.skip(process.platform === 'win32', 'Windows has no such signal')
  expect(app.log()).toContain('BIONABIO')
  const exited = once(app.electron.process(), 'exit')
  const closed = app.electron.waitForEvent('close')
  process.kill(await app.electron.evaluate(() => process.pid), 'SIGTERM')
  expect(await exited).toEqual([0, null])
  await closed
  expect(existsSync(join(app.dataFolder, 'data', 'bionabio.sqlite-wal'))).toBe(false)

  const file = join(app.dataFolder, 'settings.json')
  const connection = { mode: 'remote', url: labServer.url }
  writeFileSync(file, JSON.stringify({ connection, ofALaterVersion: { mode: 'local' } }))
  await app.launch()
  await app.waitForStatus('ready')
  await expect.poll(() => serverProcessId(app)).toBeUndefined()
})

test('a killed server is restarted, and a database from a newer version is refused untouched', async ({
  adminApp: app,
}) => {
  const first = await serverProcessId(app)
  process.kill(first, 'SIGKILL')
  expect(await app.call('taxonomy.search', { query: 'Desmodus' })).not.toEqual([])
  expect(await serverProcessId(app)).not.toBe(first)
  await app.waitForStatus('ready')
  await expect(app.userMenu).toBeVisible()
  expect(app.log()).toContain('The embedded server exited')

  await app.quit()
  const database = join(app.dataFolder, 'data', 'bionabio.sqlite')
  const upgrade = `new (require('better-sqlite3'))(process.argv[1]).exec("insert into migrations values (9999, '')").close()`
  execFileSync(app.command.executablePath, ['-e', upgrade, database], {
    env: { ...process.env, ELECTRON_RUN_AS_NODE: '1' },
  })
  const before = readFileSync(database)
  await app.launch()
  await expect(app.page.getByRole('alert')).toContainText('versão mais nova do BIONABIO')
  await app.screenshot('database-refused')
  await app.checkAccessibility()

  await app.page.getByRole('button', { name: 'Usar outro banco de dados' }).click()
  await app.page.getByRole('radio', { name: /Explorar dados de exemplo/ }).click()
  await app.page.getByRole('button', { name: 'Aplicar' }).click()
  await expect(app.page.getByPlaceholder('Digite seu email')).toHaveValue(EXAMPLE_ACCOUNT.email, {
    timeout: 90_000,
  })
  await app.page.getByRole('button', { name: 'Entrar', exact: true }).click()
  await expect(app.userMenu).toBeVisible()
  await expect(app.page.getByText('Dados fictícios', { exact: true })).toBeVisible()
  expect(readFileSync(database).equals(before)).toBe(true)
})

test('under a policy file and with no keychain, the app works and says what is fixed', async ({
  launch,
  labServer,
}) => {
  await labServer.addUser(ADMIN)
  const policy = join(labServer.dataDir, 'policy.json')
  const dataFolder = join(labServer.dataDir, 'managed')
  writeFileSync(policy, JSON.stringify({ serverUrl: labServer.url, idleMinutes: 3, dataFolder }))
  const app = await launch({
    env: {
      BIONABIO_POLICY_FILE: policy,
      DBUS_SESSION_BUS_ADDRESS: `unix:path=${join(labServer.dataDir, 'no-bus')}`,
    },
  })
  await app.signIn(ADMIN)
  await expect(app.page.getByText('O chaveiro do sistema não está disponível')).toBeVisible()

  await app.goto('/configuracoes')
  await expect(app.page.getByLabel('Minutos sem uso até bloquear')).toHaveValue('3')
  await expect(app.page.getByText(`Servidor ${labServer.url}. Definido pela equipe de TI.`)).toBeVisible()
  await app.screenshot('settings-managed')
  expect((await app.invoke('connection.choose', { mode: 'local' })).error.code).toBe('MANAGED')
  expect((await app.invoke('settings.setIdleMinutes', 60)).error.code).toBe('MANAGED')
  expect(readFileSync(join(dataFolder, 'settings.json'), 'utf8')).toContain(ADMIN.email)

  await app.restart()
  await app.goto('/administracao')
  await expect(app.page.getByRole('heading', { name: 'Acesso ao BIONABIO' })).toBeVisible()
})
