import { spawn } from 'node:child_process'
import { existsSync, mkdirSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { fingerprintAt, pair } from '../../electron/client/pairing.ts'
import { pinnedFetch } from '../../electron/client/pinned-fetch.ts'
import { apiClient } from '../support/api-client.ts'
import { ADMIN, expect, test } from '../support/app.ts'
import { bringLab, packLab, turnSharingOn } from '../support/move-lab.ts'

const host = '127.0.0.1'
const CONNECTED = `1 computador está conectado: BANCADA-2 (${ADMIN.name}).`

const onWindow = (app, act) => app.electron.browserWindow(app.page).then((window) => window.evaluate(act))
const isVisible = (app) => onWindow(app, (window) => window.isVisible())
// The first blocker of a process has the id 0.
const isKeptAwake = (app) => app.electron.evaluate(({ powerSaveBlocker }) => powerSaveBlocker.isStarted(0))

function autostartEntries(app): string[] {
  const folder = join(app.command.env.XDG_CONFIG_HOME, 'autostart')
  return existsSync(folder) ? readdirSync(folder).map((name) => readFileSync(join(folder, name), 'utf8')) : []
}

/** Every native question gets its first answer. The result lists what was asked. */
async function declineQuestions(app) {
  await app.electron.evaluate(({ dialog }) => {
    globalThis.asked = []
    dialog.showMessageBox = async (_window, { message, detail }) => {
      globalThis.asked.push(`${message} ${detail}`)
      return { response: 0 }
    }
  })
  return (): Promise<string[]> => app.electron.evaluate(() => globalThis.asked)
}

test('a computer shares whatever happens at its screen, asks before it stops, and hands the lab to a new one', async ({
  adminApp: first,
  launch,
}) => {
  test.skip(process.platform !== 'linux', 'It would change what starts with this system account')
  let app = first
  expect(await isKeptAwake(app)).toBe(false)
  const code = await turnSharingOn(app)
  const { port } = (await app.call('app.state')).sharing.shared
  const fetcher = pinnedFetch(await pair({ host, port }, code))
  const url = `https://${host}:${port}`
  const signIn = async () => (await apiClient(url, undefined, fetcher).post('/api/token/', ADMIN)).body.access
  const bench = apiClient(url, await signIn(), fetcher)
  const benchWorks = async () =>
    expect((await bench.get('/api/ext/me/', { 'x-workstation': 'BANCADA-2' })).status).toBe(200)

  await test.step('it shows who is connected, stays awake and starts with the system', async () => {
    await benchWorks()
    await expect(app.page.getByRole('row', { name: /BANCADA-2/ })).toContainText(ADMIN.name)
    await app.screenshot('sharing')
    await app.checkAccessibility()
    expect(await isKeptAwake(app)).toBe(true)
    expect(autostartEntries(app)).toEqual([expect.stringContaining('"--in-tray"')])
  })

  await test.step('restoring, updating, quitting and changing the database first say who is connected', async () => {
    await app.goto('/administracao/copias')
    await app.page.getByRole('button', { name: 'Fazer cópia agora' }).click()
    await app.page
      .getByRole('button', { name: /^Restaurar a cópia/ })
      .first()
      .click()
    await benchWorks()
    await expect(app.page.getByRole('dialog')).toContainText(CONNECTED)
    await app.screenshot('sharing-restore')
    await app.page.getByRole('dialog').getByRole('button', { name: 'Cancelar' }).click()
    const asked = await declineQuestions(app)
    const cancelled = { ok: false, error: { code: 'CANCELLED' } }
    expect(await app.invoke('updates.install')).toMatchObject(cancelled)
    expect(await app.invoke('connection.choose', { mode: 'example' })).toMatchObject(cancelled)
    await app.electron.evaluate(({ Menu }) => Menu.getApplicationMenu().items[0].submenu.items.at(-1).click())
    await expect
      .poll(asked)
      .toEqual(['atualizar', 'Mudar', 'Fechar'].map((word) => expect.stringContaining(word)))
    for (const question of await asked()) expect(question).toContain(CONNECTED)
  })

  await test.step('closing the window and signing out disturb nobody', async () => {
    await onWindow(app, (window) => window.close())
    await expect.poll(() => isVisible(app)).toBe(false)
    expect(await app.call('app.state')).toMatchObject({
      session: { locked: true },
      sharing: { shared: null },
    })
    await benchWorks()
    // Signing out reloads the window, which may take the reply with it.
    const reloaded = app.page.waitForEvent('load')
    await app.page.evaluate(() => void window.bionabio.invoke('session.signOut'))
    await reloaded
    expect((await app.call('app.state')).session.user).toBeNull()
    await benchWorks()
  })

  await test.step('started by the system, it shares with no window until it is opened again', async () => {
    await app.quit()
    app = await launch({
      dataFolder: first.dataFolder,
      env: first.command.env,
      switches: ['--in-tray'],
      keepSize: true,
    })
    await expect(benchWorks).toPass()
    expect(await isVisible(app)).toBe(false)
    spawn(first.command.executablePath, first.command.args, { env: first.command.env, stdio: 'ignore' })
    await expect.poll(() => isVisible(app)).toBe(true)
    await app.resize(1366, 768)
    await app.signIn(ADMIN)
  })

  await test.step('the lab moves, and only the new computer answers to its code', async () => {
    const stick = join(app.folder, 'pen drive')
    mkdirSync(stick)
    await benchWorks()
    const backup = await packLab(app, stick)
    await expect(fingerprintAt({ host, port })).rejects.toMatchObject({ code: 'PEER_REFUSED' })
    expect([autostartEntries(app), await isKeptAwake(app)]).toEqual([[], false])
    const next = await launch()
    await bringLab(next, backup)
    await expect(async () => expect(await signIn()).toBeTruthy()).toPass()
    expect(await next.invoke('backups.chooseFile')).toMatchObject({ ok: false, error: { code: 'FORBIDDEN' } })
  })
})
