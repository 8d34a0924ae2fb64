import { spawnSync } from 'node:child_process'
import { existsSync, readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { FALLBACK_FOLDER, FALLBACK_VERSION, installFallback } from './fallback-runtime.mjs'
import { ROOT, say, SetupError } from './process.mjs'

const PACKAGE = join(ROOT, 'node_modules', 'electron')
const DOWNLOAD_PATIENCE_MS = 10 * 60_000

/** @typedef {{ executable: string, folder: string, pinned: boolean }} Runtime */

/** @returns {Runtime | null} */
function pinnedRuntime() {
  const pathFile = join(PACKAGE, 'path.txt')
  if (!existsSync(pathFile)) return null
  const folder = join(PACKAGE, 'dist')
  const executable = join(folder, readFileSync(pathFile, 'utf8').trim())
  return existsSync(executable) ? { executable, folder, pinned: true } : null
}

/**
 * @param {string} folder
 * @returns {Runtime | null}
 */
function runtimeIn(folder) {
  const names = ['electron', 'electron.exe', 'Electron.app/Contents/MacOS/Electron']
  const executable = names.map((name) => join(folder, name)).find((path) => existsSync(path))
  return executable ? { executable, folder, pinned: false } : null
}

/**
 * Runs Electron's own download.
 * @param {NodeJS.ProcessEnv} [variables]
 * @returns {string | null} Why it failed.
 */
export function tryDownload(variables) {
  const explain = new URL('./explain-download.mjs', import.meta.url).href
  const { status, stderr, error } = spawnSync(
    process.execPath,
    ['--no-warnings', '--import', explain, join(PACKAGE, 'install.js')],
    {
      env: { ...process.env, ...variables, ELECTRON_OVERRIDE_DIST_PATH: undefined },
      stdio: ['ignore', 'ignore', 'pipe'],
      encoding: 'utf8',
      timeout: DOWNLOAD_PATIENCE_MS,
    },
  )
  if (status === 0) return null
  if (error && 'code' in error && error.code === 'ETIMEDOUT')
    return `it did not end in ${DOWNLOAD_PATIENCE_MS / 60_000} minutes`
  const lines = (stderr ?? '').split(/\r?\n/).filter((line) => line.trim() && !/^\s+at /.test(line))
  return [...new Set(lines)].join('; ') || error?.message || `exit code ${status}`
}

/** The version in package.json. Null, after saying why, where its download is out of reach. */
export function downloadPinnedRuntime() {
  if (pinnedRuntime()) return pinnedRuntime()
  say('Downloading Electron…')
  const failure = tryDownload()
  if (failure) say(`The download failed: ${failure}`)
  return pinnedRuntime()
}

/** @returns {Promise<Runtime>} */
export async function ensureElectron() {
  const override = process.env.ELECTRON_OVERRIDE_DIST_PATH
  const present = (override && runtimeIn(override)) || pinnedRuntime() || runtimeIn(FALLBACK_FOLDER)
  const runtime = present ?? downloadPinnedRuntime()
  if (runtime) return runtime

  if (process.platform === 'linux' && process.arch === 'x64') {
    say(`Electron's download is out of reach; taking Electron ${FALLBACK_VERSION} from conda-forge.`)
    await installFallback()
    const fallback = runtimeIn(FALLBACK_FOLDER)
    if (fallback) return fallback
  }
  throw new SetupError(
    'Could not download Electron. Behind a proxy, set HTTPS_PROXY and ELECTRON_GET_USE_PROXY=1; for an unknown certificate, NODE_EXTRA_CA_CERTS. Or set ELECTRON_MIRROR or ELECTRON_OVERRIDE_DIST_PATH.',
  )
}

/**
 * The environment in which electron-vite, Playwright and the `electron` package all find `runtime`.
 * @param {Runtime} runtime
 * @returns {NodeJS.ProcessEnv}
 */
export function runtimeEnvironment({ executable, pinned }) {
  return {
    ...process.env,
    ELECTRON_RUN_AS_NODE: undefined,
    ELECTRON_EXEC_PATH: executable,
    ELECTRON_OVERRIDE_DIST_PATH: pinned ? undefined : dirname(executable),
  }
}
