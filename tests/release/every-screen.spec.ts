import { mkdirSync, readFileSync } from 'node:fs'
import { dirname } from 'node:path'
import { fileURLToPath } from 'node:url'
import { EXAMPLE_ACCOUNT } from '../../electron/domain/example.ts'
import { expect, test } from '../support/app.ts'
import { ADMIN_SECTIONS, ROUTES } from '../support/screens.ts'

const SOCKET_WATCH = fileURLToPath(new URL('../support/socket-watch.ts', import.meta.url))
const FORCED_CHANGE = '/redefinicao-senha'
const INVENTORY = '/armazenamento/conferencia'
const TYPED_RUN = '/corridas/lancadas/testes'
const NOT_FOUND = '404 - Page Not Found'
const LOADING = /^(Carregando|Buscando|Validando).*\.\.\.$/

/** The hosts that Chromium was asked to fetch from, to resolve or to connect to, in any session. */
function hostsInNetLog(path: string): string[] {
  const events = readFileSync(path, 'utf8').split('"events"')[1]
  const patterns = [/"url":"(?:https?|wss?):\/\/([^/:"]+)/g, /"host":"(?:\w+:\/\/)?([^/:"]+)/g]
  return [...new Set(patterns.flatMap((pattern) => [...events.matchAll(pattern)].map((match) => match[1])))]
}

function auditor(app) {
  const { page } = app
  const violations: string[] = []
  const links = new Set<string>()
  let schemes = ['light', 'dark']

  async function audit(name: string) {
    await expect(page.getByText(LOADING).filter({ visible: true })).toHaveCount(0)
    for (const colorScheme of schemes) {
      await page.emulateMedia({ colorScheme })
      await expect(page.locator('html')).toHaveAttribute('data-mantine-color-scheme', colorScheme)
      await app
        .checkAccessibility()
        .catch((error) => violations.push(`${name}, ${colorScheme}: ${error.message}`))
      await app.screenshot(`sweep-${name.replace(/\W+/g, '-')}-${colorScheme}`)
    }
    schemes = schemes.toReversed()
    const hashes = await page.locator('main a[href]').evaluateAll((all) => all.map((link) => link.hash))
    // Every row of the list links to an animal, and one stands for the rest.
    const animals = hashes.filter((hash) => hash.startsWith('#/animal/'))
    for (const hash of hashes) if (animals.indexOf(hash) < 1) links.add(hash.slice(1))
  }

  /** The screen as it opens, and then each other tab of it. */
  async function auditTabs(name: string, scope = page.getByRole('main')) {
    await audit(name)
    const tabs = scope.getByRole('tab', { selected: false, disabled: false })
    for (const label of await tabs.allInnerTexts()) {
      await scope.getByRole('tab', { name: label, exact: true }).click()
      await audit(`${name} ${label}`)
    }
  }

  /** Resolves to whether the guard let the path open. */
  async function open(path: string) {
    await app.goto('/nenhuma')
    await page.getByText(NOT_FOUND).waitFor()
    await app.goto(path)
    await expect(page.getByText(NOT_FOUND)).toBeHidden()
    await page.getByRole('main').getByRole('heading').first().waitFor()
    return new URL(page.url()).hash.split('?')[0] === `#${path.split('?')[0]}`
  }

  return { violations, links, audit, auditTabs, open }
}

test('every screen passes axe in both themes, and the app talks to no one outside', async ({
  launch,
}, testInfo) => {
  test.setTimeout(900_000)
  const [netLog, socketLog] = ['net-log.json', 'sockets.jsonl'].map((name) => testInfo.outputPath(name))
  mkdirSync(dirname(netLog), { recursive: true })
  const app = await launch({
    switches: ['--require', SOCKET_WATCH, `--log-net-log=${netLog}`],
    env: { BIONABIO_SOCKET_LOG: socketLog },
  })
  const { page } = app
  const { violations, links, audit, auditTabs, open } = auditor(app)
  const paths = ROUTES.filter((route) => !route.startsWith('/administracao')).map(
    (route) => route.replace(/\/:\w+\?/g, '') || '/',
  )
  const left = new Set([...paths, ...ADMIN_SECTIONS])

  async function sweep() {
    const fixedFirst = [...left].sort((a, b) => Number(a.includes(':')) - Number(b.includes(':')))
    for (const route of fixedFirst) {
      // A route with a parameter is opened at each link to it that the other screens hold.
      const pattern = new RegExp(`^${route.replace(/:\w+/g, '[^/]+')}$`)
      for (const path of route.includes(':') ? [...links].filter((link) => pattern.test(link)) : [route]) {
        if (!(await open(path))) continue
        left.delete(route)
        await auditTabs(path)
      }
    }
  }

  await test.step('the first run, and what a visitor may open', async () => {
    await page.getByRole('heading').first().waitFor()
    await audit('first run')
    await app.openExample()
    await sweep()
    await app.goto('/nenhuma')
    await page.getByText(NOT_FOUND).waitFor()
    await audit('not found')
  })

  await test.step('what an administrator may open', async () => {
    await app.signIn(EXAMPLE_ACCOUNT)
    await sweep()
    // An inventory opens only on a box.
    const box = new URLSearchParams({ freezer: 'Freezer 1', rack: 'AVE', box: 'AVE-1' })
    if (await open(`${INVENTORY}?${box}`)) left.delete(INVENTORY)
    await audit(INVENTORY)
    // And typed results only under their run's name.
    const typed = (await app.call('runs.list', {})).results.find(({ uuid }) => !uuid)
    if (await open(`${TYPED_RUN}?${new URLSearchParams({ nome: typed.name })}`)) left.delete(TYPED_RUN)
    await audit(TYPED_RUN)
    await open(ADMIN_SECTIONS[0])
    const sections = page.getByRole('navigation', { name: 'Administração' }).getByRole('link')
    await expect(sections).toHaveCount(ADMIN_SECTIONS.length)
    for (const path of ['/', '/configuracoes']) {
      await open(path)
      await audit(`${path} signed in`)
    }
  })

  await test.step('dialogs, the menu and the lock', async () => {
    const filter = { filtro_responsavel: 'minhas', status: 'concluido' }
    const [{ id }] = (await app.call('records.list', { filter })).results
    const dialog = page.getByRole('dialog')
    for (const name of ['registro', 'edit']) {
      await app.goto(`/registros?ids=${id}&${name}=${id}`)
      await dialog.getByRole('tab', { name: 'Hospedeiro' }).waitFor()
      await auditTabs(name, dialog)
      await page.keyboard.press('Escape')
      await expect(dialog).toBeHidden()
    }
    await page.getByRole('button', { name: 'Importar', exact: true }).click()
    await dialog.getByRole('tab', { name: 'Exportar' }).waitFor()
    await auditTabs('import', dialog)
    await page.keyboard.press('Escape')
    await expect(dialog).toBeHidden()
    await app.userMenu.click()
    await audit('user menu')
    await page.keyboard.press('Escape')
    await app.call('session.lock')
    await page.getByRole('button', { name: 'Desbloquear' }).waitFor()
    await audit('lock')
    await app.call('session.unlock', { password: EXAMPLE_ACCOUNT.password })
  })

  await test.step('the forced password change', async () => {
    const email = 'nova@exemplo.test'
    const { temporary_password: password } = await app.call('users.create', { name: 'Nova Fictícia', email })
    await app.signOut()
    await app.signIn({ email, password })
    await page.getByLabel('Senha atual').waitFor()
    await audit(FORCED_CHANGE)
    left.delete(FORCED_CHANGE)
  })

  expect.soft([...left], 'screens that never opened').toEqual([])
  expect.soft(violations).toEqual([])

  await app.quit()
  const sockets = readFileSync(socketLog, 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line))
  expect(sockets.map((it) => it.process)).toEqual(expect.arrayContaining(['browser', 'utility']))
  expect([...new Set(sockets.flatMap(({ host }) => host ?? []))]).toEqual(['127.0.0.1'])
  expect(hostsInNetLog(netLog)).toEqual(['127.0.0.1'])
})
