import { readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { contract } from '../../preload/contract.ts'
import { ADMIN, expect, test } from '../support/app.ts'
import { importDialog, writeWorkbook } from '../support/import-dialog.ts'
import { BASE_ACCOUNT, startTokenServer } from '../support/token-server.ts'

const BRUNO = { name: 'Bruno Bancada', email: 'bruno@exemplo.test', password: 'Jaguatirica#7' }
const TYPED = 'RASCUNHO-DA-ANA-77'
const HOST = {
  institution_code: 'LAB',
  other_catalog_numbers: 'M-1',
  scientific_name: 'Desmodus rotundus',
  sex: 'F',
  state_province: 'SP',
  municipality: 'Campinas',
  identified_by: ADMIN.name,
}

const hostId = (app) => app.page.getByRole('textbox', { name: /^ID Hospedeiro/ })
const lockScreen = (app) => app.page.getByRole('heading', { name: 'Sessão bloqueada' })

async function unlock(app, password) {
  await expect(app.page.getByPlaceholder('Digite sua senha')).toBeFocused()
  await app.page.keyboard.type(password)
  await app.page.keyboard.press('Enter')
}

function filesHolding(folder, secrets) {
  try {
    return readdirSync(folder, { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map((entry) => join(entry.parentPath, entry.name))
      .filter((path) => secrets.some((secret) => readFileSync(path).includes(secret)))
  } catch (error) {
    // A temporary file was renamed after it was listed, so its content is now under another name.
    if (error.code === 'ENOENT' && error.syscall === 'open') return filesHolding(folder, secrets)
    throw error
  }
}

test('a locked session shows and serves nothing, and gives the same form back to the same person', async ({
  adminApp: app,
}) => {
  await app.goto('/hospedeiro')
  await hostId(app).fill(TYPED)

  await test.step('Ctrl+L hides the page, and every data channel refuses', async () => {
    await app.page.keyboard.press('Control+l')
    await expect(lockScreen(app)).toBeVisible()
    await expect(hostId(app)).toBeHidden()
    await expect(app.userMenu).toBeHidden()
    for (const [name, { access }] of Object.entries(contract))
      if (access === 'user') expect((await app.invoke(name)).error.code, name).toBe('LOCKED')
    expect((await app.invoke('connection.choose', { mode: 'example' })).error.code).toBe('LOCKED')
    expect((await app.invoke('session.signIn', ADMIN)).error.code).toBe('SIGNED_IN')
  })

  await test.step('only the right password unlocks, with the cursor where it was', async () => {
    await unlock(app, 'Errada#123')
    await expect(app.page.getByRole('alert')).toHaveText('Senha incorreta. Tente novamente.')
    await unlock(app, ADMIN.password)
    await expect(hostId(app)).toHaveValue(TYPED)
    await expect(hostId(app)).toBeFocused()
  })

  await test.step('suspending locks, and an open dialog outlives Escape at the lock screen', async () => {
    await app.goto('/configuracoes')
    await app.page.getByLabel('Minutos sem uso até bloquear').fill('30')
    await app.page.keyboard.press('Enter')
    await expect(app.page.getByText('Tempo de bloqueio salvo.')).toBeVisible()
    await app.page.getByRole('button', { name: 'Alterar', exact: true }).click()
    await expect(app.page.getByRole('dialog')).toBeVisible()
    await app.electron.evaluate(({ powerMonitor }) => powerMonitor.emit('suspend'))
    await expect(app.page.getByRole('dialog')).toBeHidden()
    await app.page.keyboard.press('Escape')
    await unlock(app, ADMIN.password)
    await expect(app.page.getByRole('dialog')).toBeVisible()
  })

  await test.step('input postpones the lock, and the chosen idle time brings it', async () => {
    const passMinutes = (minutes) =>
      app.electron.evaluate((_electron, passed) => {
        const now = Date.now
        Date.now = () => now() + passed * 60_000
      }, minutes)
    for (let turn = 0; turn < 2; turn++) {
      await passMinutes(20)
      await app.page.keyboard.press('Tab')
    }
    expect((await app.call('app.state')).session.locked).toBe(false)
    await passMinutes(30)
    await expect(lockScreen(app)).toBeVisible()
  })

  await test.step('a launch starts locked after a lock, and after more than the idle time', async () => {
    const file = join(app.dataFolder, 'settings.json')
    for (const saved of [{ lastActiveAt: Date.now() }, { lastActiveAt: Date.now() - 31 * 60_000 }]) {
      await app.quit()
      const settings = JSON.parse(readFileSync(file, 'utf8'))
      writeFileSync(file, JSON.stringify({ ...settings, session: { ...settings.session, ...saved } }))
      await app.launch()
      await unlock(app, ADMIN.password)
      await expect(app.userMenu).toBeVisible()
    }
  })
})

test("after A leaves, B finds none of A's drafts, names or tokens", async ({ app, labServer }) => {
  const { page } = app
  await Promise.all([labServer.addUser(ADMIN), labServer.addUser(BRUNO)])
  await app.connectTo(labServer.url)
  await app.signIn(ADMIN)
  const host = await app.call('hosts.save', { values: HOST })
  const sample = {
    hospedeiro: host.id,
    recorded_by: ADMIN.name,
    event_date: '2024-03-05',
    material_sample: 'sangue',
    transport: 'etanol',
  }
  await app.call('samples.save', { values: sample })
  await page.getByRole('button', { name: 'Atualizar' }).click()
  await expect(page.getByRole('table', { name: 'Registros' })).toContainText(ADMIN.name)
  await app.goto('/hospedeiro')
  await hostId(app).fill(TYPED)
  const drafts = async () =>
    JSON.stringify(await app.call('workstationDrafts.read', { key: 'deposit.forms' }))
  await expect.poll(drafts).toContain(TYPED)
  writeFileSync(join(app.folder, 'da-ana.pdf'), '%PDF-1.4')
  await app.answerOpenDialog(join(app.folder, 'da-ana.pdf'))
  const file = await app.call('signUp.pickDocument', { kind: 'termoAdesao' })

  await test.step('an outage is announced, keeps what was typed, and ends by itself', async () => {
    await labServer.stop()
    await page.getByRole('button', { name: 'Salvar Rascunho' }).click()
    await expect(page.getByText('Servidor fora de alcance.')).toBeVisible()
    await app.screenshot('server-unreachable')
    await app.checkAccessibility()
    await labServer.start()
    await expect(page.getByText('Servidor fora de alcance.')).toBeHidden()
    await expect(hostId(app)).toHaveValue(TYPED)
  })

  await hostId(app).selectText()
  await page.keyboard.press('Control+c')
  const copied = () => app.electron.evaluate(({ clipboard }) => clipboard.readText())
  await expect.poll(copied).toBe(TYPED)

  const dialog = importDialog(app)
  const sheet = await writeWorkbook(join(app.folder, 'campanha.xlsx'), {
    Hospedeiros: [
      ['ID Hospedeiro', 'Instituição', 'Espécie', 'UF', 'Município'],
      ['A1', 'LAB', 'Desmodus rotundus', 'SP', 'Campnas'],
    ],
  })
  const soundFile = dialog.root.getByText('Arquivo válido, pronto para importar.')
  await dialog.open()
  await dialog.choose(sheet)
  await dialog.button('Usar Campinas').click()
  await expect(soundFile).toBeVisible()

  const tokens = app.keychainSecrets()
  const statuses = () =>
    Promise.all(
      tokens.flatMap((token) => [
        fetch(`${labServer.url}/api/ext/me/`, { headers: { Authorization: `Bearer ${token}` } }),
        fetch(`${labServer.url}/api/accounts/token/refresh/`, {
          method: 'POST',
          headers: { 'Content-Type': 'application/json' },
          body: JSON.stringify({ refresh: token }),
        }),
      ]),
    ).then((replies) => replies.map(({ status }) => status).sort())
  expect(await statuses()).toEqual([200, 200, 401, 401])
  expect(filesHolding(app.dataFolder, [...tokens, ADMIN.password])).toEqual([])

  await test.step('one step from the lock screen revokes the tokens, and clears the keychain and the clipboard', async () => {
    await page.keyboard.press('Control+l')
    await expect.poll(copied).toBe('')
    await page.getByRole('button', { name: 'Trocar de usuário' }).click()
    await expect(page.getByPlaceholder('Digite seu email')).toHaveValue('')
    await expect.poll(() => app.keychainSecrets()).toEqual([])
    await expect.poll(statuses).toEqual([401, 401, 401, 401])
    await expect.poll(copied).toBe('')
    expect(await page.evaluate(() => history.length)).toBe(1)
  })

  await test.step('B sees nothing of A on screen, through the bridge or in the settings', async () => {
    const traces = new RegExp([ADMIN.name, ADMIN.email, TYPED, ...tokens].join('|'))
    await app.signIn(BRUNO)
    await app.goto('/registros?filtro_responsavel=todas')
    await expect(page.getByRole('table', { name: 'Registros' })).toContainText('Desmodus rotundus')
    expect(await page.content()).not.toMatch(traces)
    await app.goto('/hospedeiro')
    await expect(hostId(app)).toHaveValue('')
    expect(await page.content()).not.toMatch(traces)

    const replies = [
      await drafts(),
      await app.call('app.state'),
      await app.call('deposit.drafts'),
      await app.call('records.list', { filter: { filtro_responsavel: 'todas' } }),
      await app.invoke('hosts.read', { id: host.id }),
      await page.evaluate(() => [{ ...localStorage }, { ...sessionStorage }]),
      readFileSync(join(app.dataFolder, 'settings.json'), 'utf8'),
      app.keychainSecrets(),
      app.log(),
    ]
    expect(JSON.stringify(replies)).not.toMatch(traces)
    expect((await app.invoke('files.showInFolder', { id: file.id })).error.code).toBe('FILE_NOT_FOUND')

    await dialog.open()
    await dialog.choose(sheet)
    await expect(dialog.button('Usar Campinas')).toBeVisible()
    await page.keyboard.press('Escape')
  })

  await test.step("the draft and the import's fix have waited for their author, until discarded", async () => {
    await app.signOut()
    await app.signIn(ADMIN)
    await app.goto('/hospedeiro')
    await page.getByRole('button', { name: 'Retomar' }).click()
    await expect(hostId(app)).toHaveValue(TYPED)

    await dialog.open()
    await dialog.choose(sheet)
    await expect(soundFile).toBeVisible()
    await dialog.button('Trocar arquivo').click()
    await page.getByRole('button', { name: 'Descartar e sair' }).click()
    await dialog.choose(sheet)
    await expect(dialog.button('Usar Campinas')).toBeVisible()
  })
})

test('a waiting save outlasts a close attempt and a lock, and a call is cut off when its person leaves', async ({
  app,
}) => {
  const path = '/api/hospedeiros/save_draft/'
  let importing = true
  const server = await startTokenServer({
    [path]: () => (importing ? [503, { detail: 'Ocupado' }, { 'Retry-After': '1' }] : [201, { id: 1 }]),
  })
  await app.connectTo(server.url)
  await app.signIn(BASE_ACCOUNT)
  await app.goto('/hospedeiro')
  await hostId(app).fill(TYPED)
  await app.page.getByRole('button', { name: 'Salvar Rascunho' }).click()
  await expect(app.page.getByText('Aguardando importação')).toBeVisible()
  await app.screenshot('waiting-for-import')

  const question = await app.electron.evaluate(
    ({ BrowserWindow, dialog }) =>
      new Promise((resolve) => {
        dialog.showMessageBox = async (_window, { detail }) => (resolve(detail), { response: 0 })
        BrowserWindow.getAllWindows()[0].close()
      }),
  )
  expect(question).toBe('Há trabalho não concluído: formulário não salvo.')

  await app.call('session.lock')
  importing = false
  await expect.poll(async () => (await app.call('app.state')).waitingForImport).toBe(false)
  const keys = server.requestsTo(path).map(({ headers }) => headers['idempotency-key'])
  expect(keys.length).toBeGreaterThan(1)
  expect(new Set(keys).size).toBe(1)
  await unlock(app, BASE_ACCOUNT.password)
  await expect(app.userMenu).toBeVisible()

  await test.step('a failure behind the lock screen waits to be read', async () => {
    const template = '/api/data-import/template/download/'
    let refuse
    server.routes[template] = (_request, response) => void (refuse = () => response.writeHead(500).end())
    const dialog = importDialog(app)
    await dialog.open()
    await app.answerSaveDialog(join(app.folder, 'template.xlsx'))
    await dialog.button('Baixar template').click()
    await expect.poll(() => server.requestsTo(template)).toHaveLength(1)
    await app.page.clock.install()
    await app.call('session.lock')
    await expect(lockScreen(app)).toBeVisible()
    refuse()
    const notice = app.page.getByText('Erro ao baixar template')
    await expect(notice).toBeAttached()
    await app.page.clock.runFor(20_000)
    await unlock(app, BASE_ACCOUNT.password)
    await expect(notice).toBeVisible()
    await expect.poll(() => app.page.clock.fastForward(20_000).then(() => notice.count())).toBe(0)
    await app.page.keyboard.press('Escape')
  })

  let hungUp = false
  server.routes['/api/hospedeiros/1/'] = (_request, response) =>
    void response.on('close', () => (hungUp = true))
  await app.page.evaluate(() => void window.bionabio.invoke('hosts.read', { id: 1 }))
  await expect.poll(() => server.requestsTo('/api/hospedeiros/1/')).toHaveLength(1)
  await app.signOut()
  await expect.poll(() => hungUp, { timeout: 8000 }).toBe(true)
  await server.close()
})
