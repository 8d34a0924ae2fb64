import { execFileSync } from 'node:child_process'
import { createHash } from 'node:crypto'
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { AxeBuilder } from '@axe-core/playwright'
import { _electron, type ElectronApplication, type Page } from 'playwright'
import { declineSecondDisk } from './second-disk.ts'

const ROOT = fileURLToPath(new URL('../..', import.meta.url))
const WINDOW = { width: 1366, height: 768 }
const DATABASE_FILES = ['bionabio.sqlite', 'bionabio.sqlite-wal']

let exampleDatabase: [string, Buffer][] | undefined

export const ADMIN = {
  name: 'Ana Administradora',
  email: 'ana@exemplo.test',
  institution: 'Instituto Fictício',
  password: 'Capivara#2026',
}

export interface LaunchOptions {
  /** A data folder to reuse; by default a fresh one, removed on `dispose`. */
  dataFolder?: string
  /** Written to `settings.json` before the first launch. */
  settings?: Record<string, unknown>
  env?: Record<string, string | undefined>
  /** Electron's own options, which go before the app. */
  switches?: string[]
  /** A packaged app to run instead of the checkout. */
  executablePath?: string
  /** Runs in Electron's place, and starts it. */
  launcher?: string
  /** Leave the window at the size that the app chose. */
  keepSize?: boolean
}

/** The real app under Playwright. Its keychain entries are its own, since they are named after its data folder. */
export class DesktopApp {
  electron!: ElectronApplication
  /** Replaced by `restart`. */
  page!: Page
  readonly dataFolder: string
  /** A scratch folder for files to open and save. */
  readonly folder = mkdtempSync(join(tmpdir(), 'bionabio-e2e-'))
  /** Console errors, uncaught errors and outside requests, any of which fails the test. */
  problems: string[] = []
  readonly #options: LaunchOptions
  #running = false

  constructor(options: LaunchOptions = {}) {
    this.#options = options
    this.dataFolder = options.dataFolder ?? join(this.folder, 'user-data')
    mkdirSync(this.dataFolder, { recursive: true })
    if (options.settings)
      writeFileSync(join(this.dataFolder, 'settings.json'), JSON.stringify(options.settings))
  }

  get command() {
    const { executablePath, launcher, env, switches = [] } = this.#options
    const merged = {
      ...process.env,
      ELECTRON_RUN_AS_NODE: undefined,
      BIONABIO_USER_DATA: this.dataFolder,
      // An app that shares must not reach this machine's network, nor start with its system.
      BIONABIO_SHARE_HOST: launcher ? undefined : '127.0.0.1',
      XDG_CONFIG_HOME: join(this.folder, 'config'),
      ...env,
    }
    return {
      executablePath: launcher ?? executablePath ?? process.env.ELECTRON_EXEC_PATH,
      args: [
        ...switches,
        ...(executablePath ? [] : [ROOT]),
        ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
      ],
      env: Object.fromEntries(Object.entries(merged).filter(([, value]) => value !== undefined)),
    }
  }

  async launch() {
    this.electron = await _electron.launch({ ...this.command, cwd: this.folder, timeout: 90_000 })
    this.#running = true
    this.electron.on('close', () => (this.#running = false))
    this.page = await this.electron.firstWindow({ timeout: 90_000 })
    this.page.setDefaultTimeout(60_000)
    this.page.on('console', (message) => {
      if (message.type() === 'error') this.problems.push(`console: ${message.text()}`)
    })
    this.page.on('pageerror', (error) => this.problems.push(`uncaught: ${error.stack ?? error.message}`))
    this.page.on('request', (request) => {
      if (!/^(bionabio|data|blob):/.test(request.url()))
        this.problems.push(`outside request: ${request.url()}`)
    })
    if (!this.#options.keepSize) await this.resize(WINDOW.width, WINDOW.height)
    await this.page.locator('#root > :not(style)').first().waitFor({ state: 'attached' })
    return this
  }

  async quit() {
    if (this.#running) await this.electron.close()
  }

  async restart() {
    await this.quit()
    await this.launch()
  }

  async dispose() {
    await this.quit()
    rmSync(this.folder, { recursive: true, force: true, maxRetries: 3 })
  }

  async resize(width: number, height: number) {
    const window = await this.electron.browserWindow(this.page)
    await window.evaluate((it, size) => it.setContentSize(size.width, size.height), { width, height })
  }

  /** The bridge's raw result: `{ ok, value }` or `{ ok, error }`. */
  invoke(name: string, args?: unknown) {
    return this.page.evaluate(([name, args]) => window.bionabio.invoke(name, args), [name, args])
  }

  /** A channel's value; throws on a refusal. */
  async call(name: string, args?: unknown) {
    const result = await this.invoke(name, args)
    if (!result.ok) throw new Error(`${name}: ${result.error.code}: ${result.error.message}`)
    return result.value
  }

  async waitForStatus(status: string) {
    const deadline = Date.now() + 90_000
    for (;;) {
      const { connection } = await this.call('app.state')
      if (connection.status === status) return
      if (Date.now() > deadline || connection.status === 'failed')
        throw new Error(`Expected ${status}: ${JSON.stringify(connection)}`)
      await new Promise((resolve) => setTimeout(resolve, 50))
    }
  }

  /** From the first run to a signed-in `ADMIN` on the embedded server. */
  async setUpAdmin() {
    declineSecondDisk(join(this.dataFolder, 'data'))
    await this.call('connection.choose', { mode: 'local' })
    await this.waitForStatus('needs-admin')
    await this.call('connection.createFirstAdmin', ADMIN)
    await this.userMenu.waitFor()
  }

  async connectTo(url: string) {
    await this.call('connection.choose', { mode: 'remote', url })
    await this.waitForStatus('ready')
  }

  /** The first call in a process has the app make the example data. Later ones start from a copy of it. */
  async openExample() {
    const folder = join(this.dataFolder, 'example')
    if (exampleDatabase && !existsSync(folder)) {
      for (const [name, content] of exampleDatabase) {
        mkdirSync(dirname(join(folder, name)), { recursive: true })
        writeFileSync(join(folder, name), content)
      }
    }
    await this.call('connection.choose', { mode: 'example' })
    await this.waitForStatus('ready')
    const attachments = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((name) =>
      /^attachments[/\\].+[/\\]/.test(name),
    )
    exampleDatabase ??= [...DATABASE_FILES, ...attachments].map((name) => [
      name,
      readFileSync(join(folder, name)),
    ])
  }

  get userMenu() {
    return this.page.getByRole('button', { name: /^Menu do usuário/ })
  }

  async signIn({ email, password }: { email: string; password: string }) {
    await this.goto('/login')
    await this.page.getByPlaceholder('Digite seu email').fill(email)
    await this.page.getByPlaceholder('Digite sua senha').fill(password)
    await this.page.getByRole('button', { name: 'Entrar', exact: true }).click()
    await this.userMenu.waitFor()
  }

  async signOut() {
    await this.userMenu.click()
    await this.page.getByRole('menuitem', { name: 'Sair' }).click()
    await this.page.getByRole('heading', { name: 'Acesso ao BIONABIO' }).waitFor()
  }

  /** Navigates as the native menu does. */
  async goto(path: string) {
    const window = await this.electron.browserWindow(this.page)
    await window.evaluate((it, to) => it.webContents.send('event:app.navigate', to), path)
  }

  /** The next native open dialog picks `path`; null cancels it. */
  async answerOpenDialog(path: string | null) {
    await this.electron.evaluate(({ dialog }, chosen) => {
      dialog.showOpenDialog = async () => ({ canceled: !chosen, filePaths: chosen ? [chosen] : [] })
    }, path)
  }

  /** The next native save dialog picks `path`; null cancels it. `suggestedName` tells what it offered. */
  async answerSaveDialog(path: string | null) {
    await this.electron.evaluate(({ dialog }, chosen) => {
      dialog.showSaveDialog = async (_window, options) => {
        globalThis.suggestedPath = options.defaultPath
        return { canceled: !chosen, filePath: chosen ?? '' }
      }
    }, path)
  }

  suggestedName(): Promise<string> {
    return this.electron.evaluate(() => globalThis.suggestedPath?.split(/[\\/]/).pop())
  }

  /** Keeps links and 'Mostrar na pasta' from starting other programs; the result lists what was asked for. */
  async captureShell() {
    await this.electron.evaluate(({ shell }) => {
      globalThis.shellTargets = []
      shell.openExternal = shell.showItemInFolder = async (target) =>
        void globalThis.shellTargets.push(target)
      shell.openPath = async (target) => (globalThis.shellTargets.push(target), '')
    })
    return (): Promise<string[]> => this.electron.evaluate(() => globalThis.shellTargets)
  }

  /** Drops a real file on the middle of an element, as the system's file manager would. */
  async dropFile(target: ReturnType<Page['locator']>, path: string) {
    await target.hover()
    const box = await target.boundingBox()
    const protocol = await this.page.context().newCDPSession(this.page)
    const data = { items: [], files: [path], dragOperationsMask: 1 }
    for (const type of ['dragEnter', 'dragOver', 'drop'])
      await protocol.send('Input.dispatchDragEvent', {
        type,
        x: box.x + box.width / 2,
        y: box.y + box.height / 2,
        data,
      })
    await protocol.detach()
  }

  /** The secrets that this installation holds in the system's keychain. */
  keychainSecrets(suffix = ''): string[] {
    const service = `BIONABIO ${createHash('sha256').update(this.dataFolder).digest('hex').slice(0, 12)}`
    const found = execFileSync('secret-tool', ['search', '--all', 'service', service + suffix], {
      encoding: 'utf8',
      stdio: ['ignore', 'pipe', 'ignore'],
    })
    return [...found.matchAll(/^secret = (.+)$/gm)].map((match) => match[1])
  }

  log(): string {
    const file = join(this.dataFolder, 'logs', 'main.log')
    return existsSync(file) ? readFileSync(file, 'utf8') : ''
  }

  /** Saves `<name>.png` in the folder named by `BIONABIO_SCREENSHOTS`; without it, does nothing. */
  async screenshot(name: string) {
    const folder = process.env.BIONABIO_SCREENSHOTS
    if (folder) await this.page.screenshot({ path: join(folder, `${name}.png`), animations: 'disabled' })
  }

  /** Contrast cannot be judged in the middle of a fade, and a notice may begin to leave at any moment. */
  async #analyseAtRest(attempts = 5) {
    await this.page.evaluate(async () => {
      window.fadeBegan = false
      await new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)))
      document.addEventListener('transitionrun', () => (window.fadeBegan = true), { once: true })
      const finite = document.getAnimations().filter((it) => it.effect?.getTiming().iterations !== Infinity)
      await Promise.allSettled(finite.map((it) => it.finished))
    })
    // Describing every element that passes would take longer than the scan.
    const axe = new AxeBuilder({ page: this.page }).setLegacyMode().options({ resultTypes: ['violations'] })
    const { violations } = await axe.analyze()
    const doubtful =
      violations.some(({ id }) => id === 'color-contrast') &&
      (await this.page.evaluate(() => window.fadeBegan))
    return doubtful && attempts > 1 ? this.#analyseAtRest(attempts - 1) : violations
  }

  /** Throws on any serious or critical axe violation of the screen as it is now. */
  async checkAccessibility() {
    const violations = await this.#analyseAtRest()
    const lines = violations
      .filter(({ impact }) => impact === 'serious' || impact === 'critical')
      .flatMap(({ id, nodes }) =>
        nodes.map((node) => `${id}: ${node.html.slice(0, 200)}\n${node.failureSummary}`),
      )
    if (lines.length > 0) throw new Error(`Accessibility violations:\n${lines.join('\n')}`)
  }
}
