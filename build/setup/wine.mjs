// What it takes to run the project's Windows code on Linux. No Windows build of Electron starts under Wine 8, nor does
// Node 24, so conda-forge's Windows Node 22 stands in for Electron run as Node.
import { spawnSync } from 'node:child_process'
import { createHash } from 'node:crypto'
import { copyFileSync, existsSync, mkdirSync, mkdtempSync, readFileSync, writeFileSync } from 'node:fs'
import { homedir } from 'node:os'
import { join } from 'node:path'
import { removeSync, renameSync } from '../../electron/disk/retry.mjs'
import { isOnPath, ROOT, say, SetupError } from './process.mjs'
import { ensureSystemPackages } from './system-packages.mjs'

const NODE_VERSION = '22.22.2'

export const WINE_CACHE = join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'bionabio-wine')

export const CAN_RUN_WINE = process.platform === 'linux' && process.arch === 'x64' && isOnPath('micromamba')

/** @param {string} prefix */
export const wineEnvironment = (prefix) => ({
  WINEPREFIX: prefix,
  WINEARCH: 'win64',
  WINEDEBUG: '-all',
  // No offer to download .NET or a browser, and no shortcuts on this machine's desktop.
  WINEDLLOVERRIDES: 'mscoree,mshtml,winemenubuilder.exe=',
  LC_ALL: 'C.UTF-8',
  DISPLAY: undefined,
})

/**
 * @param {string[]} commandLine
 * @param {import('node:child_process').SpawnSyncOptions} [options]
 */
function step([command = '', ...args], options) {
  const { status, stdout, stderr, error } = spawnSync(command, args, { cwd: ROOT, ...options })
  if (status !== 0) throw new SetupError(`${command} failed: ${error?.message ?? `${stdout}${stderr}`}`)
  return String(stdout).trim()
}

/**
 * A folder of the cache, which gets its name only once it is whole.
 * @param {string} name
 * @param {(folder: string) => void} fill
 */
function cached(name, fill) {
  const folder = join(WINE_CACHE, name)
  if (existsSync(folder)) return folder
  say(`Preparing ${name}…`)
  mkdirSync(WINE_CACHE, { recursive: true })
  const work = mkdtempSync(`${folder}.partial-`)
  try {
    fill(join(work, 'content'))
    if (!existsSync(folder)) renameSync(join(work, 'content'), folder)
  } finally {
    removeSync(work, { recursive: true })
  }
  return folder
}

/** @param {string} prefix */
function makePrefix(prefix) {
  const options = { env: { ...process.env, ...wineEnvironment(prefix) } }
  step(['wine', 'wineboot', '--init'], options)
  step(['wine', 'winecfg', '-v', 'win10'], options)
  step(['wineserver', '--wait'], options)
  // Rust programs, such as Vitest's bundler, take random bytes from a library that Wine 8 lacks.
  const library = join(prefix, 'drive_c/windows/system32/bcryptprimitives.dll')
  if (existsSync(library)) return
  const forward = join(prefix, 'forward.def')
  writeFileSync(forward, 'LIBRARY bcryptprimitives.dll\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n')
  step(['ld', '-m', 'i386pep', '--shared', '--entry', '0', '-o', library, forward])
}

/** @param {string} folder */
function makeRuntime(folder) {
  const conda = `${folder}-conda`
  const wanted = ['--platform', 'win-64', '--no-deps', `nodejs=${NODE_VERSION}`]
  step([
    'micromamba',
    'create',
    '-y',
    '-q',
    '-p',
    conda,
    '--override-channels',
    '-c',
    'conda-forge',
    ...wanted,
  ])
  // electron-builder expects Chromium's translations, to keep only ours.
  mkdirSync(join(folder, 'locales'), { recursive: true })
  writeFileSync(join(folder, 'locales/pt-BR.pak'), '')
  copyFileSync(join(conda, 'node.exe'), join(folder, 'node.exe'))
  // Like Electron, the stand-in is marked as a windowed program, and so gets no console.
  const program = readFileSync(join(folder, 'node.exe'))
  const header = program.readUInt32LE(0x3c)
  const [subsystem, signatureEntry] = [header + 92, header + 168]
  program.writeUInt16LE(2, subsystem)
  // Like Electron, it has no signature: the change broke Node's, and electron-builder edits no signed program.
  const end = program.readUInt32LE(signatureEntry) || program.length
  program.fill(0, signatureEntry, signatureEntry + 8)
  writeFileSync(join(folder, 'electron.exe'), program.subarray(0, end), { mode: 0o755 })
}

/** The locked packages that npm installs only on Windows, by their path under `node_modules`. */
function windowsPackages() {
  /** @type {Record<string, { version: string, integrity: string, os?: string[], cpu?: string[] }>} */
  const locked = JSON.parse(readFileSync(join(ROOT, 'package-lock.json'), 'utf8')).packages
  return Object.entries(locked)
    .filter(([, { os, cpu }]) => os?.join() === 'win32' && cpu?.join() === 'x64')
    .map(([path, { version, integrity }]) => {
      const name = `${path.split('node_modules/').at(-1)}@${version}`
      const folder = cached(name.replace('/', '+'), (into) => {
        mkdirSync(into)
        const archive = join(into, step(['npm', 'pack', name, '--loglevel=error'], { cwd: into }))
        if (`sha512-${createHash('sha512').update(readFileSync(archive)).digest('base64')}` !== integrity)
          throw new SetupError(`${name} does not have the checksum in package-lock.json.`)
        step(['tar', '-xzf', archive, '--strip-components=1', '-C', into])
        removeSync(archive)
      })
      return { path, folder }
    })
}

/** Installs what is missing. The folders that it returns are for copying: no run may change them. */
export function ensureWine() {
  if (!CAN_RUN_WINE) throw new SetupError('The Windows tests need Linux x64 and micromamba.')
  ensureSystemPackages(['wine', 'wine64', 'binutils'])
  const version = /wine-[\d.]+/.exec(step(['wine', '--version']))?.[0] ?? 'wine'
  return {
    prefix: cached(version, makePrefix),
    runtime: cached(`node-${NODE_VERSION}`, makeRuntime),
    packages: windowsPackages(),
  }
}
