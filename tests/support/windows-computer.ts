import { execFileSync, spawn, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import {
  closeSync,
  mkdirSync,
  mkdtempSync,
  openSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs'
import { dirname, join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { stripVTControlCharacters } from 'node:util'
import { ensureWine, WINE_CACHE, wineEnvironment } from '../../build/setup/wine.mjs'

const ROOT = fileURLToPath(new URL('../..', import.meta.url))
const { files: PACKAGED } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'))

export const HOME = 'C:\\users\\João da Conceição'
export const CHECKOUT = `${HOME}\\Área de Trabalho\\bionabio`
const INSTALLED = `${HOME}\\AppData\\Roaming\\npm\\node_modules\\bionabio-desktop`
export const LAUNCHER = `${INSTALLED}\\build\\bionabio.mjs`

/** Wine names these after this machine's account, whatever it is given. */
const PROFILE = {
  USERPROFILE: HOME,
  APPDATA: `${HOME}\\AppData\\Roaming`,
  LOCALAPPDATA: `${HOME}\\AppData\\Local`,
  TEMP: `${HOME}\\AppData\\Local\\Temp`,
}

/** Wine 8 refuses the keep-alive option that `fetch` sets, and every connection would fail. */
const NO_KEEP_ALIVE = "require('node:net').Socket.prototype.setKeepAlive = function () { return this }"

/** A Windows of its own, under Wine, with a checkout and a global install of the package. Its drive C: is thrown away. */
export class WindowsComputer {
  readonly #wine = ensureWine()
  readonly #prefix = mkdtempSync(join(WINE_CACHE, 'run-'))
  readonly runtime = this.#wine.runtime
  #runs = 0

  constructor() {
    const { prefix, runtime, packages } = this.#wine
    const names = readdirSync(prefix)
    this.#link(prefix, ['drive_c', 'dosdevices'], this.#prefix)
    // Wine writes the registry in place.
    const rest = names.filter((name) => !['drive_c', 'dosdevices'].includes(name))
    execFileSync('cp', ['-a', ...rest, this.#prefix], { cwd: prefix })
    this.#link(runtime, readdirSync(runtime), this.path('C:\\nodejs'))

    // The libraries lie above both copies, which find them there, so npm has nothing to do. It would take minutes.
    const modules = join(ROOT, 'node_modules')
    const libraries = readdirSync(modules).filter((name) => !name.startsWith('.'))
    this.#link(modules, libraries, this.path(`${HOME}\\node_modules`))
    for (const { path, folder } of packages)
      this.#link(folder, readdirSync(folder), join(this.path(HOME), path))
    this.write('C:\\nodejs\\npm.cmd', '@exit /b 0\r\n')
    this.write(
      'C:\\nodejs\\wine.cjs',
      `${NO_KEEP_ALIVE}\nObject.assign(process.env, ${JSON.stringify(PROFILE)})`,
    )
    this.#copy(['package.json', ...PACKAGED], INSTALLED)
    this.#copy(['package.json', ...PACKAGED, 'out', 'tests'], CHECKOUT)
    mkdirSync(this.path(PROFILE.TEMP), { recursive: true })
  }

  /** Where a Windows path is on this machine. */
  path(windowsPath: string) {
    return join(this.#prefix, 'drive_c', ...windowsPath.split('\\').slice(1))
  }

  write(windowsPath: string, content: string | Buffer) {
    mkdirSync(dirname(this.path(windowsPath)), { recursive: true })
    writeFileSync(this.path(windowsPath), content)
  }

  /** Starts Windows' Node. Under Wine it cannot write to a Unix pipe, so its output goes through a file. */
  start(args: string[], env = {}) {
    const log = join(this.#prefix, `output-${++this.#runs}`)
    const file = openSync(log, 'a')
    const child = spawn('wine', ['C:\\nodejs\\node.exe', ...args], {
      ...this.#options(env),
      stdio: ['ignore', file, file],
    })
    closeSync(file)
    const output = () => readFileSync(log, 'utf8')
    const ended = once(child, 'exit').then(([code]) => ({ code, output: output() }))
    return { output, ended }
  }

  /** The same, in a console on which the test types. */
  startInConsole(args: string[], env = {}) {
    const line = ['wine', 'C:\\nodejs\\node.exe', ...args].map((word) => `'${word}'`).join(' ')
    const child = spawn(
      'script',
      ['-qec', `stty cols 200 rows 50; exec ${line}`, '/dev/null'],
      this.#options(env),
    )
    let screen = ''
    child.stdout.setEncoding('utf8').on('data', (text) => (screen += text))
    // The console moves the cursor over blanks instead of writing them.
    const output = () => stripVTControlCharacters(screen.replace(/\p{Cc}\[\d*C/gu, ' '))
    const ended = once(child, 'close').then(([code]) => ({ code, output: output() }))
    return { output, ended, type: (keys: string) => child.stdin.write(keys) }
  }

  /** Runs to its end, and gives what it printed. Throws that if it fails. */
  async run(args: string[], env = {}) {
    const { code, output } = await this.start(args, env).ended
    if (code !== 0) throw new Error(`${args.join(' ').slice(0, 200)} ended with ${code}:\n${output}`)
    return output
  }

  /** Ends every program of this Windows, and of no other. */
  dispose() {
    for (const option of ['--kill', '--wait']) spawnSync('wineserver', [option], this.#options())
    rmSync(this.#prefix, { recursive: true, force: true })
  }

  #options(env = {}) {
    return {
      cwd: this.path(CHECKOUT),
      env: {
        PATH: process.env.PATH,
        HOME: this.#prefix,
        CI: process.env.CI,
        NO_COLOR: '1',
        ...wineEnvironment(this.#prefix),
        WINEPATH: 'C:\\nodejs',
        NODE_OPTIONS: '--require C:/nodejs/wine.cjs',
        NODE_COMPILE_CACHE: 'C:\\compiled',
        ELECTRON_OVERRIDE_DIST_PATH: 'C:\\nodejs',
        ...env,
      },
    }
  }

  #copy(names: string[], to: string) {
    mkdirSync(this.path(to), { recursive: true })
    execFileSync('cp', ['-a', '--parents', ...names, this.path(to)], { cwd: ROOT })
  }

  /** Hard links cost neither time nor space, but cannot cross disks. */
  #link(from: string, names: string[], to: string) {
    mkdirSync(to, { recursive: true })
    if (spawnSync('cp', ['-al', ...names, to], { cwd: from, stdio: 'ignore' }).status !== 0)
      execFileSync('cp', ['-a', '--remove-destination', ...names, to], { cwd: from })
  }
}
